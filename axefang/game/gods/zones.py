"""The zone command, and the live side of an edit to the zone file."""

from itertools import pairwise

from axefang.game.core.messages import Refusal, send, tell
from axefang.game.gods.lookup import area_named, pick, proto_named
from axefang.game.gods.tables import table
from axefang.game.model.character import Character
from axefang.game.model.events import Open
from axefang.game.model.item import Item
from axefang.game.model.prototypes import Load, MobProto, ObjLoad, ObjProto
from axefang.game.model.room import Area, Plan, Room
from axefang.game.model.terms import ItemType, Position, Slot
from axefang.game.model.world import world
from axefang.game.parsing.args import Args
from axefang.game.parsing.interpreter import Rank, command
from axefang.game.rooms.doors import Traces
from axefang.game.rooms.respawn import respawn, take_away


@command("zone", position=Position.DEAD, rank=Rank.SYSOP, short="zo", speech=False)
def zone(actor: Character, args: Args) -> None:
    """zone <list | add | remove | reset | reload>: see and change what loads where.

    zone list shows what loads in this room, and zone remove 2 takes out its second entry.

    zone add guard makes a mob or object that is here load here from now on, as it stands, with
    its gear or contents. By name, number or key: zone add mob mill hand, zone add object 7

    zone reset [area] brings back what is missing. zone reload reads the world's files again.
    """
    if args.skip("list") or not args:
        _show_loads(actor)
    elif args.skip("reset"):
        _reset(actor, area_named(actor, " ".join(args.words)))
    elif args.peek() in ("add", "remove", "reload"):
        send(actor, Open(f"zone {args.word().casefold()}", " ".join(args.words)))
    else:
        raise args.misuse


def _show_loads(god: Character) -> None:
    if not (loads := loads_in(god.room)):
        raise Refusal("Nothing loads in this room. To change that: zone add <mob or object>")
    rows = [(place, described(load)) for place, load in enumerate(loads.values(), 1)]
    footer = "To take one out: zone remove <number>"
    send(god, table(f"What loads in {god.room.name}", rows, footer=footer))


def _reset(god: Character, area: Area) -> None:
    respawn(area)
    for room in map(Room.at, sorted(area.used_rooms)):
        if room.doors:
            Traces.of(room).until = world().now
    tell(god, f"{area.proto.name} is reset, but for rooms with a fight. Doors follow shortly.")


def loads_in(room: Room) -> dict[str, Load]:
    """The room's loads, keyed by plan line: mobs, then objects, duplicates in file order."""
    plan = Plan.of(room.proto.area).loads

    def place(line: str) -> tuple[bool, str, int]:
        return not plan[line].mob, _key_of(plan[line]), int(line.rpartition("#")[2])

    here = (line for line, load in plan.items() if load.room == room.key)
    return {line: plan[line] for line in sorted(here, key=place)}


def described(load: Load) -> str:
    objects = ", ".join(map(_described_object, load.objects))
    if not load.mob:
        return objects
    mob = world().library.mob(load.mob)
    name = f"{mob.name} [{mob.number}]" if mob else load.mob
    return f"{name}, with {objects}" if objects else name


def _described_object(load: ObjLoad) -> str:
    obj = world().library.obj(load.key)
    name = f"{obj.name} [{obj.number}]" if obj else load.key
    contents = ", ".join(map(_described_object, load.contents))
    return f"{name} (holding {contents})" if contents else name


def load_named(god: Character, args: Args) -> tuple[Load, Character | Item | None]:
    """The entry that a god asks for, and the thing in the room that it was modelled on."""
    room = god.room
    if args.skip("mob"):
        return Load(room.key, proto_named(god, MobProto, args.word()).key), None
    if args.skip("object", "obj", "item"):
        return Load(room.key, "", (ObjLoad(proto_named(god, ObjProto, args.word()).key),)), None
    if not args:
        raise args.misuse
    # The newest first: that is the one which the god has just loaded.
    mobs = [each for each in reversed(room.people) if not each.master.player]
    model = pick(args, mobs) or pick(args, reversed(room.items))
    if model is None:
        raise Refusal("No mob or object like that is here. By number: zone add mob 12")
    if model.proto.number < 0:
        raise Refusal("That has no record of its own, so the zone file cannot load it.")
    if isinstance(model, Item):
        return Load(room.key, "", _object_loads([(None, model)])), model
    gear = [*model.equipment.items(), *((None, each) for each in model.inventory)]
    return Load(room.key, model.key, _object_loads(gear)), model


def _object_loads(items: list[tuple[Slot | None, Item]]) -> tuple[ObjLoad, ...]:
    return tuple(
        ObjLoad(item.key, slot, _object_loads([(None, each) for each in _contents(item)]))
        for slot, item in items
        if item.proto.number >= 0
    )


def _contents(item: Item) -> list[Item]:
    return item.items if item.type is ItemType.CONTAINER else []


def adopt(model: Character | Item, room: Room, loads: list[Load]) -> None:
    """Record the model as spawned by the last load, so that no duplicate spawns."""
    areas = map(Area.named, world().library.area_keys)
    if any(model.id in area.spawned.values() for area in areas):
        return
    twins = sum(each.room == room.key and _key_of(each) == model.key for each in loads)
    room.area.spawned[f"{model.key}@{room.key}#{twins}"] = model.id
    if isinstance(model, Item):
        model.expires = None


def retire(line: str, room: Room) -> None:
    """Drop a plan line and remove what it spawned, unless a player is busy with that."""
    loads, spawned = loads_in(room), room.area.spawned
    made = spawned.pop(line, None)
    # Duplicate loads are numbered in order, so the later ones and their spawns move up.
    twins = [each for each, load in loads.items() if _key_of(load) == _key_of(loads[line])]
    later = twins[twins.index(line) :]
    for vacant, following in pairwise(later):
        if following in spawned:
            spawned[vacant] = spawned.pop(following)
    take_away(made, room, [each for load in loads[line].objects for each in load.contents])


def _key_of(load: Load) -> str:
    return load.mob or load.objects[0].key
