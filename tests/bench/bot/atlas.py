"""What a player's map and notes would say: the ways, and where things are to be had."""

from collections import defaultdict
from heapq import heappop, heappush

from axefang.game.model.terms import ItemType, RoomFlag, Sector, Wear

BOAT = "boat"  # what a way may need is this, or the number of a lock


def _keys_in(loads):
    return [key for each in loads for key in (each.key, *_keys_in(each.contents))]


def _is_well(proto):
    fixed = proto.type is ItemType.LIQUID_CONTAINER and Wear.TAKE not in proto.wear
    return fixed and proto.values[2:] == (0, 0)  # water, and not poisoned


class Atlas:
    def __init__(self, source):
        self.source = source
        self.ways = {
            key: [
                (way, exit_, source.rooms[exit_.to].sector is Sector.DEEP_WATER)
                for way, exit_ in room.exits.items()
                if exit_.to and self._is_open_to_mortals(source.rooms[exit_.to])
            ]
            for key, room in source.rooms.items()
        }
        self.homes = defaultdict(list)  # a mob's key, and the rooms in which it loads
        self.dwellers = defaultdict(list)  # an area's key, and each mob that it loads
        self.sources = defaultdict(list)  # an object's key, and the loads that have it
        self.means = defaultdict(list)  # a need, and the objects that meet it
        for load in source.loads:
            if load.mob:
                self.homes[load.mob].append(load.room)
                self.dwellers[source.rooms[load.room].area].append(source.mobs[load.mob])
            for key in _keys_in(load.objects):
                self.sources[key].append(load)
        self.wells = {
            load.room
            for load in source.loads
            if not load.mob and _is_well(source.objects[load.objects[0].key])
        }
        for key in self.sources:
            proto = source.objects[key]
            if proto.type in (ItemType.KEY, ItemType.BOAT):
                self.means[BOAT if proto.type is ItemType.BOAT else proto.values[0]].append(key)

    def _is_open_to_mortals(self, room):
        return RoomFlag.DEATH not in room.flags and not self.source.areas[room.area].closed

    def rooms_of(self, fits):
        """Where mobs of some description load."""
        mobs = self.source.mobs
        return {room for key, rooms in self.homes.items() if fits(mobs[key]) for room in rooms}

    def explore(self, start, toll):
        """Rooms, nearest first, each with its distance and the steps to it.

        `toll(room, way, exit, deep)` is what a step costs, or None if it cannot be taken.
        """
        queue, seen = [(0, start, ())], set()
        while queue:
            distance, room, steps = heappop(queue)
            if room in seen:
                continue
            seen.add(room)
            yield distance, room, steps
            for way, exit_, deep in self.ways[room]:
                if exit_.to not in seen and (cost := toll(room, way, exit_, deep)) is not None:
                    heappush(queue, (distance + cost, exit_.to, (*steps, (room, way))))
