"""The private world of a duel: one room, the challenger, and a copy that plays itself."""

from contextlib import suppress
from random import Random

from msgspec import json

from axefang.game.autoplay import ATTENTIVE, Autoplayer
from axefang.game.characters.effects import cure
from axefang.game.characters.proficiency import ARTS
from axefang.game.core.clock import seconds_busy
from axefang.game.core.messages import act, tell
from axefang.game.duels import handicap
from axefang.game.duels.exchanges import STROKES, Exchanges
from axefang.game.duels.setup import LOST, WON, Setup
from axefang.game.duels.tactics import TACTICS, Style
from axefang.game.fighting.combat import engage
from axefang.game.model.character import Character
from axefang.game.model.events import Event, Message
from axefang.game.model.prototypes import Answer, AreaProto, Landmarks, Library, RoomProto
from axefang.game.model.room import Room
from axefang.game.model.terms import Affect, Slot
from axefang.game.model.world import world
from axefang.game.parsing.interpreter import Busy, Command, perform
from axefang.game.private.copies import admit
from axefang.game.private.library import PrivateLibrary
from axefang.game.private.runner import HERO_NODE, STEPS_A_ROUND
from axefang.game.specials.answers import PENDING
from axefang.text import Role

COPY_NODE = 2
_MOST_EXCHANGES = 8  # and then the bell goes

_HOME_GROUND, _FURY = 1.15, 1.12  # on the copy's blows
_USUAL_EXCHANGE = 6  # rounds. The longer warning draws one out, so blows are lighter to match
_DIGITS = ("1", "2", "3")
_YIELDING = ("flee", "yield", "quit")
_ALLOWED = frozenset("cast use kill hit order stand wield wear hold remove".split()) | set(Answer)  # noqa: SIM905
_BARRED = ("steal", "peek")
_DISABLING = (Affect.SLEEP, Affect.PARALYSIS, Affect.CHARM, Affect.BLIND)

_RING = RoomProto(
    key="ring:ring",
    number=0,
    name="The Ring",
    area="ring",
    description="Sixteen feet each way, roped, and measured again this morning. The Scorer sits"
    " at one corner with a slate and a bell. A sign says NOBODY DIES. YIELD IF YOU MUST.",
    lit=True,
)


def _is_hint(event: Event) -> bool:
    return isinstance(event, Message) and any(span.role is Role.HINT for span in event.text)


