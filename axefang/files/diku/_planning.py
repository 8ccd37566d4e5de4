"""Works out what an import changes in a game's world, given the earlier imports."""

from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from axefang.files.diku._converting import Conversion
from axefang.files.diku._origins import Origin, Scale, earlier_key, new_key
from axefang.files.diku._reading import Found
from axefang.files.diku._records import Zone
from axefang.files.errors import FileError
from axefang.files.world._added import Added
from axefang.files.world._renaming import Renames, all_keys, all_locks
from axefang.files.world.export import home_of, key_locks, load_keys
from axefang.files.world.merge import Merge, _without_broken_triggers, upgraded
from axefang.files.world.source import KINDS, WorldSource


@dataclass(frozen=True)
class Choices:
    """What the sysop leaves unsaid stays as it was in the last import of that area."""

    world: str = ""
    levels: tuple[int, int] | None = None
    entry: int | None = None
    is_open: bool = False


def placed(
    found: Found, choices: Choices, earlier: Mapping[str, Origin], taken: Container[str]
) -> dict[str, Origin]:
    """The areas that were read, by key: that of an earlier version, or a new one."""
    if choices.entry is not None and not any(choices.entry in it.rooms for it in found.zones):
        raise FileError(f"--entry: these areas have no room {choices.entry}.")
    scale = choices.levels and Scale(_range_of(found.zones), choices.levels)
    origins: dict[str, Origin] = {}
    unclaimed = dict(earlier)
    for zone in found.zones:
        new = Origin(choices.world or found.worlds[zone], zone, Scale.usual(zone.dialect))
        if key := earlier_key(new, unclaimed):
            old = unclaimed.pop(key)
            new.scale, new.entry, new.is_open = old.scale, old.entry, old.is_open
        new.scale = scale or new.scale
        new.entry = choices.entry if choices.entry in zone.rooms else new.entry
        new.is_open |= choices.is_open
        origins[key or new_key(new, lambda it: it in taken or it in earlier or it in origins)] = new
    return origins


def _range_of(zones: Sequence[Zone]) -> tuple[int, int]:
    """Without the keepers and the top tenth, who are often far above an area's own level."""
    keepers = {shop.keeper for zone in zones for shop in zone.shops}
    levels = sorted(
        mob.level for it in zones for mob in it.mobs.values() if mob.vnum not in keepers
    )
    return (levels[0], levels[len(levels) * 9 // 10]) if levels else (1, 1)


def plan_import(
    ours: WorldSource, added: Mapping[str, Added], found: Found, choices: Choices
) -> tuple[list[str], Conversion, Merge, dict[str, Added]]:
    """The keys of the areas that were read, and the bases that change with the merge.

    Earlier areas of the same world are converted again, so that they link to the new ones.
    """
    earlier = {key: Origin.unpacked(it.origin, key) for key, it in added.items() if it.origin}
    taken = {*ours.areas, *added, *(key.partition(":")[0] for key in all_keys(ours))}
    for key in earlier.keys() - ours.areas.keys():
        earlier[key].is_open = False
    new = placed(found, choices, earlier, taken)
    worlds = {each.world for each in new.values()}
    origins = {key: it for key, it in earlier.items() if it.world in worlds and key in ours.areas}
    origins |= new
    bases = [added[key].world for key in origins if key in added]
    locks = {key: lock for each in bases for key, lock in key_locks(each).items()}
    conversion = Conversion(origins, locks, all_locks(ours) | set(locks.values()))
    world = conversion.world
    world.landmarks = ours.landmarks
    merge = upgraded(_standing(bases, ours), ours, world)
    parts = _parts(world)
    now = {key: Added.of(key, parts[key], Renames()) for key in origins}
    changed = {
        key: replace(base, origin=origins[key].packed())
        for key, base in now.items()
        if key in new or base.world != added[key].world
    }
    return list(new), conversion, merge, changed


def _standing(bases: Sequence[WorldSource], ours: WorldSource) -> WorldSource:
    """The bases as one, less what removing an area took away, so that it can come back."""
    base = WorldSource(ours.landmarks)
    for each in bases:
        base.areas |= {key: area for key, area in each.areas.items() if key in ours.areas}
        for section in KINDS:
            mine = ours.section(section)
            for key in filter(mine.__contains__, each.section(section)):
                proto = each.section(section)[key]
                base.section(section)[key] = _without_broken_triggers(proto, ours, ())[0]
        base.loads += (
            load
            for load in each.loads
            if all(key in ours.section(at) for at, key in load_keys(load))
        )
    for key, room in base.rooms.items():
        shut = {
            way: replace(it, to="") for way, it in room.exits.items() if it.to not in ours.rooms
        }
        base.rooms[key] = replace(room, exits=room.exits | shut)
    return base


def _parts(world: WorldSource) -> dict[str, WorldSource]:
    parts: dict[str, WorldSource] = defaultdict(lambda: WorldSource(world.landmarks))
    for key, area in world.areas.items():
        parts[key].areas[key] = area
    for section in KINDS:
        for key, proto in world.section(section).items():
            parts[home_of(proto)].section(section)[key] = proto
    for load in world.loads:
        parts[world.rooms[load.room].area].loads.append(load)
    return parts
