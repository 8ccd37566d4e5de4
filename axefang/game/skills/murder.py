"""Backstab, assassinate, circle, dirt and envenom."""

from msgspec.structs import replace

from axefang.game.characters.effects import bestow, poison
from axefang.game.core import hooks
from axefang.game.core.messages import Refusal, act
from axefang.game.core.senses import sees
from axefang.game.fighting import combat
from axefang.game.model.character import Character
from axefang.game.model.terms import Affect, Apply, Attack, Position
from axefang.game.model.world import chance
from axefang.game.parsing.args import Args
from axefang.game.skills.moves import edge, fumble, hurt, require_weapon, victim_of, weapon_of
from axefang.game.skills.table import active, levels, tries

_WARY_BELOW = 75  # percent of hit points


@active(
    "backstab",
    levels(thief=1, assassin=1),
    position=Position.STANDING,
    thievish=True,
    short="b",
    speech=False,
    mobs=True,
)
def backstab(actor: Character, args: Args) -> None:
    """backstab <someone>: open a fight with a blow of double harm, rising to fivefold at level 13.

    A piercing weapon does it best, and hiding first makes it surer. The wounded watch their
    backs, unless you are hidden.
    """
    _ambush(actor, args, "backstab", 1, "{actor} {find} the back of {target}, and {use} it.")


@active(
    "assassinate",
    levels(assassin=16),
    cooldown=60,
    position=Position.STANDING,
    short="assa",
    speech=False,
)
def assassinate(actor: Character, args: Args) -> None:
    """assassinate <someone>: open a fight with twice the harm of a backstab."""
    _ambush(actor, args, "assassinate", 2, "{actor} {measure} {target} once, and {strike}.")


def _ambush(actor: Character, args: Args, name: str, weight: int, template: str) -> None:
    victim = victim_of(actor, args)
    pierces = require_weapon(actor).value("attack") in (Attack.PIERCE.number, Attack.STING.number)
    unseen = actor.has(Affect.HIDE) or not victim.awake or not sees(victim, actor)
    if not unseen and (victim.foe or victim.health < _WARY_BELOW):
        raise Refusal("They are watching their back. Try: hide")
    if not tries(actor, name, edge(actor, victim) + (25 if unseen else 0)):
        fumble(actor, victim, "{target} {turn} round, and there {actor} {are}.")
        return
    act(template, actor=actor, target=victim)
    times = min(5, 2 + (actor.power - 1) / 4) * weight * (1 if pierces else 0.75)
    combat.strike(actor, victim, to_hit=10, times=times)


@active("circle", levels(thief=8, assassin=13), attack=True, short="ci", speech=False)
def circle(actor: Character, args: Args) -> None:
    """circle: in a fight, slip round your foe for a blow of double harm, or triple if it is down.

    A foe who is blinded, or busy with someone else, counts as down.
    """
    if not actor.foe:
        raise Refusal("That is for the middle of a fight. To start one, try: backstab <someone>")
    victim = victim_of(actor, args)
    require_weapon(actor)
    if not tries(actor, "circle"):
        fumble(actor, victim, "{actor} {circle}, but {target} {turn} too.")
        return
    down = victim.position.below(Position.FIGHTING) or victim.has(Affect.BLIND)
    act("{actor} {slip} round behind {target}.", actor=actor, target=victim)
    combat.strike(actor, victim, to_hit=5, times=3 if down or victim.foe is not actor else 2)


@active("dirt", levels(thief=10), delay=1, cooldown=12, attack=True, short="dir", speech=False)
def dirt(actor: Character, args: Args) -> None:
    """dirt [someone]: throw grit in a foe's eyes, to blind it for four rounds."""
    victim = victim_of(actor, args)
    if victim.has(Affect.BLIND):
        raise Refusal("They can't see as it is.")
    if not tries(actor, "dirt", edge(actor, victim)):
        fumble(actor, victim, "{actor} {throw} grit at {target}, and the wind takes it.")
    elif hurt(actor, victim, 0.2, "{actor} {blind} {target} with a fistful of grit."):
        bestow(victim, "grit", 0.4, affects=[Affect.BLIND], fades="You rub your eyes clear.")


@active("envenom", levels(assassin=3), position=Position.STANDING, short="en", speech=False)
def envenom(actor: Character, args: Args) -> None:
    """envenom: for ten game hours, your weapon bites deeper and may poison whoever it cuts."""
    weapon = require_weapon(actor)
    if not tries(actor, "envenom", 20):
        act("{actor} {spill} a little venom on {actor:his} boots.", actor=actor)
        return
    bestow(actor, "envenom", 10, fades="The venom on your weapon has dried.")
    act("{actor} {paint} {item} with something green.", actor=actor, item=weapon)


def _is_venomous(character: Character) -> bool:
    return bool(character.effect("envenom") and weapon_of(character))


@hooks.swinging.listen
def _bite_deeper(attacker: Character, victim: Character, blow: hooks.Blow) -> None:
    if _is_venomous(attacker):
        blow.dice = replace(blow.dice, plus=blow.dice.plus + 1 + attacker.power // 6)


@hooks.wounded.listen
def _poison_the_cut(victim: Character, attacker: Character | None, harm: int) -> None:
    if not attacker or attacker.foe is not victim or not _is_venomous(attacker):
        return
    if not victim.has(Affect.POISON) and chance(30) and not combat.saves(victim, Apply.SAVING_PARA):
        poison(victim, 2)