class Ring:
    words = frozenset((*_DIGITS, *STROKES, *_YIELDING))

    def __init__(self, setup: str) -> None:
        self._setup = json.decode(setup, type=Setup)
        self.library: Library = PrivateLibrary(
            Landmarks(start=_RING.key, morgue=_RING.key),
            areas={_RING.area: AreaProto(key=_RING.area, name=_RING.name)},
            rooms={_RING.key: _RING},
            objs=self._setup.objs,
        )
        self.outcome = ""
        self._autoplayer = Autoplayer(ATTENTIVE, Random(0))
        self._is_warned = False

    @property
    def wants_digit(self) -> bool:
        return self._is_warned or self._exchanges.is_open

    @property
    def _sides(self) -> tuple[Character, Character]:
        return Character.get(self._ids[0]), Character.get(self._ids[1])

    def begin(self) -> Character:
        room, rival = Room.at(_RING.key), self._setup.rival
        hero = admit(self._setup.attacker, HERO_NODE, room)
        copy = admit(self._setup.defender, COPY_NODE, room)
        self._ids = hero.id, copy.id
        self._weapon_id = copy.worn_ids.get(Slot.WIELDED)
        self._exchanges = Exchanges(hero, copy, rival.move if rival else None)
        self._set_pace(1)
        for one, other in ((hero, copy), (copy, hero)):
            assert one.player
            assert other.player
            handicap.handicap(one)
            one.player.hints_seen |= {"flee", "wimpy"}
            about = f"{other.name}, level {other.level} {other.player.class_.label}"
            tell(one, f"The Scorer chalks up {about}.", role=Role.ROOM)
        if rival:
            tell(hero, rival.about)
        self._say(TACTICS.get(copy).cry)
        engage(hero, copy)
        return hero

    def step(self, number: int) -> None:
        self.review()
        rounds, part = divmod(number, STEPS_A_ROUND)
        if self.outcome:
            return
        hero, copy = self._sides
        counted = rounds + self._exchanges.rounds_saved
        if part == STEPS_A_ROUND // 2:
            self._move_copy(copy)
        elif part == 0 and counted >= _MOST_EXCHANGES * self._exchanges.rounds_each:
            act("The bell goes, and the Scorer counts the bruises.", actor=hero)
            self._end(hero.health > copy.health)
        elif part == 0:
            for each in (hero, copy):
                handicap.count_round(each)
                if [affect for affect in _DISABLING if cure(each, affect)]:
                    act("The Scorer throws a bucket over {actor}.", actor=each)
            self._set_pace(counted / rounds)
            self._exchanges.play_round()

    def _set_pace(self, haste: float) -> None:
        """`haste` is over 1 if waits have been cut short, which leaves fewer rounds for blows."""
        hero, copy = self._sides
        pace = haste * _USUAL_EXCHANGE / self._exchanges.rounds_each
        fury = _FURY if TACTICS.get(copy).style is Style.FURY else 1
        handicap.scale_harm(hero, copy, pace * _HOME_GROUND * fury)
        handicap.scale_harm(copy, hero, pace)

    def _move_copy(self, copy: Character) -> None:
        if seconds_busy(copy) or self._is_warned:
            return
        dropped = next((each for each in copy.inventory if each.id == self._weapon_id), None)
        line = f"wield {dropped.name}" if dropped else self._autoplayer.next_move(copy)
        outbox, is_done = world().outbox, False
        start = len(outbox)
        with suppress(Busy):
            is_done = perform(copy, line or "")
        # Its owner, who watches a replay, typed nothing, and wants no refusals or advice.
        outbox[start:] = [
            (node, event)
            for node, event in outbox[start:]
            if node != COPY_NODE or (is_done and not _is_hint(event))
        ]

    def obey(self, word: str) -> bool:
        hero, _ = self._sides
        if word in _YIELDING:
            act("{actor} {raise} a hand, and {yield}.", actor=hero)
            self._end(False)
        elif self._exchanges.is_open:
            self._exchanges.stroke = stroke = (*_DIGITS, *STROKES).index(word) % len(STROKES)
            tell(hero, f"You make ready to {STROKES[stroke]}.")
        elif word in STROKES or not self._is_warned:
            tell(hero, "Not yet. Wait for an opening, or a move.")
        else:
            return False
        return True

    def objection_to(self, entry: Command) -> str | None:
        is_skill = any(name.split()[0] == entry.name for name in ARTS)
        if entry.name in _ALLOWED or (is_skill and entry.name not in _BARRED):
            return None
        return "Not in the ring. Fight on, or type: yield"

    def review(self) -> None:
        if self.outcome:
            return
        hero, copy = self._sides
        for one, other in ((hero, copy), (copy, hero)):
            handicap.limit_healing(one)
            if handicap.DOWN in one.live.marks and not self.outcome:
                act("{actor} {sit} down, and {stay} there.", actor=one, to=[one, other])
                self._end(one is copy)
        if not self.outcome and not (hero.foe and copy.foe):
            # Vanishing and recalling end a fight, but there is nowhere to go.
            marks = dict(copy.live.marks)
            engage(hero, copy)
            copy.live.marks |= marks  # a new fight would cancel an announced move
        self._is_warned = PENDING in copy.live.marks

    def _end(self, won: bool) -> None:
        self.outcome = WON if won else LOST
        hero, copy = self._sides
        if rival := self._setup.rival:
            self._say(rival.losing if won else rival.winning)
        winner = hero if won else copy
        act("The Scorer gives it to {actor}.", actor=winner, to=[hero, copy], role=Role.GOOD)

    def _say(self, words: str) -> None:
        if words:
            act('{actor} {say}, "{words}"', actor=self._sides[1], words=words, role=Role.TELL)
