"""Where a contest can be held. Finding out walks the whole world: do it outside a transaction."""

from axefang.game.model.prototypes import MobProto, ObjProto, RoomProto
from axefang.game.model.quest_index import catalogue
from axefang.game.model.terms import ExitFlag, ItemFlag, ItemType, RoomFlag, Sector, Wear
from axefang.game.model.world import world

_SHUT = {ExitFlag.LOCKED, ExitFlag.MAGIC}
_CRAMPED = {RoomFlag.PRIVATE, RoomFlag.TUNNEL}


def objection_to_foe(mob: MobProto) -> str | None:
    trades = mob.shop or mob.guild or mob.banker or mob.wage
    if mob.protected or trades or mob.key in catalogue().patrons:
        return f"The game needs {mob.name}, who cannot be killed."
    return None


def objection_to_token(obj: ObjProto) -> str | None:
    awkward = obj.type in (ItemType.MONEY, ItemType.TRAP) or ItemFlag.NODROP in obj.flags
    if awkward or obj.owner or Wear.TAKE not in obj.wear:
        return f"Nobody could pick up {obj.name} and hand it over."
    return None


def objection_to_site(room: RoomProto, for_mob: bool) -> str | None:
    area = world().library.area(room.area)
    if area and area.closed:
        return f"{room.name} is closed to mortals."
    if RoomFlag.DEATH in room.flags:
        return f"{room.name} is a death trap."
    if for_mob and room.flags & {RoomFlag.NO_MOB, RoomFlag.NEUTRAL}:
        return f"{room.name} is no place for a mob or a fight."
    return None


def sites(for_mob: bool) -> list[RoomProto]:
    """The fitting rooms that a mortal can walk to from the start, with no key and no boat."""
    library = world().library
    seen = {library.landmarks.start}
    rooms = list(filter(None, map(library.room, seen)))
    for room in rooms:
        for exit in room.exits.values():
            if exit.to in seen or exit.flags & _SHUT or not (there := library.room(exit.to)):
                continue
            seen.add(there.key)
            if there.sector is not Sector.DEEP_WATER and not objection_to_site(there, False):
                rooms.append(there)
    return [
        room for room in rooms if not room.flags & _CRAMPED and not objection_to_site(room, for_mob)
    ]


def random_site(level: int | None) -> RoomProto | None:
    """A room away from the start. For a mob, prefer one out of town that suits its level."""
    library = world().library
    start = library.room(library.landmarks.start)
    rooms = sites(for_mob=level is not None)
    rooms = [room for room in rooms if room is not start] or rooms
    if level is not None:
        rooms = [room for room in rooms if not start or room.area != start.area] or rooms
        areas = filter(None, map(library.area, {room.area for room in rooms}))
        fitting = {area.key for area in areas if area.levels[0] <= level <= area.levels[1]}
        rooms = [room for room in rooms if room.area in fitting] or rooms
    return world().dice.choice(rooms) if rooms else None


def invasion_sites(count: int) -> list[RoomProto]:
    """Spread over the home town, and where callers arrive only if there is nowhere else."""
    landmarks = world().library.landmarks
    start = world().library.room(landmarks.start)
    rooms = [room for room in sites(for_mob=True) if start and room.area == start.area]
    rooms = [room for room in rooms if room.key not in (landmarks.start, landmarks.morgue)] or rooms
    world().dice.shuffle(rooms)
    return (rooms * count)[:count]
