"""Saving: every change to the world's design goes through here, into the history."""

from collections.abc import Callable, Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from axefang.files.errors import FileError
from axefang.files.fields import Fields, plain
from axefang.game.gods.opening import open_workshop
from axefang.game.gods.proposals import Proposal, proposals_for
from axefang.game.model.archive import ArchiveTable
from axefang.game.model.character import Character
from axefang.game.model.prototypes import AreaProto, Exit, RoomProto
from axefang.game.model.workshops import OWNERSHIPS, is_limited, workshop_owner
from axefang.game.model.world import world
from axefang.game.parsing.interpreter import Rank
from axefang.node.editors._limits import area_of, needs_review
from axefang.node.editors._list_merging import merged_lists
from axefang.node.editors.kinds import Kind, R
from axefang.node.editors.prompts import Unfit, agree
from axefang.node.gods.access import god_of
from axefang.node.visit import Visit
from axefang.share.hub import Hub
from axefang.term.dialog import Dialog, Say
from axefang.text import Role, Span

SAVES_KEPT = 500


class Change(Struct):
    kind: str
    key: str
    before: Fields | None  # None for a record that this save made
    after: Fields


class Entry(Struct, kw_only=True):
    number: int
    god: str
    when: float
    what: str
    changes: list[Change]
    undoes: int | None = None


ENTRIES = ArchiveTable("saves", Entry)
_COUNT = ArchiveTable("saves-made", int)


def builder(visit: Visit, rank: Rank = Rank.GOD) -> Character:
    return god_of(visit, rank)


def fields_of(record: Struct) -> Fields:
    fields: Fields = plain(record, defaults=True)
    return fields


def merged(base: Any, mine: Any, theirs: Any) -> Any:
    """A three-way merge of `mine` and `theirs` from `base`. None stands for a deleted entry."""
    if theirs == base:
        return mine
    if mine == base:
        return theirs
    if all(isinstance(each, list) for each in (base, mine, theirs)):
        return merged_lists(base, mine, theirs)
    if not all(isinstance(each, dict) for each in (base, mine, theirs)):
        return mine
    both = {
        name: merged(base.get(name), mine.get(name), theirs.get(name)) for name in theirs | mine
    }
    return {name: value for name, value in both.items() if value is not None}


class _Doubt(Exception):
    """Rolls a save back, so that the god can be asked outside the transaction."""


class Save:
    """Collects one history entry, inside the saving transaction."""

    def __init__(self, hub: Hub, god: Character | None, accepted: set[str]) -> None:
        """With no god, it is the sysop at the shell."""
        self.hub = hub
        self.is_proposal = False
        self._is_held_back = False  # from the editors too
        self._god = god
        self.undoes: int | None = None
        self._accepted = accepted
        self._changes: list[Change] = []

    @property
    def god(self) -> Character:
        assert self._god
        return self._god

    def warn(self, warning: str) -> None:
        """Returns only if the god has read this and wants to go on."""
        if self._god and warning not in self._accepted:
            raise _Doubt(warning)

    def put(self, kind: Kind[R], key: str, record: R) -> None:
        old = kind.load(self.hub.library, key)
        if old == record:
            return
        if self._god and is_limited(self._god):
            if needs_review(self.hub, self._god, kind, key, old, record):
                self._propose(kind, key, old, record)
                return
            if (record := self._kept_closed(key, record)) == old:
                return
        opening = isinstance(record, AreaProto) and not record.closed and workshop_owner(key)
        after = fields_of(record)
        if isinstance(record, RoomProto) and isinstance(old, RoomProto):
            for warning in _exits_at_risk(self.hub, old, record):
                self.warn(warning)
        kind.store(self.hub, key, kind.made_of(after))
        self._changes.append(Change(kind.noun, key, fields_of(old) if old else None, after))
        if opening:
            open_workshop(key, opening)

    def note(self, kind: Kind[R], key: str, old: R) -> None:
        """For a record that has been changed by other means."""
        if (new := kind.load(self.hub.library, key)) and new != old:
            self._changes.append(Change(kind.noun, key, fields_of(old), fields_of(new)))

    def _kept_closed(self, key: str, record: R) -> R:
        if not isinstance(record, AreaProto) or record.closed:
            return record
        if owner := OWNERSHIPS.get(key):
            OWNERSHIPS.put(key, replace(owner, asked=True))
        self.is_proposal = True
        return replace(record, closed=True)

    def _propose(self, kind: Kind[R], key: str, old: R | None, record: R) -> None:
        table, name = proposals_for(area_of(kind, key, record)), f"{kind.noun} {key}"
        before, after = fields_of(old) if old else None, fields_of(record)
        kind.made_of(after)
        if earlier := table.get(name):
            if before is None:
                raise Unfit(f"A new {kind.noun} of that name already waits for the sysop.")
            after = merged(before, after, merged(earlier.before, earlier.after, before))
        now = world().now
        table.put(name, Proposal(kind=kind.noun, key=key, before=before, after=after, when=now))
        self.is_proposal = self._is_held_back = True

    def write_down(self, what: str) -> bool:
        # An undo counts even if it finds nothing left to do, or the next would try it again.
        if not self._changes and (self.undoes is None or self.is_proposal):
            return False
        number = (_COUNT.get("count") or 0) + 1
        _COUNT.put("count", number)
        entry = Entry(
            number=number,
            god=self._god.name if self._god else "Sysop",
            when=world().now,
            what=what,
            changes=self._changes,
            undoes=self.undoes,
        )
        ENTRIES.put(str(number), entry)
        if number > SAVES_KEPT:
            ENTRIES.remove(str(number - SAVES_KEPT))
        return True


def saving(visit: Visit, work: Callable[[Save], str], rank: Rank = Rank.GOD) -> Dialog[bool]:
    """Do `work` wholly or not at all. It returns its line of the history."""
    accepted: set[str] = set()
    while True:
        try:
            with visit.hub.transaction():
                visit.hub.workshop.reread_texts()
                save = Save(visit.hub, builder(visit, rank), accepted)
                what = work(save)
                changed = save.write_down(what)
        except _Doubt as doubt:
            yield Say(Span(str(doubt), Role.WARNING))
            if not (yield from agree("Save all the same")):
                yield Say("Nothing is saved.")
                return False
            accepted.add(str(doubt))
        except (Unfit, FileError) as error:
            yield Say(Span(str(error), Role.WARNING))
            return False
        else:
            if changed:
                yield Say(Span(f"Saved: {what}.", Role.GOOD))
            if save.is_proposal:
                yield Say(Span("Mortals will see it once the sysop has approved.", Role.HINT))
            elif not changed:
                yield Say("Nothing has changed.")
            if save._is_held_back:
                yield Say(Span("Until then the editors will not show it either.", Role.HINT))
            return True


def _exits_at_risk(hub: Hub, old: RoomProto, new: RoomProto) -> Iterator[str]:
    """An exit to a damaged room is read as closed off. Only the file still knows where it led."""
    rooms = hub.library.rooms
    for way, stored in rooms.fixed_fields(old.number).get("exits", {}).items():
        number = stored["to"]
        unread = way in old.exits and not old.exits[way].to and not new.exits.get(way, Exit()).to
        if unread and number >= 0 and rooms.key_of(number) is None:
            yield (
                f"The exit {way} of room {old.number} leads to room {number}, whose record"
                " is damaged. Saving shuts that exit off. To keep it, first restore that room"
                f" or build it afresh: buildroom {number}"
            )
