"""What the act flags make a mob do."""

from contextlib import suppress

from axefang.game.core import hooks
from axefang.game.core.messages import Refusal, act
from axefang.game.core.placement import move
from axefang.game.fighting.combat import engage, strike
from axefang.game.items.encumbrance import objection_to_carrying
from axefang.game.mobs.readiness import is_at_large, may_pick_on, usual_position
from axefang.game.model.character import Character
from axefang.game.model.item import Item
from axefang.game.model.terms import Act, Affect, ItemFlag, Position, Wear
from axefang.game.model.world import chance, world
from axefang.game.rooms.movement import open_ways, walk
from axefang.text import Role

OVERAWED_BY = 8  # levels

_SETTLING = {
    Position.STANDING: "{actor} {get} up.",
    Position.SITTING: "{actor} {sit} down again.",
    Position.RESTING: "{actor} {settle} down again.",
    Position.SLEEPING: "{actor} {go} back to sleep.",
}


@hooks.tick.listen_at("act flags")
def _follow_habits(mob: Character, ticks: int) -> None:
    if mob.player or mob.foe:
        return
    if not is_at_large(mob):
        _settle(mob)
    elif not _attack(mob) and not _scavenge(mob):
        _wander(mob)
    if mob.exists and not mob.foe and mob.hp >= mob.max_hp:
        mob.live.grudges.clear()


@hooks.arrived.listen_at("mobs")
def _notice(player: Character) -> None:
    """Only starts the fight: the first attack comes with the next round."""
    if not player.player or player.has(Affect.SNEAK):
        return
    for mob in player.room.people:
        if not mob.player and is_at_large(mob) and _is_prey(mob, player) and chance(50):
            _announce_attack(mob, player)
            engage(mob, player)


def is_loose(item: Item) -> bool:
    """Whether a mob may pick it up."""
    return Wear.TAKE in item.proto.wear and not any(
        each.proto.owner for each in item.with_contents()
    )


def _is_prey(mob: Character, victim: Character) -> bool:
    if not victim.player:
        return False
    wimpy = mob.acts(Act.WIMPY)
    hated = victim.name.casefold() in mob.live.grudges and not (wimpy and mob.health < 50)
    tempting = (
        (mob.acts(Act.AGGRESSIVE) or _smells_out(mob, victim))
        and victim.level < mob.level + OVERAWED_BY
        and (not wimpy or victim.position.below(Position.FIGHTING))
    )
    return (hated or tempting) and may_pick_on(mob, victim)


def _smells_out(mob: Character, victim: Character) -> bool:
    """A mob goes for what it can detect."""
    if mob.has(Affect.DETECT_EVIL) and victim.is_evil and not mob.is_evil:
        return True
    return mob.has(Affect.DETECT_MAGIC) and any(
        ItemFlag.MAGIC in item.flags for item in victim.equipment.values()
    )


def _announce_attack(mob: Character, victim: Character) -> None:
    act("{actor} {go} for {target}!", actor=mob, target=victim, role=Role.WARNING)


def _attack(mob: Character) -> bool:
    if prey := [each for each in mob.room.people if _is_prey(mob, each)]:
        victim = world().dice.choice(prey)
        _announce_attack(mob, victim)
        strike(mob, victim)
    return bool(prey)


def _scavenge(mob: Character) -> bool:
    if not mob.acts(Act.SCAVENGER):
        return False
    loot = [
        item for item in mob.room.items if is_loose(item) and not objection_to_carrying(mob, item)
    ]
    if not loot or not chance(30):
        return False
    best = max(loot, key=lambda item: item.proto.cost)
    act("{actor} {make} off with {item}.", actor=mob, item=best)
    move(best, mob)
    return True


def _wander(mob: Character) -> None:
    if not mob.acts(Act.SENTINEL) and chance(12) and (ways := open_ways(mob)):
        with suppress(Refusal):
            walk(mob, world().dice.choice(ways))


def _settle(mob: Character) -> None:
    usual = usual_position(mob)
    if mob.position is usual or mob.position.below(Position.SLEEPING) or mob.live.bond:
        return
    if usual in _SETTLING and not mob.has(Affect.SLEEP) and not mob.has(Affect.PARALYSIS):
        act(_SETTLING[usual], actor=mob)
        mob.position = usual
