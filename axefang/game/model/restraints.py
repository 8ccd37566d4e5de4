"""Flags that gods set on a player, such as muted or frozen. They are saved with it."""

from collections.abc import Callable
from enum import StrEnum, auto

from msgspec import Struct

from axefang.game.model.character import Character
from axefang.game.model.extras import Extra
from axefang.game.model.world import world

FROZEN_SOLID = "The gods have frozen you. You can only look, read help and quit."


class Decree(StrEnum):
    FROZEN = auto()
    MUTED = auto()
    UNSEEN = auto()
    GRANTED = auto()  # holds the sysop's rank as a gift


class Mute(Struct, frozen=True):
    """The terms of `Decree.MUTED`, where it has any."""

    until: float | None = None
    reason: str = ""


MUTE = Extra("mute", Mute)

on_mute: list[Callable[[Character], None]] = []  # The character may be on file.


def is_over(until: float | None) -> bool:
    """Unlike other timers, a ban or a mute must not end because the clock was set back."""
    return until is not None and world().now >= until


def is_under(character: Character, decree: Decree) -> bool:
    if character.player is None or decree not in character.player.restraints:
        return False
    return decree is not Decree.MUTED or not is_over(MUTE.get(character).until)


def lay(character: Character, decree: Decree, holds: bool = True) -> None:
    assert character.player
    if decree is Decree.MUTED:
        MUTE.clear(character)
    if holds:
        character.player.restraints.add(decree.value)
        for listener in on_mute if decree is Decree.MUTED else ():
            listener(character)
    else:
        character.player.restraints.discard(decree.value)


def is_veiled_from(viewer: Character, other: Character) -> bool:
    """Whether the other is a god whom this viewer cannot detect by any means."""
    return is_under(other, Decree.UNSEEN) and other.is_god and not viewer.is_god
