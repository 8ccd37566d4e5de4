"""What a player's map and notes would say: the ways, and where things are to be had."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from heapq import heappop, heappush
from typing import NamedTuple

from axefang.files.world.source import WorldSource
from axefang.game.model.prototypes import Exit, Load, MobProto, ObjLoad, ObjProto, RoomProto
from axefang.game.model.terms import Direction, ItemType, RoomFlag, Sector, Wear
from axefang.playtest._trigger_steps import steps_by_outcome

BOAT = "boat"
Need = str | int  # what a way may need: a boat, or the key to the lock of this number


class Way(NamedTuple):
    room: str
    direction: Direction
    exit: Exit
    launches: bool  # from land into deep water


def _keys_in(loads: Iterable[ObjLoad]) -> list[str]:
    return [key for each in loads for key in (each.key, *_keys_in(each.contents))]


def _is_well(proto: ObjProto) -> bool:
    fixed = proto.type is ItemType.LIQUID_CONTAINER and Wear.TAKE not in proto.wear
    return fixed and proto.values[2:] == (0, 0)  # water, and not poisoned


class Atlas:
    def __init__(self, source: WorldSource) -> None:
        self.source = source
        self.ways = {key: list(self._ways_from(room)) for key, room in source.rooms.items()}
        self.causes = steps_by_outcome(source)
        self.homes: dict[str, list[str]] = defaultdict(list)  # by mob: the rooms where it loads
        self.dwellers: dict[str, list[MobProto]] = defaultdict(list)  # by area
        self.sources: dict[str, list[Load]] = defaultdict(list)  # by object
        self.means: dict[Need, list[str]] = defaultdict(list)  # the objects that meet each need
        self.wells: set[str] = set()
        for load in source.loads:
            if load.room not in source.rooms:
                continue
            if mob := source.mob(load.mob):
                self.homes[load.mob].append(load.room)
                self.dwellers[source.rooms[load.room].area].append(mob)
            elif load.mob:
                continue
            elif (proto := source.obj(load.objects[0].key)) and _is_well(proto):
                self.wells.add(load.room)
            for key in _keys_in(load.objects):
                self.sources[key].append(load)
        for key, proto in source.objects.items():
            obtainable = key in self.sources or ("thing", key) in self.causes
            if obtainable and proto.type in (ItemType.KEY, ItemType.BOAT):
                self.means[BOAT if proto.type is ItemType.BOAT else proto.values[0]].append(key)

    def _ways_from(self, room: RoomProto) -> Iterator[Way]:
        for direction, exit_ in room.exits.items():
            there = self.source.room(exit_.to)
            area = there and self.source.area(there.area)
            if there and area and not area.closed and RoomFlag.DEATH not in there.flags:
                launches = there.sector is Sector.DEEP_WATER and room.sector is not there.sector
                yield Way(room.key, direction, exit_, launches)

    def rooms_of(self, fits: Callable[[MobProto], object]) -> set[str]:
        """Where mobs of some description load."""
        mobs = self.source.mobs
        return {
            room for key, rooms in self.homes.items() if rooms and fits(mobs[key]) for room in rooms
        }

    def entry(self, area: str) -> str:
        """Where travellers arrive, or else the start, a room entered from outside, or the first."""
        rooms = [key for key, room in self.source.rooms.items() if room.area == area]
        inside = set(rooms)
        doors = (w.exit.to for key, ways in self.ways.items() if key not in inside for w in ways)
        start = self.source.landmarks.start
        choices = (self.source.areas[area].entry, start, *doors, *rooms)
        return next((each for each in choices if each in inside), start)  # it may have only quests

    def explore(
        self, start: str, cost_of: Callable[[Way], int | None]
    ) -> Iterator[tuple[int, str, tuple[Way, ...]]]:
        """Rooms, nearest first, each with its distance and the steps to it.

        `cost_of` gives None for a step that cannot be taken.
        """
        queue: list[tuple[int, int, str, tuple[Way, ...]]] = [(0, 0, start, ())]
        seen, order = set(), 0
        while queue:
            distance, _, room, steps = heappop(queue)
            if room in seen:
                continue
            seen.add(room)
            yield distance, room, steps
            for way in self.ways.get(room, ()):
                if way.exit.to not in seen and (cost := cost_of(way)) is not None:
                    order += 1
                    heappush(queue, (distance + cost, order, way.exit.to, (*steps, way)))
