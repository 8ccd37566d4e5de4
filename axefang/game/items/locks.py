"""Lids, locks and keys. A container's lid and lock are the bits of its `latch` value."""

from collections.abc import Iterable, Iterator
from enum import IntFlag

from msgspec import Struct

from axefang.game.items.alignment import serves
from axefang.game.model.character import Character
from axefang.game.model.item import Item
from axefang.game.model.names import goes_by
from axefang.game.model.terms import ItemType


class Latch(IntFlag):
    CLOSABLE = 1
    PICKPROOF = 2
    CLOSED = 4
    LOCKED = 8


def latch_of(item: Item) -> Latch:
    return Latch(item.value("latch") & 15 if item.type is ItemType.CONTAINER else 0)


def is_shut(item: Item) -> bool:
    return bool(latch_of(item) & (Latch.CLOSED | Latch.LOCKED))


def may_open(character: Character, item: Item) -> bool:
    return character.is_god or not item.proto.owner or goes_by(character, item.proto.owner)


def key_for(character: Character, lock: int) -> Item | None:
    keys = (item for item in _at_hand(character.belongings) if item.type is ItemType.KEY)
    return next((key for key in keys if key.value("lock") == lock and serves(key, character)), None)


def _at_hand(items: Iterable[Item]) -> Iterator[Item]:
    for item in items:
        yield item
        if not is_shut(item):
            yield from _at_hand(item.items)


class Lid(Struct, frozen=True):
    """A container, as the commands that also work on doors see it."""

    item: Item
    sealed = False

    @property
    def name(self) -> str:
        return self.item.name

    @property
    def lock(self) -> int:
        return self.item.value("lock")

    @property
    def latch(self) -> Latch:
        latch = latch_of(self.item)
        return latch | Latch.CLOSED | Latch.CLOSABLE if is_shut(self.item) else latch

    def set_latch(self, latch: Latch) -> None:
        self.item.set_value("latch", int(latch))
