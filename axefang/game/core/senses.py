"""Light, and who can see what."""

from collections.abc import Iterable
from functools import lru_cache
from typing import TypeVar

from axefang.game.core.calendar import is_night
from axefang.game.model.character import Character
from axefang.game.model.item import Item
from axefang.game.model.restraints import Decree, is_veiled_from
from axefang.game.model.room import Room
from axefang.game.model.terms import Affect, ItemFlag, ItemType, RoomFlag, Sector
from axefang.game.model.traits import gifts_of

Thing = TypeVar("Thing", Character, Item)

_CONCEALING = frozenset({Affect.INVISIBLE, Affect.HIDE})


def sees(viewer: Character, thing: Character | Item) -> bool:
    """Light, blindness and hiding count only within one room, so far speech needs none of them."""
    if viewer is thing or viewer.is_god:
        return True
    if isinstance(thing, Character):
        if thing.live.bond and thing.live.leader_id == viewer.id:
            return True
        if thing.room_key != viewer.room_key:
            return knows_of(viewer, thing)
        return (is_obvious(thing) or notices(viewer, thing)) and can_see(viewer)
    holder = thing.outermost
    if holder is viewer:
        return True
    if ItemFlag.INVISIBLE in thing.flags and not viewer.has(Affect.DETECT_INVISIBLE):
        return False
    room = holder.room if isinstance(holder, Character) else holder
    return room is not viewer.room or can_see(viewer)


def seen_by(viewer: Character, present: Iterable[Thing]) -> list[Thing]:
    """Filter things in the viewer's room by `sees`, checking the light only once."""
    sighted = can_see(viewer)
    return [each for each in present if (sighted and is_obvious(each)) or sees(viewer, each)]


def is_obvious(thing: Character | Item) -> bool:
    """Whether eyes and light are all that it takes to see it."""
    if isinstance(thing, Item):
        return ItemFlag.INVISIBLE not in thing.flags
    veiled = thing.player and Decree.UNSEEN in thing.player.restraints
    return not veiled and _CONCEALING.isdisjoint(thing.live.boosts.affects)


def knows_of(viewer: Character, other: Character) -> bool:
    """Whether the other can be named from afar, which only invisibility prevents."""
    if is_veiled_from(viewer, other):
        return False
    if not other.has(Affect.INVISIBLE):
        return True
    return viewer is other or viewer.is_god or viewer.has(Affect.DETECT_INVISIBLE)


def notices(viewer: Character, other: Character) -> bool:
    """Whether the other would be seen, given eyes and light."""
    hiding = other.has(Affect.HIDE) and other.live.foe_id is None
    return knows_of(viewer, other) and (not hiding or senses_life(viewer))


def senses_life(viewer: Character) -> bool:
    return viewer.is_god or viewer.has(Affect.SENSE_LIFE)


def can_see(viewer: Character, room: Room | None = None) -> bool:
    """Whether the viewer has the eyes and the light to see a room: its own, unless one is given."""
    if Affect.BLIND in viewer.live.boosts.affects:
        return viewer.is_god
    room = room or viewer.room
    return is_naturally_lit(room) or sees_in_the_dark(viewer) or is_lit(room)


def sees_in_the_dark(viewer: Character) -> bool:
    if not viewer.player or viewer.is_god:
        return True
    return gifts_of(viewer).infravision or viewer.effect("infravision") is not None


def is_outdoors(room: Room) -> bool:
    proto = room.proto
    return proto.sector is not Sector.INSIDE and RoomFlag.INDOORS not in proto.flags


def is_naturally_lit(room: Room) -> bool:
    """Lit without anyone's light."""
    proto = room.proto
    return proto.lit or not (RoomFlag.DARK in proto.flags or (is_outdoors(room) and is_night()))


def is_lit(room: Room) -> bool:
    if is_naturally_lit(room):
        return True
    people = room.people
    worn_ids = tuple(id for each in people for id in each.worn_ids.values())
    lamps, shadows = _lamps_and_shadows(room, worn_ids, tuple(room.item_ids))
    lights = sum(1 for each in people if each.effects and each.effect("light"))
    for lamp in lamps:
        if lights > shadows:
            break
        lights += ItemFlag.GLOW in lamp.flags or lamp.value("hours") != 0
    return lights > shadows


@lru_cache(maxsize=8)
def _lamps_and_shadows(
    room: Room, worn_ids: tuple[int, ...], floor_ids: tuple[int, ...]
) -> tuple[list[Item], int]:
    """Cached, so that one message does not search everyone's gear for each listener.

    Every transaction has its own `room` object, so no result is reused by a later one.
    """
    lamps = [
        item
        for item in map(Item.get, worn_ids + floor_ids)
        if item.type is ItemType.LIGHT or ItemFlag.GLOW in item.flags
    ]
    return lamps, sum(ItemFlag.DARK in Item.get(id).flags for id in worn_ids)
