"""The word that a player would type to mean one thing among others."""

import re
from collections.abc import Sequence

from axefang.game.core.senses import Thing
from axefang.game.model.character import Character
from axefang.game.parsing.args import Args

_EPITHET = re.compile(r",| (?:of|the|in|with|from) ")
_WORD = re.compile(r"[^\W_]+")


def without_epithet(name: str) -> str:
    """What is left ends with its noun: "a boar of great size" is "a boar"."""
    return _EPITHET.split(name)[0]


def word_among(viewer: Character, thing: Thing, among: Sequence[Thing]) -> str:
    """Only letters and digits, so that a builder's name for it cannot add a command."""
    found = _WORD.findall(without_epithet(thing.name))[::-1] + _WORD.findall(thing.keywords)
    words: list[str] = [each.casefold() for each in found] or ["it"]
    noun, *others = words
    numbered: list[str] = [f"{place}.{noun}" for place in range(2, len(among) + 1)]
    tried = [noun, *(each for each in others if len(each) > 3), *numbered]
    return next((it for it in tried if Args(viewer, it).named_by_all(among) == [thing]), noun)
