"""A world written as TOML: world.toml, and one file for each area."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import partial
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from axefang.files.disk import is_device, read_text
from axefang.files.fields import Fields
from axefang.files.layouts import KEY_BYTES
from axefang.files.proofreader import Proofreader
from axefang.files.validation import Mistake, checked, suggest
from axefang.files.world import _toml_loads
from axefang.files.world.toml_reader import (
    GOAL_TARGETS,
    QUEST_KEYS,
    _area_fields,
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
    ObjProto,
    Proto,
    QuestProto,
    RoomProto,
)
from axefang.game.model.triggers import trigger_keys

INDEX = "world.toml"
_TOML = "*.[tT][oO][mM][lL]"
NEIGHBOURS = "neighbours"  # the table in which an export describes what it links to
KINDS: dict[str, type[Proto]] = {"objects": ObjProto, "mobs": MobProto, "rooms": RoomProto}
MOST_ALIKE = _toml_loads.MOST_ALIKE
DEEPEST_LOAD = _toml_loads.DEEPEST_LOAD
MOST_IN_A_ROOM = 10_000  # mobs and objects loaded, since nested counts multiply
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

    def records(self) -> list[Proto]:
        return [*self.rooms.values(), *self.mobs.values(), *self.objects.values()]

    def joined(self, other: "WorldSource") -> "WorldSource":
        """A copy, plus the areas and records that only `other` has. Its loads are not taken."""
        parts = {name: dict(self.section(name)) for name in ("areas", *KINDS)}
        for name, part in parts.items():
            part |= {key: each for key, each in other.section(name).items() if key not in part}
        return WorldSource(self.landmarks, loads=list(self.loads), **parts)

    def numbered(self, kind: type[Proto], number: int) -> Proto | None:
        return next((p for p in self.records() if type(p) is kind and p.number == number), None)


class _Areas(Struct):
    areas: list[str]


class _AreaFile(Struct):
    area: AreaProto
    rooms: dict[str, Any] = {}
    mobs: dict[str, Any] = {}
    objects: dict[str, Any] = {}
    quests: dict[str, QuestProto] = {}


class _Numbered(Struct):
    number: Annotated[int, Meta(ge=0, le=65_535)] | None


class _Entry(Struct):
    where: str
    area: str
    key: str
    fields: Fields
    number: int | None


def read_texts(folder: Path) -> dict[str, str]:
    return {path.name.lower(): read_text(path) for path in folder.glob(_TOML)}


def read_world(folder: Path, host: WorldSource | None = None) -> WorldSource:
    return parse_world(read_texts(folder), folder, host)


def _unlisted(folder: Path, world: WorldSource) -> list[str]:
    listed = {INDEX, *(f"{key}.toml" for key in world.areas)}
    return [
        f"{path}: is left out. To have it, add it to `areas` in {INDEX}."
        for path in sorted(folder.glob(_TOML))
        if path.name.lower() not in listed
    ]


def parse_world(
    texts: Mapping[str, str], folder: Path = Path(), host: WorldSource | None = None
) -> WorldSource:
    """The folder only serves to name files in errors.

    Areas meant for a host world need no landmarks. They may use the host's mobs and objects, and
    may name rooms and quests that are nowhere.
    """
    with Proofreader() as reader:
        return _Reading(reader, texts, folder, host).world()


class _Reading:
    """One pass over a world. A faulty entry keeps its key, so references to it are not errors."""

    def __init__(
        self, reader: Proofreader, texts: Mapping[str, str], folder: Path, host: WorldSource | None
    ) -> None:
        self._reader = reader
        self._texts = texts
        self._folder = folder
        self._host = host
        self._entries: dict[str, list[_Entry]] = {section: [] for section in _SECTIONS}
        self._keys: dict[str, set[str]] = {
            name: set(host.section(name) if host else ()) for name in ("areas", "quests", *KINDS)
        }
        self._is_all_read = True
        self._paths: dict[str, Path] = {}  # of each area's file
        self._neighbours: Collection[str] | None = None  # of an area that is read alone

    def world(self) -> WorldSource:
        area_keys, landmarks = self._index()
        world = WorldSource(landmarks or Landmarks(start="", morgue=""))
        for key in area_keys:
            path = self._folder / f"{key}.toml"
            if (content := self._document(path.name)) is not None:
                self._read_area(world, key, path, content)
        return self._finish(world, landmarks)

    def lone_area(
        self, key: str, path: Path, content: Fields, neighbours: Collection[str]
    ) -> WorldSource:
        self._neighbours = neighbours
        for keys in self._keys.values():  # an earlier version in the host must not hide a mistake
            keys -= {each for each in keys if each.startswith(f"{key}:")}
        self._read_area(world := WorldSource(Landmarks(start="", morgue="")), key, path, content)
        return self._finish(world, None)

    def _may_be_missing(self, section: str, key: str) -> bool:
        """Areas for a host may name rooms and quests of areas that it lacks."""
        if not self._host or section not in ("rooms", "quests"):
            return False
        is_own = key.partition(":")[0] in self._paths
        return self._neighbours is None or key in self._neighbours or not is_own

    def _finish(self, world: WorldSource, landmarks: Landmarks | None) -> WorldSource:
        for section in _SECTIONS:
            world.section(section).update(self._protos(section))
        if not self._is_all_read:  # references into the unread file would all be reported
            return world
        objects = (self._host.objects if self._host else {}) | world.objects
        for entry in self._entries["rooms"]:
            if room := world.rooms.get(entry.key):
                self._require(entry.where, self._room_keys(room))
            world.loads += self._loads(entry, objects)
        for key, area in world.areas.items():
            named = [("entry", "rooms", area.entry)] if area.entry else []
            self._require(f"{self._paths[key]}, [area]", named)
        self._check_quests(world.quests)
        self._check_triggers(world)
        if landmarks and not self._host:
            named = [("start", "rooms", landmarks.start), ("morgue", "rooms", landmarks.morgue)]
            named += [("starting_gear", "objects", key) for key in landmarks.starting_gear]
            self._require(self._folder / INDEX, named)
        return world

    def _document(self, name: str) -> Fields | None:
        path, document = self._folder / name, None
        if name in self._texts:
            document = self._reader.document(self._texts[name], path)
        else:
            cure = f"A world needs {INDEX} and each area that it lists."
            self._reader.note(f"{path}: is missing. {cure}")
        self._is_all_read &= document is not None
        return document

    def _index(self) -> tuple[list[str], Landmarks | None]:
        where = self._folder / INDEX
        if (index := self._document(INDEX)) is None:
            return [], None
        keys = None
        with self._reader.at(where):
            keys = _area_keys(index.pop("areas", None))
        self._is_all_read &= keys is not None
        index.pop(NEIGHBOURS, None)
        if self._host:
            index = {"start": "", "morgue": ""} | index
        elif keys is not None and not index:
            cure = "Give it a start and a morgue, or put its areas into a game with --add."
            self._reader.note(f"{where}: {cure}")
            self._reader.stop_if_any()
        return keys or [], self._reader.salvaged(where, index, partial(checked, kind=Landmarks))

    def _read_area(self, world: WorldSource, key: str, path: Path, content: Fields) -> None:
        self._paths[key] = path
        self._keys["areas"].add(key)
        if area := self._reader.salvaged(path, content, partial(parse_area, key)):
            world.areas[key] = area
        self._keys["quests"] |= {f"{key}:{name}" for name in _tables(content, "quests")}
        for section in _SECTIONS:
            for name, table in _tables(content, section).items():
                where = f"{path}, [{section}.{name}]"
                self._add(section, _Entry(where, key, full_key(name, key), unwrapped(table), None))

    def _add(self, section: str, entry: _Entry) -> None:
        self._keys[section].add(entry.key)
        with self._reader.at(entry.where):
            _check_key(entry.key)
        with self._reader.at(entry.where):
            if not isinstance(entry.fields, dict):
                raise Mistake("Make it a table, under a heading of its own.")
            self._entries[section].append(entry)
            entry.number = checked({"number": entry.fields.get("number")}, _Numbered).number

    def _protos(self, section: str) -> dict[str, Proto]:
        protos: dict[str, Proto] = {}
        for entry, number in _numbered(self._reader, self._entries[section]):
            if entry.key in protos:
                self._reader.note(f'{entry.where}: "{entry.key}" is written twice. Remove one.')
            convert = partial(_proto, section, entry, number)
            if proto := self._reader.salvaged(entry.where, entry.fields, convert):
                protos[entry.key] = proto
        return protos

    def _require(self, where: object, named: Iterable[tuple[str, str, str]]) -> None:
        """Each is a field, the section that should hold its key, and the key."""
        for field, section, key in named:
            if key not in (keys := self._keys[section]):
                cure = suggest(key, sorted(keys), otherwise="Add it, or name another.")
                self._reader.note(f'{where}: {field}: There is no "{key}". {cure}')

    def _room_keys(self, room: RoomProto) -> Iterator[tuple[str, str, str]]:
        yield "area", "areas", room.area
        for direction, exit in room.exits.items():
            if exit.to and not self._may_be_missing("rooms", exit.to):
                yield f"exits.{direction}", "rooms", exit.to

    def _loads(self, room: _Entry, objects: Mapping[str, ObjProto]) -> list[Load]:
        written, loads, total = room.fields.get("loads", []), [], 0
        for part in [[each] for each in written] if isinstance(written, list) else [written]:
            with self._reader.at(room.where):
                loading = _toml_loads.read_load(part)
                if (total := total + _toml_loads.number_loaded(loading)) > MOST_IN_A_ROOM:
                    cure = f"Load {MOST_IN_A_ROOM:,} things at most. Nested counts multiply."
                    raise Mistake(cure, "loads")
                self._require(room.where, _toml_loads.loaded_keys(loading, room.area))
                loads += _toml_loads.expanded(objects, room.key, room.area, loading)
        return loads

    def _check_triggers(self, world: WorldSource) -> None:
        for section, entries in self._entries.items():
            for entry in entries:
                if proto := world.section(section).get(entry.key):
                    named = trigger_keys(proto, self._keys["mobs"])
                    needed = (each for each in named if not self._may_be_missing(*each[1:]))
                    self._require(entry.where, needed)

    def _check_quests(self, quests: dict[str, QuestProto]) -> None:
        def where(key: str) -> str:
            area, _, name = key.partition(":")
            return f"{self._paths[area]}, [quests.{name}]"

        for key, quest in quests.items():
            with self._reader.at(where(key)):
                _check_key(key)
            kinds = (*GOAL_TARGETS, "trigger")
            if any(sum(bool(getattr(goal, kind)) for kind in kinds) != 1 for goal in quest.goals):
                cure = "Give each goal exactly one of kill, bring, visit, talk and trigger."
                self._reader.note(f"{where(key)}: goals: {cure}")
            if any(goal.trigger and not goal.text for goal in quest.goals):
                self._reader.note(f"{where(key)}: goals: Give a trigger's goal a text.")
            named = [each for each in quest_keys(quest) if not self._may_be_missing(*each[1:])]
            self._require(where(key), named)
        try:
            TopologicalSorter({key: quest.after for key, quest in quests.items()}).prepare()
        except CycleError as error:
            ring = error.args[1]
            self._reader.note(
                f"{where(ring[0])}: after: These wait for each other: {', '.join(ring[1:])}."
                " Let one of them come first."
            )


def _tables(content: Fields, section: str) -> Fields:
    return tables if isinstance(tables := content.get(section), dict) else {}


def _proto(section: str, entry: _Entry, number: int, fields: Fields) -> Proto | None:
    """`fields` are the entry's, less any that were already reported as wrong."""
    if "type" in entry.fields and "type" not in fields and section == "objects":
        return None  # its values and its contents depend on that
    model, expand = _SECTIONS[section]
    proto: Proto = checked(expand(fields, entry.area) | {"key": entry.key, "number": number}, model)
    return proto


