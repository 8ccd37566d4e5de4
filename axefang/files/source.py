"""A world written as TOML: world.toml, and one file for each area."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from axefang.files.checked import Mistake, blaming, checked, parse_toml, suggest
from axefang.files.disk import is_device, read_text
from axefang.files.errors import FileError
from axefang.files.layouts import KEY_BYTES
from axefang.files.named import Fields
from axefang.files.shorthand import full_key, mob_fields, object_fields, room_fields, unwrapped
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
_KEY = re.compile(r"[a-z0-9][a-z0-9_-]*")
_SECTIONS: dict[str, tuple[type[Any], Callable[[Fields, str], Fields]]] = {
    "rooms": (RoomProto, room_fields),
    "mobs": (MobProto, mob_fields),
    "objects": (ObjProto, object_fields),
}


@dataclass
class WorldSource:
    """A whole world in memory, by key. It is a `Library`."""

    landmarks: Landmarks
    areas: dict[str, AreaProto] = field(default_factory=dict)
    rooms: dict[str, RoomProto] = field(default_factory=dict)
    mobs: dict[str, MobProto] = field(default_factory=dict)
    objects: dict[str, ObjProto] = field(default_factory=dict)
    loads: list[Load] = field(default_factory=list)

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
    quests: dict[str, QuestProto] = {}


class _Numbered(Struct):
    number: Annotated[int, Meta(ge=0, le=65_535)] | None


class _Thing(Struct):
    obj: str = ""
    contents: "list[str | _Thing]" = []
    count: Annotated[int, Meta(ge=1, le=100)] = 1


class _Loading(_Thing):
    mob: str = ""
    wears: dict[Slot, str | _Thing] = {}
    carries: list[str | _Thing] = []


class _Loads(Struct):
    loads: list[_Loading]


@dataclass
class _Entry:
    where: str
    area: str
    key: str
    fields: Fields
    number: int | None


def read_world(folder: Path) -> WorldSource:
    texts = {path.name.lower(): read_text(path) for path in folder.glob("*.[tT][oO][mM][lL]")}
    return parse_world(texts, folder)


def parse_world(texts: Mapping[str, str], folder: Path = Path()) -> WorldSource:
    """The folder only serves to name files in errors."""

    def document(name: str) -> Fields:
        if name not in texts:
            raise FileError(
                f"{folder / name}: is missing. A world needs {INDEX} and each area that it lists."
            )
        return parse_toml(texts[name], folder / name)

    with blaming(folder / INDEX):
        area_keys, landmarks = parse_index(document(INDEX))
    world = WorldSource(landmarks)
    entries: dict[str, list[_Entry]] = {section: [] for section in _SECTIONS}
    for key in area_keys:
        name = f"{key}.toml"
        with blaming(folder / name):
            content = document(name)
            world.areas[key] = parse_area(key, content)
        for section in _SECTIONS:
            entries[section] += _entries(folder / name, key, section, content.get(section, {}))
    for section, (model, expand) in _SECTIONS.items():
        for entry, number in _numbered(entries[section]):
            with blaming(entry.where):
                identity = {"key": entry.key, "number": number}
                proto = checked(expand(entry.fields, entry.area) | identity, model)
            getattr(world, section)[entry.key] = proto
    for entry in entries["rooms"]:
        with blaming(entry.where):
            _link_room(world, entry)
    with blaming(folder / INDEX):
        _known(landmarks.start, world.rooms, "start")
        _known(landmarks.morgue, world.rooms, "morgue")
        for key in landmarks.starting_gear:
            _known(key, world.objects, "starting_gear")
    return world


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
    quests = {name: _with_full_keys(quest, key) for name, quest in file.quests.items()}
    return replace(checked(file.area | {"key": key}, AreaProto), quests=quests)


def _with_full_keys(quest: QuestProto, area: str) -> QuestProto:
    def spelt_out(entry: Any, *names: str) -> Any:
        keys = {name: getattr(entry, name) for name in names}
        return replace(
            entry,
            **{
                name: full_key(key, area)
                if isinstance(key, str)
                else tuple(full_key(each, area) for each in key)
                for name, key in keys.items()
            },
        )

    goals = tuple(spelt_out(goal, "kill", "bring", "visit", "talk") for goal in quest.goals)
    quest = spelt_out(quest, "giver", "receiver", "after", "gives", "prizes")
    return replace(quest, goals=goals)


def _entries(path: Path, area: str, section: str, tables: Fields) -> Iterator[_Entry]:
    for name, table in tables.items():
        where, key = f"{path}, [{section}.{name}]", f"{area}:{name}"
        with blaming(where):
            if not _KEY.fullmatch(name) or len(key) > KEY_BYTES:
                raise Mistake(f"Make the key of a-z, 0-9, _ and -, {KEY_BYTES} long at most.")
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


def _link_room(world: WorldSource, room: _Entry) -> None:
    for direction, exit in world.rooms[room.key].exits.items():
        if exit.to:
            _known(exit.to, world.rooms, f"exits.{direction}")
    for each in checked({"loads": room.fields.get("loads", [])}, _Loads).loads:
        if each.mob and not (each.obj or each.contents):
            mob = _known(full_key(each.mob, room.area), world.mobs, "loads")
            gear = [*each.wears.items(), *((None, thing) for thing in each.carries)]
            objects = [load for slot, it in gear for load in _objects(world, room.area, it, slot)]
            world.loads += [Load(room.key, mob, tuple(objects))] * each.count
        elif each.obj and not (each.mob or each.wears or each.carries):
            world.loads += [Load(room.key, "", (it,)) for it in _objects(world, room.area, each)]
        else:
            raise Mistake("Give a mob with wears and carries, or an obj with contents.", "loads")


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
