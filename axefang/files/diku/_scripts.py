"""Translates DG scripts and MOBprograms into triggers, each whole or not at all."""

from axefang.files.diku._context import Context, LeftOut
from axefang.files.diku._records import Record, Script
from axefang.game.model.prototypes import Trigger


def triggers_for(script: Script, owner: Record, context: Context) -> list[Trigger] | LeftOut:
    """The triggers are tables as a builder writes them in TOML, with full keys."""
    return LeftOut("scripts are not translated")
