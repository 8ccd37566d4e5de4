"""Names for what a quest refers to by key, any of which may since have been deleted."""

from axefang.game.model.character import Character
from axefang.game.model.room import Plan, Room
from axefang.game.model.world import world
from axefang.game.parsing.nouns import word_among


def mob_name(key: str) -> str:
    proto = world().library.mob(key)
    return proto.name if proto else "someone long gone"


def obj_name(key: str) -> str:
    proto = world().library.obj(key)
    return proto.name if proto else "a forgotten thing"


def place_name(room: Room) -> str:
    return f"{room.name}, in {room.area_proto.name}"


def whereabouts(mob_key: str) -> str:
    """A mob's name, and where the zone file puts it."""
    home = mob_key.partition(":")[0]
    for area in sorted(world().library.area_keys, key=lambda each: each != home):
        for load in Plan.of(area).loads.values():
            if load.mob == mob_key:
                return f"{mob_name(mob_key)} ({place_name(Room.at(load.room))})"
    return mob_name(mob_key)


def word_for(viewer: Character, mob: Character) -> str:
    """What to type to mean this mob, and no other in the room."""
    return word_among(viewer, mob, [each for each in viewer.room.people if each is not viewer])
