"""The names that a character had before the sysop renamed it. Nobody else may take one."""

from msgspec import Struct

from axefang.game.model.character import Character
from axefang.game.model.extras import Extra


class FormerNames(Struct, frozen=True):
    folded: tuple[str, ...] = ()


FORMER_NAMES = Extra("former names", FormerNames)


def goes_by(character: Character, name: str) -> bool:
    """Whether a record that holds this name, such as an object's owner, means this character."""
    folded = name.casefold()
    if folded == character.name.casefold():
        return True
    return bool(folded) and folded in FORMER_NAMES.get(character).folded
