"""What would be left naming a blank record if a save were undone."""

from collections.abc import Iterable, Iterator

from axefang.files.world.library import DiskLibrary
from axefang.files.world.source import KINDS, quest_keys
from axefang.game.gods.lookup import label
from axefang.game.model.prototypes import ObjLoad
from axefang.game.model.triggers import trigger_keys
from axefang.node.editors.kinds import MOBS, OBJECTS, QUESTS, ROOMS
from axefang.node.editors.saving import Entry

_SECTIONS = {ROOMS.noun: "rooms", MOBS.noun: "mobs", OBJECTS.noun: "objects", QUESTS.noun: "quests"}


def dependents(library: DiskLibrary, entry: Entry) -> Iterator[str]:
    """Whatever names a record that this save made, and would outlast it."""
    made = [each for each in entry.changes if each.before is None and each.kind in _SECTIONS]
    if not (gone := {(_SECTIONS[each.kind], each.key) for each in made}):
        return
    mobs = {key for section, key in gone if section == "mobs"}
    for section, kind in KINDS.items():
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


def _objects_in(loads: Iterable[ObjLoad]) -> Iterator[tuple[str, str]]:
    for each in loads:
        yield "objects", each.key
        yield from _objects_in(each.contents)
