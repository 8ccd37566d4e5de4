"""Chooses an area's entry, and finds the rooms that cannot be reached from it."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Mapping
from heapq import heappop, heappush

from axefang.files.diku._area import Area
from axefang.files.diku._records import Kind, Room
from axefang.files.world.source import WorldSource
from axefang.game.model.prototypes import Proto
from axefang.game.model.terms import ExitFlag, RoomFlag
from axefang.game.model.triggers import step_name, values_in

MOST_CANDIDATES = 150

_BUILDERS_NOTE = re.compile(
    r"zone (description|info)|description room|\bbuilders?\b|unfinished|\bvnums?\b|^zone\b", re.I
)


def _reached(starts: Iterable[str], ways: Mapping[str, Iterable[str]]) -> set[str]:
    seen, frontier = set(), list(starts)
    while frontier:
        if (key := frontier.pop()) not in seen:
            seen.add(key)
            frontier += ways.get(key, ())
    return seen


def entry_of(area: Area, world: WorldSource, guarded: Container[str], is_town: bool) -> str:
    """A safe room from which most of the area can be walked, at its edge unless it is a town."""
    rooms = {area.key_of(room): room for room in area.zone.rooms.values()}
    if area.origin.entry in area.zone.rooms:
        return area.key(Kind.ROOM, area.origin.entry) or ""
    ways = {
        key: [
            it.to
            for it in world.rooms[key].exits.values()
            if it.to in rooms and ExitFlag.LOCKED not in it.flags
        ]
        for key, room in rooms.items()
        if "death" not in room.flags
    }

    def is_edge(room: Room) -> bool:
        return any(it.to is not None and it.to not in area.zone.rooms for it in room.exits.values())

    def is_fit(room: Room) -> bool:
        is_note = _BUILDERS_NOTE.search(room.name) or "Vnums" in room.description
        is_wet = room.sector in ("deep_water", "underwater")
        return not (is_note or is_wet or room.flags & {"private", "tunnel"})

    candidates = sorted(ways, key=lambda key: not is_edge(rooms[key]))[:MOST_CANDIDATES]
    reach = {key: len(_reached([key], ways)) for key in candidates}
    most = max(reach.values(), default=0)

    def merit(key: str) -> tuple[int, ...]:
        room = rooms[key]
        suits = len(ways[key]) > 1 if is_town else is_edge(room)
        reaches = min(reach[key], most * 3 // 4)
        return (
            reaches,
            is_fit(room),
            key not in guarded,
            suits,
            "dark" not in room.flags,
            -room.vnum,
        )

    return max(candidates, key=merit, default="")


def unreached(world: WorldSource) -> set[str]:
    """From any entry, by exits that can be opened and by the triggers of whatever is loaded."""
    ways: dict[str, list[str]] = defaultdict(list)
    present: dict[str, list[Proto]] = {key: [room] for key, room in world.rooms.items()}
    for load in world.loads:
        present[load.room] += [world.mobs[load.mob]] if load.mob else []
        present[load.room] += (world.objects[each.key] for each in load.objects)
    opened = set()
    for key, protos in present.items():
        for found in (it for proto in protos for each in proto.triggers for it in values_in(each)):
            if found.name in ("move", "to"):
                ways[key].append(found.value)
            elif found.name in ("open", "unlock") and step_name(found.table):
                opened.add((found.table.get("room", key), found.value))
    for key, room in world.rooms.items():
        for way, exit in room.exits.items():
            is_barred = {ExitFlag.LOCKED, ExitFlag.PICKPROOF} <= exit.flags and not exit.lock
            if RoomFlag.DEATH not in room.flags and (not is_barred or (key, way) in opened):
                ways[key].append(exit.to)
    return world.rooms.keys() - _reached((area.entry for area in world.areas.values()), ways)


def level_needed(world: WorldSource, entry: str, guards: Mapping[str, int]) -> dict[str, int]:
    """For each room of the area, the strongest guard on the easiest way there from the entry."""
    needed: dict[str, int] = {}
    frontier = [(0, entry)] if entry else []
    while frontier:
        level, key = heappop(frontier)
        if key not in needed and (room := world.room(key)) and room.area == world.rooms[entry].area:
            needed[key] = level = max(level, guards.get(key, 0))
            for exit in room.exits.values():
                heappush(frontier, (level, exit.to))
    return needed
