"""Plans the removal of an area. Its objects stay, as players anywhere may own them."""

from msgspec.structs import replace

from axefang.files.errors import FileError
from axefang.files.validation import suggest
from axefang.files.world.export import home_of, load_keys
from axefang.files.world.merge import Merge
from axefang.files.world.source import WorldSource, quest_keys


def plan_removal(ours: WorldSource, key: str) -> Merge:
    if key not in ours.areas:
        raise FileError(f'There is no area "{key}". {suggest(key, ours.areas)}')
    gone = {room.key for room in ours.rooms.values() if room.area == key}
    marks = ours.landmarks
    for role, room in (("start", marks.start), ("morgue", marks.morgue)):
        if room in gone:
            raise FileError(
                f'The area "{key}" holds the {role} room, {room}, so it cannot be removed.'
                " First name another in ZONES/world.toml."
            )
    merge = Merge(ours, after := ours.joined(ours))
    del after.areas[key]
    after.rooms = {name: room for name, room in ours.rooms.items() if name not in gone}
    after.loads = [load for load in ours.loads if load.room not in gone]
    _shut_exits(merge, gone)
    _drop_quests(merge, gone)
    _drop_mobs(merge, key)
    quests = after.quests
    after.landmarks = replace(
        marks,
        vaults="" if marks.vaults in gone else marks.vaults,
        guided_quests=tuple(it for it in marks.guided_quests if it in quests),
    )
    if any(home_of(obj) == key for obj in ours.objects.values()):
        merge.notes.append("Its objects are kept for whoever owns one.")
    return merge


def _shut_exits(merge: Merge, gone: set[str]) -> None:
    world = merge.after
    for key, room in world.rooms.items():
        if ways := [way for way, exit in room.exits.items() if exit.to in gone]:
            shut = {way: replace(room.exits[way], to="") for way in ways}
            world.rooms[key] = room = replace(room, exits=room.exits | shut)
            merge.notes += [f"room {key}: the way {way} is shut." for way in ways]
            if not any(exit.to for exit in room.exits.values()):
                merge.notes.append(f"room {key} now has no way out.")
    for key, area in world.areas.items():
        if area.entry in gone:
            world.areas[key] = replace(area, entry="")


def _drop_quests(merge: Merge, gone: set[str]) -> None:
    """Those of other areas that need its rooms, or a mob that loaded only there."""
    before, world = merge.before, merge.after
    mobs = {load.mob for load in before.loads} - {load.mob for load in world.loads}
    lost = {("rooms", key) for key in gone} | {("mobs", key) for key in mobs}
    for key, area in world.areas.items():
        quests = dict(area.quests)
        for name, quest in area.quests.items():
            if need := next((it[2] for it in quest_keys(quest) if it[1:] in lost), ""):
                merge.notes.append(f"quest {key}:{name} is removed, as it needs {need}.")
                del quests[name]
        world.areas[key] = replace(area, quests=quests)
    dropped = before.quests.keys() - world.quests.keys()
    for key, area in world.areas.items():
        quests = {
            name: replace(quest, after=tuple(it for it in quest.after if it not in dropped))
            for name, quest in area.quests.items()
        }
        world.areas[key] = replace(area, quests=quests)


def _drop_mobs(merge: Merge, area: str) -> None:
    world = merge.after
    needed = {need for load in world.loads for need in load_keys(load)}
    needed |= {need[1:] for quest in world.quests.values() for need in quest_keys(quest)}
    for key, mob in list(world.mobs.items()):
        if home_of(mob) != area:
            continue
        if ("mobs", key) in needed:
            merge.notes.append(f"mob {key} is kept, as another area uses it.")
        elif mob.wage:
            merge.notes.append(f"mob {key} is kept for whoever has hired one.")
        else:
            del world.mobs[key]
