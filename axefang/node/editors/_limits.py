"""What a god without the sysop's trust may save: at once, for the sysop's review, or not at all."""

from typing import Any

from axefang.game.model.character import Character
from axefang.game.model.prototypes import RoomProto
from axefang.game.model.room import Room
from axefang.game.model.workshops import OWNERSHIPS, Ownership, workshop_owner
from axefang.node.editors.kinds import AREAS, LOADS, MOBS, OBJECTS, Kind
from axefang.node.editors.prompts import Unfit
from axefang.share.hub import Hub

MOST_WORKSHOPS = 10

NOT_YOURS = (
    "Without the sysop's trust, you build only in areas of your own, and stand in one to do it."
    " See: help workshop"
)


def area_of(kind: Kind[Any], key: str, record: object) -> str:
    if isinstance(record, RoomProto):
        return record.area
    return Room.at(key).proto.area if kind is LOADS else key.partition(":")[0]


def owns(god: Character, area_key: str) -> bool:
    owner = OWNERSHIPS.get(area_key)
    return owner is not None and owner.builder == Ownership.by(god).builder


def needs_review(hub: Hub, god: Character, kind: Kind[Any], key: str, old: Any, new: Any) -> bool:
    """Raises `Unfit` if the record is not this god's to save. A new area becomes the god's."""
    if kind is AREAS and key not in hub.library.area_keys:
        if sum(owns(god, it) for it in OWNERSHIPS.all() if workshop_owner(it)) >= MOST_WORKSHOPS:
            raise Unfit(f"You have {MOST_WORKSHOPS} unopened areas, which is the most.")
        OWNERSHIPS.put(key, Ownership.by(god))
        return False
    area = area_of(kind, key, new)
    # A damaged record has no owner on file, and the zone file may load its number anywhere.
    is_mending = old is None and 0 <= getattr(new, "number", -1) < _count(hub, new)
    if is_mending or not owns(god, area):
        raise Unfit(NOT_YOURS)
    if old and area_of(kind, key, old) != area:
        raise Unfit("Only the sysop can move a room to another area.")
    is_unused = old is None and kind in (MOBS, OBJECTS)  # until an approved change names it
    return not (workshop_owner(area) or is_unused)


def _count(hub: Hub, proto: Any) -> int:
    return len(hub.library.table_of(type(proto)))
