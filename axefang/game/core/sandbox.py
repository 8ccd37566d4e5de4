"""The one check on gods without the sysop's trust.

Their commands and their areas' triggers run in full, and are then judged by what they changed.
Anything beyond the god and its workshops undoes the whole deed. What is not named here is refused,
so a new feature needs no check of its own.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, partial

from msgspec import msgpack
from msgspec.structs import replace

from axefang.game.core.messages import Refusal
from axefang.game.model.character import Character
from axefang.game.model.events import Open
from axefang.game.model.item import Item
from axefang.game.model.room import Area, Room
from axefang.game.model.savepoint import Savepoint
from axefang.game.model.workshops import Ownership, is_workshop_of
from axefang.game.model.world import Entity, Id

# These carry only words, or go through the editors' own check.
_TABLES = {"mail", "boards", "drafts", "reports", "reports-made"}
_DIALOGS = {
    *("buildarea", "buildmob", "buildobj", "buildquest", "buildroom", "history", "undo"),
    *("audit", "find", "seek", "seek record", "mail", "mail reply", "post", "fame"),
    *("display", "help", "password", "screen", "sync", "rooms", "mobs", "objects"),
    *("finger", "ladder", "duel watch", "report"),
}
_BOOKKEEPING = {"claims", "counter", "pupils", "realm", "trigger faults"}
_BY_AREA = {"area", "plan", "triggers", "waits"}  # as in "waits:mill"
_BY_ROOM = {"room", "traces"}


class Overreach(Refusal):
    """The deed has been undone."""


@contextmanager
def sandbox(owner: Ownership) -> Iterator[None]:
    with Savepoint() as savepoint:
        try:
            yield
        finally:  # a deed that fails halfway is judged too
            if not _Judge(owner, savepoint).allows_all():
                savepoint.roll_back()
                raise Overreach(
                    "Without the sysop's trust, that works only in a closed area of your own,"
                    " and never on mortals. See: help workshop"
                )


class _Judge:
    def __init__(self, owner: Ownership, savepoint: Savepoint) -> None:
        self._owner = owner
        self._savepoint = savepoint
        self._is_own_area = cache(partial(is_workshop_of, owner))

    def allows_all(self) -> bool:
        savepoint = self._savepoint
        dialogs = {event.dialog for event in savepoint.events if isinstance(event, Open)}
        tables = {name.partition("/")[0] for name in savepoint.tables}
        if not (dialogs <= _DIALOGS and tables <= _TABLES):
            return False
        return all(
            _is_slight(old, new) or (self._is_own(old, True) and self._is_own(new, False))
            for old, new in savepoint.changes()
        )

    def _is_own(self, entity: Entity | None, before: bool) -> bool:
        if isinstance(entity, Item):
            return entity.location is not None and self._is_own_id(entity.location, before)
        if isinstance(entity, Character):
            if entity.player:
                return Ownership.by(entity).builder == self._owner.builder
            serves_own = not entity.live.bond or self._is_own_id(entity.live.leader_id, before)
            return serves_own and self._is_own_room(entity.room_key)
        if entity is None or entity.id in _BOOKKEEPING:
            return True
        kind, _, key = str(entity.id).partition(":")
        if kind in _BY_ROOM:
            return self._is_own_room(key)
        return kind in _BY_AREA and self._is_own_area(key)

    def _is_own_id(self, id: Id | None, before: bool) -> bool:
        return id is None or self._is_own(self._savepoint.find(id, before), before)

    def _is_own_room(self, key: str) -> bool:
        return self._is_own_area(Room.at(key).proto.area)


def _is_slight(old: Entity | None, new: Entity | None) -> bool:
    """Whether it has only been entered, left or spoken to. Whoever moved is judged separately."""
    if isinstance(old, Room | Area) and isinstance(new, Room | Area):
        new = replace(new, people_ids=old.people_ids)
    elif isinstance(old, Character) and isinstance(new, Character):
        new = replace(new, live=replace(new.live, reply_to=old.live.reply_to))
        if old.player and new.player:
            new.player = replace(new.player, hints_seen=old.player.hints_seen)
    return msgpack.encode(old, order="deterministic") == msgpack.encode(new, order="deterministic")
