"""Random gear of a level. Its dice are the world's, so a seed repeats it."""

from typing import Any, NamedTuple

from axefang.game.core.placement import create_item
from axefang.game.items.affixes import AFFIXES
from axefang.game.items.refitting import refit
from axefang.game.model.character import Character
from axefang.game.model.gear import Gear, Rarity
from axefang.game.model.item import Item
from axefang.game.model.level_stats import armor_value, gear_price, gear_rent, weapon_dice
from axefang.game.model.room import Room
from axefang.game.model.terms import GOD_LEVEL, Attack, ItemType, Wear
from axefang.game.model.world import chance, world

# By rarity, from common.
_RARITY_WEIGHTS = (40, 45, 13, 2)
_COST_SHARES = (0.2, 0.35, 0.6, 1.2)  # of a shop's price for the level
_RENT_SHARE = 0.25
_WEAPON_PERCENT = 25


class _Base(NamedTuple):
    name: str
    wear: Wear
    weight: int
    description: str
    attack: Attack = Attack.HIT


_WEAPONS = (
    _Base("a knife", Wear.WIELD, 1, "It has been a sword in two accounts.", Attack.PIERCE),
    _Base("a pike", Wear.WIELD, 6, "It gains a foot with every owner.", Attack.PIERCE),
    _Base("a sword", Wear.WIELD, 6, "Three families say that it was theirs.", Attack.SLASH),
    _Base("an axe", Wear.WIELD, 7, "No relation, though it lets people think so.", Attack.SLASH),
    _Base("a club", Wear.WIELD, 4, "It has settled a number of arguments.", Attack.BLUDGEON),
    _Base("a maul", Wear.WIELD, 9, "It was made for fence posts, and got on.", Attack.CRUSH),
)
_ARMOUR = (
    _Base("a coat", Wear.BODY, 8, "The hole over the heart has been explained."),
    _Base("a helmet", Wear.HEAD, 3, "It was let out twice for its last owner."),
    _Base("a shield", Wear.SHIELD, 5, "Some of the dents were put in at home."),
    _Base("a mantle", Wear.ABOUT, 3, "It billows, even indoors."),
    _Base("a sash", Wear.WAIST, 1, "It was awarded for something."),
    _Base("greaves", Wear.LEGS, 4, "They are scuffed chiefly at the back."),
    _Base("boots", Wear.FEET, 3, "Sold as seven-league. They do about four miles."),
    _Base("gauntlets", Wear.HANDS, 2, "One has been thrown down a good deal."),
    _Base("vambraces", Wear.ARMS, 2, "They leave room for the arm as described."),
    _Base("a bangle", Wear.WRIST, 1, "It is gold as far as anyone has scratched."),
    _Base("a ring", Wear.FINGER, 1, "It was found in a fish, like most of them."),
    _Base("a pendant", Wear.NECK, 1, "It holds a splinter of the Axe. So do 9,000 others."),
)


def roll_item(
    level: int,
    holder: Room | Character | Item,
    least: Rarity = Rarity.COMMON,
    wear: Wear | None = None,
) -> Item:
    """A new weapon or piece of armour, at least as rare as `least`, for `wear` if it is given."""
    level, dice = max(1, min(GOD_LEVEL, level)), world().dice
    if wear is None:
        base = dice.choice(_WEAPONS if chance(_WEAPON_PERCENT) else _ARMOUR)
    elif bases := [each for each in (*_WEAPONS, *_ARMOUR) if each.wear is wear]:
        base = dice.choice(bases)
    else:
        raise ValueError(f"no gear is rolled for {wear}")
    rarity = dice.choices(list(Rarity)[least.rank :], _RARITY_WEIGHTS[least.rank :])[0]
    item = create_item(
        "",
        holder,
        name=base.name,
        description=base.description,
        keywords="weapon" if base.wear is Wear.WIELD else "armour armor",
        wear=[Wear.TAKE, base.wear],
        weight=base.weight,
        cost=round(gear_price(level) * _COST_SHARES[rarity.rank]),
        rent=int(gear_rent(level) * _RENT_SHARE),
        **_stats(base, level),
    )
    affixes = roll_affixes(item, rarity)
    refit(item, Gear(level=level, base_name=base.name, rarity=rarity, affixes=affixes))
    return item


def roll_affixes(item: Item, rarity: Rarity, but: tuple[str, ...] = ()) -> tuple[str, ...]:
    wear = item.proto.wear
    wear = frozenset({Wear.WIELD}) if Wear.WIELD in wear else wear
    keys = [key for key, affix in AFFIXES.items() if affix.fits & wear and key not in but]
    return tuple(world().dice.sample(keys, min(len(keys), rarity.rank)))


def _stats(base: _Base, level: int) -> dict[str, Any]:
    if base.wear is not Wear.WIELD:
        return {"type": ItemType.ARMOR, "values": (armor_value(level), 0, 0, 0)}
    dice = weapon_dice(level)
    return {"type": ItemType.WEAPON, "values": (0, dice.count, dice.sides, base.attack.number)}
