"""Tables that outlive the live world, such as drafts, bans and edits. Saved in POST.DB."""

import sys
from typing import Generic, TypeVar

from msgspec import json

from axefang.game.model.world import KeyRange, world

Paper = TypeVar("Paper")

RECORD_TYPES: dict[str, type] = {}  # by table, for `check`


class ArchiveTable(Generic[Paper]):
    """A typed key-value table. Slower than entities: keep it off the path of every command.

    Records are stored with their fields' names, for ever. A new field needs a default.
    """

    def __init__(self, name: str, kind: type[Paper]) -> None:
        self._name = name
        self._kind = RECORD_TYPES[name.partition("/")[0]] = kind

    def part(self, name: str) -> "ArchiveTable[Paper]":
        """A separate table, for one player or one board."""
        return ArchiveTable(f"{self._name}/{name}", self._kind)

    def get(self, key: str) -> Paper | None:
        data = world().archive.read(self._name, key)
        return None if data is None else json.decode(data, type=self._kind)

    def all(self) -> dict[str, Paper]:
        """In the order of the keys."""
        papers = sorted(world().archive.read_all(self._name).items())
        return {key: json.decode(data, type=self._kind) for key, data in papers}

    def range(
        self,
        *,
        prefix: str = "",
        start: str = "",
        stop: str | None = None,
        limit: int | None = None,
        reverse: bool = False,
    ) -> dict[str, Paper]:
        """The records whose keys have the prefix and lie in `start <= key < stop`, in key order.

        With `reverse`, the limit counts from the last key. Keys sort as text, so pad numbers.
        """
        if limit is not None and limit < 0:
            raise ValueError(f"a limit cannot be negative: {limit}")
        stops = [each for each in (stop, _after(prefix)) if each is not None]
        keys = KeyRange(max(start, prefix), min(stops, default=None), limit, reverse)
        found = world().archive.read_range(self._name, keys)
        return {key: json.decode(data, type=self._kind) for key, data in found.items()}

    def put(self, key: str, paper: Paper) -> None:
        world().archive.write(self._name, key, json.encode(paper))

    def add(self, paper: Paper) -> str:
        """Store a record under a new key, which sorts by time."""
        key = f"{world().now:015.3f}-{world().new_id():012}"
        self.put(key, paper)
        return key

    def remove(self, key: str) -> None:
        world().archive.write(self._name, key, None)


def _after(prefix: str) -> str | None:
    """The first string past all that have the prefix, if there is one."""
    if not (stem := prefix.rstrip(chr(sys.maxunicode))):
        return None
    point = ord(stem[-1]) + 1
    return stem[:-1] + chr(0xE000 if point == 0xD800 else point)  # UTF-8 has no surrogates
