"""A world written as TOML: world.toml, and one file for each area."""

import re
from collections.abc import Callable, Iterator, Mapping
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from axefang.files.checked import Mistake, blaming, checked, parse_toml, suggest
from axefang.files.disk import is_device, read_text
from axefang.files.errors import FileError
from axefang.files.layouts import KEY_BYTES
from axefang.files.named import Fields
from axefang.files.shorthand import (
    GOAL_TARGETS,
    QUEST_KEYS,
    full_key,
    mob_fields,
    object_fields,
    respelt,
    room_fields,
    unwrapped,
)
from axefang.game.model.prototypes import (
    AreaProto,
    Landmarks,
    Load,
    MobProto,
    ObjLoad,
    ObjProto,
    Proto,
    QuestProto,
    RoomProto,
)
from axefang.game.model.terms import ItemType, Slot

INDEX = "world.toml"
KINDS: dict[str, type[Proto]] = {"objects": ObjProto, "mobs": MobProto, "rooms": RoomProto}
MOST_ALIKE = 100  # the highest count in a load
MOST_IN_A_ROOM = 10_000  # mobs and objects loaded, since nested counts multiply
DEEPEST_LOAD = 8  # containers around an object
_KEY = re.compile(r"[a-z0-9][a-z0-9_-]*")
_SECTIONS: dict[str, tuple[type[Any], Callable[[Fields, str], Fields]]] = {
    "rooms": (RoomProto, room_fields),
    "mobs": (MobProto, mob_fields),
    "objects": (ObjProto, object_fields),
}


class WorldSource(Struct):
    """A whole world in memory, by key. It is a `Library`."""

    landmarks: Landmarks
    areas: dict[str, AreaProto] = {}
    rooms: dict[str, RoomProto] = {}
    mobs: dict[str, MobProto] = {}
    objects: dict[str, ObjProto] = {}
    loads: list[Load] = []

    def room(self, key: str) -> RoomProto | None:
        return self.rooms.get(key)

    def mob(self, key: str) -> MobProto | None:
        return self.mobs.get(key)

    def obj(self, key: str) -> ObjProto | None:
        return self.objects.get(key)

    def area(self, key: str) -> AreaProto | None:
        return self.areas.get(key)

    @property
    def area_keys(self) -> list[str]:
        return list(self.areas)

    @property
    def quests(self) -> dict[str, QuestProto]:
        return {
            f"{key}:{name}": quest
            for key, area in self.areas.items()
            for name, quest in area.quests.items()
        }

    def section(self, name: str) -> dict[str, Any]:
        """Rooms, mobs, objects, areas or quests."""
        entries: dict[str, Any] = getattr(self, name)
        return entries

    def joined(self, other: "WorldSource") -> "WorldSource":
        """With what only the other has, but not its loads."""
        parts = {name: dict(self.section(name)) for name in ("areas", *KINDS)}
        for name, part in parts.items():
            part |= {key: each for key, each in other.section(name).items() if key not in part}
        return WorldSource(self.landmarks, loads=list(self.loads), **parts)

    def numbered(self, kind: type[Proto], number: int) -> Proto | None:
        protos: list[Proto] = [*self.rooms.values(), *self.mobs.values(), *self.objects.values()]
        return next((p for p in protos if type(p) is kind and p.number == number), None)


class _Areas(Struct):
    areas: list[str]


class _AreaFile(Struct):
    area: Fields
    rooms: dict[str, Any] = {}
    mobs: dict[str, Any] = {}
    objects: dict[str, Any] = {}
    quests: dict[str, Any] = {}


class _Numbered(Struct):
    number: Annotated[int, Meta(ge=0, le=65_535)] | None


class _Thing(Struct):
    obj: str = ""
    contents: "list[str | _Thing]" = []
    count: Annotated[int, Meta(ge=1, le=MOST_ALIKE)] = 1


class _Loading(_Thing):
    mob: str = ""
    wears: dict[Slot, str | _Thing] = {}
    carries: list[str | _Thing] = []


class _Loads(Struct):
    loads: list[_Loading]


class _Entry(Struct):
    where: str
    area: str
    key: str
    fields: Fields
    number: int | None


def read_texts(folder: Path) -> dict[str, str]:
    return {path.name.lower(): read_text(path) for path in folder.glob("*.[tT][oO][mM][lL]")}


def read_world(folder: Path, host: WorldSource | None = None) -> WorldSource:
    return parse_world(read_texts(folder), folder, host)


