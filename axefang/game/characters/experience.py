"""Experience, levels and godhood."""

from fractions import Fraction

from axefang.game.characters.pace import hunting_rate, kill_pay_minutes
from axefang.game.characters.rates import exp_rate
from axefang.game.core import hooks
from axefang.game.core.messages import act, onlookers, tell
from axefang.game.model.character import Character
from axefang.game.model.level_stats import MOB_EXP
from axefang.game.model.room import realm
from axefang.game.model.ruleset import is_modern
from axefang.game.model.terms import GOD_LEVEL
from axefang.game.model.traits import CLASSES
from axefang.game.model.world import between, world
from axefang.text import Role

# What each level takes, as in 1995. The first entry stands for a level 0 that nobody has.
EXPERIENCE = (
    *(0, 1, 1_000, 2_500, 5_500, 12_500, 28_000, 56_000, 120_000, 220_000, 440_000, 660_000),
    *(880_000, 1_200_000, 1_500_000, 2_000_000, 2_500_000),
    *range(3_000_000, 10_000_001, 1_000_000),
    15_000_000,
)
GOD_POOL = 1200
MANA_PER_LEVEL = 20  # for casters, who would otherwise sleep after every fight
_LOWEST_CAP = 750  # on one award: a quarter of an early level would be too little
# A kill pays a mob's experience over this divisor, by its level from 1. The manual's values
# grow as fast as the levels do, so at a flat third every level would take under an hour.
_KILL_DIVISORS = (3, 3, 3, 5, 8, 12, 17, 22, 25, *(28 + 22 * step // 5 for step in range(16)))
_PACED_FROM_LEVEL = 4  # under modern rules, such a mob pays by the hunting rate instead

# A mortal has earned level 25, and has yet to become a god.
finished: hooks.Hook[Character, []] = hooks.Hook()


def exp_needed(character: Character) -> int:
    if character.level >= GOD_LEVEL:
        return 0
    return max(0, EXPERIENCE[character.level + 1] - character.exp)


def level_span(character: Character) -> int:
    """The experience between the character's level and the next."""
    level = min(character.level, GOD_LEVEL - 1)
    return EXPERIENCE[level + 1] - EXPERIENCE[level]


def level_progress(character: Character) -> int:
    """Per cent of the way to the next level, rounded down."""
    return max(0, 100 * (level_span(character) - exp_needed(character)) // level_span(character))


def largest_award(character: Character) -> int:
    return round(max(_LOWEST_CAP, level_span(character) // 4) * exp_rate())


def award(character: Character, exp: int) -> None:
    """Give experience, up to the largest single award, and the levels that it earns."""
    if not character.player or character.is_god or exp <= 0:
        return
    was_short = exp_needed(character)
    character.exp = min(EXPERIENCE[GOD_LEVEL], character.exp + min(exp, largest_award(character)))
    while character.level < GOD_LEVEL - 1 and not exp_needed(character):
        _rise(character)
    if exp_needed(character):
        return
    if was_short:
        finished(character)
    if world().settings.godhood == "earned":
        make_god(character)
    elif was_short and world().settings.godhood == "chosen":
        words = "You have earned level 25! The gods have sent two forms. To read them: rebirth"
        tell(character, words, role=Role.GOOD)
    elif was_short:
        tell(character, "You have earned godhood. It awaits the sysop's signature.", role=Role.GOOD)


def forfeit(character: Character, exp: int) -> int:
    """Take experience, but never a level. Returns how much was taken."""
    if not character.player or character.is_god:
        return 0
    if world().settings.godhood == "chosen" and not exp_needed(character):
        return 0  # or a death would withdraw the choice
    lost = max(0, min(exp, character.exp - EXPERIENCE[character.level]))
    character.exp -= lost
    return lost


def gain_level(character: Character) -> int:
    """Returns the hit points gained."""
    assert character.player
    hardiness = max(0, (character.abilities.constitution - 13) // 2)
    traits = CLASSES[character.player.class_]
    gained = between(*traits.hp_per_level) + hardiness
    character.level += 1
    character.player.practices += max(2, character.abilities.wisdom // 5)
    character.base_hp += gained
    character.hp += gained
    if traits.caster:
        character.base_mana += MANA_PER_LEVEL
        character.mana += MANA_PER_LEVEL
    return gained


def _rise(player: Character) -> None:
    gained = gain_level(player)
    tell(player, f"You rise to level {player.level}, and gain {gained} hit points!", role=Role.GOOD)
    act("{actor} {rise} a level.", actor=player, to=onlookers(player), role=Role.GOOD)
    hooks.levelled(player)


def make_god(character: Character) -> None:
    """Raise a mortal to level 25. It makes no sysop."""
    character.level = GOD_LEVEL
    character.exp = max(character.exp, EXPERIENCE[GOD_LEVEL])
    character.base_hp = character.base_mana = character.base_moves = GOD_POOL
    character.hp, character.mana = character.max_hp, character.max_mana
    character.moves = character.max_moves
    tell(character, "You are a god! To see what the work involves, type: commands", role=Role.GOOD)
    for other in realm().players:
        if other is not character:
            tell(other, f"A bell rings overhead. {character.name} is now a god!", role=Role.GOOD)
    hooks.levelled(character)


def yields_exp(victim: Character) -> bool:
    return not victim.player and victim.live.yields_exp and not victim.live.bond


def award_for_damage(attacker: Character, victim: Character, harm: int) -> None:
    """One experience point per point of damage, up to the victim's hit points in all."""
    if yields_exp(victim) and attacker.master.player:
        paid = victim.live.marks.get("exp paid", 0)
        due = max(0, min(harm, victim.hp, victim.base_hp - paid))
        victim.live.marks["exp paid"] = paid + due
        award(attacker.master, round(due * exp_rate()))


def kill_reward(level: int, mob_level: int, mob_exp: int) -> int:
    """A share of the mob's worth, give or take an eighth for each level between the two."""
    eighths = max(0, min(16, 8 + mob_level - level))
    place = min(mob_level, GOD_LEVEL) - 1
    if mob_level >= _PACED_FROM_LEVEL and is_modern():
        minutes = kill_pay_minutes(mob_exp / MOB_EXP[place])
        return int(minutes * hunting_rate(mob_level) * eighths / 8)
    return mob_exp * eighths // (8 * _KILL_DIVISORS[place])


def award_for_kill(
    players: list[Character], victim: Character, part: Fraction = Fraction(1)
) -> None:
    """Share a party's part of a kill by level.

    The total is the strongest member's reward, plus a fifth for each further member.
    """
    strongest = max(each.level for each in players)
    worth = victim.exp if yields_exp(victim) else 0
    reward = round(kill_reward(strongest, victim.level, worth) * exp_rate())
    pool = part * reward * (4 + len(players)) // 5
    levels = sum(each.level for each in players)
    for each in players:
        if not each.player or each.is_god:
            continue
        opposed = (each.is_good and victim.is_evil) or (each.is_evil and victim.is_good)
        share = min(
            pool * each.level * (11 if opposed else 10) // (10 * levels), largest_award(each)
        )
        bonus = min(each.player.rested_exp, share // 2)
        each.player.rested_exp -= bonus
        rested = f", and {bonus:,} more for being well rested" if bonus else ""
        news = f"You gain {share:,} experience{rested}." if share else "That taught you nothing."
        tell(each, news, role=Role.GOOD)
        award(each, share)
        award(each, bonus)
