"""Gives incoming records other keys and lock numbers, where a game already uses theirs."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from axefang.files.layouts import KEY_BYTES
from axefang.files.world._keys import free_locks, key_stem, lock_index, locks_in
from axefang.files.world.source import KINDS, WorldSource
from axefang.files.world.toml_reader import respelt
from axefang.game.model.prototypes import AreaProto, Landmarks, Load, ObjLoad, ObjProto, RoomProto
from axefang.game.model.terms import ItemType
from axefang.game.model.triggers import respelt_triggers

SECTIONS = (*KINDS, "quests")


class Renames(Struct):
    """From the source's names to this game's. What is not listed is the same in both."""

    areas: dict[str, str] = {}
    keys: dict[str, str] = {}
    locks: dict[int, int] = {}

    def joined(self, other: "Renames") -> "Renames":
        return Renames(self.areas | other.areas, self.keys | other.keys, self.locks | other.locks)

    def area(self, key: str) -> str:
        return self.areas.get(key, key)

    def key(self, key: str) -> str:
        area, colon, name = key.partition(":")
        return self.keys.get(key) or self.area(area) + colon + name

    def lock(self, number: int) -> int:
        return self.locks.get(number, number)

    def world(self, source: WorldSource) -> WorldSource:
        world = WorldSource(self._landmarks(source.landmarks))
        world.areas = {self.area(key): self._area(each) for key, each in source.areas.items()}
        for section in KINDS:
            protos = map(self.record, source.section(section).values())
            world.section(section).update({each.key: each for each in protos})
        world.loads = [
            Load(self.key(load.room), self.key(load.mob), self._objects(load.objects))
            for load in source.loads
        ]
        return world

    def record(self, proto: Any) -> Any:
        proto = respelt_triggers(replace(proto, key=self.key(proto.key)), self.key)
        if isinstance(proto, RoomProto):
            exits = {
                way: replace(exit, to=self.key(exit.to), lock=self.lock(exit.lock))
                for way, exit in proto.exits.items()
            }
            return replace(proto, area=self.area(proto.area), exits=exits)
        if isinstance(proto, ObjProto) and (index := lock_index(proto)) is not None:
            values = list(proto.values)
            values[index] = self.lock(values[index])
            return replace(proto, values=tuple(values))
        return proto

    def _area(self, area: AreaProto) -> AreaProto:
        quests = {
            self.key(f"{area.key}:{name}").partition(":")[2]: respelt(quest, self.key)
            for name, quest in area.quests.items()
        }
        return replace(area, key=self.area(area.key), entry=self.key(area.entry), quests=quests)

    def _objects(self, loads: Iterable[ObjLoad]) -> tuple[ObjLoad, ...]:
        return tuple(ObjLoad(self.key(it.key), it.slot, self._objects(it.contents)) for it in loads)

    def _landmarks(self, marks: Landmarks) -> Landmarks:
        return replace(
            marks,
            start=self.key(marks.start),
            morgue=self.key(marks.morgue),
            vaults=self.key(marks.vaults),
            starting_gear=tuple(map(self.key, marks.starting_gear)),
            guided_quests=tuple(map(self.key, marks.guided_quests)),
        )


def all_keys(world: WorldSource) -> set[str]:
    return {key for section in SECTIONS for key in world.section(section)}


def all_locks(world: WorldSource) -> set[int]:
    return locks_in(world.rooms.values(), world.objects.values())


def rename_keys(
    renames: Renames,
    theirs: WorldSource,
    ours: WorldSource,
    known: Collection[str],
    anyway: Collection[str] = (),
) -> None:
    """Rename each incoming key that the game uses, unless `known` says it is the same record."""
    records = {key: each for name in SECTIONS for key, each in theirs.section(name).items()}
    given = set(renames.keys.values())
    used = all_keys(ours) | given
    taken = used | set(map(renames.key, records))
    serials: dict[str, int] = defaultdict(lambda: 1)
    for key, record in records.items():
        wanted = renames.key(key)
        is_free = wanted not in used or (wanted in known and wanted not in given)
        if key in renames.keys or (is_free and key not in anyway and len(wanted) <= KEY_BYTES):
            continue
        home = record.area if isinstance(record, RoomProto) else key.partition(":")[0]
        area = renames.area(home if home in theirs.areas else next(iter(theirs.areas)))
        new = stem = key_stem(area, record.name, "thing")
        while new in taken:
            serials[stem] += 1
            new = f"{stem}-{serials[stem]}"
        taken.add(new)
        renames.keys[key] = new


def renumber_locks(
    renames: Renames, theirs: WorldSource, ours: WorldSource, known: Collection[int]
) -> None:
    """Renumber each incoming lock that the game uses, unless `known` says it is the same lock."""
    given, wanted = set(renames.locks.values()), all_locks(theirs)
    used = all_locks(ours) | given
    free = free_locks(used | wanted)
    for lock in sorted((wanted & used) - renames.locks.keys()):
        if lock in given or lock not in known:
            renames.locks[lock] = next(free)


def paired_locks(world: WorldSource) -> set[int]:
    """Those that have both a key and a door or lid."""
    keys = [obj for obj in world.objects.values() if obj.type is ItemType.KEY]
    boxes = [obj for obj in world.objects.values() if obj.type is not ItemType.KEY]
    return locks_in((), keys) & locks_in(world.rooms.values(), boxes)


def rename_notes(renames: Renames, earlier: Renames) -> list[str]:
    """A line for each rename that is new."""
    pairs: list[tuple[str, dict[Any, Any], dict[Any, Any]]] = [
        ("an area", renames.areas, earlier.areas),
        ("a record", renames.keys, earlier.keys),
        ("a lock", renames.locks, earlier.locks),
    ]
    return [
        f"This game already has {noun} {old}, so the new one is {new}."
        for noun, now, before in pairs
        for old, new in now.items()
        if old not in before and old != new
    ]
