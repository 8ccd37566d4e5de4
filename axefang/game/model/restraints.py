"""Flags that gods set on a player, such as muted or frozen. They are saved with it."""

from enum import StrEnum, auto

from axefang.game.model.character import Character

OPEN_TO_THE_FROZEN = frozenset({"look", "help", "quit"})
# With the socials, every command that puts a player's own words before others.
# The muted may still read `mail`, which asks for itself before it sends.
SPEECH = frozenset({"say", "tell", "reply", "shout", "emote", "ptell", "title", "write", "post"})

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


def objection_by_decree(actor: Character, command: str, is_social: bool) -> str | None:
    if is_under(actor, Decree.FROZEN) and command not in OPEN_TO_THE_FROZEN:
        return FROZEN_SOLID
    if (is_social or command in SPEECH) and is_under(actor.master, Decree.MUTED):
        return "The gods have taken your voice."
    return None
