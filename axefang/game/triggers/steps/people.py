"""Steps that move, hurt, heal and command people."""

import re
from contextlib import suppress

from axefang.game.core.messages import Refusal, act, onlookers, tell
from axefang.game.fighting import combat
from axefang.game.fighting.hostility import may_harm
from axefang.game.magic.book import CASTABLE
from axefang.game.magic.casting import invoke
from axefang.game.model.character import Character
from axefang.game.model.item import Item
from axefang.game.model.prototypes import Dice
from axefang.game.model.room import Area
from axefang.game.model.terms import Direction, Position, RoomFlag
from axefang.game.model.triggers import Table
from axefang.game.model.world import roll
from axefang.game.rooms.movement import transport, walk
from axefang.game.rooms.terrain import objection_to_entering
from axefang.game.specials.named import PHASE
from axefang.game.specials.size import grow
from axefang.game.triggers.run import Fault, Run, room_at
from axefang.game.triggers.state import note_changed
from axefang.game.triggers.steps.table import step

_POSTURES = {
    Position.STANDING: "{actor} {stand} up.",
    Position.SITTING: "{actor} {sit} down.",
    Position.RESTING: "{actor} {settle} down to rest.",
    Position.SLEEPING: "{actor} {fall} asleep.",
}


def _subjects(run: Run, who: str) -> list[Character]:
    """An object gives its bearer no power over those whom the bearer may not harm."""
    people, bearer = run.people(who), run.bearer
    if not (isinstance(run.owner, Item) and bearer and bearer.player):
        return people
    return [each for each in people if each is bearer or may_harm(bearer, each)]


def _see_moved(run: Run, mover: Character) -> None:
    if mover is run.actor:
        run.actor_room = mover.room_key


@step("move")
def _move(run: Run, key: str, options: Table) -> None:
    there = room_at(key)
    if there.has(RoomFlag.DEATH):
        raise Fault(f"the room {key} kills, and nobody may be put there unwarned")
    for mover in _subjects(run, options["who"]):
        if mover.player and (objection := objection_to_entering(mover, there)):
            tell(mover, objection)
        elif mover.exists and mover.room is not there:
            transport(mover, there)
            note_changed(mover)
            _see_moved(run, mover)


@step("walk")
def _walk(run: Run, way: str, options: Table) -> None:
    for walker in _subjects(run, options["who"]):
        room = walker.room
        if way in room.exits and not room.beyond(Direction(way)).has(RoomFlag.DEATH):
            with suppress(Refusal):
                walk(walker, Direction(way))
            if walker.exists:
                note_changed(walker)
                _see_moved(run, walker)


@step("flee")
def _flee(run: Run, who: str, _: Table) -> None:
    for each in _subjects(run, who):
        if each.foe and combat.try_to_flee(each) and each.exists:
            note_changed(each)
            _see_moved(run, each)


@step("posture")
def _posture(run: Run, name: str, options: Table) -> None:
    position = Position(name)
    for each in _subjects(run, options["who"]):
        is_dozing_off = each.foe and position is Position.SLEEPING
        if each.hp > 0 and each.position is not position and not is_dozing_off:
            watchers = [each, *onlookers(each)]
            each.position = position
            act(_POSTURES[position], actor=each, to=watchers)
            note_changed(each)


def _points(amount: int | str, of: Character) -> int:
    if isinstance(amount, int):
        return amount
    if amount.endswith("%"):
        return max(1, of.max_hp * int(amount[:-1]) // 100)
    return roll(Dice(*map(int, re.split("[d+]", amount))))


@step("damage")
def _damage(run: Run, amount: int | str, options: Table) -> None:
    """Harm to a foe of the actor's is the actor's work, so that a kill by it pays."""
    for victim in _subjects(run, options["who"]):
        harm, actor = _points(amount, victim), run.actor_here
        if victim.player:
            combat.wound(victim, min(harm, victim.hp - 1), None)
        else:
            combat.wound(victim, harm, actor if actor and victim.foe is actor else None)


@step("heal")
def _heal(run: Run, amount: int | str, options: Table) -> None:
    for each in run.people(options["who"]):
        each.hp = max(each.hp, min(each.max_hp, each.hp + _points(amount, each)))


@step("cast")
def _cast(run: Run, name: str, options: Table) -> None:
    if name not in CASTABLE:
        raise Fault(f"there is no spell {name}")
    if caster := run.mob or run.actor_here:
        lowest, highest = Area.named(run.area).proto.levels
        level = caster.power if run.mob else max(lowest, min(highest, caster.power))
        for target in run.people(options["at"]) if "at" in options else [None]:
            if caster.exists and (target is None or target.room is caster.room):
                invoke(name, level, caster, target)


@step("attack")
def _attack(run: Run, whom: str, options: Table) -> None:
    """Only mobs are made to attack, and those elsewhere in the area come to do it."""
    for victim in run.people(whom)[:1]:
        for mob in run.people(options["who"]):
            if mob.player or mob.foe or not victim.exists:
                continue
            if mob.room is not victim.room:
                transport(mob, victim.room)
                act("{actor} {arrive}.", actor=mob, to=onlookers(mob))
                note_changed(mob)
            if may_harm(mob, victim) and mob.hp > 0:
                mob.position = Position.STANDING
                act("{actor} {attack} {target}!", actor=mob, target=victim)
                combat.engage(mob, victim)


@step("phase")
def _phase(run: Run, phase: int, _: Table) -> None:
    if run.mob:
        run.mob.live.marks[PHASE] = phase


@step("grow")
def _grow(run: Run, percent: int, options: Table) -> None:
    """An object that a player carries cannot shrink the foes of other areas."""
    for mob in run.people(options["who"]):
        if mob.key.startswith(f"{run.area}:"):
            grow(mob, percent)
