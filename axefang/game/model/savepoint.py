"""A part of a transaction that can be inspected, and undone by itself."""

from collections.abc import Iterator
from typing import Self

from axefang.game.model.events import Event
from axefang.game.model.world import Entity, Id, KeyRange, _decoder, _encode, world


class Savepoint:
    """It stands in for the world's archive while it is open, and holds back what is written."""

    def __init__(self) -> None:
        self._world = world()
        self._archive = self._world.archive
        self._writes: dict[str, dict[str, bytes | None]] = {}
        self._entities = dict(self._world.entities)
        self._encoded = {id: _encode(it) if it else None for id, it in self._entities.items()}
        self._deferred = list(self._world.deferred)
        self._sent, self._departed = len(self._world.outbox), len(self._world.departed)

    def __enter__(self) -> Self:
        self._world.archive = self
        return self

    def __exit__(self, *_: object) -> None:
        self._world.archive = self._archive
        for shelf, records in self._writes.items():
            for key, data in records.items():
                self._archive.write(shelf, key, data)

    @property
    def events(self) -> list[Event]:
        return [event for _, event in self._world.outbox[self._sent :]]

    @property
    def tables(self) -> set[str]:
        """Those written to."""
        return set(self._writes)

    def find(self, id: Id, before: bool) -> Entity | None:
        """With `before`, a copy of the entity as it was."""
        now = self._world.find(id)
        if not before:
            return now
        data = self._old(id)
        return None if data is None else _decoder().decode(data)

    def changes(self) -> Iterator[tuple[Entity | None, Entity | None]]:
        for id, entity in list(self._world.entities.items()):
            if (entity and _encode(entity)) != self._old(id):
                yield self.find(id, before=True), entity

    def roll_back(self) -> None:
        """Entities are restored in place, so those that the caller holds stay good."""
        entities = self._world.entities
        for id in list(entities):
            old = self.find(id, before=True)
            entity = entities[id] = old and (self._entities.get(id) or entities[id] or old)
            for name in entity.__struct_fields__ if entity else ():
                setattr(entity, name, getattr(old, name))
        self._writes.clear()
        del self._world.outbox[self._sent :], self._world.departed[self._departed :]
        self._world.deferred.clear()
        self._world.deferred.extend(self._deferred)

    def _old(self, id: Id) -> bytes | None:
        return self._encoded[id] if id in self._encoded else self._world.entities.stored.get(id)

    def read(self, shelf: str, key: str) -> bytes | None:
        held = self._writes.get(shelf, {})
        return held[key] if key in held else self._archive.read(shelf, key)

    def read_all(self, shelf: str) -> dict[str, bytes]:
        return KeyRange().select({**self._archive.read_all(shelf), **self._writes.get(shelf, {})})

    def read_range(self, shelf: str, keys: KeyRange) -> dict[str, bytes]:
        if shelf in self._writes:
            return keys.select(self.read_all(shelf))
        return self._archive.read_range(shelf, keys)

    def write(self, shelf: str, key: str, data: bytes | None) -> None:
        self._writes.setdefault(shelf, {})[key] = data
