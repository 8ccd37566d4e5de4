"""What outlives the live world: drafts, bans, the history of edits. In a game it is POST.DB."""

from typing import Generic, TypeVar

from msgspec import json

from axefang.game.model.world import world

Paper = TypeVar("Paper")


class ArchiveTable(Generic[Paper]):
    """Papers of one type, by key. Slower than entities: keep it off the path of every command.

    Papers are stored with their fields' names, for ever. A new field needs a default.
    """

    def __init__(self, name: str, kind: type[Paper]) -> None:
        self._name = name
        self._kind = kind

    def part(self, name: str) -> "ArchiveTable[Paper]":
        """A shelf of its own, for one player or one board."""
        return ArchiveTable(f"{self._name}/{name}", self._kind)

    def get(self, key: str) -> Paper | None:
        data = world().archive.read(self._name, key)
        return None if data is None else json.decode(data, type=self._kind)

    def all(self) -> dict[str, Paper]:
        """In the order of the keys."""
        papers = sorted(world().archive.read_all(self._name).items())
        return {key: json.decode(data, type=self._kind) for key, data in papers}

    def put(self, key: str, paper: Paper) -> None:
        world().archive.write(self._name, key, json.encode(paper))

    def add(self, paper: Paper) -> str:
        """File a paper under a new key, which sorts by time."""
        key = f"{world().now:015.3f}-{world().new_id():012}"
        self.put(key, paper)
        return key

    def remove(self, key: str) -> None:
        world().archive.write(self._name, key, None)
