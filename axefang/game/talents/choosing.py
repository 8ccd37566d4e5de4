"""Which talents a character has, and which it may pick. Classic rules keep picks, unused."""

from msgspec import Struct

from axefang.game.core import hooks
from axefang.game.core.messages import tell
from axefang.game.model.character import Character
from axefang.game.model.extras import Extra
from axefang.game.model.level_stats import purse
from axefang.game.model.ruleset import is_modern
from axefang.game.model.terms import Class
from axefang.game.talents.table import LEVELS, TALENTS, Talent
from axefang.text import Role, Span

_CHANGE_PURSES = 20  # the price of picking again, in the gold of mobs of the character's level


class _Picks(Struct, frozen=True):
    sides: dict[str, int] = {}  # by the pair's level: 0 for its first talent, 1 for its second


_PICKS = Extra("talents", _Picks)


def pair(class_: Class, level: int) -> tuple[Talent, Talent]:
    """`level` is one of `LEVELS`."""
    first = 2 * LEVELS.index(level)
    return TALENTS[class_][first], TALENTS[class_][first + 1]


def level_of(class_: Class, talent: Talent) -> int:
    return LEVELS[TALENTS[class_].index(talent) // 2]


def picks(character: Character) -> dict[int, Talent]:
    """By level. A pick above the character's present level waits for it."""
    if not (character.player and character.level >= LEVELS[0] and is_modern()):
        return {}
    sides = _PICKS.get(character).sides
    return {
        level: pair(character.player.class_, level)[side]
        for level in LEVELS
        if level <= character.level and (side := sides.get(str(level), -1)) in (0, 1)
    }


def talents_of(character: Character) -> list[Talent]:
    return list(picks(character).values())


def levels_due(character: Character) -> list[int]:
    """The levels reached whose talent has yet to be picked."""
    if not (character.player and is_modern()):
        return []
    picked = picks(character)
    return [level for level in LEVELS if level <= character.level and level not in picked]


def choose(character: Character, talent: Talent) -> None:
    """Take a talent of the character's class in place of its fellow, free and without a word."""
    assert character.player
    class_ = character.player.class_
    level = level_of(class_, talent)
    side = {str(level): pair(class_, level).index(talent)}
    _PICKS.set(character, _Picks(_PICKS.get(character).sides | side))


def price_of_change(character: Character) -> int:
    return 0 if character.is_god else _CHANGE_PURSES * purse(character.level)


@hooks.levelled.listen
def _offer_on_levelling(character: Character) -> None:
    if character.level in levels_due(character):
        _offer(character, [character.level])


@hooks.entered.listen
def _offer_at_login(character: Character) -> None:
    if not character.is_god and (due := levels_due(character)):
        _offer(character, due)


def _offer(character: Character, levels: list[int]) -> None:
    assert character.player
    first, second = pair(character.player.class_, levels[0])
    news = f"Choose a talent: {first.name} or {second.name}."
    if len(levels) > 1:
        news = f"You have {len(levels)} talents to choose."
    tell(character, Span(news, Role.GOOD), " Type: ", Span("talents", Role.COMMAND))
