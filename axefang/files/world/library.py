"""The world files of a game directory, read as they are needed."""

import hashlib
import logging
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic

from axefang.files.disk import read_bytes, read_text, size_of, stamp, write_at
from axefang.files.errors import Damaged, FileError
from axefang.files.fields import Fields
from axefang.files.framing import HEADER_SIZE, RESTORE, is_sealed
from axefang.files.game_dir import GameDir
from axefang.files.json_file import keep_damaged
from axefang.files.layouts import KEY_BYTES, NO_ROOM
from axefang.files.validation import blaming, parse_toml
from axefang.files.world._added import added_file
from axefang.files.world.records import MOBS, OBJECTS, ROOMS, Kind, Numbering, P
from axefang.files.world.source import is_area_key, parse_area, parse_index
from axefang.game.model.prototypes import (
    AreaProto,
    Exit,
    Landmarks,
    Load,
    MobProto,
    ObjProto,
    Proto,
    RoomProto,
)
from axefang.game.model.terms import Direction, ItemType, RoomFlag

if TYPE_CHECKING:
    from axefang.files.world.zone import ZoneReader

log = logging.getLogger(__name__)


class Table(Generic[P]):
    """The records of one kind. `len` counts numbers in use; iterating skips what is unreadable."""

    def __init__(self, game: GameDir, kind: Kind[P], rooms: Numbering | None = None) -> None:
        self.given_out = 0  # how many numbers were ever used, which a truncated file does not show
        self._kind: Kind[P] = kind
        self._rooms = self if rooms is None else rooms
        self._path, self._text_path = kind.paths(game)
        self._parsed: dict[int, P | None] = {}
        self._faults: dict[int, str] = {}
        kind.fixed.check(self._path)
        kind.text.check(self._text_path)

    def __len__(self) -> int:
        return max(self._stored, max(self._keys, default=-1) + 1, self.given_out)

    def __iter__(self) -> Iterator[P]:
        return (proto for number in range(len(self)) if (proto := self.by_number(number)))

    def by_key(self, key: str) -> P | None:
        if (number := self._numbers.get(key)) is None:
            return None
        return self._parsed.get(number) or self.by_number(number)

    def by_number(self, number: int) -> P | None:
        if number not in self._parsed:
            self._parsed[number] = self._parse(number) if number in self._keys else None
        return self._parsed[number]

    def number_of(self, key: str) -> int | None:
        return self._numbers.get(key)

    def key_of(self, number: int) -> str | None:
        return self._keys.get(number)

    def faults(self) -> dict[int, str]:
        """What is wrong with each damaged record. This reads them all."""
        sound = {proto.number for proto in self}
        return {n: fault for n, fault in sorted(self._faults.items()) if n not in sound}

    def fixed_fields(self, number: int) -> Fields:
        """The record as stored, with exits by room number. Empty if it is missing or damaged."""
        with suppress(Damaged):
            return self._kind.fixed.unpack(self._record(number))
        return {}

    def require_fit(self, proto: P) -> None:
        noun = self._kind.noun
        if self._keys.get(proto.number, proto.key) != proto.key:
            raise FileError(f"The {noun} {self._keys[proto.number]} has number {proto.number}.")
        if self._numbers.get(proto.key, proto.number) != proto.number:
            raise FileError(f"The key {proto.key} belongs to {noun} {self._numbers[proto.key]}.")
        self._kind._packed(proto, self._rooms)

    def adopt(self, proto: P) -> None:
        """Cache a record whose write is pending."""
        self._keys[proto.number] = proto.key
        self._numbers[proto.key] = proto.number
        self._parsed[proto.number] = proto

    def forget(self, number: int) -> None:
        """Drop a record whose erasure is pending. Its number stays taken."""
        self.given_out = max(self.given_out, number + 1)
        if (key := self._keys.get(number)) and self._numbers.get(key) == number:
            del self._numbers[key]
        self._keys.pop(number, None)
        self._parsed[number] = None

    def write(self, proto: P) -> None:
        self.write_all([proto])

    def write_all(self, protos: Collection[P], erased: Iterable[int] = ()) -> None:
        """Texts are appended first, so each old record is valid until it is overwritten."""
        records = dict.fromkeys(erased, bytes(self._kind.fixed.record_size))
        for proto in protos:  # so that exits between them are stored by number
            self.adopt(proto)
        end, texts = self._text_path.stat().st_size, bytearray()
        for proto in protos:
            records[proto.number], text = self._kind.encode(proto, self._rooms, end + len(texts))
            texts += text
        if texts:
            write_at(self._text_path, end, bytes(texts))
        # One write and one fsync for each run of consecutive numbers.
        for _, run in groupby(enumerate(sorted(records)), lambda pair: pair[1] - pair[0]):
            numbers = [number for _, number in run]
            data = b"".join(records[number] for number in numbers)
            offset = self._kind.fixed.offset(numbers[0])
            present = self._kind.fixed.split(read_bytes(self._path, offset, len(data)))
            for number, old in zip(numbers, present, strict=False):
                if any(old) and not is_sealed(old):
                    keep_damaged(self._path.with_name(f"{self._path.name}.{number}"), old)
            write_at(self._path, offset, data)

    @cached_property
    def _stored(self) -> int:
        """One that is cut short counts."""
        return len(range(HEADER_SIZE, size_of(self._path), self._kind.fixed.record_size))

    def _record(self, number: int) -> bytes:
        fixed = self._kind.fixed
        return read_bytes(self._path, fixed.offset(number), fixed.record_size)

    @cached_property
    def _keys(self) -> dict[int, str]:
        keys = {}
        for number, record in enumerate(self._kind.fixed._each_in(self._path)):
            if is_sealed(record):
                keys[number] = record[:KEY_BYTES].rstrip(b"\0").decode(errors="replace")
            elif any(record):
                self._report(number, "it is cut short, or its checksum is wrong")
        return keys

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {key: number for number, key in self._keys.items()}

    def _parse(self, number: int) -> P | None:
        try:
            proto = self._kind.decode(self._record(number), self._rooms, self._read_text)
            if proto.number != number:
                raise Damaged(f"it belongs at number {proto.number}")
            if proto.key != self._keys[number]:
                raise Damaged("its file was replaced while the game was open")
            return proto
        except Damaged as damage:
            self._report(number, damage)
            return None

    def _read_text(self, offset: int, length: int) -> bytes:
        return read_bytes(self._text_path, offset, length)

    def _report(self, number: int, fault: object) -> None:
        noun, self._faults[number] = self._kind.noun, str(fault)
        log.error("%s: %s %d is damaged and left out: %s.", self._path, noun, number, fault)


