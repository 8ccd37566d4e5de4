"""Writes a merge into the live world."""

from itertools import count
from pathlib import Path

from msgspec.structs import replace

from axefang.files.world.export import ZONE, zone_of
from axefang.files.world.library import DiskLibrary
from axefang.files.world.merge import Merge, merged
from axefang.files.world.source import KINDS
from axefang.files.world.zone import amended
from axefang.game.model.prototypes import Proto
from axefang.share.errors import ShareError
from axefang.share.hub import Hub
from axefang.sysop._evacuating import evacuate

NewFile = tuple[Path, bytes, str | None]  # with the digest of the text that it replaces


def revision_of(hub: Hub) -> str:
    return hub.database.recall("revision") or "unedited"


def apply_merge(hub: Hub, merge: Merge, files: list[NewFile], why: str, revision: str = "") -> None:
    """In one transaction, so it happens whole or not at all. What is slow is done before it.

    Everything is merged once more, as a god or the sysop may have edited it since it was read.
    With `revision`, any edit since then stops it. `why` labels the zone lines that it comments out.
    """
    before, after, workshop = merge.before, merge.after, hub.workshop
    keys = {section: [*merge.added(section), *merge.changed(section)] for section in KINDS}
    areas = [*merge.added("areas"), *merge.changed("areas")]
    drop, add = merge.dropped_loads, merge.new_loads
    with hub.reading():
        for proto in _records(hub.library, merge, keys):
            hub.library.table_of(type(proto)).require_fit(proto)
    with hub.reading():
        hub.library.loads()  # parses the records again, if a god's save has dropped them
    with hub.transaction():
        library = hub.library
        if (revision and revision != revision_of(hub)) or _is_a_new_key_taken(library, merge):
            raise ShareError("A god saved an edit meanwhile, so nothing is changed. Run it again.")
        workshop.reread_texts()
        workshop.save_all(records := _records(library, merge, keys))
        for section, kind in KINDS.items():
            after.section(section).update({it.key: it for it in records if type(it) is kind})
        listed = library.area_keys
        for key in areas:
            now = library.area(key) if key in listed else None
            workshop.save_area(
                merged(before.area(key), now, after.areas[key], []) or after.areas[key]
            )
        landmarks = merged(before.landmarks, library.landmarks, after.landmarks, [])
        if landmarks != library.landmarks:
            workshop.save_index(library.area_keys, landmarks)
        if drop or add:
            text = amended(zone_of(hub.game, library), after.joined(before), drop, add, why)
            workshop.save_text(ZONE, text)
        for file in files:
            workshop.save_file(*file)
        for key in merge.removed("areas"):
            evacuate(key, merge.removed("rooms"), merge.removed("mobs"))
            workshop.erase("rooms", merge.removed("rooms"))
            workshop.erase("mobs", merge.removed("mobs"))
            workshop.remove_area(key)
        workshop.reload_zones()
    hub.scribe.finish_writes()


def _is_a_new_key_taken(library: DiskLibrary, merge: Merge) -> bool:
    return any(key in library.area_keys for key in merge.added("areas")) or any(
        library.table_of(kind).number_of(key) is not None
        for section, kind in KINDS.items()
        for key in merge.added(section)
    )


def _records(library: DiskLibrary, merge: Merge, keys: dict[str, list[str]]) -> list[Proto]:
    """As they are to be saved, under this game's numbers."""
    records = []
    for section, kind in KINDS.items():
        table, before = library.table_of(kind), merge.before.section(section)
        fresh = count(len(table))
        for key in keys[section]:
            number = table.number_of(key)
            new = merge.after.section(section)[key]
            new = replace(new, number=next(fresh) if number is None else number)
            records.append(merged(before.get(key), table.by_key(key), new, []) or new)
    return records
