"""The default stats for a level. The stock world is built on them, so this is where it is tuned."""

from enum import StrEnum, auto
from typing import Any, NamedTuple

from axefang.game.model.prototypes import Dice

# The manual's suggestion for each level, from 1.
MOB_EXP = (
    *(100, 200, 350, 600, 1_000, 2_000, 3_000, 4_000, 6_000, 8_000, 10_000, 13_000, 16_000),
    *(20_000, 25_000, 30_000, 35_000, 40_000, 48_000, 56_000, 66_000, 80_000, 100_000),
    *(130_000, 150_000),
)


class Build(StrEnum):
    WEAK = auto()
    USUAL = auto()
    TOUGH = auto()
    NAMED = auto()


class _Scale(NamedTuple):
    hp: float
    damage: float
    reward: float


_SCALES = {
    Build.WEAK: _Scale(0.7, 0.85, 0.7),
    Build.USUAL: _Scale(1, 1, 1),
    Build.TOUGH: _Scale(1.35, 1.1, 1.4),
    Build.NAMED: _Scale(2, 1.1, 3),
}


def purse(level: int) -> int:
    """A mob's gold. Prices and rents follow it, and so grow sixfold in ten levels."""
    return round(6 * 1.2**level)


def dice_averaging(mean: float) -> Dice:
    count = 1 + int(mean // 7)
    plus = int(mean // 4)
    return Dice(count, max(2, round(2 * (mean - plus) / count - 1)), plus)


def mob_figures(level: int, build: Build = Build.USUAL) -> dict[str, Any]:
    """Fields of a MobProto."""
    scale = _SCALES[build]
    hp = (8, 16, 28, 42)[level - 1] if level < 5 else 11 * level + level * level // 3
    return {
        "hp": round(hp * scale.hp),
        "mana": 50 + 10 * level,
        "thac0": round(19.4 - 0.45 * level),
        "ac": 100 - 6 * level,
        "damage": dice_averaging((1.5 + 0.8 * level) * scale.damage),
        "exp": round(MOB_EXP[level - 1] * scale.reward),
        "gold": round(purse(level) * scale.reward),
    }


def weapon_dice(grade: int) -> Dice:
    mean = 3.5 + 0.5 * grade
    count = 1 + grade // 6
    return Dice(count, round(2 * mean / count - 1))


def armor_value(grade: int) -> int:
    return 2 + grade // 4


def gear_price(grade: int) -> int:
    return 8 * purse(grade)


def gear_rent(grade: int) -> int:
    return round(1.5 * purse(grade)) - 8
