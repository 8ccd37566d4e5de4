"""The named foes that a character has beaten."""

from msgspec import Struct

from axefang.game.characters.experience import yields_exp
from axefang.game.core import hooks
from axefang.game.fighting.credit import credited
from axefang.game.model.character import Character
from axefang.game.model.extras import Extra
from axefang.game.model.ruleset import is_named

MOST_FOES = 200


class _Beaten(Struct, frozen=True):
    levels: dict[str, int] = {}  # by the foe's name


_BEATEN = Extra("named foes beaten", _Beaten)

# A player for whom the kill counts, and the foe.
beat_named_foe: hooks.Hook[Character, [Character]] = hooks.Hook()


def named_foes_beaten(character: Character) -> list[str]:
    """The highest in level comes first."""
    levels = _BEATEN.get(character).levels
    return sorted(levels, key=lambda name: -levels[name])


@hooks.slain.listen
def _note_named_foe(mob: Character, killer: Character) -> None:
    if mob.player or not (yields_exp(mob) and is_named(mob.proto)):
        return
    for player in credited(mob, killer):
        levels = _BEATEN.get(player).levels | {mob.proto.name: mob.proto.level}
        highest = sorted(levels.items(), key=lambda pair: -pair[1])[:MOST_FOES]
        _BEATEN.set(player, _Beaten(dict(highest)))
        beat_named_foe(player, mob)
