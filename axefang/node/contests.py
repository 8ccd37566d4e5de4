"""The dialog in which a god starts a quest."""

import logging
import re
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from axefang.game.core.messages import Refusal
from axefang.game.gods.lookup import NOUNS
from axefang.game.model.prototypes import MobProto, ObjProto, RoomProto
from axefang.game.model.room import Room
from axefang.game.model.world import world
from axefang.game.parsing.args import answers_to
from axefang.game.parsing.interpreter import Rank, rank_of
from axefang.game.quests import contest_sites
from axefang.game.quests.contests import Contest, Kind, Post, begin, notice
from axefang.game.quests.naming import place_name
from axefang.game.rooms.looking import answers_in_full
from axefang.node.dialogs import dialog
from axefang.node.gods.names import keywords_of
from axefang.node.visit import Visit
from axefang.term.dialog import Dialog, Say, ask, confirm
from axefang.text import Role, Span

log = logging.getLogger(__name__)

T = TypeVar("T")
P = TypeVar("P", MobProto, ObjProto, RoomProto)

MOST_INVADERS = 30
MOST_GOLD = 1_000_000
LONGEST_DAYS = 30

_CHOICES_SHOWN = 8
_UNITS = {"minutes": 60, "mins": 60, "hours": 3600, "hrs": 3600, "days": 86_400}
_CALLED_OFF = "No quest is started."
_MENU = (
    "1 hunt      The first to slay a mob wins.",
    "2 fetch     The first to bring you an object wins.",
    "3 search    The first to find a hidden object wins.",
    "4 invasion  Mobs fill the home town. All who fight them off win.",
    "Enter takes what is in brackets. At any question, q gives up.",
)


@dialog("startquest")
def start_quest(visit: Visit, kind: str) -> Dialog[None]:
    yield from _Planner(visit).run(kind)


