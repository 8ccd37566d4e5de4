"""Works out what a newer stock world, or an area from elsewhere, changes in a game's world."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from axefang.files.errors import FileError
from axefang.files.settings import settings_text
from axefang.files.world.export import door_locks, home_of, key_locks, load_keys
from axefang.files.world.source import KINDS, WorldSource, quest_keys
from axefang.files.world.zone import tally
from axefang.game.model.prototypes import AreaProto, Dice, Load, Proto, Trigger
from axefang.game.model.settings import Settings
from axefang.game.model.trigger_tables import MOST_TRIGGERS
from axefang.game.model.triggers import summary, trigger_keys

NOUNS = {"areas": "area", "rooms": "room", "mobs": "mob", "objects": "object", "quests": "quest"}


@dataclass
class Merge:
    """A world before and after. New records do not have their numbers yet."""

    before: WorldSource
    after: WorldSource
    kept: list[str] = field(default_factory=list)  # where both sides changed, and ours stands
    notes: list[str] = field(default_factory=list)

    def added(self, section: str) -> list[str]:
        before = self.before.section(section)
        return [key for key in self.after.section(section) if key not in before]

    def changed(self, section: str) -> list[str]:
        after = self.after.section(section)
        before = self.before.section(section)
        return [key for key, old in before.items() if old != after.get(key, old)]

    def removed(self, section: str) -> list[str]:
        after = self.after.section(section)
        return [key for key in self.before.section(section) if key not in after]

    @property
    def new_loads(self) -> Counter[Load]:
        return tally(self.after.loads) - tally(self.before.loads)

    @property
    def dropped_loads(self) -> Counter[Load]:
        return tally(self.before.loads) - tally(self.after.loads)


def merged(base: Any, ours: Any, theirs: Any, clashes: list[str], path: str = "") -> Any:
    """A three-way merge. In a conflict ours wins, and its path is noted. None means absent."""
    sides = base, ours, theirs
    if theirs in (base, ours):
        return ours
    if ours == base:
        return theirs
    if path == ".triggers":
        return _merged_triggers(base, ours, theirs, clashes)
    if all(isinstance(each, frozenset) for each in sides):
        return (ours | (theirs - base)) - (base - theirs)
    if all(isinstance(each, Struct) and not isinstance(each, Dice) for each in sides):
        fields = [asdict(each) for each in sides]
        return replace(ours, **_merged_parts(fields, fields[1], clashes, path))
    if all(isinstance(each, dict) for each in sides):
        # Order counts: a mob greets with the first entry of its talk.
        names = theirs | ours if list(ours)[:1] == list(base)[:1] else ours | theirs
        parts = _merged_parts(list(sides), names, clashes, path)
        return {name: part for name, part in parts.items() if part is not None}
    clashes.append(path.lstrip(".") or "all of it")
    return ours


def _merged_triggers(
    base: Sequence[Trigger], ours: Sequence[Trigger], theirs: Sequence[Trigger], clashes: list[str]
) -> tuple[Trigger, ...]:
    """Merged as whole triggers. A new one with a dropped one's event and options replaces it."""
    result = list(ours)
    new = [each for each in theirs if each not in base and each not in ours]
    for old in (each for each in base if each not in theirs):
        edits = [each for each in new if summary(each) == summary(old)][:1]
        new = [each for each in new if each not in edits]
        if old in result:
            place = result.index(old)
            result[place : place + 1] = edits
        elif edits:
            clashes.append(f"trigger ({summary(old)})")
    if len(result) + len(new) > MOST_TRIGGERS:
        clashes.append("triggers")
        return tuple(ours)
    for each in new:  # order counts, so it goes before the one that it precedes in theirs
        later = (result.index(it) for it in theirs[theirs.index(each) + 1 :] if it in result)
        result.insert(next(later, len(result)), each)
    return tuple(result)


def _merged_parts(
    sides: list[dict[str, Any]], names: Iterable[str], clashes: list[str], path: str
) -> dict[str, Any]:
    base, ours, theirs = sides
    return {
        name: merged(base.get(name), ours.get(name), theirs.get(name), clashes, f"{path}.{name}")
        for name in names
    }


