"""Thrown and fired missiles, within a room or into the next."""

from typing import NamedTuple

from axefang.game.characters.effects import cure
from axefang.game.core.clock import delay
from axefang.game.core.messages import act, onlookers
from axefang.game.core.placement import move
from axefang.game.fighting import combat, hostility, traps
from axefang.game.fighting.equipment import pools_fitted
from axefang.game.fighting.weaknesses import ATTACK_KINDS
from axefang.game.model.character import Character
from axefang.game.model.gear import share_for
from axefang.game.model.item import Item
from axefang.game.model.prototypes import Dice
from axefang.game.model.terms import Act, Affect, Attack, DamageKind, Direction, ItemType, Position
from axefang.game.model.world import between, roll
from axefang.game.rooms import movement
from axefang.text import Role

_WITH_DICE = (ItemType.WEAPON, ItemType.FIRE_WEAPON, ItemType.MISSILE)


class Aim(NamedTuple):
    target: Character
    way: Direction | None  # none for a target in the same room


def force_of(item: Item) -> int:
    if item.type in _WITH_DICE:
        force = roll(Dice(max(0, item.value("dice")), max(0, item.value("sides"))))
        user = item.outermost
        return round(force * share_for(user, item)) if isinstance(user, Character) else force
    return between(1, min(6, 1 + item.weight))


def launch(actor: Character, missile: Item, aim: Aim, harm: int, to_hit: int = 0) -> None:
    """The missile ends up on the floor by its target, hit or miss."""
    target = aim.target
    cure(actor, Affect.HIDE)
    delay(actor, 2 if actor.foe else 1)  # in a fight, it comes on top of the round's blows
    with pools_fitted(actor):
        move(missile, target.room)
    traps.make_safe(missile)
    way_back = None
    if aim.way:
        template = "{item} flies in from the next room."
        act(template, actor=target, item=missile)
        if not target.player and not (way_back := _way_to(target, actor)):
            _report("{target} {take} cover, and {item} falls harmless.", actor, target, missile)
            return
    if combat.is_helpless(target) or combat.lands(actor, target, to_hit):
        _report("{item} strikes {target}.", actor, target, missile, Role.HIT)
        combat.wound(target, max(1, harm), actor, _kind_of(missile))
    else:
        _report("{item} misses {target}.", actor, target, missile)
        combat.engage(actor, target)
    if way_back and target.exists:
        _charge(target, actor)


def _kind_of(missile: Item) -> DamageKind:
    if missile.type not in (ItemType.WEAPON, ItemType.MISSILE):
        return DamageKind.BLUNT
    return ATTACK_KINDS[Attack.numbered(missile.value("attack") % len(Attack))]


def _way_to(mob: Character, shooter: Character) -> Direction | None:
    """How a mob would get at whoever shoots it. One that cannot is no fair target."""
    if mob.foe or mob.acts(Act.SENTINEL) or not hostility.may_harm(mob, shooter):
        return None
    if mob.has(Affect.SLEEP) or mob.position.below(Position.SLEEPING):
        return None
    ways = movement.open_ways(mob)
    return next((way for way in ways if mob.room.beyond(way) is shooter.room), None)


def _charge(mob: Character, shooter: Character) -> None:
    if way := _way_to(mob, shooter):
        mob.position = Position.STANDING
        movement.relocate(mob, way, "{actor} {charge} {way}!")
    if mob.exists and shooter.exists and mob.room is shooter.room:
        act("{actor} {come} for {target}!", actor=mob, target=shooter, role=Role.WARNING)
        combat.engage(mob, shooter)


def _report(
    template: str, actor: Character, target: Character, missile: Item, role: Role = Role.PLAIN
) -> None:
    act(template, actor=actor, target=target, item=missile, to=[actor], role=role)
    act(template, actor=actor, target=target, item=missile, to=[target, *onlookers(target, actor)])
