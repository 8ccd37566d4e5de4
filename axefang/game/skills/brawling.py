"""Melee skills: kick, bash, trip, disarm and cleave."""

from axefang.game.characters.effects import bestow
from axefang.game.characters.parties import party_of
from axefang.game.core.messages import Refusal, act
from axefang.game.core.placement import move
from axefang.game.fighting import combat
from axefang.game.fighting.combos import set_up
from axefang.game.fighting.hostility import may_harm
from axefang.game.items.curses import is_stuck
from axefang.game.model.character import Character
from axefang.game.model.terms import Apply, Class, ItemFlag, Slot
from axefang.game.parsing.args import Args
from axefang.game.skills.moves import (
    edge,
    fumble,
    hurt,
    knock_down,
    require_weapon,
    victim_of,
    weapon_of,
)
from axefang.game.skills.table import active, levels, tries
from axefang.text import Role


@active(
    "kick",
    levels(warrior=1, knight=1, barbarian=1, assassin=1, monk=1),
    attack=True,
    short="kic",
    speech=False,
    mobs=True,
    guided=True,
)
def kick(actor: Character, args: Args) -> None:
    """kick [someone]: put the boot in, on top of your usual blows."""
    victim = victim_of(actor, args)
    if tries(actor, "kick"):
        hurt(actor, victim, 1.3, "{actor} {kick} {target}, squarely.")
    else:
        fumble(actor, victim, "{actor} {kick} the air beside {target}.")


@active(
    "bash",
    levels(knight=1, barbarian=1),
    cooldown=6,
    attack=True,
    short="bas",
    speech=False,
    mobs=True,
)
def bash(actor: Character, args: Args) -> None:
    """bash [someone]: knock a foe down, so that it loses a turn.

    It takes a shield, unless you are a barbarian.
    """
    victim = victim_of(actor, args)
    shoulders = not actor.player or actor.is_god or actor.player.class_ is Class.BARBARIAN
    if not shoulders and not actor.worn(Slot.SHIELD):
        raise Refusal("You need a shield to bash with. Try: wear <shield>")
    if not tries(actor, "bash", edge(actor, victim)):
        fumble(actor, victim, "{actor} {charge} at {target}, and {actor:he} {go} straight past.")
    elif hurt(actor, victim, 1, "{actor} {send} {target} sprawling."):
        knock_down(victim, 1)


@active(
    "trip", levels(thief=1), delay=1, cooldown=8, attack=True, short="tr", speech=False, guided=True
)
def trip(actor: Character, args: Args) -> None:
    """trip [someone]: hook a foe's legs away, so that it spends two turns on the ground."""
    victim = victim_of(actor, args)
    if not tries(actor, "trip", edge(actor, victim)):
        fumble(actor, victim, "{actor:'s} foot hooks nothing of {target}.")
    elif hurt(actor, victim, 1, "{actor} {trip} {target}, and down {target:he} {go}."):
        knock_down(victim, 2)


@active("disarm", levels(warrior=8, knight=21), delay=1, cooldown=6, short="disa", speech=False)
def disarm(actor: Character, args: Args) -> None:
    """disarm [someone]: twist a weapon from a foe's grip, and spoil its blows for ten rounds."""
    victim = victim_of(actor, args)
    require_weapon(actor)
    if not (weapon := weapon_of(victim)):
        raise Refusal("There is no weapon there to knock away.")
    if ItemFlag.NODROP in weapon.flags or is_stuck(weapon):
        raise Refusal("That weapon will not leave its owner's hand.")
    if not tries(actor, "disarm", edge(actor, victim)):
        fumble(actor, victim, "{target} {keep} {target:his} grip, for all {actor:'s} twisting.")
        return
    combat.engage(actor, victim)
    move(weapon, victim)  # not to the floor, where a player could lose it for good
    numbness = {Apply.HITROLL: -3, Apply.DAMROLL: -1 - victim.power // 4}
    bestow(victim, "disarmed", 1, numbness, fades="The feeling comes back to your fingers.")
    template = "{actor} {twist} {item} out of {target:'s} grip."
    act(template, actor=actor, target=victim, item=weapon, role=Role.WARNING)
    set_up(actor, victim)


@active("cleave", levels(warrior=12, barbarian=13), attack=True, short="cle", speech=False)
def cleave(actor: Character, args: Args) -> None:
    """cleave [someone]: one swing of double weight, at a foe and at all who fight your party."""
    victim = victim_of(actor, args)
    require_weapon(actor)
    if not tries(actor, "cleave"):
        fumble(actor, victim, "{actor} {swing} wide, well clear of {target}.")
        return
    act("{actor} {swing} in a full circle.", actor=actor)
    room = actor.room
    for each in dict.fromkeys([victim, *enemies_of(actor)]):
        if actor.exists and each.exists and actor.room is each.room is room:
            combat.strike(actor, each, to_hit=2, times=2)


def enemies_of(actor: Character) -> list[Character]:
    party = party_of(actor)
    return [each for each in actor.room.people if each.foe in party and may_harm(actor, each)]
