"""Plans the arrival of areas from elsewhere: which are new, which are updates, and their keys."""

import re
import unicodedata
from collections.abc import Callable, Collection, Mapping
from typing import Any

from msgspec.structs import replace

from axefang.files.errors import FileError
from axefang.files.world._added import Added
from axefang.files.world._area_file import Package, fingerprint, outside_keys
from axefang.files.world._keys import locks_in, unused
from axefang.files.world._renaming import (
    SECTIONS,
    Renames,
    all_keys,
    all_locks,
    paired_locks,
    rename_keys,
    rename_notes,
    renumber_locks,
)
from axefang.files.world.export import _own_part, home_of, load_keys, part_of
from axefang.files.world.merge import NOUNS, Merge, _without_broken_triggers, extended, upgraded
from axefang.files.world.source import KINDS, WorldSource, is_area_key
from axefang.files.world.stock import Base
from axefang.game.model.prototypes import MobProto, ObjProto
from axefang.game.model.triggers import home_area


def plan_addition(
    ours: WorldSource,
    package: Package,
    added: Mapping[str, Added],
    stock: Base | None,
    as_key: str = "",
) -> tuple[Merge, dict[str, Added]]:
    """The merge, and each area's base for its next update."""
    theirs, places = _placed(ours, package, added, as_key)
    stock_world = stock.world if stock else WorldSource(ours.landmarks)
    base, known, earlier, notes = _history(ours, theirs, places, added)
    renames = earlier.joined(Renames({key: new for key, new in places.items() if key != new}))

    shared = _shared_keys(theirs, ours, stock_world, known)
    strays = _strays(theirs) - shared - renames.keys.keys()
    rename_keys(renames, theirs, ours, all_keys(known) | shared, strays)
    adopted = {key: renames.keys[key] for key in sorted(strays - all_keys(ours))}
    notes += [f"{key} has triggers, so it arrives as {new}." for key, new in adopted.items()]
    shared -= renames.keys.keys()
    same_locks = all_locks(stock_world) - paired_locks(theirs)
    named = shared | {key for load in theirs.loads for _, key in load_keys(load)} - all_keys(theirs)
    same_locks |= locks_in((), (ours.objects[key] for key in named if key in ours.objects))
    renumber_locks(renames, theirs, ours, all_locks(known) | same_locks)
    links = _links(theirs, package, ours, stock_world, added)
    new = Renames(keys=links).joined(renames).world(theirs)
    new.landmarks = ours.landmarks

    kept = []
    for section in KINDS:
        for key in sorted(shared & new.section(section).keys()):
            if not _is_copy(new.section(section).pop(key), ours.section(section)[key]):
                kept.append(f"{NOUNS[section]} {key}")
    is_new = not (base.areas or base.mobs or base.objects)
    merge = extended(ours, new) if is_new else upgraded(base, ours, new)
    merge.kept += kept
    merge.notes[:0] = notes + rename_notes(renames, earlier.joined(Renames(keys=adopted)))
    merge.notes += [
        f"room {key} is not in the new version, and is kept."
        for key in base.rooms
        if key not in new.rooms and key in ours.rooms
    ]
    merge.notes += [
        f"area {key} is closed to mortals. A god can open it: buildarea."
        for key in merge.added("areas")
        if new.areas[key].closed
    ]
    bases, whole = {}, new.joined(base)
    for source_key, key in places.items():
        part = _own_part(whole, [key])
        # Of the other new areas' records only those that it uses, or each base would hold them all.
        others, used = set(places.values()) - {key}, part_of(whole, [key])
        for section in ("mobs", "objects"):
            part.section(section).update(
                (name, proto)
                for name, proto in whole.section(section).items()
                if home_of(proto) not in others or name in used.section(section)
            )
        bases[key] = Added.of(source_key, part, renames)
    return merge, bases


def plan_upgrade(ours: WorldSource, base: Base, newer: Base, reserved: Collection[str]) -> Merge:
    """As `upgraded`, with new stock records kept apart from the game's own. Updates `newer`."""
    stock, known = newer.world, base.world
    renames, given = base.renames.joined(Renames()), set(base.renames.areas.values())
    for key in stock.areas:
        if key in renames.areas or (key in base.world.areas and key not in given):
            continue
        if key in ours.areas and _is_same_area(stock, key, ours, key):
            known = known.joined(_own_part(ours, [key]))
        elif key in ours.areas or key in reserved:
            renames.areas[key] = _free_area_key(key, {*ours.areas, *reserved, *stock.areas})
    shared = {key for key in _keys_where(stock, ours, _is_copy) if renames.key(key) == key}
    rename_keys(renames, stock, ours, all_keys(known) | shared)
    same_locks = locks_in((), (ours.objects[key] for key in shared if key in ours.objects))
    renumber_locks(renames, stock, ours, all_locks(known) | same_locks)
    newer.world, newer.renames = renames.world(stock), renames
    merge = upgraded(base.world, ours, newer.world)
    merge.notes[:0] = rename_notes(renames, base.renames)
    return merge


