"""A live object."""

from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, Any, cast

import msgspec

from axefang.game.model.prototypes import VALUE_NAMES, ObjProto
from axefang.game.model.terms import ItemFlag, ItemType, Wear
from axefang.game.model.world import Entity, Id, world

if TYPE_CHECKING:
    from axefang.game.model.character import Character
    from axefang.game.model.room import Room

_encode = msgspec.msgpack.Encoder().encode


@lru_cache(maxsize=2048)
def _altered(base: bytes, changes: bytes) -> ObjProto:
    """Keyed by content, so no edit of the prototype or the item can leave it stale."""
    decode = msgspec.msgpack.decode
    return msgspec.convert(decode(base) | decode(changes), ObjProto)


class Item(Entity, kw_only=True):
    id: int
    key: str = ""  # empty for items with no prototype, such as corpses and coins
    changes: dict[str, Any] = {}  # the fields that differ from the prototype
    location: Id | None = None
    item_ids: list[int] = []
    expires: float | None = None  # when it rots or is swept off the floor

    @property
    def proto(self) -> ObjProto:
        """The prototype with this item's own changes. Without a prototype an item is inert."""
        base = world().library.obj(self.key) or ObjProto(
            key=self.key, number=-1, name="a forgotten thing", wear=frozenset({Wear.TAKE})
        )
        if not self.changes:
            return base
        return _altered(_encode(base), _encode(self.changes))

    def alter(self, **fields: Any) -> None:
        self.changes |= msgspec.to_builtins(fields, order="deterministic")

    @property
    def name(self) -> str:
        return self.proto.name

    @property
    def keywords(self) -> str:
        proto = self.proto
        return f"{proto.name} {proto.keywords}"

    @property
    def type(self) -> ItemType:
        return self.proto.type

    @property
    def flags(self) -> frozenset[ItemFlag]:
        return self.proto.flags

    def value(self, name: str) -> int:
        proto = self.proto
        return proto.values[VALUE_NAMES[proto.type].index(name)]

    def set_value(self, name: str, value: int) -> None:
        values = list(self.proto.values)
        values[VALUE_NAMES[self.type].index(name)] = value
        self.alter(values=values)

    @property
    def items(self) -> list["Item"]:
        return [Item.get(id) for id in self.item_ids]

    @property
    def weight(self) -> int:
        return self.proto.weight + sum(item.weight for item in self.items)

    @property
    def holder(self) -> "Room | Character | Item | None":
        holder = None if self.location is None else world().find(self.location)
        return cast("Room | Character | Item | None", holder)

    @property
    def outermost(self) -> "Room | Character | None":
        """The room or character that has this item, however deep in containers."""
        holder = self.holder
        return holder.outermost if isinstance(holder, Item) else holder

    def with_contents(self) -> Iterator["Item"]:
        yield self
        for item in self.items:
            yield from item.with_contents()
