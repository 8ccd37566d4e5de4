"""A store and an archive in memory, for a private `World` that needs no files or locks."""

from collections import defaultdict

from axefang.game.model.world import Id, KeyRange


class MemoryStore:
    def __init__(self) -> None:
        self.data: dict[Id, bytes] = {}

    def read(self, id: Id) -> bytes | None:
        return self.data.get(id)

    def write(self, changes: dict[Id, bytes | None]) -> None:
        for id, data in changes.items():
            if data is None:
                self.data.pop(id, None)
            else:
                self.data[id] = data


class MemoryArchive:
    def __init__(self) -> None:
        self._tables: defaultdict[str, dict[str, bytes]] = defaultdict(dict)

    def read(self, shelf: str, key: str) -> bytes | None:
        return self._tables[shelf].get(key)

    def read_all(self, shelf: str) -> dict[str, bytes]:
        return dict(self._tables[shelf])

    def read_range(self, shelf: str, keys: KeyRange) -> dict[str, bytes]:
        return keys.select(self._tables[shelf])

    def write(self, shelf: str, key: str, data: bytes | None) -> None:
        if data is None:
            self._tables[shelf].pop(key, None)
        else:
            self._tables[shelf][key] = data
