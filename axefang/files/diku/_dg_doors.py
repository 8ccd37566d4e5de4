"""What a DG script does to exits and doors, as a trigger's steps."""

import re

from axefang.files.diku._dg_program import unusable
from axefang.files.diku._dg_scope import Setting, number_in
from axefang.files.diku._records import Kind, Obj, Room
from axefang.files.diku._rooms import door_word
from axefang.game.model.terms import Direction
from axefang.game.model.triggers import Table

_MOST_DOORS = 8
# By the letters of a door's flags.
_LATCHES = {"a": ["open"], "b": ["close", "unlock"], "c": ["lock"]}
_DOORS = {"bcd": "pickproof", "bc": "locked", "b": "closed", "a": "open", "": "none"}


def door_change(setting: Setting, vnum: str, way: str, field: str, value: str) -> list[Table]:
    key = setting.own_room(setting.key(Kind.ROOM, vnum))
    room, direction = setting.context.record(Kind.ROOM, int(vnum)), direction_named(way)
    if not (direction and isinstance(room, Room)) or "\1" in value:
        raise unusable("door")
    refit = {"exit": direction.value, "room": key}
    match field.lower():
        case "purge":
            return [{"unlink": direction.value, "room": key}]
        case "room":
            return [{"link": direction.value, "to": setting.key(Kind.ROOM, value), "room": key}]
        case "description" if text := setting.context.text(value):
            return [refit | {"description": text}]
        case "name":
            word = door_word(re.findall("[a-z]{2,20}", value.lower()))
            return [refit | {"word": word.replace(" ", "_")}]
        case "key":
            fits = setting.context.record(Kind.OBJECT, number_in(value))
            if fits is None:
                return []
            if isinstance(fits, Obj) and fits.type == "key":
                return [refit | {"key": setting.key(Kind.OBJECT, value)}]
        case "flags":
            exit, bits = room.exits.get(direction.number), letters_of(value.lower())
            # A passage can be barred, but it has no door for a player to open.
            if exit and exit.to is not None and ("door" in exit.flags or bits != "ab"):
                names = _LATCHES[next((each for each in "cb" if each in bits), "a")]
                return [{name: direction.value, "room": key} for name in names]
            states = (state for each, state in _DOORS.items() if set(each) <= set(bits))
            return [refit | {"door": next(states)}]
    raise unusable("door")


def doors_named(setting: Setting, verb: str, word: str) -> list[Table] | None:
    """Where a mob will stand is not known, so each door of this name gets a branch."""
    rooms = (setting.context.record(Kind.ROOM, n) for n in setting.neighbours)
    steps: list[Table] = [
        {"if": {"at": setting.key(Kind.ROOM, str(room.vnum))}, "then": [{verb: way.value}]}
        for room in rooms
        if isinstance(room, Room)
        for number, exit in room.exits.items()
        if "door" in exit.flags and word in exit.keywords.lower().split()
        if (way := setting.context.direction(room.vnum, number))
    ]
    return steps if 0 < len(steps) <= _MOST_DOORS else None


def direction_named(word: str) -> Direction | None:
    return next((way for way in Direction if word.lower() in (way.value, way.value[0])), None)


def letters_of(flags: str) -> str:
    """Flags are written as letters, or as the number whose bits those are."""
    if not re.fullmatch("[0-9]{1,10}", flags):
        return flags
    return "".join(chr(ord("a") + bit) for bit in range(26) if int(flags) >> bit & 1)