def parse_world(
    texts: Mapping[str, str], folder: Path = Path(), host: WorldSource | None = None
) -> WorldSource:
    """The folder only serves to name files in errors.

    Areas meant for a host world need no landmarks. They may use the host's mobs and objects, and
    may name rooms and quests that are nowhere.
    """

    def document(name: str) -> Fields:
        if name not in texts:
            raise FileError(
                f"{folder / name}: is missing. A world needs {INDEX} and each area that it lists."
            )
        return parse_toml(texts[name], folder / name)

    with blaming(folder / INDEX):
        index = document(INDEX)
        if host:
            index = {"start": "", "morgue": ""} | index
        elif list(index) == ["areas"]:
            raise Mistake("Give it a start and a morgue, or put its areas into a game with --add.")
        area_keys, landmarks = parse_index(index)
    world = WorldSource(landmarks)
    entries: dict[str, list[_Entry]] = {section: [] for section in _SECTIONS}
    for key in area_keys:
        name = f"{key}.toml"
        with blaming(folder / name):
            content = document(name)
            world.areas[key] = parse_area(key, content)
        for section in _SECTIONS:
            entries[section] += _entries(folder / name, key, section, content.get(section, {}))
    for section in _SECTIONS:
        world.section(section).update(_protos(section, entries[section]))
    known = world.joined(host) if host else world
    for entry in entries["rooms"]:
        with blaming(entry.where):
            _check_room(world.rooms[entry.key], known, open_ended=bool(host))
            world.loads += _loads(known, entry)
    _check_entries(world, known, folder)
    _check_quests(world, known, folder, open_ended=bool(host))
    if not host:
        with blaming(folder / INDEX):
            _known(landmarks.start, world.rooms, "start")
            _known(landmarks.morgue, world.rooms, "morgue")
            for key in landmarks.starting_gear:
                _known(key, world.objects, "starting_gear")
    return world


def _protos(section: str, entries: list[_Entry]) -> dict[str, Proto]:
    model, expand = _SECTIONS[section]
    protos: dict[str, Proto] = {}
    for entry, number in _numbered(entries):
        with blaming(entry.where):
            if entry.key in protos:
                raise Mistake(f'"{entry.key}" is written twice. Remove one.')
            identity = {"key": entry.key, "number": number}
            protos[entry.key] = checked(expand(entry.fields, entry.area) | identity, model)
    return protos


def parse_index(content: Fields) -> tuple[list[str], Landmarks]:
    areas = checked({"areas": content.pop("areas", None)}, _Areas).areas
    for key in areas:
        if not is_area_key(key):
            raise Mistake(
                f'"{key}" cannot name an area. Use a-z, 0-9, _ and -,'
                ' and neither "world" nor a device such as "con".',
                "areas",
            )
        if areas.count(key) > 1:
            raise Mistake(f'"{key}" is listed twice. Remove one.', "areas")
    return areas, checked(content, Landmarks)


def is_area_key(key: str) -> bool:
    return _KEY.fullmatch(key) is not None and key != "world" and not is_device(key)


def parse_area(key: str, content: Fields) -> AreaProto:
    heading = {name: unwrapped(content[name]) for name in ("area", "quests") if name in content}
    file = checked(content | heading, _AreaFile)
    quests = {
        name: respelt(_quest(name, quest), lambda each: full_key(each, key))
        for name, quest in file.quests.items()
    }
    area = checked(file.area | {"key": key}, AreaProto)
    return replace(area, entry=full_key(area.entry, key), quests=quests)


def _quest(name: str, fields: object) -> QuestProto:
    try:
        return checked(fields, QuestProto)
    except Mistake as mistake:
        raise Mistake(mistake.message, f"quests.{name}.{mistake.field}".rstrip(".")) from None


def quest_keys(quest: QuestProto) -> Iterator[tuple[str, str, str]]:
    """Each key that a quest names, after its field and the section that should hold it."""
    for name, section in QUEST_KEYS.items():
        keys = getattr(quest, name)
        if keys or name == "giver":
            yield from ((name, section, key) for key in ([keys] if isinstance(keys, str) else keys))
    for goal in quest.goals:
        for name, section in GOAL_TARGETS.items():
            if key := getattr(goal, name):
                yield f"goals.{name}", section, key


def _check_entries(world: WorldSource, known: WorldSource, folder: Path) -> None:
    for key, area in world.areas.items():
        if area.entry:
            with blaming(f"{folder / key}.toml, [area]"):
                _known(area.entry, known.rooms, "entry")