def _strays(theirs: WorldSource) -> set[str]:
    """Records whose triggers would act as those of an area that the file does not bring."""
    for room in theirs.rooms.values():
        if room.triggers and room.area not in theirs.areas:
            raise FileError(
                f"The room {room.key} has triggers, and claims to be in {room.area},"
                " which is not being added. Nothing is changed.",
                "Remove its `area` line.",
            )
    protos: list[MobProto | ObjProto] = [*theirs.mobs.values(), *theirs.objects.values()]
    return {each.key for each in protos if each.triggers and home_area(each) not in theirs.areas}


def _placed(
    ours: WorldSource, package: Package, added: Mapping[str, Added], as_key: str
) -> tuple[WorldSource, dict[str, str]]:
    """The areas under the keys that they first came with, and each one's key in this game."""
    theirs = package.world
    if not theirs.areas:
        raise FileError("There is no area to add: world.toml lists none.")
    if as_key and len(theirs.areas) > 1:
        raise FileError("--as takes one area, and this folder has several.")
    if as_key and not is_area_key(as_key):
        raise FileError(f'"{as_key}" cannot name an area. Use a-z, 0-9, _ and -.')
    here = dict.fromkeys(ours.areas, ours) | {key: each.world for key, each in added.items()}
    sources = {key: added[key].source_key if key in added else key for key in here}
    places: dict[str, str] = {}
    for key in package.world.areas:
        # A file may have been renamed. Renaming an area in a folder is how it is added twice.
        candidates = [each for each in here if package.is_file or sources[each] == key]
        candidates.sort(key=lambda each: (sources[each] != key, each not in ours.areas))
        if as_key:
            candidates = [as_key] if as_key in here else []
        same = (it for it in candidates if _is_same_area(package.world, key, here[it], it))
        if match := next(same, ""):
            if sources[match] != key:
                theirs = Renames({key: sources[match]}).world(theirs)
            places[sources[match]] = match
        elif as_key in here:
            raise FileError(f'This game has used the key "{as_key}" for another area.')
        elif as_key or key not in here:
            places[key] = as_key or key
        else:
            places[key] = _free_area_key(key, {*here, *theirs.areas, *places.values()})
    return theirs, places


def _free_area_key(key: str, taken: Collection[str]) -> str:
    return unused(key[:40], lambda each: each in taken)


def _is_same_area(one: WorldSource, key: str, other: WorldSource, other_key: str) -> bool:
    """By id. An area that was written by hand has none, and is known by its authors or rooms."""
    area, rival = one.areas[key], other.areas[other_key]
    if area.id and rival.id:
        return area.id == rival.id
    authors, rivals = (set(map(_folded, each.authors)) for each in (area, rival))
    if authors and rivals and (not authors & rivals or area.name == rival.name):
        return bool(authors & rivals)
    rooms, others = (
        {it.key.partition(":")[2]: it for it in world.rooms.values() if it.area == home}
        for world, home in ((one, key), (other, other_key))
    )
    if not (rooms and others):
        return area.name == rival.name
    pairs = [(rooms[name], others[name]) for name in rooms.keys() & others.keys()]
    names = sum(a.name == b.name for a, b in pairs)
    texts = sum(a.description == b.description and bool(a.description) for a, b in pairs)
    # Room names alone are weak evidence: every mill has a Loft.
    alike = max(texts, names if area.name == rival.name else 0)
    return 2 * alike >= min(len(rooms), len(others))


