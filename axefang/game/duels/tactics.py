"""How a character's copy fights when it is challenged."""

from enum import StrEnum, auto

from msgspec import Struct

from axefang.game.model.extras import Extra
from axefang.game.model.prototypes import Answer

LONGEST_GUARD = 4
LONGEST_CRY = 60


class Style(StrEnum):
    FURY = auto()
    PATIENCE = auto()
    GUILE = auto()


STYLES = {
    Style.FURY: "hits harder",
    Style.PATIENCE: "punishes a stopped stroke",
    Style.GUILE: "feints, and hides its cues",
}


class Tactics(Struct, frozen=True):
    style: Style = Style.FURY
    guard: tuple[Answer, ...] = (Answer.BRACE,)  # its answers to the challenger's strokes, in turn
    cry: str = ""  # said as the duel starts


TACTICS = Extra("tactics", Tactics)
