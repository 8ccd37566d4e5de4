"""Behaviours that give a foe a fight of its own. None of them costs a player any possession."""

from axefang.game.characters.effects import bestow, poison
from axefang.game.core.clock import after, delay
from axefang.game.core.messages import act
from axefang.game.fighting.combat import engage, narrate, saves, strike, wound
from axefang.game.fighting.hostility import may_harm
from axefang.game.mobs.behaviours import tactic
from axefang.game.mobs.readiness import is_at_large, seize_moment
from axefang.game.model.character import Character
from axefang.game.model.ruleset import is_modern
from axefang.game.model.terms import Affect, Apply
from axefang.game.model.world import between, chance, world
from axefang.game.rooms.movement import open_ways, relocate
from axefang.text import Role


def _warn(template: str, mob: Character, foe: Character) -> None:
    act(template, actor=mob, target=foe, role=Role.WARNING)


@tactic("poison_bite")
def _poison_bite(mob: Character, foe: Character) -> None:
    """Bites now and then, and poisons a foe who fails to save."""
    if not foe.has(Affect.POISON) and chance(25):
        _warn("{actor} {sink} {actor:his} teeth into {target}!", mob, foe)
        if not saves(foe, Apply.SAVING_PARA):
            poison(foe, 2 + mob.power // 3)


@tactic("enrage")
def _enrage(mob: Character, foe: Character) -> None:
    """Below half its hit points, it hits harder and guards itself less."""
    if mob.health < 50 and not mob.effect("fury"):
        _warn("{actor} {see} {actor:his} own blood, and {fly} into a fury!", mob, foe)
        bestow(mob, "fury", 2, {Apply.DAMROLL: 1 + mob.power // 2, Apply.ARMOR: 20})


@tactic("regenerate")
def _regenerate(mob: Character, foe: Character) -> None:
    """Heals a twentieth of its hit points each round, unless it is poisoned."""
    if mob.hp < mob.max_hp and not mob.has(Affect.POISON):
        # Not of those that toughening adds, or it would heal as fast as a cleric can hurt it.
        written = min(mob.max_hp, mob.proto.hp) if is_modern() else mob.max_hp
        mob.hp = min(mob.max_hp, mob.hp + max(1, written // 20))
        act("{actor:'s} wounds draw shut.", actor=mob)


@tactic("call_kin")
def _call_kin(mob: Character, foe: Character) -> None:
    """Every third round, calls a mob that shares a keyword with it, from here or next door."""
    rooms = [mob.room, *(mob.room.beyond(way) for way in mob.room.exits)]
    for kin in (each for room in rooms for each in room.people):
        if not is_at_large(kin) or kin.is_protected or not _kind(kin) & _kind(mob):
            continue
        ways = [way for way in open_ways(kin) if kin.room.beyond(way) is mob.room]
        if (
            (kin.room is mob.room or ways)
            and may_harm(kin, foe)
            and seize_moment(mob, 3, "call_kin")
        ):
            _warn("{actor} {call} for help!", mob, foe)
            if kin.room is not mob.room:
                relocate(kin, ways[0], "{actor} {hurry} {way}.")
            if kin.exists and kin.room is foe.room:
                _warn("{actor} {set} upon {target}!", kin, foe)
                engage(kin, foe)
            return


def _kind(mob: Character) -> set[str]:
    return {*mob.proto.keywords.casefold().split(), *mob.name.casefold().split()[-1:]}


@tactic("stunning_blow")
def _stunning_blow(mob: Character, foe: Character) -> None:
    """At most every fifth round, leaves a foe who fails to save reeling for two."""
    if chance(40) and seize_moment(mob, 5, "stunning_blow"):
        if saves(foe, Apply.SAVING_PARA):
            act("{target} {duck} a blow meant for {target:his} skull.", actor=mob, target=foe)
        else:
            _warn("{actor} {crack} {target} on the skull. {target} {reel}!", mob, foe)
            delay(foe, 2)


@tactic("drain_life")
def _drain_life(mob: Character, foe: Character) -> None:
    """Every third round, takes hit points for itself from a foe who fails to save."""
    if seize_moment(mob, 3, "drain_life") and not saves(foe, Apply.SAVING_SPELL):
        drained = between(mob.power, 2 * mob.power)
        narrate("{actor} {draw} the warmth out of {target}.", mob, foe, hurts=True)
        mob.hp = min(mob.max_hp, mob.hp + drained)
        wound(foe, drained, mob)


@tactic("sweep")
def _sweep(mob: Character, foe: Character) -> None:
    """Every third round, strikes at everyone who is fighting it."""
    if seize_moment(mob, 3, "sweep"):
        _warn("{actor} {lay} about {actor:him} on all sides!", mob, foe)
        for other in mob.room.people:
            if mob.exists and other.exists and other.foe is mob:
                strike(mob, other)


@tactic("wind_up")
def _wind_up(mob: Character, foe: Character) -> None:
    """Gives a round's warning of a triple blow. Fleeing avoids it, and a delay spoils it."""
    if is_modern():  # it has special moves instead
        return
    if world().now < mob.cooldowns.pop("wound_up", 0):
        _warn("{actor} {bring} the blow down!", mob, foe)
        strike(mob, foe, to_hit=4, times=3)
    elif seize_moment(mob, 5, "wind_up"):
        _warn("{actor} {rear} back for a very large blow. There is just time to flee.", mob, foe)
        mob.cooldowns["wound_up"] = after(1.9)


@tactic("sunder")
def _sunder(mob: Character, foe: Character) -> None:
    """Knocks a foe's armour askew, which worsens it by 30 for a game hour."""
    if not foe.effect("armour askew") and chance(30):
        _warn("{actor} {wrench} {target:'s} guard wide open!", mob, foe)
        bestow(foe, "armour askew", 1, {Apply.ARMOR: 30}, fades="You set your armour straight.")