class DiskLibrary:
    """A `Library` that caches what it reads. Open a new one to see changes."""

    def __init__(self, game: GameDir) -> None:
        self._game = game
        self._areas: dict[str, AreaProto | None] = {}
        self._texts: dict[str, str] = {}
        self.area_faults: dict[str, str] = {}  # of the areas that were asked for
        self.rooms = Table(game, ROOMS)
        self.mobs = Table(game, MOBS, self.rooms)
        self.objects = Table(game, OBJECTS, self.rooms)

    @property
    def landmarks(self) -> Landmarks:
        return self._index[1]

    def room(self, key: str) -> RoomProto | None:
        room = self.rooms.by_key(key)
        return self._makeshift_start if room is None and key == self.landmarks.start else room

    def mob(self, key: str) -> MobProto | None:
        return self.mobs.by_key(key)

    def obj(self, key: str) -> ObjProto | None:
        return self.objects.by_key(key)

    def area(self, key: str) -> AreaProto | None:
        if key not in self._areas:
            self._areas[key] = self._read_area(key) if is_area_key(key) else None
        return self._areas[key]

    @property
    def area_keys(self) -> list[str]:
        return self._index[0]

    def numbered(self, kind: type[Proto], number: int) -> Proto | None:
        proto: Proto | None = self.table_of(kind).by_number(number)
        return proto

    def read_indexes(self) -> None:
        for table in (self.rooms, self.mobs, self.objects):
            table.number_of("")

    def table_of(self, kind: type[Proto]) -> Table[Any]:
        tables: dict[type[Proto], Table[Any]]
        tables = {RoomProto: self.rooms, MobProto: self.mobs, ObjProto: self.objects}
        return tables[kind]

    def adopt_text(self, name: str, text: str) -> None:
        """Cache a file of ZONES/ whose write is pending."""
        self._texts[name.lower()] = text
        self._areas.clear()
        vars(self).pop("_index", None)

    def forget_texts(self) -> None:
        """Read the files of ZONES/ anew, as they are next needed."""
        for cache in (self._texts, self._areas, self.area_faults):
            cache.clear()
        vars(self).pop("_index", None)

    def adopt_areas(self, areas: list[AreaProto]) -> None:
        """Cache areas that were parsed elsewhere, without reading their files."""
        for area in areas:
            if f"{area.key}.toml".lower() not in self._texts:
                self._areas.setdefault(area.key, area)

    def text_of(self, path: Path) -> str:
        adopted = self._texts.get(path.name.lower())
        return read_text(path) if adopted is None else adopted

    def areas(self) -> list[AreaProto]:
        return [area for key in self._index[0] if (area := self.area(key))]

    def loads(self) -> tuple[list[Load], list[str]]:
        """What the zone file loads, and its problems by line."""
        path = self._game.zone_file
        try:
            text = self.text_of(path)
        except FileNotFoundError:
            return [], [f"{path}: is missing, so nothing loads. {RESTORE}"]
        return self._zone_reader().read(text, path)

    def _zone_reader(self) -> "ZoneReader":
        from axefang.files.world.zone import ZoneReader  # only a changed world needs it

        return ZoneReader(self._room_key, self.mobs.key_of, self.objects.key_of, self._holds)

    def lost_exits(self) -> Iterator[tuple[RoomProto, Direction, int]]:
        """The exits that are shut because the room of that number is gone."""
        for room in self.rooms:
            for way in (way for way, exit in room.exits.items() if not exit.to):
                number = (
                    self.rooms.fixed_fields(room.number).get("exits", {}).get(way, {}).get("to")
                )
                if number not in (None, NO_ROOM) and self.rooms.key_of(number) is None:
                    yield room, way, number

    @cached_property
    def _makeshift_start(self) -> RoomProto:
        """Stands in for a damaged start room, with exits to the rooms that led to it."""
        start = self.landmarks.start
        area = start.partition(":")[0]
        near = [room for room in self.rooms if room.area == area] or list(self.rooms)
        exits = {
            way.opposite: Exit(to=room.key)
            for target in ("", start)
            for room in near
            for way, exit in room.exits.items()
            if exit.to == target and not exit.flags and RoomFlag.DEATH not in room.flags
        }
        morgue = self.landmarks.morgue
        return RoomProto(
            key=start,
            number=NO_ROOM,
            name="A Forgotten Place",
            area=area,
            description="Grey mist hides whatever stood here. The sysop will want to know.",
            lit=True,
            exits=exits or {Direction.DOWN: Exit(to=morgue)},
        )

    def _room_key(self, number: int) -> str | None:
        room = self.rooms.by_number(number)
        return room.key if room else None

    def _holds(self, key: str) -> bool:
        obj = self.obj(key)
        return obj is None or obj.type is ItemType.CONTAINER

    @cached_property
    def _index(self) -> tuple[list[str], Landmarks]:
        path = self._game.world_toml
        with blaming(path):
            return parse_index(self._document(path))

    def _read_area(self, key: str) -> AreaProto | None:
        path = self._game.area_file(key)
        if key not in self.area_keys and added_file(self._game, key).exists():
            return None  # it was removed, and players' records still name it
        try:
            with blaming(path):
                return parse_area(key, self._document(path))
        except FileError as error:
            self.area_faults[key] = str(error)
            log.error("%s", error)
            return None

    def _document(self, path: Path) -> Fields:
        try:
            return parse_toml(self.text_of(path), path)
        except FileNotFoundError:
            raise FileError(f"{path}: is missing. {RESTORE}") from None


def world_stamp(game: GameDir) -> str:
    """Changes when the zone file, an area or a world file does."""
    marks = stamp(
        game.zone_file, *game.record_files, *sorted(game.zones.glob("*.[tT][oO][mM][lL]"))
    )
    return hashlib.sha256(marks.encode(errors="replace")).hexdigest()[:16]
