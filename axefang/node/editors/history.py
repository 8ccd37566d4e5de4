"""The `history` and `undo` commands."""

import time

from msgspec.structs import replace

from axefang.game.core.messages import Refusal, tell
from axefang.game.model.character import Character
from axefang.game.model.names import goes_by
from axefang.game.model.room import Room
from axefang.game.parsing.interpreter import Rank, rank_of
from axefang.game.rooms.movement import transport
from axefang.node.dialogs import dialog
from axefang.node.editors._dependents import dependents, is_beyond_undo
from axefang.node.editors._withdrawing import latest_waiting, withdraw
from axefang.node.editors.kinds import AREAS, KINDS, QUESTS, ROOMS
from axefang.node.editors.saving import (
    ENTRIES,
    Change,
    Entry,
    Save,
    builder,
    fields_of,
    merged,
    saving,
)
from axefang.node.visit import Visit
from axefang.share.hub import Hub
from axefang.term.dialog import Dialog, Page
from axefang.text import Role, Span, capitalized, styled


def _newest_first() -> list[Entry]:
    return sorted(ENTRIES.all().values(), key=lambda entry: -entry.number)


def _undone(entries: list[Entry]) -> set[int]:
    """An undo that was itself undone does not count."""
    undone: set[int] = set()
    for entry in entries:
        if entry.undoes and entry.number not in undone:
            undone.add(entry.undoes)
    return undone


def _may_undo(god: Character, entry: Entry) -> bool:
    return goes_by(god, entry.god) or rank_of(god) is Rank.SYSOP


@dialog("history")
def history(visit: Visit, words: str) -> Dialog[None]:
    with visit.hub.reading():
        god, entries = builder(visit), _newest_first()
        listed = [entry for entry in entries if _may_undo(god, entry)]
    undone = _undone(entries)
    lines = [
        styled(
            Span(f"{entry.number:4} ", Role.VALUE),
            Span(time.strftime("%Y-%m-%d %H:%M ", time.localtime(entry.when)), Role.DIM),
            Span(entry.god, Role.PLAYER),
            f" {entry.what}",
            Span(" (undone)" if entry.number in undone else "", Role.DIM),
        )
        for entry in listed
        if words.casefold() in f"{entry.god} {entry.what}".casefold()
    ]
    yield Page(lines or ["There is no such save." if words else "There are no saves to list."])


@dialog("undo")
def undo(visit: Visit, number: str) -> Dialog[None]:
    with visit.hub.reading():
        god = builder(visit)
        latest = None if number else _latest_of(visit.hub, god)
        waiting = [] if number else latest_waiting(god, latest.when if latest else 0)
    if waiting:
        yield from withdraw(visit, waiting)
        return
    with visit.hub.reading():
        entry = latest or _numbered(visit.hub, number)
        made = {it.key for it in entry.changes if it.kind == ROOMS.noun and it.before is None}
        rooms = visit.hub.library.rooms if made else ()
        leading_in = [
            room.key for room in rooms if any(it.to in made for it in room.exits.values())
        ]
        written = {it.key for it in entry.changes if it.kind == QUESTS.noun and it.before is None}
        quests = QUESTS.all(visit.hub.library) if written else {}
        sequels = [key for key, quest in quests.items() if written.intersection(quest.after)]
        dependent = next(dependents(visit.hub.library, entry), "")

    def work(save: Save) -> str:
        save.undoes = entry.number
        if not _may_undo(save.god, entry):
            raise Refusal(f"That save is {entry.god}'s. Only a sysop can undo another's.")
        if dependent:
            save.warn(f"{dependent} names what this would take away.")
        for change in reversed(entry.changes):
            _take_back(save, change)
        _unlink(save, made, leading_in)
        for key in sequels:
            if quest := QUESTS.load(save.hub.library, key):
                after = tuple(each for each in quest.after if each not in written)
                save.put(QUESTS, key, replace(quest, after=after))
        return f"undo of {entry.number}" + ("" if entry.undoes else f", {entry.what}")

    yield from saving(visit, work)


def _latest_of(hub: Hub, god: Character) -> Entry | None:
    """That can still be undone."""
    entries = _newest_first()
    undone = _undone(entries)
    own = (it for it in entries if goes_by(god, it.god) and not it.undoes)
    return next((it for it in own if it.number not in undone and not is_beyond_undo(hub, it)), None)


def _numbered(hub: Hub, number: str) -> Entry:
    if not (entry := number and ENTRIES.get(str(int(number)))):
        raise Refusal("There is no such save to undo. Try: history")
    if is_beyond_undo(hub, entry):
        raise Refusal("That save names something which has since been removed, or is damaged.")
    return entry


def _take_back(save: Save, change: Change) -> None:
    kind = KINDS[change.kind]
    saved = kind.made_of(change.after)
    found, after = kind.load(save.hub.library, change.key), fields_of(saved)
    if found is None and saved == QUESTS.blank(""):  # a blank quest is not stored
        found = saved
    if change.before is None:
        identity = {name: after[name] for name in ("key", "number", "area") if name in after}
        before = fields_of(kind.blank("")) | identity
    else:
        before = fields_of(kind.made_of(change.before))
    title = capitalized(kind.title(found or saved))
    if found is None:
        save.warn(f"{title} cannot be read. Undoing writes over whatever is there.")
    elif found != saved and change.before is None:
        save.warn(f"{title} has been changed since. Undoing leaves it blank.")
    elif found != saved:
        save.warn(
            f"{title} has been changed since. Undoing takes back only what that save changed."
        )
        before = merged(after, before, fields_of(found))
    save.put(kind, change.key, kind.made_of(before))


def _unlink(save: Save, blanked: set[str], leading_in: list[str]) -> None:
    """Nothing may lead into a room that has no way out, and no player may be left in it."""
    library = save.hub.library
    for room in filter(None, map(library.room, leading_in)):
        exits = {way: exit for way, exit in room.exits.items() if exit.to not in blanked}
        save.put(ROOMS, room.key, replace(room, exits=exits))
    for area in library.areas() if blanked else ():
        if area.entry in blanked:
            save.put(AREAS, area.key, replace(area, entry="", quests={}))
    for key in blanked:
        for player in [each for each in Room.at(key).people if each.player]:
            tell(player, "The gods unmake this place. You are somewhere else.", role=Role.WARNING)
            transport(player, Room.at(library.landmarks.start))
