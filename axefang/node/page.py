"""What a call from a web page needs besides its text: the panels, and a safe place to wait."""

import math
from collections.abc import Callable
from contextlib import suppress
from time import monotonic

from axefang.game.characters.proficiency import curriculum, knows
from axefang.game.core.messages import Refusal, name_for
from axefang.game.core.senses import can_see, seen_by
from axefang.game.guide.prompting import is_guided
from axefang.game.magic.book import SPELLS
from axefang.game.magic.templates import Harm, Heal
from axefang.game.model.character import Character
from axefang.game.model.item import Item
from axefang.game.model.ruleset import is_modern
from axefang.game.parsing.interpreter import perform
from axefang.game.parsing.suggestions import for_item, for_person
from axefang.game.players.hangup import step_away, step_back
from axefang.game.private.runner import PrivateWorld
from axefang.game.quests.progress import open_quests, steps
from axefang.game.rooms.looking import _others_shown, presence_of
from axefang.node.visit import Visit
from axefang.term.dialog import Report

_SURVEY_SECONDS = 0.2  # between two, and for each person present unless the caller has typed
_MOST_SURVEY_SECONDS = 2
_REPLY_SECONDS = 0.04  # after a key, so that no reply waits for a survey
_MOST_THINGS = 24
_MOST_ATTACKS = 4


class PageCall:
    def __init__(self, visit: Visit, attend: Callable[[], float]) -> None:
        self._visit, self._attend = visit, attend
        self._has_paused = False
        self._surveyed_at = -math.inf
        self._people = 1
        self._surveyed: object = None

    def attend(self) -> float:
        visit = self._visit
        visit.is_away = visit.call.is_away
        if visit.character_id is not None:
            with suppress(Refusal):  # the character has left this line
                self._follow_presence()
        seconds = self._attend()
        if visit.character_id is None or visit.is_away:
            return seconds
        if (early := self._survey_due - monotonic()) > 0:
            return min(seconds, early)
        self._surveyed_at = monotonic()
        for report in self._survey():
            visit.call.perform(report)
        return seconds

    @property
    def _survey_due(self) -> float:
        """In a crowd, everyone's every step would have everyone else read the room again."""
        if (heard := self._visit.call.last_heard) > self._surveyed_at:
            return max(heard + _REPLY_SECONDS, self._surveyed_at + _SURVEY_SECONDS)
        return self._surveyed_at + min(self._people * _SURVEY_SECONDS, _MOST_SURVEY_SECONDS)

    def _follow_presence(self) -> None:
        visit = self._visit
        if visit.is_away:
            with visit.hub.transaction():
                self._has_paused |= step_away(visit.actor)
        elif self._has_paused:
            self._has_paused = False
            with visit.hub.transaction():
                step_back(visit.actor)
                if is_guided(visit.actor):  # the room's return has switched off the last advice
                    perform(visit.actor, "guide")

    def _survey(self) -> list[Report]:
        left = self._visit.call.seconds_left
        reports = [Report("time", {"minutes": None if left is None else math.ceil(left / 60)})]
        with suppress(Refusal), self._visit.hub.reading():
            actor = self._visit.actor
            self._people = len(actor.room.people_ids)
            if (outline := _outline(actor)) != self._surveyed:
                self._surveyed = outline
                reports += [Report("here", _here(actor)), Report("quests", _quests(actor))]
        return reports


def _outline(actor: Character) -> object:
    """Changes when the panels would. It spares a crowded room from being read whole each time."""
    assert actor.player
    room, live = actor.room, actor.live
    own = actor.level, actor.gold, actor.position, live.foe_id, live.paused_at, can_see(actor)
    held = actor.item_ids, actor.player.quests, actor.player.guide_off
    return own, held, room.key, room.people_ids, room.item_ids


def _here(actor: Character) -> dict[str, object]:
    assert actor.player
    is_present = actor.live.paused_at is None and can_see(actor)
    people = _others_shown(actor) * is_present
    items = [*seen_by(actor, actor.room.items)] * is_present
    present: dict[tuple[str, str], Character | Item] = {}
    everything: list[Character | Item] = [*people, *items]
    for each in everything:  # The first of a kind stands for the rest.
        present.setdefault((name_for(actor, each), presence_of(actor, each)), each)
    things = [
        {
            "id": each.id,
            "name": name,
            "line": line,
            "role": ("player" if each.player else "mob") if isinstance(each, Character) else "item",
            "commands": (
                for_person(actor, each, people)
                if isinstance(each, Character)
                else for_item(actor, each, items, carried=False)
            ),
        }
        for (name, line), each in [*present.items()][:_MOST_THINGS]
    ]
    posture = "rest" if actor.position == "standing" else "stand"
    urgent = ["flee", *_attacks(actor)] if actor.foe else [posture] + ["guide"] * is_guided(actor)
    usual = ["inventory", "equipment", "score", "quests", "map", "who", "help", "quit"]
    return {
        "name": actor.name,
        "standing": f"level {actor.level} {actor.player.class_.label}",
        "gold": actor.gold,
        "things": things,
        "commands": [*urgent, "look", *usual] if actor.live.paused_at is None else ["who", "help"],
    }


def _attacks(actor: Character) -> list[str]:
    """The latest that it has learned, and its best cure."""
    assert actor.player
    attacks: list[str] = []
    cures: list[str] = []
    for art in reversed(curriculum(actor.player.class_, is_modern())):
        if knows(actor, art.name):
            work = SPELLS[art.name].work if art.kind == "spell" else None
            if art.attack or isinstance(work, Harm | Heal):
                command = f"cast {art.name}" if work else art.name
                (cures if isinstance(work, Heal) else attacks).append(command)
    return attacks[:_MOST_ATTACKS] + cures[:1]


def stage_report(private: PrivateWorld | None) -> Report:
    """A private world's commands take the place of the usual ones. A replay has none."""
    if private is None:
        return Report("stage", {"commands": []})
    words = private.scene.words
    with private.reading():
        attacks = _attacks(private.hero)
    return Report("stage", {"commands": [*attacks, *sorted(words & {"swig", "yield"})]})


def _quests(actor: Character) -> dict[str, object]:
    quests = [
        {"name": quest.proto.name, "steps": [(str(it), it.met) for it in steps(actor, quest)]}
        for quest in open_quests(actor)
    ]
    return {"open": quests}
