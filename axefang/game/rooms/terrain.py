"""What a step costs, and what can stand in its way."""

from typing import NamedTuple

from axefang.game.characters.parties import party_of
from axefang.game.items.alignment import serves
from axefang.game.items.encumbrance import is_overloaded
from axefang.game.model.character import Character
from axefang.game.model.restraints import FROZEN_SOLID, Decree, is_under
from axefang.game.model.room import Room
from axefang.game.model.terms import Act, ItemType, RoomFlag, Sector
from axefang.game.model.workshops import is_limited

PRIVATE_PLAYERS = 2
SWIMMING_COST = 10  # for a player who is left in deep water without a boat


class Ground(NamedTuple):
    cost: int
    verb: str = "leave"  # how one sets off into it


GROUNDS = {
    Sector.INSIDE: Ground(1),
    Sector.CITY: Ground(1),
    Sector.FIELD: Ground(2),
    Sector.FOREST: Ground(3),
    Sector.HILLS: Ground(4, "trudge"),
    Sector.MOUNTAIN: Ground(6, "climb"),
    Sector.SHALLOW_WATER: Ground(4, "wade"),
    Sector.DEEP_WATER: Ground(2, "paddle"),
}


def step_cost(character: Character, there: Room) -> int:
    if character.is_god:
        return 0
    cost = (_cost_of(character, character.room) + _cost_of(character, there)) // 2
    overloaded = character.player and is_overloaded(character)
    return 2 * cost if overloaded else cost


def _cost_of(character: Character, room: Room) -> int:
    sector = room.proto.sector
    swims = sector is Sector.DEEP_WATER and character.player and not floats(character)
    return SWIMMING_COST if swims else GROUNDS[sector].cost


def floats(character: Character) -> bool:
    has_boat = any(
        item.type is ItemType.BOAT and serves(item, character) for item in character.belongings
    )
    return has_boat or character.effect("water walk") is not None


def objection_to_entering(character: Character, there: Room) -> str | None:
    if is_under(character, Decree.FROZEN):
        return FROZEN_SOLID
    if character.is_god:
        return None
    if there.proto.area != character.room.proto.area and there.area_proto.closed:
        return "The gods are still at work that way, and it is closed to mortals."
    roams = may_serve_in(character, there)
    if not character.player and not roams and not suits_mob(character, there):
        return "You have no business there."
    ashore = character.room.proto.sector is not Sector.DEEP_WATER
    if ashore and there.proto.sector is Sector.DEEP_WATER and not floats(character):
        return "The water is too deep. You need a boat."
    if not character.player or not there.proto.flags & {RoomFlag.PRIVATE, RoomFlag.TUNNEL}:
        return None
    others = {each for each in there.people if each.player and not each.is_god} - {character}
    if there.has(RoomFlag.PRIVATE) and len(others) >= PRIVATE_PLAYERS:
        return "That room is private, and two are in it already."
    if there.has(RoomFlag.TUNNEL) and not others <= set(party_of(character)):
        return "Someone is in the way, and there is no room to pass."
    return None


def may_serve_in(mob: Character, room: Room) -> bool:
    """Whether it is a servant, and free to go there. A limited god's stays in its area."""
    return bool(mob.live.bond) and (room.proto.area == mob.live.area or not is_limited(mob.master))


def suits_mob(mob: Character, room: Room) -> bool:
    """Whether a mob would go there of its own accord."""
    there = room.proto
    if mob.acts(Act.STAY_ZONE) and there.zone != mob.room.proto.zone:
        return False
    return there.area == mob.live.area and not there.flags & {RoomFlag.NO_MOB, RoomFlag.DEATH}
