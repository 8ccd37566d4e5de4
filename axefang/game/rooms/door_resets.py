"""Touched doors go back to their starting state, but never so as to lock a player in."""

from collections import deque

from axefang.game.core import hooks
from axefang.game.core.clock import after, has_come
from axefang.game.core.messages import tell
from axefang.game.items.locks import Latch, key_for
from axefang.game.model.character import Character
from axefang.game.model.room import Area, Room
from axefang.game.model.terms import RoomFlag
from axefang.game.model.world import world
from axefang.game.rooms.doors import RESET_ROUNDS, Door, Traces, doors_of


@hooks.area_hour.listen
def _reset_doors(area: Area) -> None:
    for room in map(Room.at, sorted(area.used_rooms)):
        if not room.doors:
            continue
        traces = Traces.of(room)
        if traces.held:
            continue
        if not traces.until:  # a spell has changed them
            traces.until = after(RESET_ROUNDS)
        elif has_come(traces.until, RESET_ROUNDS * world().settings.round_seconds):
            reset_doors(room)


def reset_doors(room: Room) -> None:
    for way in list(room.doors):
        if way in room.exits:
            _reset(Door(room, way))
        else:  # a builder has taken the exit away
            del room.doors[way]


def _reset(door: Door) -> None:
    sides = door.sides
    before = {side: side.room.door(side.way) for side in sides}
    for side in sides:
        side.room.doors.pop(side.way, None)
    if any(side.barred for side in sides) and _shuts_someone_in(sides):
        for side, flags in before.items():
            side.touch(flags)
        return
    for side in sides:
        traces = Traces.of(side.room)
        traces.found.discard(side.way)
        if not side.room.doors:
            traces.until = 0


def _shuts_someone_in(sides: list[Door]) -> bool:
    rooms = {each.room for side in sides for each in side.room.area.people if each.player}
    return any(door in sides for room in rooms for door in _doors_to_freedom(room))


@hooks.entered.listen
def _let_out(player: Character) -> None:
    """The doors may have been reset while the player was away."""
    for door in [] if player.is_god else _doors_to_freedom(player.room):
        if door.sealed or not key_for(player, door.lock):
            door.set_latch(Latch(0))
            tell(player, f"Somebody has left {door.name} open for you.")


def _doors_to_freedom(start: Room) -> list[Door]:
    """The fewest barred doors on any way to the starting room or out of the area."""
    area, home = start.proto.area, world().library.landmarks.start
    routes: deque[tuple[Room, list[Door]]] = deque([(start, [])])
    seen: set[Room] = set()
    while routes:
        room, barred = routes.popleft()
        if room in seen or room.has(RoomFlag.DEATH):
            continue
        if room.key == home or room.proto.area != area:
            return barred
        seen.add(room)
        for door in doors_of(room):
            if door.barred:
                routes.append((room.beyond(door.way), [*barred, door]))
            else:
                routes.appendleft((room.beyond(door.way), barred))
    return []