def _check_quests(world: WorldSource, known: WorldSource, folder: Path, open_ended: bool) -> None:
    def where(key: str) -> str:
        area, _, name = key.partition(":")
        return f"{folder / area}.toml, [quests.{name}]"

    sections = {name: known.section(name) for name in ("quests", *KINDS)}
    for key, quest in world.quests.items():
        with blaming(where(key)):
            _check_key(key)
            if any(sum(bool(getattr(goal, n)) for n in GOAL_TARGETS) != 1 for goal in quest.goals):
                raise Mistake("Give each goal exactly one of kill, bring, visit and talk.", "goals")
            for name, section, named in quest_keys(quest):
                if not (open_ended and section in ("rooms", "quests")):
                    _known(named, sections[section], name)
    try:
        TopologicalSorter({key: quest.after for key, quest in world.quests.items()}).prepare()
    except CycleError as error:
        ring = error.args[1]
        raise FileError(
            f"{where(ring[0])}: after: These wait for each other: {', '.join(ring[1:])}."
            " Let one of them come first."
        ) from None


def _check_key(key: str) -> None:
    area, _, name = key.partition(":")
    if not (_KEY.fullmatch(area) and _KEY.fullmatch(name)) or len(key) > KEY_BYTES:
        raise Mistake(f"Make the key of a-z, 0-9, _ and -, {KEY_BYTES} long at most.")


def _entries(path: Path, area: str, section: str, tables: Fields) -> Iterator[_Entry]:
    for name, table in tables.items():
        where, key = f"{path}, [{section}.{name}]", full_key(name, area)
        with blaming(where):
            _check_key(key)
            if not isinstance(table, dict):
                raise Mistake("Make it a table, under a heading of its own.")
            number = checked({"number": table.get("number")}, _Numbered).number
        yield _Entry(where, area, key, unwrapped(table), number)


def _numbered(entries: list[_Entry]) -> Iterator[tuple[_Entry, int]]:
    """An entry that names no number takes the next free one after the entry before it."""
    taken: dict[int, str] = {}
    for entry in entries:
        if entry.number is not None and taken.setdefault(entry.number, entry.key) != entry.key:
            raise FileError(
                f"{entry.where}: {taken[entry.number]} has number {entry.number}. Choose another."
            )
    number = 0
    for entry in entries:
        number = number if entry.number is None else entry.number
        while taken.setdefault(number, entry.key) != entry.key:
            number += 1
        yield entry, number


def _known(key: str, among: Mapping[str, object], field: str) -> str:
    if key not in among:
        cure = suggest(key, among, otherwise="Add it, or name another.")
        raise Mistake(f'There is no "{key}". {cure}', field)
    return key


def _check_room(room: RoomProto, world: WorldSource, open_ended: bool) -> None:
    _known(room.area, world.areas, "area")
    for direction, exit in room.exits.items():
        if exit.to and not open_ended:
            _known(exit.to, world.rooms, f"exits.{direction}")


def _loads(world: WorldSource, room: _Entry) -> list[Load]:
    loads = []
    written = checked({"loads": room.fields.get("loads", [])}, _Loads).loads
    if sum(map(_number_loaded, written)) > MOST_IN_A_ROOM:
        raise Mistake(f"Load {MOST_IN_A_ROOM:,} things at most. Nested counts multiply.", "loads")
    for each in written:
        if each.mob and not (each.obj or each.contents):
            mob = _known(full_key(each.mob, room.area), world.mobs, "loads")
            gear = [*each.wears.items(), *((None, thing) for thing in each.carries)]
            objects = [load for slot, it in gear for load in _objects(world, room.area, it, slot)]
            loads += [Load(room.key, mob, tuple(objects))] * each.count
        elif each.obj and not (each.mob or each.wears or each.carries):
            loads += [Load(room.key, "", (it,)) for it in _objects(world, room.area, each)]
        else:
            raise Mistake("Give a mob with wears and carries, or an obj with contents.", "loads")
    return loads


def _number_loaded(thing: str | _Thing, depth: int = 0) -> int:
    if depth > DEEPEST_LOAD:
        raise Mistake(f"Nest containers {DEEPEST_LOAD} deep at most.", "loads")
    if isinstance(thing, str):
        return 1
    gear = [*thing.wears.values(), *thing.carries] if isinstance(thing, _Loading) else []
    inside = sum(_number_loaded(each, depth + 1) for each in thing.contents)
    return thing.count * (1 + inside + sum(map(_number_loaded, gear)))


def _objects(
    world: WorldSource, area: str, thing: str | _Thing, slot: Slot | None = None
) -> list[ObjLoad]:
    thing = _Thing(thing) if isinstance(thing, str) else thing
    key = _known(full_key(thing.obj, area), world.objects, "loads")
    if thing.contents and world.objects[key].type is not ItemType.CONTAINER:
        raise Mistake(f'"{key}" has contents. Give it type = "container".', "loads")
    if slot and thing.count > 1:
        raise Mistake(f'A slot takes one "{key}". Put the others in carries.', "loads")
    contents = tuple(load for each in thing.contents for load in _objects(world, area, each))
    return [ObjLoad(key, slot, contents)] * thing.count
