"""Flags that gods set on a player, such as muted or frozen. They are saved with it."""

from enum import StrEnum, auto

from axefang.game.model.character import Character

FROZEN_SOLID = "The gods have frozen you. You can only look, read help and quit."


class Decree(StrEnum):
    FROZEN = auto()
    MUTED = auto()
    UNSEEN = auto()
    GRANTED = auto()  # holds the sysop's rank as a gift


def is_under(character: Character, decree: Decree) -> bool:
    return character.player is not None and decree in character.player.restraints


def lay(character: Character, decree: Decree, holds: bool = True) -> None:
    assert character.player
    if holds:
        character.player.restraints.add(decree.value)
    else:
        character.player.restraints.discard(decree.value)


def is_veiled_from(viewer: Character, other: Character) -> bool:
    """Whether the other is a god whom this viewer cannot detect by any means."""
    return is_under(other, Decree.UNSEEN) and other.is_god and not viewer.is_god
