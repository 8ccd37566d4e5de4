"""Hirelings and servants help their master, and cannot win in the master's place."""

from axefang.game.core import hooks
from axefang.game.core.messages import act
from axefang.game.core.senses import sees
from axefang.game.fighting import combat
from axefang.game.fighting.hostility import may_harm
from axefang.game.model.character import Bond, Character
from axefang.game.model.ruleset import is_modern, is_named
from axefang.game.model.world import chance
from axefang.text import Role

# What is left of a servant's damage. The raised are weak already, and are a necromancer's trade.
_DAMAGE_TIMES = {Bond.HIRED: 0.5, Bond.CHARMED: 0.5, Bond.CLONED: 0.75, Bond.RAISED: 1}
# The percent of rounds in which a foe turns from a servant to its master. Double for a named foe.
_TURNS_PERCENT = {Bond.HIRED: 35, Bond.CHARMED: 35, Bond.CLONED: 25, Bond.RAISED: 15}
_ALONE_DOWN_TO = 0.5  # of a foe's hit points, while the master is not fighting in the room

_TURNED_ON = "turned on"


@hooks.harming.listen
def _weaken_servant(victim: Character, attacker: Character | None, damage: hooks.Damage) -> None:
    if attacker and attacker.live.bond and attacker.master.player and is_modern():
        damage.amount *= _DAMAGE_TIMES[attacker.live.bond]


@hooks.harming.listen_at("servants")
def _limit_servant(victim: Character, attacker: Character | None, damage: hooks.Damage) -> None:
    if not (attacker and attacker.live.bond and attacker.master.player and is_modern()):
        return
    master = attacker.master
    if master.room is not victim.room or not master.foe:
        damage.amount = min(damage.amount, max(0, int(victim.hp - _ALONE_DOWN_TO * victim.max_hp)))


@hooks.fight_turn.listen
def _turn_on_master(mob: Character) -> None:
    servant = mob.foe
    if not (servant and servant.live.bond) or mob.master.player or not is_modern():
        return
    master = servant.master
    if not master.player or master.room is not mob.room or master.hp <= 0:
        return
    percent = _TURNS_PERCENT[servant.live.bond] * (1 + is_named(mob.proto))
    if combat.can_fight(mob) and sees(mob, master) and may_harm(mob, master) and chance(percent):
        template = "{actor} {work} out who is in charge, and {turn} on {target}!"
        if mob.live.marks.get(_TURNED_ON) == master.id:
            template = "{actor} {turn} on {target} again."
        mob.live.marks[_TURNED_ON] = master.id
        act(template, actor=mob, target=master, role=Role.WARNING)
        mob.live.foe_id = master.id
        combat.engage(mob, master)
