"""Steps that change exits. Those of other areas are not a trigger's to change."""

from msgspec.structs import replace

from axefang.game.items.locks import Latch
from axefang.game.model.prototypes import DOOR_WORD_LIMIT, Exit
from axefang.game.model.room import Room
from axefang.game.model.terms import Direction, ExitFlag, ItemType
from axefang.game.model.triggers import Table
from axefang.game.model.world import world
from axefang.game.rooms.doors import Door, Traces
from axefang.game.triggers.run import Fault, Run, room_at
from axefang.game.triggers.state import note_changed
from axefang.game.triggers.steps.table import step


def own_room(run: Run, options: Table) -> Room:
    room = run.room_in(options)
    if room.proto.area != run.area:
        raise Fault(f"the room {room.key} is not in {run.area}")
    return room


def _door(run: Run, way: str, options: Table) -> Door:
    room = own_room(run, options)
    if way not in room.exits:
        raise Fault(f"the room {room.key} has no exit {way}")
    door = Door(room, Direction(way))
    for side in door.sides:
        Traces.of(side.room).held = True
        note_changed(side.room)
    return door


@step("open")
def _open(run: Run, way: str, options: Table) -> None:
    _door(run, way, options).set_latch(Latch(0), by_itself=True)


@step("close")
def _close(run: Run, way: str, options: Table) -> None:
    door = _door(run, way, options)
    door.set_latch(door.latch | Latch.CLOSED, by_itself=True)


@step("lock")
def _lock(run: Run, way: str, options: Table) -> None:
    _door(run, way, options).set_latch(Latch.CLOSED | Latch.LOCKED, by_itself=True)


@step("unlock")
def _unlock(run: Run, way: str, options: Table) -> None:
    door = _door(run, way, options)
    door.set_latch(door.latch & ~Latch.LOCKED)


@step("reveal")
def _reveal(run: Run, way: str, options: Table) -> None:
    _door(run, way, options).reveal()


@step("link")
def _link(run: Run, way: str, options: Table) -> None:
    _relink(own_room(run, options), way, room_at(options["to"]).key)


@step("unlink")
def _unlink(run: Run, way: str, options: Table) -> None:
    _relink(own_room(run, options), way, "")


def _relink(room: Room, way: str, key: str) -> None:
    room.links[Direction(way)] = key
    note_changed(room)


_LOCKED = {ExitFlag.ISDOOR, ExitFlag.CLOSED, ExitFlag.LOCKED}
_DOORS = {
    "none": set(),
    "open": {ExitFlag.ISDOOR},
    "closed": {ExitFlag.ISDOOR, ExitFlag.CLOSED},
    "locked": _LOCKED,
    "pickproof": {*_LOCKED, ExitFlag.PICKPROOF},
}


@step("exit")
def _refit(run: Run, name: str, options: Table) -> None:
    """It may come before the `link` that makes the exit."""
    room, way = own_room(run, options), Direction(name)
    exit = room.proto.exits.get(way, Exit())
    if "door" in options:
        exit = replace(exit, flags=frozenset(_DOORS[options["door"]]))
        room.doors.pop(way, None)
    if "word" in options:
        exit = replace(exit, word=options["word"].replace("_", " ")[:DOOR_WORD_LIMIT])
    if "key" in options:
        key = world().library.obj(options["key"])
        if key is None or key.type is not ItemType.KEY:
            raise Fault(f"there is no key {options['key']}")
        exit = replace(exit, lock=key.values[0])
    room.refits[way] = replace(exit, description=options.get("description", exit.description))
    note_changed(room)
