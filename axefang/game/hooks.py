"""The moments that other rules can join in, so that the core need not know of them."""

import logging
from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import Concatenate, Generic, ParamSpec, TypeVar

from msgspec import Struct

from axefang.game.model.character import Character
from axefang.game.model.item import Item
from axefang.game.model.prototypes import Dice
from axefang.game.model.room import Area, Realm
from axefang.game.model.terms import Attack
from axefang.game.world import Entity, world

log = logging.getLogger(__name__)

Subject = TypeVar("Subject", bound=Entity)
Rest = ParamSpec("Rest")


@cache
def load_rules() -> None:
    """Left until they are needed, because a caller is waiting for the first screen."""
    import_module("axefang.game.rules")


class Hook(Generic[Subject, Rest]):
    def __init__(self) -> None:
        self._listeners: list[Callable[Concatenate[Subject, Rest], None]] = []

    def listen(
        self, listener: Callable[Concatenate[Subject, Rest], None]
    ) -> Callable[Concatenate[Subject, Rest], None]:
        self._listeners.append(listener)
        # Not the order of import, so that seeded dice always fall alike.
        self._listeners.sort(key=lambda each: (each.__module__, each.__name__))
        return listener

    def __call__(self, subject: Subject, /, *args: Rest.args, **kwargs: Rest.kwargs) -> None:
        load_rules()
        entities = world().entities
        for listener in self._listeners:
            if entities[subject.id] is subject:  # an earlier listener may have been the end of it
                listener(subject, *args, **kwargs)


class Threshold(Hook[Character, []]):
    """A rule that fails here is skipped, or it would shut a player in or out for good."""

    def __call__(self, player: Character, /) -> None:
        for listener in self._listeners:
            try:
                if player.exists:
                    listener(player)
            except Exception:
                log.exception("A rule failed as %r came or went, and is skipped", player.name)


class Blow(Struct):
    """A blow on its way, which skills and spells may still change."""

    dice: Dice
    attack: Attack
    to_hit: int = 0
    times: float = 1
    foiled: str = ""  # if it is parried or dodged, the template that tells how


woke: Hook[Realm, []] = Hook()  # the first one in, when the world's files have changed
entered = Threshold()  # a player, after the first room is shown
leaving = Threshold()  # a player, however the call ends
arrived: Hook[Character, []] = Hook()  # anyone, in a new room
looked: Hook[Character, []] = Hook()  # at the room, on purpose, or searched it
levelled: Hook[Character, []] = Hook()
obtained: Hook[Character, [Item]] = Hook()  # picked up, looted or given
stir: Hook[Character, [int]] = Hook()  # with the number of stirs: more if its area slept
hour: Hook[Character, []] = Hook()
area_hour: Hook[Area, []] = Hook()
swinging: Hook[Character, [Character, Blow]] = Hook()  # attacker, victim
fight_turn: Hook[Character, []] = Hook()  # each round, after its ordinary blow; the foe may be gone
wounded: Hook[Character, [Character | None, int]] = Hook()  # a survivor, the attacker, the harm
slain: Hook[Character, [Character]] = Hook()  # the victim, still in the room, and the killer
