"""Gives each record the triggers of its scripts, and keeps count of those that came over."""

import dataclasses
import re
from collections.abc import Sequence
from typing import TypeVar

from msgspec.structs import replace

from axefang.files.diku._area import Area, label
from axefang.files.diku._context import LeftOut
from axefang.files.diku._records import Attachment, Kind, Place, Record, Script, kind_of
from axefang.files.diku._scripts import triggers_for
from axefang.files.validation import Mistake
from axefang.files.world.trigger_reader import read_triggers
from axefang.game.model.prototypes import Proto
from axefang.game.model.trigger_tables import Owner

P = TypeVar("P", bound=Proto)

_MAKES_A_WAY = re.compile(
    r"^[ \t]*(?:\S*at\S* +\S+ +|mob +)?\S*(?:teleport|door|transfer|goto|passage)\S* .*",
    re.I | re.M,
)
_VNUM = re.compile(r"\b[0-9]{1,10}\b")


class Attacher:
    def __init__(self) -> None:
        self.came: set[Place] = set()
        self.left_out: set[Place] = set()
        self.lost_ways: list[tuple[Area, Record, Script, set[str]]] = []  # with the rooms named

    def attach(self, area: Area, record: Record, proto: P, others: Sequence[Attachment]) -> P:
        triggers = list(proto.triggers)
        for each in [*record.scripts, *(it for it in others if it not in record.scripts)]:
            if not (script := _resolved(area, each)):
                topic = "scripts that were not in the files"
                area.lost(topic, f"{label(record)} names script {each.vnum}.")
                continue
            result = triggers_for(script, record, area)
            if not isinstance(result, LeftOut):
                try:
                    triggers = read_triggers([*triggers, *result], Owner(kind_of(record)))
                except Mistake as mistake:
                    result = LeftOut(f"its trigger is refused: {mistake}".rstrip("."))
            if isinstance(result, LeftOut):
                self._leave_out(area, record, script, result.reason)
            else:
                self.came.add(script.place)
        return replace(proto, triggers=tuple(triggers)) if triggers else proto

    def _leave_out(self, area: Area, record: Record, script: Script, reason: str) -> None:
        if script.place not in self.left_out:
            is_apart = script.vnum is None and script.place.file != area.zone.file
            topic = "programs in files of their own" if is_apart else "scripts"
            area.lost(topic, f"{script.place}: {script_name(script)} is left out: {reason}.")
        self.left_out.add(script.place)
        if lines := "\n".join(_MAKES_A_WAY.findall(script.body)):
            vnums = map(int, _VNUM.findall(lines))
            if "%" in re.sub(r"%(actor|self|teleport|door|at)[\w.]*%", "", lines):
                vnums = map(int, re.findall(r"\b[0-9]{3,10}\b", script.body))  # in a variable
            rooms = {key for vnum in vnums if (key := area.key(Kind.ROOM, vnum))}
            self.lost_ways.append((area, record, script, rooms))


def script_name(script: Script) -> str:
    return f"the {script.event} program" if script.vnum is None else f"script {script.vnum}"


def _resolved(area: Area, each: Script | Attachment) -> Script | None:
    if isinstance(each, Script):
        return each
    script = area.script(each.vnum)
    if script and each.event:
        return dataclasses.replace(script, event=each.event, argument=each.argument)
    return script
