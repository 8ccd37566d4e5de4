"""Converts rooms and their exits."""

import re
from collections.abc import Callable, Mapping, Sequence

from axefang.files.diku import _records as theirs
from axefang.files.diku._area import Area, label
from axefang.files.diku._records import Kind, Room
from axefang.files.diku._text import details_of, name_of, prose
from axefang.files.world.toml_reader import door_fields
from axefang.game.model.prototypes import Exit, RoomProto, Trigger
from axefang.game.model.terms import WAYS, Direction, DoorNoun, ExitFlag, RoomFlag, Sector

Locks = Callable[[Area, int | None], int]

_NORTH, _EAST, _SOUTH, _WEST, _UP, _DOWN = WAYS
# Each one's name, the number of its opposite, and the directions that can stand for it.
_DIAGONALS = {
    6: ("northeast", 9, (_NORTH, _EAST, _UP, _DOWN)),
    7: ("northwest", 8, (_NORTH, _WEST, _UP, _DOWN)),
    8: ("southeast", 7, (_SOUTH, _EAST, _DOWN, _UP)),
    9: ("southwest", 6, (_SOUTH, _WEST, _DOWN, _UP)),
}
_SECTORS = {each.value: each for each in Sector} | {
    "underwater": Sector.DEEP_WATER,
    "swamp": Sector.SHALLOW_WATER,
}
_FLAGS = {each.value: each for each in RoomFlag} | {"safe": RoomFlag.NEUTRAL}
_STATES: dict[int | None, set[str]] = {0: set(), 1: {"closed"}, 2: {"closed", "locked"}}
_DOOR_WORDS = {*DoorNoun, "doors", "gate", "gates", "hatch", "wall", "panel", "grating", "window"}
_ADJECTIVES = {
    *("secret", "hidden", "small", "large", "big", "huge", "heavy", "old", "flat", "round"),
    *("oak", "oaken", "wood", "wooden", "steel", "iron", "marble", "bronze", "brass", "metal"),
    *("grey", "gray", "green", "red", "black", "blue", "white", "golden", "silver"),
}


def fold_diagonals(areas: Sequence[Area]) -> None:
    """Gives each a free direction, where possible the opposite of its way back."""
    taken = {room: set(room.exits) for area in areas for room in area.zone.rooms.values()}

    def assign(area: Area, room: Room, number: int, way: Direction) -> None:
        area.ways[room.vnum, number] = way
        taken[room].add(way.number)

    for area in areas:
        for room in area.zone.rooms.values():
            for number in sorted(room.exits.keys() & _DIAGONALS):
                to, (_, back, ways) = room.exits[number].to, _DIAGONALS[number]
                home = area.home(Kind.ROOM, to)
                if (room.vnum, number) in area.ways or not home or to is None:
                    continue
                there = home.zone.rooms[to]
                free = [way for way in ways if way.number not in taken[room]]
                returns = back in there.exits and there.exits[back].to == room.vnum
                pairs = [way for way in free if way.opposite.number not in taken[there]]
                if returns and pairs and (to, back) not in home.ways:
                    assign(area, room, number, pairs[0])
                    assign(home, there, back, pairs[0].opposite)
                elif free:
                    assign(area, room, number, free[0])


def convert_room(
    area: Area, room: Room, doors: Mapping[tuple[str, int], int], locks: Locks
) -> RoomProto:
    key, dialect = area.key_of(room), area.dialect
    exits, triggers, signs = {}, list[Trigger](), []
    for number, exit in sorted(room.exits.items()):
        to = area.key(Kind.ROOM, exit.to) or ""
        if exit.to is not None and not to:
            area.lost("exits to rooms that were not imported", f"{label(room)} led to {exit.to}.")
        way = area.direction(room.vnum, number)
        if way and (to or exit.description.strip()):
            exits[way] = _exit(area, exit, to, doors.get((key, number)), locks)
        if to and number >= len(WAYS):
            triggers.append(_other_way(area, exit, number, way, to))
        if to and number in _DIAGONALS:
            name = _DIAGONALS[number][0]
            sign = f"{name} is {way} here" if way else f"you can also go {name}"
            signs += [] if "hidden" in exit.flags else [sign]
            area.changed("diagonal exits refitted", f"{label(room)}: {sign}.")
    description = prose(room.description, dialect)
    sector = _SECTORS.get(room.sector, Sector.FIELD)
    return RoomProto(
        key=key,
        number=room.vnum,
        name=name_of(room.name, dialect, "An Unnamed Place"),
        area=area.name,
        description=description + (f"\n({'; '.join(signs).capitalize()}.)" if signs else ""),
        sector=sector,
        lit=sector in (Sector.INSIDE, Sector.CITY) and "dark" not in room.flags,
        flags=frozenset(_FLAGS[each] for each in room.flags),
        exits={way: exits[way] for way in WAYS if way in exits},
        details=details_of(room.details, dialect),
        triggers=tuple(triggers),
    )


def _words(area: Area, keywords: str) -> list[str]:
    return re.findall("[a-z]{2,20}", area.text(keywords).lower())[:8]


def _other_way(
    area: Area, exit: theirs.Exit, number: int, way: Direction | None, to: str
) -> Trigger:
    """The words that the room's own text tells a player to type."""
    if number in _DIAGONALS:
        name = _DIAGONALS[number][0]
        words = [name, name[0] + name[5], f"go {name}"]
    else:
        named = _words(area, exit.keywords)
        words = [*named, *(f"enter/climb/go {each}" for each in named)] or ["enter", "climb"]
    return {"on": "command", "words": words, **passage(to, way)}


def passage(to: str, way: Direction | None = None) -> Trigger:
    step = {"walk": way.value, "who": "actor"} if way else {"move": to}
    return {
        "if": {"fighting": False},
        "do": [step],
        "else": [{"tell": "Not in the middle of a fight! To get away, try: flee"}],
    }


def door_word(keywords: list[str]) -> str:
    """Keywords come in any order, and often leave out the noun."""
    words = [each for each in keywords if each not in WAYS]
    nouns = [each for each in words if each in _DOOR_WORDS]
    nouns += (each for each in words if each not in _ADJECTIVES)
    return nouns[0] if nouns else " ".join([*words[:1], "door"])


def _exit(area: Area, exit: theirs.Exit, to: str, state: int | None, locks: Locks) -> Exit:
    description = prose(exit.description, area.dialect)
    flags = exit.flags
    if state in _STATES:
        flags = flags - {"closed", "locked"} | _STATES[state]
    if "door" not in flags or not to:
        return Exit(to=to, description=description, hidden="hidden" in flags and bool(to))
    lock = locks(area, exit.key)
    if exit.key and not lock:  # its key was not imported
        flags = flags - {"pickproof"}
    door = door_fields(door_word(_words(area, exit.keywords)))
    return Exit(
        to=to,
        noun=DoorNoun(door["noun"]),
        word=door["word"],
        flags=frozenset({ExitFlag.ISDOOR, *(each for each in ExitFlag if each in flags)}),
        lock=lock,
        hidden="hidden" in flags,
        description=description,
    )
