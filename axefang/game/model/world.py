"""One transaction's view of the world: an identity map over a store, and an outbox."""

from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, reduce
from operator import or_
from random import Random
from typing import Any, Protocol, Self

from msgspec import Struct, msgpack

from axefang.game.model.events import Event
from axefang.game.model.prototypes import Dice, Library
from axefang.game.model.settings import Settings

MOST_DICE = 200
_MOST_INERT = 10_000

# Characters and items have numbers, never reused. Singletons and rooms have names.
Id = int | str


class Entity(Struct, tag=True, eq=False, omit_defaults=True, kw_only=True):
    """A live thing. Change it freely inside a transaction; keep only its id between two."""

    id: Any

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        _decoder.cache_clear()

    @classmethod
    def get(cls, id: Id) -> Self:
        if not isinstance(entity := world().entities[id], cls):
            raise LookupError(f"there is no {cls.__name__} {id!r}")
        return entity

    @classmethod
    def get_all(cls, ids: Collection[Id]) -> list[Self]:
        found: list[Any] = [*map(world().entities.__getitem__, ids)]
        return found if all(found) else [*map(cls.get, ids)]  # which raises

    @classmethod
    def find(cls, id: Id | None) -> Self | None:
        entity = None if id is None else world().entities[id]
        return entity if isinstance(entity, cls) else None

    @classmethod
    def sole(cls, id: str) -> Self:
        """The entity of this name, which is stored only once it differs from a fresh one."""
        return cls.find(id) or world().assume(cls(id=id))

    @property
    def exists(self) -> bool:
        return world().entities[self.id] is self


@cache
def _decoder() -> "msgpack.Decoder[Entity]":
    return msgpack.Decoder(reduce(or_, Entity.__subclasses__()))


# Sets must encode alike in every process, or an unchanged entity would look changed.
_encode = msgpack.Encoder(order="deterministic").encode


class Store(Protocol):
    def read(self, id: Id) -> bytes | None: ...
    def write(self, changes: dict[Id, bytes | None]) -> None: ...


class KeyRange(Struct, frozen=True):
    """The keys from `start` up to but not including `stop`, in order of code point."""

    start: str = ""
    stop: str | None = None
    limit: int | None = None
    reverse: bool = False

    def __contains__(self, key: str) -> bool:
        return self.start <= key and (self.stop is None or key < self.stop)

    def select(self, records: Mapping[str, bytes | None]) -> dict[str, bytes]:
        """The records in this range, in its order. None stands for a deleted one."""
        found = [(key, data) for key, data in records.items() if data is not None and key in self]
        return dict(sorted(found, reverse=self.reverse)[: self.limit])


class Archive(Protocol):
    def read(self, shelf: str, key: str) -> bytes | None: ...
    def read_all(self, shelf: str) -> dict[str, bytes]: ...
    def read_range(self, shelf: str, keys: KeyRange) -> dict[str, bytes]: ...
    def write(self, shelf: str, key: str, data: bytes | None) -> None: ...


class Counter(Entity):
    last: int = 0


class _Entities(dict[Id, Entity | None]):
    """Reads each from the store when it is first asked for. None if there is no such thing."""

    def __init__(self, store: Store) -> None:
        self.stored: dict[Id, bytes | None] = {}
        self._read = store.read

    def __missing__(self, id: Id) -> Entity | None:
        data = self.stored[id] = self._read(id)
        entity = self[id] = None if data is None else _decoder().decode(data)
        return entity


class World:
    def __init__(
        self,
        store: Store,
        archive: Archive,
        library: Library,
        settings: Settings,
        now: float,
        dice: Random,
        inert: set[int] | None = None,
    ) -> None:
        """`inert` is the cache of `with_triggers`, which holds while the store and library do."""
        self.archive = archive
        self.library = library
        self.settings = settings
        self.now = now
        self.dice = dice
        self.outbox: list[tuple[int, Event]] = []  # each with the node that is to get it
        self.departed: list[Any] = []  # each a SavedCharacter, whose module imports this one
        self.deferred: deque[Callable[[], object]] = deque()  # for after the command or the pulse
        self.speaker: Any = None  # the Character whose speech is being sent, if any
        self.chat: list[str] = []  # for the chat log, after the commit
        self.blows: list[Any] = []  # the passages of `fighting/reports.py` that are not yet sent
        self._inert = set() if inert is None else inert
        self._store = store
        self.entities = _Entities(store)
        self._stored = self.entities.stored

    @contextmanager
    def bound(self) -> Iterator[Self]:
        token = _current.set(self)
        try:
            yield self
        finally:
            _current.reset(token)

    def find(self, id: Id) -> Entity | None:
        return self.entities[id]

    def with_triggers(self, ids: Collection[int]) -> list[Any]:
        """Of these mobs or items. One that has none is not read again to find that out."""
        if self._inert.issuperset(ids):
            return []
        if len(self._inert) >= _MOST_INERT:
            self._inert.clear()
        things: list[Any] = [self.entities[id] for id in ids if id not in self._inert]
        # A new id is used again if this transaction fails.
        stored = [each for each in things if self._stored.get(each.id)]
        self._inert.update(each.id for each in stored if not each.proto.triggers)
        return [each for each in things if each.proto.triggers]

    def run_deferred(self) -> None:
        while self.deferred:
            self.deferred.popleft()()

    def new_id(self) -> int:
        counter = Counter.sole("counter")
        counter.last += 1
        return counter.last

    def add(self, entity: Entity) -> None:
        self.entities[entity.id] = entity

    def assume(self, entity: Any) -> Any:
        self.add(entity)
        self._stored[entity.id] = _encode(entity)
        return entity

    def keep(self, entity: Entity) -> None:
        """Store it even if it is no different from a fresh one."""
        self._stored[entity.id] = None

    def remove(self, entity: Entity) -> None:
        self.entities[entity.id] = None

    def changed(self) -> list[Entity]:
        stored = self._stored
        return [
            entity
            for id, entity in self.entities.items()
            if entity is not None and _encode(entity) != stored.get(id)
        ]

    def flush(self, only: Iterable[Entity] | None = None) -> None:
        """Write back what differs. Passing the changed entities avoids encoding the rest again."""
        gone = [id for id, entity in self.entities.items() if entity is None]
        changes: dict[Id, bytes | None] = dict.fromkeys(filter(self._stored.get, gone))
        for entity in self.changed() if only is None else only:
            data = changes[entity.id] = _encode(entity)
            _decoder().decode(data)  # `hp = 7.5` encodes, then fails every later read
        self._stored |= changes
        self._store.write(changes)


_current: ContextVar[World] = ContextVar("world")
world = _current.get


def roll(dice: Dice) -> int:
    """At most `MOST_DICE` are thrown, and their sum is scaled up to the full count."""
    if dice.count < 1 or dice.sides < 1:
        return dice.plus
    thrown = min(dice.count, MOST_DICE)
    faces = sum(world().dice.randint(1, dice.sides) for _ in range(thrown))
    return faces * dice.count // thrown + dice.plus


def between(low: int, high: int) -> int:
    return world().dice.randint(low, high)


def chance(percent: float) -> bool:
    return world().dice.random() * 100 < percent
