"""At an area's reset, what its triggers changed goes back. Players' flags stay."""

from axefang.game.core import hooks
from axefang.game.core.placement import place
from axefang.game.mobs.readiness import usual_position
from axefang.game.model.character import Character
from axefang.game.model.item import Item
from axefang.game.model.room import Area, Plan, Room
from axefang.game.model.world import world
from axefang.game.rooms.door_resets import reset_doors
from axefang.game.rooms.doors import Traces
from axefang.game.rooms.respawn import unmake
from axefang.game.triggers.events import after_reset
from axefang.game.triggers.state import TriggerState, replace_flags
from axefang.game.triggers.steps.following import stop_if_left


@hooks.area_reset.listen
def _reset(area: Area) -> None:
    state = TriggerState.of(area.key)
    # An area sleeps without players, so a reset may come after changes that it is too old for.
    if state.since and not area.respawn_due <= state.since <= world().now:
        _undo(area, state)
    after_reset(area.people)


def _undo(area: Area, state: TriggerState) -> None:
    """What is in use stays listed, for the next reset."""
    state.loaded_ids = [id for id in state.loaded_ids if not _remove(id)]
    state.changed_ids = [id for id in state.changed_ids if not _restore(id)]
    rooms = map(Room.at, sorted(state.changed_rooms))
    state.changed_rooms = {room.key for room in rooms if not _restore_exits(room)}
    state.flags, state.done, state.paid, state.reset_rooms = {}, set(), {}, set()
    if not (state.loaded_ids or state.changed_ids or state.changed_rooms):
        state.since = 0


def _remove(id: int) -> bool:
    if mob := Character.find(id):
        if mob.foe or mob.leader:
            return False
        unmake(mob, mob.room)
    elif (item := Item.find(id)) and isinstance(item.holder, Room) and not item.item_ids:
        unmake(item, item.holder)
    return True


def _restore(id: int) -> bool:
    if (item := Item.find(id)) and isinstance(item.holder, Room):
        replace_flags(item, {})
    if (mob := Character.find(id)) is None:
        return True
    if mob.foe or mob.leader or not stop_if_left(mob):
        return False
    replace_flags(mob, {})
    mob.position = usual_position(mob)
    if (home := _home_of(mob)) and home is not mob.room:
        place(mob, home)
    return True


def _home_of(mob: Character) -> Room | None:
    for key in dict.fromkeys([mob.live.area, mob.key.partition(":")[0]]):
        loads = Plan.of(key).loads
        for line, id in Area.named(key).spawned.items():
            if id == mob.id and line in loads:
                return Room.at(loads[line].room)
    return None


def _restore_exits(room: Room) -> bool:
    """Not while a player would be left in a room with no way out."""
    written = world().library.room(room.key)
    has_way_out = written and any(exit.to for exit in written.exits.values())
    if room.links and not has_way_out and any(each.player for each in room.people):
        return False
    room.links, room.refits = {}, {}
    Traces.of(room).held = False
    reset_doors(room)
    return True
