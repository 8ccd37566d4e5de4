"""What is recorded on a piece of gear beyond its prototype, and the level that it is meant for."""

from enum import StrEnum, auto

from msgspec import Struct, ValidationError, convert

from axefang.game.model.character import Character
from axefang.game.model.item import Item
from axefang.game.model.level_stats import gear_rent
from axefang.game.model.prototypes import Level, ObjProto
from axefang.game.model.ruleset import is_modern
from axefang.game.model.terms import GOD_LEVEL, Apply, ItemType

LEVELS_OF_GRACE = 5  # gear up to this far above its wearer works in full

_RECORD = "gear"  # its key in `Item.changes`
_GRADES = {gear_rent(grade): grade for grade in range(1, GOD_LEVEL + 1)}


class Rarity(StrEnum):
    COMMON = auto()
    NOTABLE = auto()
    FAMOUS = auto()
    LEGENDARY = auto()

    @property
    def rank(self) -> int:
        """From 0. It is also the number of affixes."""
        return list(Rarity).index(self)


class Gear(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """Stored data. The name and stats that follow from it are stored too, by `refit`."""

    level: Level = 1
    base_name: str = ""
    rarity: Rarity = Rarity.COMMON
    affixes: tuple[str, ...] = ()
    improved: int = 0
    added: dict[Apply, int] = {}  # the part of the item's applies that this record gave
    renown: int = 0
    title: str = ""
    kills: int = 0
    victims: dict[str, int] = {}  # a few mobs' names, and the renown earned from each
    owners: tuple[str, ...] = ()


def gear_of(item: Item) -> Gear:
    """Its record, or the one that it would start with."""
    try:
        return convert(item.changes[_RECORD], Gear)
    except (KeyError, ValidationError):
        proto = item.proto
        return Gear(level=_derived_level(proto), base_name=proto.name)


def record(item: Item, gear: Gear) -> None:
    item.alter(**{_RECORD: gear})


def _derived_level(proto: ObjProto) -> int:
    """The grade that its rent implies, unless its stats belong to a much higher one."""
    applies = proto.applies
    levels = [
        applies.get(Apply.HIT, 0) / 2,
        applies.get(Apply.MANA, 0) / 2,
        -applies.get(Apply.ARMOR, 0) / 2,
        2.5 * (applies.get(Apply.HITROLL, 0) + applies.get(Apply.DAMROLL, 0)),
        4 * max(applies.get(Apply.STR, 0), applies.get(Apply.DEX, 0)),
    ]
    if proto.type in (ItemType.WEAPON, ItemType.FIRE_WEAPON):
        levels.append(proto.values[1] * (proto.values[2] + 1) - 7)
    elif proto.type is ItemType.ARMOR:
        levels.append(4 * (proto.values[0] - 2))
    by_stats = max(1, min(GOD_LEVEL, int(max(levels))))
    grade = _GRADES.get(proto.rent, 0)
    return grade if grade and by_stats <= grade + LEVELS_OF_GRACE else by_stats


def share_for(wearer: Character, item: Item) -> float:
    """How much of its benefit the wearer gets, up to 1."""
    if not wearer.player or not is_modern():
        return 1
    return min(1, (wearer.level + LEVELS_OF_GRACE) / gear_of(item).level)


def applies_for(wearer: Character, item: Item) -> dict[Apply, int]:
    """Its applies, with the bonuses cut to the wearer's share. Penalties count in full."""
    applies, share = item.proto.applies, share_for(wearer, item)
    if share == 1:
        return applies
    return {
        apply: round(by * share) if (by < 0) == is_better_low(apply) else by
        for apply, by in applies.items()
    }


def is_better_low(apply: Apply) -> bool:
    return apply is Apply.ARMOR or apply.startswith("saving")
