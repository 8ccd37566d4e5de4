"""Headers and checksums, which tell a good file from a damaged or newer one."""

import struct
import zlib
from collections.abc import Iterator
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import Any

from msgspec import Struct

from axefang.files import layouts
from axefang.files.disk import _refuse_over, read_bytes, size_of
from axefang.files.errors import Damaged, FileError
from axefang.files.game_dir import MAGIC

CRC_SIZE = 4
HEADER_SIZE: int = layouts.HEADER.sizeof() + CRC_SIZE
RESTORE = "Restore it from a backup."

_BATCH = 64  # records
_CRC_RESIDUE = 0x2144DF1C  # the CRC-32 of any data followed by its own CRC-32


def seal(body: bytes) -> bytes:
    return body + zlib.crc32(body).to_bytes(CRC_SIZE, "little")


def is_sealed(data: bytes) -> bool:
    return len(data) > CRC_SIZE and zlib.crc32(data) == _CRC_RESIDUE


def unseal(data: bytes) -> bytes:
    if not is_sealed(data):
        raise Damaged("its checksum is wrong")
    return data[:-CRC_SIZE]


class Format(Struct, frozen=True, dict=True):
    """A kind of binary file. With a layout, it is an array of checksummed records."""

    kind: str
    layout: Any = None

    @cached_property
    def record_size(self) -> int:
        return self.layout.sizeof() + CRC_SIZE if self.layout else 0

    @cached_property
    def header(self) -> bytes:
        fields = {"kind": self.kind, "version": layouts.VERSION, "record_size": self.record_size}
        return seal(layouts.HEADER.build(fields))

    def body(self, path: Path, data: bytes) -> bytes:
        """What follows the header."""
        if data.startswith(self.header):
            return data[HEADER_SIZE:]
        try:
            version = layouts.HEADER.parse(unseal(data[:HEADER_SIZE]))["version"]
        except (Damaged, ValueError, struct.error):
            version = 0
        if version > layouts.VERSION and data.startswith(MAGIC):
            raise FileError(
                f"{path}: has format {version}, and this release reads format {layouts.VERSION}."
                " Upgrade Axe & Fang."
            )
        raise Damaged("its header is wrong")

    def read(self, path: Path, length: int = -1) -> bytes:
        """The body of a required file."""
        try:
            return self.body(path, read_bytes(path, 0, length))
        except FileNotFoundError:
            raise FileError(f"{path}: is missing. {RESTORE}") from None
        except Damaged as damage:
            raise FileError(f"{path}: is damaged ({damage}). {RESTORE}") from None

    def check(self, path: Path) -> None:
        self.read(path, HEADER_SIZE)

    def offset(self, number: int) -> int:
        return HEADER_SIZE + number * self.record_size

    def split(self, body: bytes) -> list[bytes]:
        size = self.record_size
        return [body[start : start + size] for start in range(0, len(body), size)]

    def _each_in(self, path: Path) -> Iterator[bytes]:
        """The records, read in batches: memory that a whole file once took stays resident."""
        self.check(path)
        _refuse_over(path, size_of(path))
        for first in count(0, _BATCH):
            if not (batch := read_bytes(path, self.offset(first), _BATCH * self.record_size)):
                return
            yield from self.split(batch)

    def pack(self, fields: dict[str, Any]) -> bytes:
        return seal(self.layout.build(fields))

    def unpack(self, record: bytes) -> dict[str, Any]:
        if len(record) != self.record_size:
            raise Damaged("it is cut short")
        try:
            fields: dict[str, Any] = self.layout.parse(unseal(record))
        except ValueError as error:
            raise Damaged(str(error)) from error
        return fields