def upgraded(base: WorldSource, ours: WorldSource, stock: WorldSource) -> Merge:
    merge = Merge(ours, ours.joined(ours))

    def settled(what: str, old: Any, mine: Any, new: Any) -> Any:
        clashes: list[str] = []
        result = merged(old, mine, new, clashes)
        if clashes:
            merge.kept.append(f"{what}: {', '.join(clashes)}")
        return result

    removed = base.areas.keys() - ours.areas.keys()  # by the sysop, so they do not come back
    for section in ("areas", *KINDS):
        for key, new in stock.section(section).items():
            old, mine = base.section(section).get(key), ours.section(section).get(key)
            if not mine and (key if section == "areas" else home_of(new)) in removed:
                continue
            if isinstance(new, AreaProto):
                left = {n: q for n, q in (old or new).quests.items() if n not in new.quests}
                new = replace(new, quests=new.quests | left)
            elif mine or old:
                old, new = (each and _numbered_as(each, mine or old) for each in (old, new))
            if result := settled(f"{NOUNS[section]} {key}", old, mine, new):
                merge.after.section(section)[key] = result
    marks = settled("landmarks", base.landmarks, ours.landmarks, stock.landmarks)
    if {marks.start, marks.morgue} <= merge.after.rooms.keys():
        gear = tuple(key for key in marks.starting_gear if key in merge.after.objects)
        merge.after.landmarks = replace(marks, starting_gear=gear)
    gone = {key for key, room in stock.rooms.items() if room.area in removed} - ours.rooms.keys()
    spots = [
        _by_spot(it for it in each.loads if it.room not in gone) for each in (base, ours, stock)
    ]
    merge.after.loads = []
    for spot in spots[1] | spots[2]:
        merge.after.loads += settled(f"load of {spot}", *(each.get(spot) for each in spots)) or []
    _drop_dead_references(merge)
    return merge


def edited(base: WorldSource, ours: WorldSource) -> list[str]:
    """The stock's records that were changed in this game."""
    return [
        f"{NOUNS[section]} {key}"
        for section in KINDS
        for key, mine in ours.section(section).items()
        if (old := base.section(section).get(key)) and _numbered_as(old, mine) != mine
    ]


def _numbered_as(proto: Any, model: Any) -> Any:
    return replace(proto, number=model.number)


def _by_spot(loads: Iterable[Load]) -> dict[str, list[Load]]:
    """Grouped by thing and room, so that a mob whose gear both sides changed is not doubled."""
    spots = defaultdict(list)
    for load in tally(loads).elements():
        spots[f"{load.mob or load.objects[0].key} in {load.room}"].append(load)
    return spots


def extended(ours: WorldSource, part: WorldSource) -> Merge:
    if there := [key for key in part.areas if key in ours.areas]:
        raise FileError(
            f'This game already has an area "{there[0]}". To add it as another, rename its file'
            " and its entry in world.toml."
        )
    merge = Merge(ours, ours.joined(part))
    merge.after.loads += part.loads
    for section in KINDS:
        for key, proto in part.section(section).items():
            mine = ours.section(section).get(key)
            if mine and _numbered_as(proto, mine) != mine:
                merge.kept.append(f"{NOUNS[section]} {key}")
            elif not mine and home_of(proto) not in part.areas:
                merge.notes.append(f"{NOUNS[section]} {key} comes along from another area.")
    locks = door_locks(part)
    for key, lock in key_locks(ours).items():
        if lock in locks and key not in part.objects:
            merge.notes.append(f"This game's {key} also fits the new doors with lock {lock}.")
    _drop_dead_references(merge)
    if not any(
        exit.to in part.rooms for room in ours.rooms.values() for exit in room.exits.values()
    ):
        merge.notes.append("No exit leads into the new rooms yet. A god can make one: buildroom.")
    return merge


