"""Experience and levels."""

from axefang.game import hooks
from axefang.game.messages import act, onlookers, tell
from axefang.game.model.character import Character
from axefang.game.model.terms import GOD_LEVEL
from axefang.game.peoples import CLASSES
from axefang.game.world import between
from axefang.text import Role

# What each level takes, as in 1995. The first entry stands for a level 0 that nobody has.
EXPERIENCE = (
    *(0, 1, 1_000, 2_500, 5_500, 12_500, 28_000, 56_000, 120_000, 220_000, 440_000, 660_000),
    *(880_000, 1_200_000, 1_500_000, 2_000_000, 2_500_000),
    *range(3_000_000, 10_000_001, 1_000_000),
    15_000_000,
)


def exp_needed(character: Character) -> int:
    if character.level >= GOD_LEVEL:
        return 0
    return max(0, EXPERIENCE[character.level + 1] - character.exp)


def award(character: Character, exp: int) -> None:
    if not character.player or character.is_god:
        return
    character.exp += exp
    while character.level < GOD_LEVEL - 1 and not exp_needed(character):
        gained = gain_level(character)
        tell(
            character,
            f"You rise to level {character.level}, and gain {gained} hit points!",
            role=Role.GOOD,
        )
        act("{actor} {rise} a level.", actor=character, to=onlookers(character), role=Role.GOOD)
        hooks.levelled(character)


def gain_level(character: Character) -> int:
    """Returns the hit points gained."""
    assert character.player
    hardiness = max(0, (character.abilities.constitution - 13) // 2)
    gained = between(*CLASSES[character.player.class_].hp_per_level) + hardiness
    character.level += 1
    character.player.practices += max(2, character.abilities.wisdom // 5)
    character.base_hp += gained
    character.hp += gained
    return gained


def kill_reward(killer: Character, victim: Character) -> int:
    """A third of the victim's worth, give or take an eighth for each level between them."""
    eighths = max(0, min(16, 8 + victim.level - killer.level))
    return victim.exp * eighths // 24
