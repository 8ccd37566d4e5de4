"""Going from room to room, with whoever follows."""

from axefang.game.characters.effects import cure
from axefang.game.core import hooks
from axefang.game.core.clock import HOUR_ROUNDS, after, hour_seconds, seconds_left
from axefang.game.core.messages import Refusal, act, onlookers, tell
from axefang.game.core.placement import place
from axefang.game.core.senses import senses_life
from axefang.game.items.locks import Latch, key_for
from axefang.game.model.character import Character
from axefang.game.model.room import Room
from axefang.game.model.terms import WAYS, Affect, Direction, ItemFlag, Position, RoomFlag
from axefang.game.rooms.doors import Door, known_ways
from axefang.game.rooms.looking import show_room
from axefang.game.rooms.terrain import (
    GROUNDS,
    may_serve_in,
    objection_to_entering,
    step_cost,
    suits_mob,
)
from axefang.text import Role, capitalized

_WHENCE = {Direction.UP: "below", Direction.DOWN: "above"}
_BRINK = "brink:"


def is_held(character: Character) -> bool:
    held = character.has(Affect.HOLD) or character.has(Affect.PARALYSIS)
    return held and not character.is_god


def open_ways(character: Character) -> list[Direction]:
    """Where it can flee or wander: never to its death, and a mob never out of its area."""
    room = character.room
    ways = [] if is_held(character) else known_ways(room)
    return [
        way for way in ways if not room.is_closed(way) and _is_safe(character, room.beyond(way))
    ]


def _is_safe(character: Character, there: Room) -> bool:
    if there.has(RoomFlag.DEATH) or objection_to_entering(character, there):
        return False
    if character.player:
        return True
    return suits_mob(character, there) and character.moves >= step_cost(character, there)


def walk(actor: Character, way: Direction) -> None:
    if actor.foe:
        raise Refusal("Not in the middle of a fight! To get away, try: flee")
    if objection := _objection(actor, way):
        raise Refusal(objection)
    door, there = Door(actor.room, way), actor.room.beyond(way)
    if there.has(RoomFlag.DEATH) and not actor.is_god:
        _stop_at_brink(actor, way)
    if not may_pass(actor, way):
        raise Refusal
    if actor.position.below(Position.FIGHTING):
        actor.position = Position.STANDING
        act("{actor} {stand} up.", actor=actor)
    if door.barred:
        act("{actor} {pass} through {door}.", actor=actor, door=door.name, role=Role.MAGIC)
    elif Latch.CLOSED in door.latch:
        act("{actor} {open} {door}.", actor=actor, door=door.name)
        door.set_latch(Latch(0))
    leaving = "{actor} {" + GROUNDS[there.proto.sector].verb + "} {way}."
    relocate(actor, way, leaving, quietly=_sneaks(actor))


def may_pass(mover: Character, way: Direction) -> bool:
    """Whether the triggers on both sides let it through. One that does not has said so."""
    there, foe = mover.room.beyond(way), mover.foe
    for deed in (hooks.Deed("leave", way=way), hooks.Deed("enter", way=way.opposite)):
        if hooks.attempt(mover, deed).blocked:
            return False
        if deed.answered and (mover.foe is not foe or _objection(mover, way)):
            return False
        if mover.room.beyond(way) is not there:
            return False
    return True


def _objection(character: Character, way: Direction) -> str | None:
    if is_held(character):
        return "You cannot move a foot."
    door = Door(character.room, way)
    if way not in door.room.exits or door.concealed:
        return "You can't go that way."
    if door.barred and not (character.effect("pass door") and Latch.PICKPROOF not in door.latch):
        if door.sealed:
            return f"{capitalized(door.name)} is held shut by magic."
        advice = f" You have the key. Try: open {way}" if key_for(character, door.lock) else ""
        return f"{capitalized(door.name)} is locked.{advice}"
    there = door.room.beyond(way)
    if character.moves < step_cost(character, there):
        return "You are too tired to go on. Try: rest"
    return objection_to_entering(character, there)


def _stop_at_brink(actor: Character, way: Direction) -> None:
    if actor.player and seconds_left(actor, _BRINK + way, hour_seconds()):
        return
    actor.cooldowns[_BRINK + way] = after(HOUR_ROUNDS)
    raise Refusal(f"You stop at the brink. That way is certain death! Go {way} again to die.")


def relocate(actor: Character, way: Direction, leaving: str, quietly: bool = False) -> None:
    """Take a step that has already been allowed. `leaving` is what those left behind read."""
    here, there = actor.room, actor.room.beyond(way)
    for side in Door(here, way).sides[1:]:
        side.reveal()
    party = [actor]
    _step(actor, way, leaving, quietly, party)
    for leader in party:
        for follower in leader.followers:
            if follower.room is here and follower not in party and _keeps_up(follower, way):
                party.append(follower)
                act(
                    "You follow {target} {way}.",
                    actor=follower,
                    target=leader,
                    way=way,
                    to=[follower],
                )
                _step(follower, way, "{actor} {follow} {way}.", _sneaks(follower), party)
    _arrive(party, there, way.opposite)


def _keeps_up(follower: Character, way: Direction) -> bool:
    if follower.foe or follower.position.below(Position.FIGHTING) or is_held(follower):
        return False
    if follower.live.bond:
        return may_serve_in(follower, follower.room.beyond(way))
    objection = _objection(follower, way)
    if not objection and follower.room.beyond(way).has(RoomFlag.DEATH):
        objection = "That way is certain death!"
    if objection:
        tell(follower, f"You are left behind. {objection}", role=Role.WARNING)
    return not objection and may_pass(follower, way)


def _step(
    mover: Character, way: Direction, leaving: str, quietly: bool, party: list[Character]
) -> None:
    def witnesses() -> list[Character]:
        return [each for each in onlookers(mover, *party) if not quietly or senses_life(each)]

    there = mover.room.beyond(way)
    mover.moves = max(0, mover.moves - step_cost(mover, there))
    cure(mover, Affect.HIDE)
    act(leaving, actor=mover, way=way, to=witnesses())
    place(mover, there)
    whence = _WHENCE.get(way, f"the {way.opposite}")
    act("{actor} {arrive} from {whence}.", actor=mover, whence=whence, to=witnesses())


def _sneaks(character: Character) -> bool:
    if not character.has(Affect.SNEAK):
        return False
    return not any(ItemFlag.HUM in item.flags for item in character.equipment.values())


def transport(character: Character, room: Room) -> None:
    """Move by a spell or a god's command, with any bound mobs. The caller sends the messages."""
    party = [character]
    for master in party:
        here = [each for each in master.followers if each.room is master.room]
        party += [each for each in here if may_serve_in(each, room)]
    for member in party:
        cure(member, Affect.HIDE)
        place(member, room)
    _arrive(party, room)


def _arrive(party: list[Character], room: Room, whence: Direction | None = None) -> None:
    for member in party:
        for way in WAYS if member.cooldowns else ():
            member.cooldowns.pop(_BRINK + way, None)
        show_room(member)
    for member in party:
        if member.room is room:  # the leader's arrival may have moved the others
            hooks.arrived(member)
        if member.exists and member.room is room:
            hooks.came(member, whence)
