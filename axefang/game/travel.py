"""Going from room to room."""

from axefang.game import hooks
from axefang.game.looking import show_room
from axefang.game.messages import Refusal, act, onlookers
from axefang.game.model.character import Character
from axefang.game.model.room import Room
from axefang.game.model.terms import Act, Direction, RoomFlag
from axefang.game.placement import place

_WHENCE = {Direction.UP: "below", Direction.DOWN: "above"}


def open_ways(character: Character) -> list[Direction]:
    room = character.room
    ways = [way for way in room.exits if not room.is_closed(way)]
    return ways if character.player else [way for way in ways if _suits_mob(character, way)]


def _suits_mob(mob: Character, way: Direction) -> bool:
    there = mob.room.beyond(way).proto
    if mob.acts(Act.STAY_ZONE) and there.zone != mob.room.proto.zone:
        return False
    return there.area == mob.live.area and not there.flags & {RoomFlag.NO_MOB, RoomFlag.DEATH}


def walk(actor: Character, way: Direction) -> None:
    room = actor.room
    if way not in room.exits:
        raise Refusal("You can't go that way.")
    if room.is_closed(way):
        raise Refusal(f"The {room.exits[way].noun.label} is closed.")
    relocate(actor, way, "{actor} {leave} {way}.")


def relocate(actor: Character, way: Direction, leaving: str) -> None:
    act(leaving, actor=actor, way=way, to=onlookers(actor))
    place(actor, actor.room.beyond(way))
    whence = _WHENCE.get(way, f"the {way.opposite}")
    act("{actor} {arrive} from {whence}.", actor=actor, whence=whence, to=onlookers(actor))
    show_room(actor)
    hooks.arrived(actor)


def transport(character: Character, room: Room) -> None:
    """Move by magic or decree. Whoever calls this tells the story."""
    place(character, room)
    show_room(character)
    hooks.arrived(character)
