"""Empties an area of the live world, inside the transaction that removes it."""

from collections.abc import Collection

from axefang.game.core.hooks import load_rules
from axefang.game.core.messages import tell
from axefang.game.core.placement import destroy, move, place
from axefang.game.gods.proposals import proposals_for
from axefang.game.model.character import Character
from axefang.game.model.item import Item
from axefang.game.model.room import Area, Plan, Room, realm
from axefang.game.model.workshops import OWNERSHIPS
from axefang.game.model.world import world
from axefang.game.quests.contests import close, running
from axefang.game.rooms.movement import transport
from axefang.game.rooms.respawn import unmake
from axefang.game.triggers.state import TriggerState
from axefang.game.triggers.waits import TriggerWaits
from axefang.text import Role


def evacuate(area_key: str, room_keys: Collection[str], mob_keys: Collection[str]) -> None:
    """Players and servants go to the start room, and players' corpses and chests to the morgue."""
    load_rules()
    library, gone, doomed = world().library, set(room_keys), set(mob_keys)
    start, morgue = Room.at(library.landmarks.start), Room.at(library.landmarks.morgue)
    for contest in list(running()):
        if contest.subject in doomed or any(post.room in gone for post in contest.posts):
            close(contest, "is called off")
    for player in realm().players:
        if player.room_key in gone:
            tell(player, "Grey mist rolls in, and you are somewhere else.", role=Role.WARNING)
            (transport if player.live.paused_at is None else place)(player, start)
    for key in library.area_keys:
        for changed in map(Room.at, TriggerState.of(key).changed_rooms):
            changed.links = {way: to for way, to in changed.links.items() if to not in gone}
        for mob in Area.named(key).people:  # one may have wandered in or out
            if mob.exists and not mob.player and (mob.room_key in gone or mob.key in doomed):
                _clear_mob(mob, start, gone)
    for room in filter(None, (Room.find(f"room:{key}") for key in room_keys)):
        for item in room.items:
            _clear_item(item, morgue)
        world().remove(room)
    area = Area.named(area_key)
    for entity in (Plan.of(area_key), TriggerState.of(area_key), TriggerWaits.of(area), area):
        world().remove(entity)
    _disown(area_key)


def _disown(area_key: str) -> None:
    """Or its god could still change the objects that players keep."""
    if OWNERSHIPS.get(area_key):
        OWNERSHIPS.remove(area_key)
        for name in proposals_for(area_key).all():
            proposals_for(area_key).remove(name)


def _clear_item(item: Item, morgue: Room) -> None:
    if item.proto.owner:  # a player's corpse or chest
        move(item, morgue)
        item.expires = None
        return
    for each in item.items:
        _clear_item(each, morgue)
    destroy(item)


def _clear_mob(mob: Character, start: Room, gone: Collection[str]) -> None:
    master = mob.master
    if not (master and master.player and mob.live.bond):
        unmake(mob, mob.room)
        return
    mob.live.made_up = mob.proto  # its record may be about to go
    if mob.room_key in gone:
        place(mob, master.room if master.live.paused_at is None else start)
