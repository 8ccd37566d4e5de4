"""The reward for a character's first kill of each named foe."""

from msgspec import Struct

from axefang.game.characters.experience import EXPERIENCE, yields_exp
from axefang.game.characters.pace import hunting_rate
from axefang.game.core import hooks
from axefang.game.core.messages import act
from axefang.game.fighting.credit import credited
from axefang.game.model.character import Character
from axefang.game.model.extras import Extra
from axefang.game.model.level_stats import purse
from axefang.game.model.ruleset import is_modern, is_named
from axefang.game.quests.rewards import pay
from axefang.text import Role

_MINUTES_OF_HUNTING = 3
_MOST_OF_A_LEVEL = 0.125
_PURSES = 8


class _Slain(Struct, frozen=True):
    keys: frozenset[str] = frozenset()


_SLAIN = Extra("first_kills", _Slain)


def foes_slain(character: Character) -> frozenset[str]:
    """The keys of the named foes."""
    return _SLAIN.get(character).keys


@hooks.slain.listen_at("first kills")
def _reward_first_kill(victim: Character, killer: Character) -> None:
    if not (victim.key and yields_exp(victim) and is_named(victim.proto) and is_modern()):
        return
    for each in credited(victim, killer):
        slain = _SLAIN.get(each).keys
        if each.is_god or victim.key in slain:
            continue
        _SLAIN.set(each, _Slain(slain | {victim.key}))
        template = "You have never beaten {target} before. This will be talked about."
        act(template, actor=each, target=victim, to=[each], role=Role.GOOD)
        # The lower level, so that neither an easy foe nor a strong friend is a short cut.
        level = min(each.level, victim.level)
        most = int(_MOST_OF_A_LEVEL * (EXPERIENCE[level + 1] - EXPERIENCE[level]))
        pay(each, _PURSES * purse(level), (), min(most, _MINUTES_OF_HUNTING * hunting_rate(level)))
