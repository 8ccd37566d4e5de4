"""Who is playing."""

from typing import Any

from axefang.game.model.character import Character
from axefang.game.model.room import realm
from axefang.game.players.identity import LAST_CALL
from axefang.share.hub import Hub
from axefang.share.locks import is_held
from axefang.share.users import last_key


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
                "place": each.room.proto.name,
                "idle_seconds": max(0, int(world.now - _last_active(hub, each))),
                "address": _calling_from(each),
            }
            for each in sorted(realm().players, key=lambda each: each.live.node or 0)
            if each.player and is_held(hub.data.node_lock(each.live.node or 0))
        ]


def _last_active(hub: Hub, player: Character) -> float:
    return max(player.live.since, last_key(hub, player.live.node or 0))


def _calling_from(player: Character) -> str | None:
    call = LAST_CALL.get(player)
    return call.address if call.address and call.is_latest else None
