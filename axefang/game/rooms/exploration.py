"""The rooms that each player has explored, and the maps drawn from them.

A character is decoded for every remark in its room and written back at every step, so an entry is
only four letters: a digest of a room's key and one fact about it.
"""

from base64 import b64encode
from collections import deque
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from zlib import crc32

from axefang.game.model.character import Character, Player
from axefang.game.model.prototypes import RoomProto
from axefang.game.model.room import Room
from axefang.game.model.terms import Direction
from axefang.game.model.views import STEPS, Mark, Place, Plot
from axefang.game.model.world import world
from axefang.game.rooms.doors import Door

MOST_ROOMS = 400  # an imported world can be all one area
MOST_LEADS = 3

_TRADES = {Mark.GUILD: "guild", Mark.BANK: "banker", Mark.SHOP: "shop"}  # fields of a mob
_STAIRS = {(True, False): Mark.UP, (False, True): Mark.DOWN, (True, True): Mark.STAIRS}


@lru_cache(maxsize=8192)
def _digest(key: str, fact: str) -> tuple[str, str]:
    digest = crc32(f"{key} {fact}".encode()).to_bytes(4)[1:]
    return key.partition(":")[0], b64encode(digest).decode()


def recalls(player: Player, key: str, fact: str = "") -> bool:
    """Without a fact: whether the player has seen the room at all."""
    area, digest = _digest(key, fact)
    return digest in player.explored.get(area, "")


def _note(player: Player, key: str, fact: str = "", holds: bool = True) -> None:
    if recalls(player, key, fact) != holds:
        area, digest = _digest(key, fact)
        known = player.explored.get(area, "")
        player.explored[area] = known + digest if holds else known.replace(digest, "")


def explore(player: Player, room: Room, people_seen: list[Character]) -> None:
    _note(player, room.key)
    keepers = [each.proto for each in people_seen if each.key and not each.live.bond]
    for mark, trade in _TRADES.items():
        _note(player, room.key, mark, any(getattr(each, trade) for each in keepers))
    for way, exit in room.proto.exits.items():
        if exit.to and exit.hidden and not Door(room, way).concealed:
            _note(player, room.key, way)


def _ways(player: Player, room: RoomProto) -> Iterator[tuple[Direction, str]]:
    for way, exit in room.exits.items():
        if exit.to and (not exit.hidden or recalls(player, room.key, way)):
            yield way, exit.to


def _known(player: Player, key: str) -> RoomProto | None:
    return world().library.room(key) if recalls(player, key) else None


def _trade(player: Player, key: str) -> Mark | None:
    return next((mark for mark in _TRADES if recalls(player, key, mark)), None)


def chart(player: Player, start: RoomProto, reach: tuple[int, int] | None = None) -> list[Plot]:
    """The floor around `start`: so many rooms across and up, or else to the area's borders."""
    across, up = reach or (MOST_ROOMS, MOST_ROOMS)
    plots: list[Plot] = []
    placed, taken = {start.key}, {(0, 0)}
    queue: deque[tuple[int, int, str, RoomProto | None]] = deque([(0, 0, start.key, start)])
    while queue and len(plots) < MOST_ROOMS:
        x, y, key, room = queue.popleft()
        if room is None or not (reach or room.area == start.area):
            plots.append(Plot(x, y, Mark.BORDER if room else Mark.UNEXPLORED, {}))
            continue
        ways = dict(_ways(player, room))
        stairs = _STAIRS.get((Direction.UP in ways, Direction.DOWN in ways), Mark.ROOM)
        plot = Plot(x, y, Mark.YOU if room is start else _trade(player, key) or stairs, {})
        plots.append(plot)
        for way, (east, south) in STEPS.items():
            if (to := ways.get(way)) is None:
                continue
            plot.closed[way] = bool(room.exits[way].flags) and Room.at(key).is_closed(way)
            cell = x + east, y + south
            in_reach = abs(cell[0]) <= across and abs(cell[1]) <= up
            if in_reach and to not in placed and cell not in taken:
                placed.add(to)
                taken.add(cell)
                queue.append((*cell, to, _known(player, to)))
    return plots


def places(player: Player, start: RoomProto) -> list[Place]:
    """What is worth walking to in the area, on any floor, nearest first."""
    found, leads = [], []
    routes: dict[str, tuple[Direction, ...]] = {start.key: ()}
    queue = deque([start])
    while queue and len(routes) < MOST_ROOMS:
        room = queue.popleft()
        if trade := _trade(player, room.key):
            found.append(Place(trade, room.name, _in_words(routes[room.key])))
        for way, to in _ways(player, room):
            if to in routes:
                continue
            routes[to] = route = (*routes[room.key], way)
            if (there := _known(player, to)) is None:
                leads.append(Place(Mark.UNEXPLORED, "Somewhere new", _in_words(route)))
            elif there.area == start.area:
                queue.append(there)
            else:
                found.append(Place(Mark.BORDER, Room.at(to).area_proto.name, _in_words(route)))
    return found + leads[:MOST_LEADS]


def _in_words(route: tuple[Direction, ...]) -> str:
    legs = ((len(list(steps)), way) for way, steps in groupby(route))
    return ", ".join(f"{count} {way}" if count > 1 else way for count, way in legs) or "here"