def _drop_dead_references(merge: Merge) -> None:
    """Drop the incoming references to anything that the game lacks."""
    world = merge.after
    for key in (*merge.added("rooms"), *merge.changed("rooms")):
        room, old = world.rooms[key], merge.before.room(key)
        exits = dict(room.exits)
        for way, exit in room.exits.items():
            if exit.to and exit.to not in world.rooms and not (old and old.exits.get(way) == exit):
                merge.notes.append(f"room {key}: the way {way} is shut, as there is no {exit.to}.")
                exits[way] = replace(exit, to="")
        world.rooms[key] = replace(room, exits=exits)
    broken = set()
    for load in merge.new_loads:
        if lacking := _first_lacking(world, load_keys(load)):
            merge.notes.append(f"room {load.room}: a load is left out, as there is no {lacking}.")
            broken.add(load)
    world.loads = [each for each in world.loads if broken.isdisjoint(tally([each]))]
    while _drop_a_broken_quest(merge):  # others may list it in `after`
        pass
    for section in KINDS:
        _drop_broken_triggers(merge, section, [*merge.added(section), *merge.changed(section)])


def _drop_broken_triggers(merge: Merge, section: str, keys: Iterable[str]) -> None:
    world, quests = merge.after, merge.after.quests
    for key in keys:
        world.section(section)[key], faults = _without_broken_triggers(
            world.section(section)[key], world, quests
        )
        merge.notes += [f"{NOUNS[section]} {key}: {fault}" for fault in faults]


def _without_broken_triggers(
    proto: Proto, world: WorldSource, quests: Container[str]
) -> tuple[Any, list[str]]:
    """The record with only the triggers whose keys all exist, and a line for each of the others."""
    sound, faults = [], []
    for trigger in proto.triggers:
        lacking = [
            key
            for _, section, key in trigger_keys(replace(proto, triggers=(trigger,)), world.mobs)
            if key not in (quests if section == "quests" else world.section(section))
        ]
        if lacking:
            faults.append(
                f"a trigger ({summary(trigger)}) is left out, as there is no {lacking[0]}."
            )
        else:
            sound.append(trigger)
    return replace(proto, triggers=tuple(sound)) if faults else proto, faults


def _drop_a_broken_quest(merge: Merge) -> bool:
    world, before = merge.after, merge.before.quests
    for key, quest in world.quests.items():
        needs = (need[1:] for need in quest_keys(quest))
        if quest != before.get(key) and (lacking := _first_lacking(world, needs)):
            area, _, name = key.partition(":")
            quests = dict(world.areas[area].quests)
            if key in before:
                quests[name] = before[key]
            else:
                del quests[name]
            world.areas[area] = replace(world.areas[area], quests=quests)
            fate = "as it was" if key in before else "out"
            merge.notes.append(f"quest {key} is left {fate}, as there is no {lacking}.")
            return True
    return False


def _first_lacking(world: WorldSource, needs: Iterable[tuple[str, str]]) -> str:
    return next((key for section, key in needs if key not in world.section(section)), "")


def under_numbers(
    source: WorldSource, numbers: Mapping[str, Mapping[str, int]], used: Mapping[str, int]
) -> WorldSource:
    """The source under a game's numbers. A new key gets none that was ever used."""
    world = source.joined(source)
    for section in KINDS:
        protos = world.section(section)
        given = dict(numbers[section])
        new = [each for key, each in protos.items() if key not in given]
        given |= {each.key: each.number for each in new if each.number >= used[section]}
        free = max(used[section], max(given.values(), default=-1) + 1)
        given |= {key: n for n, key in enumerate([key for key in protos if key not in given], free)}
        protos |= {key: replace(each, number=given[key]) for key, each in protos.items()}
    return world


def with_new_settings(text: str) -> tuple[str, list[str]]:
    """axefang.toml with each setting that it does not mention, and their names."""
    paragraphs = {
        found[1]: paragraph.strip("\n")
        for paragraph in settings_text(Settings()).split("\n\n")
        if (found := re.search(r"^(?:# )?(\w+) =.*\n?\Z", paragraph, re.MULTILINE))
    }
    names = [
        n for n in paragraphs if not re.search(rf"""^[ \t#"']*{n}[ \t"']*=""", text, re.MULTILINE)
    ]
    if names and not text.endswith("\n"):
        text += "\n"
    return text + "".join(f"\n{paragraphs[name]}\n" for name in names), names
