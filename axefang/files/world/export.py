"""A game's world, or some of its areas, as TOML."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import partial
from pathlib import Path

from axefang.files.disk import read_text, write_file
from axefang.files.errors import FileError
from axefang.files.fields import plain
from axefang.files.game_dir import GameDir
from axefang.files.journal import Journal
from axefang.files.validation import blaming, parse_toml, suggest
from axefang.files.world._added import SUFFIX
from axefang.files.world.library import DiskLibrary
from axefang.files.world.source import INDEX, KINDS, WorldSource, parse_area, quest_keys
from axefang.files.world.stock import BASE
from axefang.files.world.toml_reader import short_key
from axefang.files.world.toml_writer import area_toml, mob_table, object_table, room_table, table
from axefang.files.world.zone import reader_of
from axefang.game.model.prototypes import AreaProto, Load, MobProto, ObjLoad, Proto, RoomProto
from axefang.game.model.terms import ItemType
from axefang.game.model.triggers import home_area, respelt_triggers, trigger_keys

ZONE = "ZONE.MUD"
_HEADING = "# Written by axefang export. Another export to this folder replaces its files.\n"


def snapshot(game: GameDir, library: DiskLibrary) -> WorldSource:
    """All that can be read of a game's world."""
    world = WorldSource(library.landmarks)
    for key in library.area_keys:
        world.areas[key] = library.area(key) or _reread_area(game, library, key)
    for section, kind in KINDS.items():
        world.section(section).update({each.key: each for each in library.table_of(kind)})
    world.loads = reader_of(world).read(zone_of(game, library), ZONE)[0]
    return world


def zone_of(game: GameDir, library: DiskLibrary) -> str:
    try:
        return library.text_of(game.zone_file)
    except FileNotFoundError:
        return ""


def _reread_area(game: GameDir, library: DiskLibrary, key: str) -> AreaProto:
    """Raises the fault that the library only logged."""
    path = game.area_file(key)
    with blaming(path):
        return parse_area(key, parse_toml(library.text_of(path), path))


def home_of(proto: Proto) -> str:
    return home_area(proto)


def load_keys(load: Load) -> Iterator[tuple[str, str]]:
    """Yields (section, key) for each key in a load."""

    def objects(loads: Iterable[ObjLoad]) -> Iterator[tuple[str, str]]:
        for each in loads:
            yield "objects", each.key
            yield from objects(each.contents)

    yield "rooms", load.room
    if load.mob:
        yield "mobs", load.mob
    yield from objects(load.objects)


def door_locks(world: WorldSource) -> set[int]:
    return {exit.lock for room in world.rooms.values() for exit in room.exits.values()} - {0}


def key_locks(world: WorldSource) -> dict[str, int]:
    return {key: obj.values[0] for key, obj in world.objects.items() if obj.type is ItemType.KEY}


def _own_part(world: WorldSource, areas: Collection[str]) -> WorldSource:
    """Some areas, without what they borrow."""
    for key in areas:
        if key not in world.areas:
            raise FileError(f'There is no area "{key}". {suggest(key, world.areas)}')
    part = WorldSource(world.landmarks, {key: world.areas[key] for key in areas})
    for section in KINDS:
        protos = world.section(section).values()
        part.section(section).update({each.key: each for each in protos if home_of(each) in areas})
    part.loads = [load for load in world.loads if load.room in part.rooms]
    return part


def part_of(world: WorldSource, areas: Collection[str]) -> WorldSource:
    """Some areas, with the mobs and objects that their loads, quests, triggers and locks need."""
    part = _own_part(world, areas)

    def bring(needs: Iterable[tuple[str, str]]) -> None:
        for section, key in (queue := list(needs)):
            proto = world.section(section).get(key) if section in ("mobs", "objects") else None
            if proto and key not in part.section(section):
                part.section(section)[key] = proto
                queue += (need[1:] for need in trigger_keys(proto, world.mobs))

    bring(need[1:] for proto in part.records() for need in trigger_keys(proto, world.mobs))
    bring(need for load in part.loads for need in load_keys(load))
    bring(need[1:] for quest in part.quests.values() for need in quest_keys(quest))
    boxes = {obj.values[2] for obj in part.objects.values() if obj.type is ItemType.CONTAINER}
    keyless = (door_locks(part) | boxes) - {0, *key_locks(part).values()}
    bring(("objects", key) for key, lock in key_locks(world).items() if lock in keyless)
    return part


def world_texts(world: WorldSource, whole: bool = True) -> dict[str, str]:
    """Each file by name. Part of a world goes without numbers and landmarks."""
    tables = {key: [area_toml(area)] for key, area in world.areas.items()}
    loads = defaultdict(list)
    for load in world.loads:
        loads[load.room].append(load)
    for section in ("rooms", "mobs", "objects"):
        for proto in sorted(world.section(section).values(), key=lambda each: each.number):
            area = home_of(proto) if home_of(proto) in tables else next(iter(tables))
            proto = respelt_triggers(proto, partial(short_key, area=area))
            if isinstance(proto, RoomProto):
                fields = room_table(proto, loads[proto.key], area)
            else:
                fields = mob_table(proto) if isinstance(proto, MobProto) else object_table(proto)
            del fields["key"]
            if not whole:
                del fields["number"]
            tables[area].append(table([section, short_key(proto.key, area)], fields))
    index = {"areas": world.area_keys} | (plain(world.landmarks) if whole else {})
    areas = {f"{key}.toml": "\n".join(each) for key, each in tables.items()}
    return {INDEX: _HEADING + table([], index)} | areas


def write_export(folder: Path, files: Mapping[str, bytes], aside: Path) -> None:
    """The folder is empty or holds an earlier export. Hidden files, such as .git, stay.

    Whatever is to be changed or removed may be somebody's work, and is first copied aside.
    """
    present = [path for path in folder.glob("*") if not path.name.startswith(".")]
    earlier = _earlier_export(folder / INDEX)
    if others := sorted(path.name for path in present if not _is_exported(path, earlier)):
        raise FileError(
            f"{folder}: holds {others[0]}, which is no part of an export. Name an empty folder."
        )
    for path in present:
        if (old := path.read_bytes()) != files.get(path.name):
            write_file(aside / path.name, old)
    change = dict.fromkeys(present) | {folder / name: data for name, data in files.items()}
    Journal.of_export(folder).replace(change, last=folder / INDEX)


def _is_exported(path: Path, earlier: Collection[str]) -> bool:
    return path.name in earlier or (bool(earlier) and path.name.endswith(SUFFIX))


def _earlier_export(index: Path) -> set[str]:
    if not index.is_file() or not (text := read_text(index)).startswith(_HEADING):
        return set()
    areas = parse_toml(text, index).get("areas")
    return {
        INDEX,
        ZONE,
        BASE,
        *(f"{key}.toml" for key in (areas if isinstance(areas, list) else [])),
    }
