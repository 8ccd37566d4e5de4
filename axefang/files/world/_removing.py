"""Plans the removal of an area. Its objects stay, as players anywhere may own them."""

from msgspec.structs import replace

from axefang.files.errors import FileError
from axefang.files.validation import suggest
from axefang.files.world.export import home_of, load_keys
from axefang.files.world.merge import Merge, _drop_broken_triggers
from axefang.files.world.source import WorldSource, quest_keys
from axefang.game.model.triggers import trigger_keys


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
    own_mobs = {name for name, mob in ours.mobs.items() if home_of(mob) == key}
    _shut_exits(merge, gone)
    _drop_quests(merge, gone)
    _drop_broken_triggers(merge, "rooms", list(after.rooms))
    _drop_broken_triggers(merge, "objects", list(after.objects))
    _drop_broken_triggers(merge, "mobs", [name for name in after.mobs if name not in own_mobs])
    _drop_mobs(merge, own_mobs)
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


def _drop_mobs(merge: Merge, own: set[str]) -> None:
    """All of the area's own but hirelings, and those that what is left still uses."""
    world = merge.after
    others = [it for it in world.records() if it is not world.mobs.get(it.key) or it.key not in own]
    needs = [("mobs", key) for key in sorted(own) if world.mobs[key].wage]
    needs += [need for load in world.loads for need in load_keys(load)]
    needs += [need[1:] for quest in world.quests.values() for need in quest_keys(quest)]
    needs += [need[1:] for proto in others for need in trigger_keys(proto, world.mobs)]
    unused = set(own)
    for section, key in needs:
        if section == "mobs" and key in unused:
            unused.remove(key)
            merge.notes.append(f"mob {key} is kept, as it is for hire or is used elsewhere.")
            _drop_broken_triggers(merge, "mobs", [key])
            needs += [need[1:] for need in trigger_keys(world.mobs[key], world.mobs)]
    world.mobs = {key: mob for key, mob in world.mobs.items() if key not in unused}