def parse_index(content: Fields) -> tuple[list[str], Landmarks]:
    return _area_keys(content.pop("areas", None)), checked(content, Landmarks)


def _area_keys(written: object) -> list[str]:
    areas = checked({} if written is None else {"areas": written}, _Areas).areas
    for key in areas:
        if not is_area_key(key):
            raise Mistake(
                f'"{key}" cannot name an area. Use a-z, 0-9, _ and -,'
                ' and neither "world" nor a device such as "con".',
                "areas",
            )
        if areas.count(key) > 1:
            raise Mistake(f'"{key}" is listed twice. Remove one.', "areas")
    return areas


def is_area_key(key: str) -> bool:
    return _KEY.fullmatch(key) is not None and key != "world" and not is_device(key)


def parse_area(key: str, content: Fields) -> AreaProto:
    heading = {name: unwrapped(content[name]) for name in ("area", "quests") if name in content}
    written = content | heading
    if isinstance(area := written.get("area"), dict):
        written["area"] = _area_fields(area) | {"key": key}
    file = checked(written, _AreaFile)
    quests = {
        name: respelt(quest, lambda each: full_key(each, key))
        for name, quest in file.quests.items()
    }
    return replace(file.area, entry=full_key(file.area.entry, key), quests=quests)


def quest_keys(quest: QuestProto) -> Iterator[tuple[str, str, str]]:
    """Yields (field, section, key) for each key that a quest names."""
    for name, section in QUEST_KEYS.items():
        keys = getattr(quest, name)
        if keys or name == "giver":
            yield from ((name, section, key) for key in ([keys] if isinstance(keys, str) else keys))
    for goal in quest.goals:
        for name, section in GOAL_TARGETS.items():
            if key := getattr(goal, name):
                yield f"goals.{name}", section, key


def _check_key(key: str) -> None:
    area, _, name = key.partition(":")
    if not (_KEY.fullmatch(area) and _KEY.fullmatch(name)) or len(key) > KEY_BYTES:
        raise Mistake(f"Make the key of a-z, 0-9, _ and -, {KEY_BYTES} long at most.")


def _numbered(reader: Proofreader, entries: list[_Entry]) -> Iterator[tuple[_Entry, int]]:
    """An entry that names no number takes the next free one after the entry before it."""
    taken: dict[int, str] = {}
    for entry in entries:
        if entry.number is not None and taken.setdefault(entry.number, entry.key) != entry.key:
            reader.note(
                f"{entry.where}: {taken[entry.number]} has number {entry.number}. Choose another."
            )
    number = 0
    for entry in entries:
        number = number if entry.number is None else entry.number
        while taken.setdefault(number, entry.key) != entry.key:
            number += 1
        yield entry, number
