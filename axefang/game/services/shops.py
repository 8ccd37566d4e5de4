"""What keepers deal in, and at what price.

Wear takes at most half off a thing's price, and a keeper pays at most half of its cost. So
nothing sells for more than it can be bought for, even when it is refilled in between.
"""

from math import ceil

from msgspec import Struct

from axefang.game.core.placement import create_item, destroy, move
from axefang.game.items.money import coins_in
from axefang.game.model.character import Character
from axefang.game.model.item import Item
from axefang.game.model.terms import ItemFlag, ItemType, Shop
from axefang.game.model.world import world
from axefang.game.rooms.respawn import stock_of

SECOND_HAND_SECONDS = 3600
MOST_SECOND_HAND = 12


class Trade(Struct, frozen=True):
    buys: frozenset[ItemType]
    in_words: str
    pays: int = 50  # percent


def _types(names: str) -> frozenset[ItemType]:
    return frozenset(map(ItemType, names.split()))


_ANYTHING = frozenset(ItemType) - {ItemType.MONEY}

TRADES = {
    Shop.PUB: Trade(_types("food liquid_container"), "food and drink"),
    Shop.BLACKSMITH: Trade(
        _types("weapon fire_weapon missile armor worn trap"), "weapons and armour"
    ),
    Shop.GENERAL: Trade(_ANYTHING, "anything", pays=40),
    Shop.BLACK_MARKET: Trade(_ANYTHING, "anything", pays=45),
    Shop.MAGIC: Trade(_types("scroll wand staff potion treasure"), "magic and jewels"),
    Shop.ALCHEMIST: Trade(_types("potion liquid_container other"), "potions and curiosities"),
    Shop.INN: Trade(_types("food light note pen"), "food, lights and stationery"),
    Shop.HEALER: Trade(_types("potion scroll"), "potions and scrolls"),
    Shop.BOATMAN: Trade(_types("boat food"), "boats and provisions"),
    Shop.STABLE: Trade(_types("food container worn"), "fodder, bags and old leather"),
}

# The value that runs down with use.
_SPENT = {
    ItemType.WAND: "charges",
    ItemType.STAFF: "charges",
    ItemType.TRAP: "charges",
    ItemType.LIGHT: "hours",
    ItemType.LIQUID_CONTAINER: "drinks",
}


def trade_of(keeper: Character) -> Trade:
    assert keeper.proto.shop
    return TRADES[keeper.proto.shop]


def asking_price(item: Item) -> int:
    own = coins_in(item) if item.type is ItemType.MONEY else ceil(_worth(item))
    return own + sum(map(asking_price, item.items))


def offer(keeper: Character, item: Item) -> int:
    if item.key in world().library.landmarks.starting_gear:
        return 0
    return int(_worth(item) * trade_of(keeper).pays / 100)


def _worth(item: Item) -> float:
    proto = item.proto
    name, new = _SPENT.get(proto.type), world().library.obj(item.key)
    if name is None or new is None or new.type is not proto.type:
        return proto.cost
    full = Item(id=0, key=item.key).value(name)
    left = max(0, min(1, item.value(name) / full)) if full > 0 else 1
    return proto.cost * (1 + left) / 2


def shelves(keeper: Character) -> list[list[Item]]:
    """The goods, grouped by kind: the keeper's own stock first, in zone file order."""
    keys = [load.key for load in stock_of(keeper)]
    goods = [item for item in keeper.inventory if item.type is not ItemType.MONEY]
    goods.sort(key=lambda item: keys.index(item.key) if item.key in keys else len(keys))
    shelved: dict[object, list[Item]] = {}
    for item in goods:
        likeness = item.id if item.item_ids else (item.key, repr(item.changes))
        shelved.setdefault(likeness, []).append(item)
    return list(shelved.values())


def is_plain_stock(keeper: Character, item: Item) -> bool:
    """Plain stock never runs out. The rest comes back when the area respawns."""
    if item.changes or item.item_ids or ItemFlag.MAGIC in item.flags:
        return False
    return any(load.key == item.key for load in stock_of(keeper))


def hand_over(keeper: Character, item: Item, buyer: Character) -> Item:
    if is_plain_stock(keeper, item):
        return create_item(item.key, buyer)
    move(item, buyer)
    return item


def take_in(keeper: Character, item: Item) -> None:
    if is_plain_stock(keeper, item) and any(each.key == item.key for each in keeper.inventory):
        destroy(item)
        return
    move(item, keeper)
    item.expires = world().now + SECOND_HAND_SECONDS
    second_hand = [each for each in keeper.inventory if each.expires is not None]
    for oldest in second_hand[:-MOST_SECOND_HAND]:
        destroy(oldest)
