"""Rooms that kill."""

from axefang.game.core import hooks
from axefang.game.fighting.death import die
from axefang.game.model.character import Character
from axefang.game.model.terms import RoomFlag
from axefang.game.model.world import world


@hooks.arrived.listen_at("death")
def _perish(victim: Character) -> None:
    if not victim.room.has(RoomFlag.DEATH) or victim.is_god or victim.is_protected:
        return
    if victim.room_key != world().library.landmarks.morgue:  # or death would never end
        die(victim, victim)
