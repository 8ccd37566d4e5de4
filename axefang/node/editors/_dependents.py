"""What would be left naming a blank or missing record if a save were undone."""

from collections.abc import Iterable, Iterator

from axefang.files.world.library import DiskLibrary
from axefang.files.world.source import KINDS as RECORD_KINDS
from axefang.files.world.source import quest_keys
from axefang.game.gods.lookup import label
from axefang.game.model.prototypes import ObjLoad
from axefang.game.model.triggers import trigger_keys
from axefang.node.editors.kinds import KINDS, LOADS, MOBS, OBJECTS, QUESTS, ROOMS, _was_removed
from axefang.node.editors.saving import Change, Entry
from axefang.share.hub import Hub

_SECTIONS = {ROOMS.noun: "rooms", MOBS.noun: "mobs", OBJECTS.noun: "objects", QUESTS.noun: "quests"}


def dependents(library: DiskLibrary, entry: Entry) -> Iterator[str]:
    """Whatever names a record that this save made, and would outlast it."""
    made = [each for each in entry.changes if each.before is None and each.kind in _SECTIONS]
    if not (gone := {(_SECTIONS[each.kind], each.key) for each in made}):
        return
    mobs = {key for section, key in gone if section == "mobs"}
    for section, kind in RECORD_KINDS.items():
        for proto in library.table_of(kind):
            named = {(part, key) for _, part, key in trigger_keys(proto, mobs)}
            if named & gone and (section, proto.key) not in gone:
                yield f"A trigger of {label(proto)}"
    for name, quest in QUESTS.all(library).items():
        # A quest that only comes after one which goes is mended.
        named = {(part, key) for _, part, key in quest_keys(quest) if part != "quests"}
        if named & gone and ("quests", name) not in gone:
            yield f"The quest {quest.name}"
    for load in library.loads()[0]:
        if {("mobs", load.mob), *_objects_in(load.objects)} & gone:
            yield f"A load of room {ROOMS.called(library, load.room)}"


def is_beyond_undo(hub: Hub, entry: Entry) -> bool:
    return any(_names_what_is_gone(hub, each) for each in entry.changes)


def _names_what_is_gone(hub: Hub, change: Change) -> bool:
    library = hub.library
    if change.kind != LOADS.noun:
        area = change.after.get("area") or change.key.partition(":")[0]
        return _was_removed(hub, area) and KINDS[change.kind].load(library, change.key) is None
    loads = LOADS.made_of(change.before or {}).loads
    mobs = [library.mob(each.mob) for each in loads if each.mob]
    objects = [library.obj(key) for each in loads for _, key in _objects_in(each.objects)]
    return not all([library.room(change.key), *mobs, *objects])


def _objects_in(loads: Iterable[ObjLoad]) -> Iterator[tuple[str, str]]:
    for each in loads:
        yield "objects", each.key
        yield from _objects_in(each.contents)
