"""Who is playing."""

from typing import Any

from axefang.game.model.room import realm
from axefang.share.hub import Hub
from axefang.share.locks import is_held


def who_plays(hub: Hub) -> list[dict[str, Any]]:
    """A node that has died is left out, though nobody has yet logged its character out."""
    with hub.reading() as world:
        return [
            {
                "node": each.live.node,
                "name": each.name,
                "level": each.level,
                "race": each.player.race.label,
                "class": each.player.class_.label,
                "minutes": max(0, int(world.now - each.live.since) // 60),
                "room": each.room_key,
            }
            for each in sorted(realm().players, key=lambda each: each.live.node or 0)
            if each.player and is_held(hub.data.node_lock(each.live.node or 0))
        ]
