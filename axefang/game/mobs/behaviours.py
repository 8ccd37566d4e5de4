"""The table of named behaviours, which a mob with the SPEC flag follows."""

from collections.abc import Callable
from contextlib import suppress
from inspect import cleandoc

from msgspec import Struct

from axefang.game.core import hooks
from axefang.game.core.messages import Refusal
from axefang.game.mobs.readiness import is_able
from axefang.game.model.character import Character
from axefang.game.model.terms import Act

Turn = Callable[[Character], None]
Tactic = Callable[[Character, Character], None]


class Behaviour(Struct, frozen=True):
    turn: Turn  # each round of a fight, and each tick outside one
    help: str


BEHAVIOURS: dict[str, Behaviour] = {}


def behaviour(name: str) -> Callable[[Turn], Turn]:
    def decorate(turn: Turn) -> Turn:
        BEHAVIOURS[name] = Behaviour(turn, cleandoc(turn.__doc__ or ""))
        return turn

    return decorate


def tactic(name: str) -> Callable[[Tactic], Tactic]:
    """A behaviour for fights only, which is given the mob and its foe."""

    def decorate(use: Tactic) -> Tactic:
        def turn(mob: Character) -> None:
            if foe := mob.foe:
                use(mob, foe)

        BEHAVIOURS[name] = Behaviour(turn, cleandoc(use.__doc__ or ""))
        return use

    return decorate


@hooks.fight_turn.listen_at("behaviour")
def _take_turn(mob: Character) -> None:
    if not mob.acts(Act.SPEC) or not is_able(mob):
        return
    room = mob.room
    for name in mob.proto.behaviours:
        if not (mob.exists and mob.awake and mob.room is room):  # an earlier one saw to that
            return
        if found := BEHAVIOURS.get(name):
            with suppress(Refusal):
                found.turn(mob)


@hooks.tick.listen_at("behaviour")
def _take_turn_in_peace(mob: Character, ticks: int) -> None:
    if not mob.foe:
        _take_turn(mob)
