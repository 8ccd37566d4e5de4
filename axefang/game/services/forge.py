"""Improving and rerolling gear. Neither changes an item's cost or rent, so neither can pay."""

from msgspec.structs import replace

from axefang.game.fighting.equipment import pools_fitted
from axefang.game.items.refitting import refit
from axefang.game.items.rolling import roll_affixes
from axefang.game.items.slots import slots_for
from axefang.game.model.character import Character
from axefang.game.model.gear import Rarity, gear_of
from axefang.game.model.item import Item
from axefang.game.model.level_stats import gear_price
from axefang.game.model.terms import ItemType, Wear
from axefang.game.model.world import chance

MOST_IMPROVED = 5
# Prices, as multiples of `gear_price` at the item's level.
IMPROVE_PRICE = 1.25  # times the number of the improvement
REROLL_PRICE = 1.5  # times the number of affixes
_WEAPON_PRICE = 2.5  # on top of either
# More for each level past this one, where gear is replaced less often and gold would pile up.
_LATE_LEVEL, _LATE_PRICE = 14, 0.13
LEVELS_BELOW = 3  # gear further below its owner is priced as if it were not
_PROMOTION_PERCENT = 12  # that a reroll raises the rarity

_FORGED = (ItemType.WEAPON, ItemType.FIRE_WEAPON, ItemType.ARMOR, ItemType.WORN)


def is_forgeable(item: Item) -> bool:
    return item.type in _FORGED and bool(slots_for(item.proto))


def forge_price(item: Item) -> int | None:
    """Of its next improvement. None if it can take no more."""
    step = gear_of(item).improved + 1
    if not is_forgeable(item) or step > MOST_IMPROVED:
        return None
    return _price(item, IMPROVE_PRICE * step)


def reroll_price(item: Item) -> int | None:
    if not is_forgeable(item):
        return None
    return _price(item, REROLL_PRICE * max(1, gear_of(item).rarity.rank))


def _price(item: Item, times: float) -> int:
    times *= _WEAPON_PRICE if Wear.WIELD in item.proto.wear else 1
    level, owner = gear_of(item).level, item.outermost
    if isinstance(owner, Character):  # or the cheapest way to an affix would be a beginner's ring
        level = max(level, owner.level - LEVELS_BELOW)
    times *= 1 + _LATE_PRICE * max(0, level - _LATE_LEVEL)
    return round(gear_price(level) * times)


def improve(owner: Character, item: Item) -> None:
    """The caller takes the payment."""
    gear = gear_of(item)
    with pools_fitted(owner):
        refit(item, replace(gear, improved=gear.improved + 1))


def reroll(owner: Character, item: Item) -> None:
    """New affixes in place of the old. Common gear gets its first. The caller takes the payment."""
    gear = gear_of(item)
    rises = gear.rarity is Rarity.COMMON or chance(_PROMOTION_PERCENT)
    rarity = list(Rarity)[min(len(Rarity) - 1, gear.rarity.rank + rises)]
    affixes = roll_affixes(item, rarity, but=gear.affixes)
    with pools_fitted(owner):
        refit(item, replace(gear, rarity=rarity, affixes=affixes))