class _Planner:
    def __init__(self, visit: Visit) -> None:
        self._visit = visit

    def run(self, wanted: str) -> Dialog[None]:
        if not (kind := _kind_named(wanted)):
            yield from map(Say, _MENU)
            kind = yield from self._ask("Kind", "hunt", _kind)
        contest = Contest(kind=kind, god="", subject="")
        level = yield from (self._plan_fight if contest.has_mobs else self._plan_find)(contest)
        contest.prize = yield from self._ask("Prize object", "none", self._prize)
        gold = "0" if contest.prize else str(100 * level)
        contest.gold = yield from self._ask("Prize gold", gold, partial(_number, 0, MOST_GOLD))
        seconds = yield from self._ask("How long, as in 30m, 2h or 3d", "1d", _duration)
        with self._visit.hub.reading():
            contest.god, contest.ends = self._visit.actor.name, world().now + seconds
            preview = notice(contest)
        yield Say(preview)
        if not (yield from confirm(Span("Proclaim it? [Y/n] ", Role.PROMPT), True)):
            raise Refusal(_CALLED_OFF)
        with self._visit.hub.transaction():
            if rank_of(self._visit.actor) < Rank.GOD:
                raise Refusal("You are no longer a god.")
            begin(contest, seconds)
        log.info("%r has started a quest: %r", contest.god, preview)

    def _plan_fight(self, contest: Contest) -> Dialog[int]:
        """Returns the level that the prize should suit."""
        mob = yield from self._ask("Mob, by number, key or name", "", self._foe)
        contest.subject = mob.key
        if contest.kind is Kind.HUNT:
            yield from self._plan_site(contest, mob.level)
            return mob.level
        count = yield from self._ask("How many", "6", partial(_number, 1, MOST_INVADERS))
        with self._visit.hub.reading():
            contest.posts = [Post(room.key) for room in contest_sites.invasion_sites(count)]
        if not contest.posts:
            raise Refusal("The home town has no room in which a mob may fight.")
        return mob.level

    def _plan_find(self, contest: Contest) -> Dialog[int]:
        obj = yield from self._ask("Object, by number, key or name", "", self._token)
        contest.subject = obj.key
        yield from self._plan_site(contest, None)
        return 5

    def _plan_site(self, contest: Contest, level: int | None) -> Dialog[None]:
        optional = contest.kind is Kind.FETCH
        question = "Room to leave one in, or none" if optional else "Room, or here"
        room = yield from self._ask(question, "random", partial(self._site, level, optional))
        clue = "none"
        if room:
            contest.posts = [Post(room.key)]
            with self._visit.hub.reading():
                place, area = place_name(Room.at(room.key)), Room.at(room.key).area_proto.name
            yield Say(f"It will be at room {room.number}: {place}.")
            clue = f"Look in {area}."
        contest.clue = yield from self._ask(
            "Clue", clue, lambda said: "" if said == "none" else said
        )

    def _ask(self, question: str, default: str, read: Callable[[str], T]) -> Dialog[T]:
        """Ask until `read` accepts the answer. It may read the world, and rejects by a Refusal."""
        prompt = Span(f"{question} [{default}]: " if default else f"{question}: ", Role.PROMPT)
        while (answer := (yield from ask(prompt)) or default).casefold() not in ("q", "quit"):
            try:
                with self._visit.hub.reading():
                    return read(answer)
            except Refusal as refusal:
                yield Say(Span(str(refusal), Role.HINT))
        raise Refusal(_CALLED_OFF)

    def _foe(self, answer: str) -> MobProto:
        mob = self._find(MobProto, answer)
        _require_no(contest_sites.objection_to_foe(mob))
        return mob

    def _token(self, answer: str) -> ObjProto:
        obj = self._find(ObjProto, answer)
        _require_no(contest_sites.objection_to_token(obj))
        return obj

    def _prize(self, answer: str) -> str:
        return "" if answer.casefold() == "none" else self._find(ObjProto, answer).key

    def _site(self, level: int | None, optional: bool, answer: str) -> RoomProto | None:
        answer = answer.casefold()
        if optional and answer == "none":
            return None
        if answer == "random":
            if chosen := contest_sites.random_site(level):
                return chosen
            raise Refusal("No fitting room can be reached from the start. Name one.")
        room = self._visit.actor.room.proto if answer == "here" else self._find(RoomProto, answer)
        _require_no(contest_sites.objection_to_site(room, for_mob=level is not None))
        return room

    def _find(self, kind: type[P], answer: str) -> P:
        table, noun = self._visit.hub.library.table_of(kind), NOUNS[kind]
        if not answer:
            raise Refusal(f"Name the {noun}, or type q to give up.")
        by_number = re.fullmatch(r"[0-9]{1,9}", answer)
        exact = table.by_number(int(answer)) if by_number else table.by_key(answer.casefold())
        fitting: list[P] = [exact] if exact else []
        if not exact and not by_number:
            words = answer.split()
            fitting = [each for each in table if answers_to(keywords_of(each), words)]
            fitting = [it for it in fitting if answers_in_full(keywords_of(it), words)] or fitting
            fitting = [it for it in fitting if it.name.casefold() == answer.casefold()] or fitting
        if not fitting:
            raise Refusal(f"There is no such {noun}.")
        if len(fitting) > 1:
            shown = "; ".join(f"{each.number} {each.name}" for each in fitting[:_CHOICES_SHOWN])
            more = "; and more" if len(fitting) > _CHOICES_SHOWN else ""
            raise Refusal(f"Which number? {shown}{more}.")
        return fitting[0]


def _require_no(objection: str | None) -> None:
    if objection:
        raise Refusal(objection)


def _kind_named(word: str) -> Kind | None:
    word = word.casefold()
    fitting = (it for n, it in enumerate(Kind, 1) if word == str(n) or it.startswith(word))
    return next(fitting, None) if word else None


def _kind(answer: str) -> Kind:
    if kind := _kind_named(answer):
        return kind
    raise Refusal("Choose hunt, fetch, search or invasion.")


def _number(least: int, most: int, answer: str) -> int:
    digits = answer.replace(",", "")
    if re.fullmatch(r"[0-9]{1,9}", digits) and least <= int(digits) <= most:
        return int(digits)
    raise Refusal(f"Give a number from {least} to {most:,}.")


def _duration(answer: str) -> int:
    """A bare number is minutes."""
    if match := re.fullmatch(r"([0-9]{1,9}) *([a-z]*)", answer.casefold()):
        unit = next((size for name, size in _UNITS.items() if name.startswith(match[2])), 0)
        if 0 < (seconds := int(match[1]) * unit) <= LONGEST_DAYS * _UNITS["days"]:
            return seconds
    raise Refusal(f"Give from one minute to {LONGEST_DAYS} days, as in 30m, 2h or 3d.")
