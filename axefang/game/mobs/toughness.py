"""Under modern rules a mob lasts longer, to leave time for moves and for a named foe's phases."""

from axefang.game.core import hooks
from axefang.game.fighting.combat import armor_class, hit_bonus, thac0
from axefang.game.model.character import Character
from axefang.game.model.room import Area
from axefang.game.model.ruleset import is_modern, is_named
from axefang.game.model.terms import Class
from axefang.game.specials.named import STAMINA

_HP_TIMES, _DAMAGE_TIMES = 2.8, 0.6
_NAMED_STAMINA = 1.8
# These come in by even steps between these levels, so that the first calls stay quick.
_FROM_LEVEL, _FULL_LEVEL = 3, 13
_LATE_HP_TIMES = 0.055  # more for each level after that, to keep up with forged gear
# A roll to hit that would need more than this needs only a third of the excess.
_FAIR_ROLL = 11
# Damage to such a mob, by the same steps. It evens out the classes' time for a kill.
_CLASS_TIMES = {
    Class.BARBARIAN: 0.85,
    Class.ASSASSIN: 0.9,
    Class.MAGIC_USER: 0.9,
    Class.WARRIOR: 0.69,
}

_TOUGHENED = "toughened"  # a mark
_MARKS = {STAMINA, _TOUGHENED}


def _times(mob: Character, full: float) -> float:
    step = max(0, min(1, (mob.level - _FROM_LEVEL) / (_FULL_LEVEL - _FROM_LEVEL)))
    return 1 + (full - 1) * step


@hooks.spawned.listen
def toughen(mob: Character) -> None:
    """Only what the zone file loads: a trigger's reinforcements stay as they were written."""
    if mob.level <= _FROM_LEVEL or mob.is_protected or not is_modern():
        return
    if is_named(mob.proto):
        mob.live.marks[STAMINA] = round(100 * _times(mob, _NAMED_STAMINA))
    else:
        mob.live.marks[_TOUGHENED] = 1
        late = _LATE_HP_TIMES * max(0, mob.level - _FULL_LEVEL)
        mob.base_hp = round(mob.base_hp * (_times(mob, _HP_TIMES) + late))
        mob.hp = mob.max_hp


def _toughen_again(mob: Character) -> None:
    """After its hit points have been set to those of an edited record."""
    if held := mob.live.marks.keys() & _MARKS:
        for mark in held:
            del mob.live.marks[mark]
        toughen(mob)


@hooks.area_reset.listen
def _toughen_the_older(area: Area) -> None:
    """They were loaded by an earlier release, under the classic rules, or before an edit."""
    for mob in filter(None, map(Character.find, area.spawned.values())):
        if not (mob.foe or mob.leader or mob.live.marks.keys() & _MARKS):
            toughen(mob)


@hooks.swinging.listen
def _find_the_gaps(mob: Character, victim: Character, blow: hooks.Blow) -> None:
    """Or forged armour would stop nineteen blows in twenty, and fights would cost nothing."""
    if victim.player and not mob.master.player and mob.level > _FROM_LEVEL and is_modern():
        needed = thac0(mob) - hit_bonus(mob) - armor_class(victim) // 10
        blow.to_hit += 2 * max(0, needed - _FAIR_ROLL) // 3


@hooks.harming.listen
def _scale_blows(victim: Character, attacker: Character | None, damage: hooks.Damage) -> None:
    if attacker and _TOUGHENED in attacker.live.marks and damage.kind != "special":
        damage.amount *= _times(attacker, _DAMAGE_TIMES)
    elif attacker and attacker.player and _TOUGHENED in victim.live.marks:
        damage.amount *= _times(victim, _CLASS_TIMES.get(attacker.player.class_, 1))