def _folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def _history(
    ours: WorldSource, theirs: WorldSource, places: Mapping[str, str], added: Mapping[str, Added]
) -> tuple[WorldSource, WorldSource, Renames, list[str]]:
    """The base of the merge, the game's records that are these areas' own, and earlier renames."""
    base = known = WorldSource(ours.landmarks)
    renames, notes = Renames(), []
    for source_key, key in places.items():
        area = theirs.areas[source_key]
        if key in added:
            old = own = added[key].world
            renames = renames.joined(added[key].renames)
        elif key in ours.areas:
            own = _own_part(ours, [key])
            heading = replace(area, key=key, version=ours.areas[key].version, quests={})
            old = WorldSource(ours.landmarks, {key: heading})
            notes.append(
                f"This game has no earlier file of {key} to compare with, so where they differ its"
                f" own records stand. To take the file's instead, first run: axefang remove {key}"
            )
        else:
            continue
        if key in ours.areas:
            _require_newer(key, area.version, old.areas[key].version)
        else:
            old = _left_by_removal(old, ours)
        base, known = base.joined(old), known.joined(own)
        base.loads += old.loads
    return base, known, renames, notes


def _left_by_removal(area: WorldSource, ours: WorldSource) -> WorldSource:
    left, quests = WorldSource(ours.landmarks), ours.quests
    for section in ("mobs", "objects"):
        for key, proto in area.section(section).items():
            if key in ours.section(section):
                left.section(section)[key] = _without_broken_triggers(proto, ours, quests)[0]
    return left


def _require_newer(key: str, offered: str, present: str) -> None:
    if _version_order(offered) > _version_order(present):
        return
    has = f"version {present}" if present else "no version"
    if _version_order(offered) < _version_order(present):
        verdict = f"This one is older: it has {f'version {offered}' if offered else 'none'}."
        cure = f"To go back to it, first run: axefang remove {key}"
    else:
        verdict = "This one is no newer."
        cure = "To update the area, give the file a higher version under [area]."
    raise FileError(
        f'This game already has an area "{key}", with {has}. {verdict} Nothing is changed.',
        cure,
        "To add it as a separate area, use --as NEW_KEY.",
    )


def _version_order(version: str) -> list[int]:
    """1.10 follows 1.9, and v2 equals 2.0."""
    numbers = [int(digits) for digits in re.findall("[0-9]+", version)]
    while numbers and not numbers[-1]:
        numbers.pop()
    return numbers


def _is_copy(one: Any, other: Any) -> bool:
    """Whether they differ in nothing but their numbers."""
    return bool(other == (replace(one, number=other.number) if hasattr(one, "number") else one))


def _keys_where(
    theirs: WorldSource, ours: WorldSource, is_same: Callable[[Any, Any], bool]
) -> set[str]:
    """The keys under which the game has the same record, in every section that uses them."""
    verdicts: dict[str, bool] = {}
    for section in SECTIONS:
        mine = ours.section(section)
        for key, record in theirs.section(section).items():
            verdicts[key] = verdicts.get(key, True) and key in mine and is_same(record, mine[key])
    return {key for key, verdict in verdicts.items() if verdict}


def _shared_keys(
    theirs: WorldSource, ours: WorldSource, stock: WorldSource, known: WorldSource
) -> set[str]:
    """The borrowed mobs and objects that the game has: exact copies, and the stock's own."""

    def is_same(proto: Any, mine: Any) -> bool:
        if not isinstance(proto, MobProto | ObjProto) or home_of(proto) in theirs.areas:
            return False
        original = (stock.objects if isinstance(proto, ObjProto) else stock.mobs).get(proto.key)
        return _is_copy(proto, mine) or bool(original and proto.name in (original.name, mine.name))

    return _keys_where(theirs, ours, is_same) - all_keys(known)


def _links(
    theirs: WorldSource,
    package: Package,
    ours: WorldSource,
    stock: WorldSource,
    added: Mapping[str, Added],
) -> dict[str, str]:
    """This game's key for each outside room and quest. An unrelated one gets an invalid key."""
    links = {}
    mine, stocks = ({name: w.section(name) for name in ("rooms", "quests")} for w in (ours, stock))
    originals = stocks
    for each in added.values():
        originals = {name: each.world.section(name) | originals[name] for name in originals}
    for section, key in outside_keys(theirs):
        if key in stocks[section]:
            continue
        # Without a fingerprint it was written by hand for this game, or exported by 2.1.0, whose
        # editors gave the same keys to different rooms on every board.
        wanted = package.neighbours.get(key)
        if wanted is None and (package.is_file or ":built-" not in key):
            continue
        names = [key, *(each.renames.key(key) for each in added.values())]
        found = (
            name
            for name in names
            for records in (mine[section], originals[section])
            if name in records and fingerprint(records[name]) == wanted
        )
        links[key] = next(found, f"{key} of the other board" if key in mine[section] else key)
    return links
