"""What affixes do in a fight, and what gear above its wearer's level fails to do."""

from collections.abc import Callable

from msgspec.structs import replace

from axefang.game.characters.effects import poison
from axefang.game.core import hooks
from axefang.game.core.messages import act
from axefang.game.core.placement import refresh_boosts
from axefang.game.fighting import combat
from axefang.game.items.affixes import affix_percent
from axefang.game.model.character import Character
from axefang.game.model.gear import share_for
from axefang.game.model.prototypes import Answer
from axefang.game.model.terms import Affect, ItemType, Slot
from axefang.game.model.world import chance, world
from axefang.text import Role

_BADLY_HURT = 35  # percent of hit points
_VENOM_HOURS = 2

# When each counts, given its wearer and the other side.
_MORE_DEALT: dict[str, Callable[[Character, Character], bool]] = {
    "underdog": lambda wearer, victim: victim.level > wearer.level,
    "opener": lambda wearer, victim: victim.hp >= victim.max_hp,
    "finisher": lambda wearer, victim: victim.health < _BADLY_HURT,
    "cornered": lambda wearer, victim: wearer.health < _BADLY_HURT,
}
_LESS_TAKEN: dict[str, Callable[[Character, Character | None, str], bool]] = {
    "steady": lambda wearer, attacker, kind: kind == "special",
    "stubborn": lambda wearer, attacker, kind: wearer.health < _BADLY_HURT,
    "flanked": lambda wearer, attacker, kind: attacker not in (None, wearer.foe),
}


def _comes_up(wearer: Character, key: str) -> bool:
    percent = affix_percent(wearer, key)
    return percent > 0 and chance(percent)


def _part(amount: int, wearer: Character, key: str) -> int:
    """Rounded by chance, so that a small share of a small number still counts."""
    exact = amount * affix_percent(wearer, key) / 100
    return int(exact + world().dice.random()) if exact else 0


def _heal(wearer: Character, points: int) -> int:
    points = max(0, min(points, wearer.max_hp - wearer.hp)) if wearer.hp > 0 else 0
    wearer.hp += points
    return points


@hooks.swinging.listen
def _swing_with_gear(attacker: Character, victim: Character, blow: hooks.Blow) -> None:
    weapon = attacker.worn(Slot.WIELDED) if attacker.player else None
    if weapon and weapon.type is ItemType.WEAPON and (share := share_for(attacker, weapon)) < 1:
        blow.dice = replace(blow.dice, sides=max(1, round((blow.dice.sides + 1) * share) - 1))
    if _comes_up(attacker, "double"):
        blow.times *= 2
    if not blow.foiled and _comes_up(victim, "evasion"):
        blow.foiled = "{target} {evade} {actor}."


@hooks.harming.listen
def _scale_by_affixes(victim: Character, attacker: Character | None, damage: hooks.Damage) -> None:
    for key, is_dealt in _MORE_DEALT.items():
        if attacker and (percent := affix_percent(attacker, key)) and is_dealt(attacker, victim):
            damage.amount *= 1 + percent / 100
    for key, is_taken in _LESS_TAKEN.items():
        if (percent := affix_percent(victim, key)) and is_taken(victim, attacker, damage.kind):
            damage.amount *= 1 - percent / 100


@hooks.wounded.listen
def _wound_with_affixes(victim: Character, attacker: Character | None, harm: int) -> None:
    if attacker is None or attacker is victim or not attacker.live.boosts.affixes:
        return
    _heal(attacker, _part(harm, attacker, "leech"))
    if not victim.has(Affect.POISON) and _comes_up(attacker, "venom"):
        poison(victim, _VENOM_HOURS)


@hooks.answered.listen
def _reward_by_affixes(player: Character, mob: Character, answer: Answer, was_right: bool) -> None:
    if not was_right:
        return
    if _heal(player, _part(player.max_hp, player, "vindicated")):
        act("Being right does {actor} good.", actor=player, to=[player], role=Role.GOOD)
    if gained := _part(player.max_mana, player, "inspired"):
        player.mana = min(player.max_mana, player.mana + gained)
    # Never fatal: the mob's move is still being played out.
    if mob.exists and (harm := min(mob.hp - 1, _part(mob.max_hp, player, "retort"))) > 0:
        act("{actor:'s} retort stings {target}.", actor=player, target=mob, role=Role.HIT)
        combat.wound(mob, harm, None)


@hooks.slain.listen
def _relish_kill(victim: Character, killer: Character) -> None:
    if killer is not victim:
        _heal(killer, _part(killer.max_hp, killer, "relish"))


@hooks.levelled.listen
def _grow_into_gear(player: Character) -> None:
    refresh_boosts(player)
