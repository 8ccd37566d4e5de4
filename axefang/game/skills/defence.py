"""Passive skills that keep a character alive."""

from collections.abc import Callable
from typing import NamedTuple

from axefang.game.core import hooks
from axefang.game.core.clock import after
from axefang.game.core.messages import act
from axefang.game.core.senses import sees
from axefang.game.fighting import combat
from axefang.game.model.character import Character
from axefang.game.model.terms import Affect, Slot
from axefang.game.skills.moves import heal, weapon_of
from axefang.game.skills.offence import OPENING
from axefang.game.skills.table import levels, passive, seconds_to_wait, triggers
from axefang.text import Role

_WIND_ROUNDS = 100

passive("dodge", levels(monk=2, thief=4, assassin=4), "You step clear of up to one blow in five.")
passive(
    "parry",
    levels(warrior=3, knight=10, thief=16, assassin=10),
    "Your weapon turns up to one blow in six.",
)
passive("shield block", levels(knight=2), "Your shield stops up to one blow in six.")
passive(
    "deflect", levels(monk=3), "With no weapon in hand, you slap aside up to one blow in eight."
)
passive("iron skin", levels(monk=12), "Blows do you up to a sixth less harm.")
passive(
    "fast healing",
    levels(barbarian=15),
    "Your wounds close sooner, even as you walk or fight.",
)
passive(
    "second wind",
    levels(knight=24, barbarian=24),
    "Brought under a quarter of your hit points, you get a fifth of them back. "
    f"It happens at most once in {_WIND_ROUNDS} rounds.",
)


class Guard(NamedTuple):
    percent: float
    ready: Callable[[Character], object]
    template: str  # the attacker is its actor


_GUARDS = {
    "shield block": Guard(
        100 / 6,
        lambda victim: victim.worn(Slot.SHIELD),
        "{target} {catch} {actor:'s} blow on {target:his} shield.",
    ),
    "parry": Guard(100 / 6, weapon_of, "{target} {parry} {actor:'s} blow."),
    "deflect": Guard(
        100 / 8, lambda victim: not weapon_of(victim), "{target} {slap} {actor:'s} blow aside."
    ),
    "dodge": Guard(100 / 5, lambda victim: True, "{target} {dodge} {actor:'s} blow."),
}


@hooks.swinging.listen_at("defence")
def _defend(attacker: Character, victim: Character, blow: hooks.Blow) -> None:
    if blow.foiled or not victim.player:
        return
    if triggers(victim, "iron skin"):
        blow.times *= 5 / 6
    if not combat.can_fight(victim) or not sees(victim, attacker):
        return
    for name, guard in _GUARDS.items():
        if guard.ready(victim) and triggers(victim, name, guard.percent):
            blow.foiled = guard.template
            victim.live.marks[OPENING] = attacker.id
            return


@hooks.tick.listen_at("skills")
def _heal_fast(character: Character, ticks: int) -> None:
    mending = character.player and character.hp < character.max_hp
    if mending and not character.has(Affect.POISON) and triggers(character, "fast healing"):
        heal(character, max(1, character.max_hp // 50))


@hooks.wounded.listen
def _find_second_wind(victim: Character, attacker: Character | None, harm: int) -> None:
    rested = not seconds_to_wait(victim, "second wind", _WIND_ROUNDS)
    if victim.hp > 0 and victim.health < 25 and rested and triggers(victim, "second wind"):
        victim.cooldowns["second wind"] = after(_WIND_ROUNDS)
        heal(victim, victim.max_hp // 5)
        act("{actor} {find} a second wind.", actor=victim, role=Role.GOOD)
