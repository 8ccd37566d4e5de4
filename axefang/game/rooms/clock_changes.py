"""Fixes an area's timers after the clock is set back. Each node fixes its own player's."""

from axefang.game.core.clock import STIR_ROUNDS
from axefang.game.model.room import Area, Room
from axefang.game.model.world import world


def follow_clock(area: Area) -> None:
    """Let mobs and things keep the time that they had left at the area's last tick."""
    tick = STIR_ROUNDS * world().settings.round_seconds
    if area.stir_due <= world().now + tick + 1:
        return
    then, area.stir_due = area.stir_due - tick, world().now

    def shifted(due: float) -> float:
        # An earlier one has passed already, or was set since the clock was put right.
        return due - then + world().now if due >= then else due

    mobs = [each for each in area.people if not each.player]
    for mob in mobs:
        mob.cooldowns = {name: shifted(due) for name, due in mob.cooldowns.items()}
        for effect in mob.effects:
            effect.until = shifted(effect.until)
    floors = [item for key in area.used_rooms for item in Room.at(key).items]
    for item in floors + [item for mob in mobs for item in mob.inventory]:
        item.expires = item.expires and shifted(item.expires)
