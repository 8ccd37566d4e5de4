"""The world files of a game directory, read as they are needed."""

import hashlib
import logging
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Generic

from axefang.files.checked import blaming, parse_toml
from axefang.files.disk import read_bytes, read_text, stamp
from axefang.files.errors import Damaged, FileError
from axefang.files.framing import RESTORE, is_sealed
from axefang.files.layouts import KEY_BYTES
from axefang.files.named import Fields
from axefang.files.records import MOBS, OBJECTS, ROOMS, Kind, Numbering, P
from axefang.files.source import is_area_key, parse_area, parse_index
from axefang.files.tree import GameDir
from axefang.files.zone import ZoneReader
from axefang.game.model.prototypes import AreaProto, Landmarks, Load, MobProto, ObjProto, RoomProto
from axefang.game.model.terms import ItemType

log = logging.getLogger(__name__)


class Table(Generic[P]):
    """The records of one kind. `len` counts numbers in use; iterating skips what is unreadable."""

    def __init__(self, game: GameDir, kind: Kind[P], rooms: Numbering | None = None) -> None:
        self._kind: Kind[P] = kind
        self._rooms = self if rooms is None else rooms
        self._path, self._text_path = kind.paths(game)
        self._parsed: dict[int, P | None] = {}
        kind.fixed.check(self._path)
        kind.text.check(self._text_path)

    def __len__(self) -> int:
        return len(self._records)

    def __iter__(self) -> Iterator[P]:
        return (proto for number in range(len(self)) if (proto := self.by_number(number)))

    def by_key(self, key: str) -> P | None:
        number = self._numbers.get(key)
        return None if number is None else self.by_number(number)

    def by_number(self, number: int) -> P | None:
        if number not in self._parsed:
            self._parsed[number] = self._parse(number) if number in self._keys else None
        return self._parsed[number]

    def number_of(self, key: str) -> int | None:
        return self._numbers.get(key)

    def key_of(self, number: int) -> str | None:
        return self._keys.get(number)

    @cached_property
    def _records(self) -> list[bytes]:
        return self._kind.fixed.split(self._kind.fixed.read(self._path))

    @cached_property
    def _keys(self) -> dict[int, str]:
        keys = {}
        for number, record in enumerate(self._records):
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
            proto = self._kind.decode(self._records[number], self._rooms, self._read_text)
            if proto.number != number:
                raise Damaged(f"it belongs at number {proto.number}")
            return proto
        except Damaged as damage:
            self._report(number, damage)
            return None

    def _read_text(self, offset: int, length: int) -> bytes:
        return read_bytes(self._text_path, offset, length)

    def _report(self, number: int, fault: object) -> None:
        noun = self._kind.noun
        log.error("%s: %s %d is damaged and left out: %s.", self._path, noun, number, fault)


class DiskLibrary:
    """A `Library` that caches what it reads. Open a new one to see changes."""

    def __init__(self, game: GameDir) -> None:
        self._game = game
        self._areas: dict[str, AreaProto | None] = {}
        self.rooms = Table(game, ROOMS)
        self.mobs = Table(game, MOBS, self.rooms)
        self.objects = Table(game, OBJECTS, self.rooms)

    @property
    def landmarks(self) -> Landmarks:
        return self._index[1]

    def room(self, key: str) -> RoomProto | None:
        return self.rooms.by_key(key)

    def mob(self, key: str) -> MobProto | None:
        return self.mobs.by_key(key)

    def obj(self, key: str) -> ObjProto | None:
        return self.objects.by_key(key)

    def area(self, key: str) -> AreaProto | None:
        if key not in self._areas:
            self._areas[key] = self._read_area(key) if is_area_key(key) else None
        return self._areas[key]

    def areas(self) -> list[AreaProto]:
        return [area for key in self._index[0] if (area := self.area(key))]

    def loads(self) -> tuple[list[Load], list[str]]:
        """What the zone file loads, and its problems by line."""
        path = self._game.zone_file
        try:
            text = read_text(path)
        except FileNotFoundError:
            return [], [f"{path}: is missing, so nothing loads. {RESTORE}"]
        reader = ZoneReader(self._room_key, self.mobs.key_of, self.objects.key_of, self._holds)
        return reader.read(text, path)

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
            return parse_index(_document(path))

    def _read_area(self, key: str) -> AreaProto | None:
        path = self._game.area_file(key)
        try:
            with blaming(path):
                return parse_area(key, _document(path))
        except FileError as error:
            log.error("%s", error)
            return None


def _document(path: Path) -> Fields:
    try:
        return parse_toml(read_text(path), path)
    except FileNotFoundError:
        raise FileError(f"{path}: is missing. {RESTORE}") from None


def world_stamp(game: GameDir) -> str:
    """Changes when the zone file, an area or a world file does."""
    marks = stamp(
        game.zone_file, *game.record_files, *sorted(game.zones.glob("*.[tT][oO][mM][lL]"))
    )
    return hashlib.sha256(marks.encode(errors="replace")).hexdigest()[:16]
