"""Finding the way on foot, and how the areas adjoin."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import islice
from typing import NamedTuple

from axefang.game.model.prototypes import AreaProto, RoomProto
from axefang.game.model.terms import Direction, ExitFlag, RoomFlag, Sector
from axefang.game.model.world import world

FARTHEST = 80  # rooms looked at, since this runs inside a transaction

_SHUT = {ExitFlag.LOCKED, ExitFlag.MAGIC}


class Route(NamedTuple):
    room: RoomProto
    ways: tuple[Direction, ...]


def routes_from(start: str, areas: Collection[str]) -> Iterator[Route]:
    """The nearest rooms of these areas first, by ways that need no key, boat or secret."""
    return islice(_routes(start, areas), FARTHEST)


def _routes(start: str, areas: Collection[str]) -> Iterator[Route]:
    library = world().library
    queue = [Route(first, ())] if (first := library.room(start)) else []
    seen = {start}
    for route in queue:
        yield route
        for way, exit in route.room.exits.items():
            if exit.to in seen or exit.hidden or exit.flags & _SHUT:
                continue
            seen.add(exit.to)
            if (there := library.room(exit.to)) and there.area in areas and _is_walkable(there):
                queue.append(Route(there, (*route.ways, way)))


def _is_walkable(room: RoomProto) -> bool:
    return RoomFlag.DEATH not in room.flags and room.sector is not Sector.DEEP_WATER


def all_areas() -> list[AreaProto]:
    library = world().library
    return list(filter(None, map(library.area, library.area_keys)))


def entry_of(area: AreaProto) -> RoomProto | None:
    """Where travellers arrive. In the home area that is the start, unless a room is named."""
    library = world().library
    room = library.room(area.entry or library.landmarks.start)
    return room if room and room.area == area.key else None


def is_town(area: AreaProto) -> bool:
    """The home area counts, so that every world has one."""
    start = world().library.room(world().library.landmarks.start)
    return area.town or (start is not None and start.area == area.key)


def areas_by_distance(origin: str) -> list[str]:
    """Counted in borders. Reads only the entry rooms, each of which leads back the way one came."""
    neighbours: dict[str, list[str]] = defaultdict(list)
    for entry in filter(None, map(entry_of, all_areas())):
        for there in filter(None, (world().library.room(e.to) for e in entry.exits.values())):
            neighbours[entry.area].append(there.area)
            neighbours[there.area].append(entry.area)
    found = [origin]
    for area in found:
        found += [each for each in dict.fromkeys(neighbours[area]) if each not in found]
    return found
