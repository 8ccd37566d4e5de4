"""A container's lid and lock, which are the bits of its `latch` value."""

from enum import IntFlag

from axefang.game.model.item import Item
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
