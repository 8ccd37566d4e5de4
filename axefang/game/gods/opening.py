"""Opening a god's workshop to mortals."""

from axefang.game.model.room import Area, Room
from axefang.game.model.workshops import OWNERSHIPS, Ownership
from axefang.game.rooms.respawn import respawn, unmake
from axefang.game.triggers.state import TriggerState
from axefang.game.triggers.waits import TriggerWaits


def open_workshop(key: str, owner: Ownership) -> None:
    """What the builder left in it goes, so that mortals find only what the sysop reviewed."""
    area = Area.named(key)
    for mob in [each for each in area.people if not each.player]:
        if mob.exists:
            unmake(mob, mob.room)
    for room in map(Room.at, sorted(area.used_rooms | TriggerState.of(key).changed_rooms)):
        while room.item_ids:
            unmake(room.items[0], room)
        room.doors, room.links, room.refits = {}, {}, {}
    TriggerWaits.of(area).rows, TriggerState.of(key).flags = [], {}
    owner.opened, owner.asked = True, False
    OWNERSHIPS.put(key, owner)
    respawn(area)
