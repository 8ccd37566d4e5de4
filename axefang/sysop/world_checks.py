"""What builders get wrong. Each check is given the whole world, and yields what it finds."""

from collections.abc import Iterable, Iterator

from axefang.files.validation import suggest
from axefang.files.world.source import WorldSource
from axefang.game import rules  # noqa: F401
from axefang.game.gods.lookup import NOUNS
from axefang.game.items.locks import Latch
from axefang.game.magic.book import SPELL_NAMES
from axefang.game.mobs.behaviours import BEHAVIOURS
from axefang.game.model.level_stats import MOB_EXP
from axefang.game.model.prototypes import (
    VALUE_NAMES,
    Library,
    ObjLoad,
    ObjProto,
    Proto,
    QuestProto,
    RoomProto,
)
from axefang.game.model.terms import Act, ExitFlag, ItemType, RoomFlag
from axefang.game.quests.givers import greeting_of
from axefang.sysop.problems import Problem, error, warning
from axefang.sysop.trigger_checks import (
    made_by_triggers,
    opened_by_triggers,
    trigger_problems,
    ways_by_triggers,
)

Problems = Iterator[Problem]

GODS_ROOMS = range(10)
LEEWAY = 4  # the tolerated factor on the manual's stats, either way; bosses use 3
HP_PER_LEVEL = (12, 20)


def world_problems(world: WorldSource) -> list[Problem]:
    checks = (_landmarks, _exits, _reach, _doors, _lids, _figures, _behaviours, _spells, _quests)
    return [
        problem for check in (*checks, _silent_talks, trigger_problems) for problem in check(world)
    ]


def named(proto: Proto) -> str:
    return f"{NOUNS[type(proto)]} {proto.number} ({proto.key})"


def is_for_gods(library: Library, room: RoomProto) -> bool:
    area = library.area(room.area)
    return room.number in GODS_ROOMS or (area is not None and area.closed)


def _landmarks(world: WorldSource) -> Problems:
    marks = world.landmarks
    for role, key in (("start", marks.start), ("morgue", marks.morgue)):
        if key not in world.rooms:
            yield error("world.toml", f"The {role} room, {key}, is not there. Name another.")
    for key in marks.starting_gear:
        if key not in world.objects:
            yield error("world.toml", f"The starting gear {key} is not there. Name another.")
    if marks.vaults and marks.vaults not in world.rooms:
        yield warning("world.toml", f"The vaults room, {marks.vaults}, is not there.")
    for key in marks.guided_quests:
        if key not in world.quests:
            yield warning(
                "world.toml", f"The guided quest {key} is not there, so nobody is guided."
            )


def _exits(world: WorldSource) -> Problems:
    for room in world.rooms.values():
        for way, exit in room.exits.items():
            if exit.to and exit.to not in world.rooms:
                yield error(named(room), f"Its exit {way} leads to {exit.to}, which is not there.")


def _reach(world: WorldSource) -> Problems:
    if world.landmarks.start not in world.rooms:
        return
    reached, frontier = (
        set(),
        [world.landmarks.start, world.landmarks.morgue, *ways_by_triggers(world)],
    )
    frontier += (area.entry for area in world.areas.values() if area.known)
    while frontier:
        if (key := frontier.pop()) not in reached and (room := world.room(key)):
            reached.add(key)
            if RoomFlag.DEATH not in room.flags:
                frontier += (exit.to for exit in room.exits.values())
    for room in world.rooms.values():
        if room.key not in reached and not is_for_gods(world, room) and not _is_blank(room):
            yield warning(named(room), "It is unreachable: no way leads here from the start.")


def _is_blank(room: RoomProto) -> bool:
    """What `undo` leaves of a new room, since a record's number is never given up."""
    return room == RoomProto(key=room.key, number=room.number, name="NEW ROOM", area=room.area)


def _doors(world: WorldSource) -> Problems:
    keys, worked = _Keys(world), opened_by_triggers(world)
    for room in world.rooms.values():
        for way, exit in room.exits.items():
            open_anyway = exit.flags & {ExitFlag.UNLOCKED, ExitFlag.OPEN, ExitFlag.MAGIC}
            locked = exit.to and ExitFlag.LOCKED in exit.flags and not open_anyway
            locked = locked and (room.key, way) not in worked
            if locked and (fault := keys.fault(exit.lock, ExitFlag.PICKPROOF in exit.flags)):
                yield warning(named(room), f"The {exit.door_word} {way} is locked, {fault}.")


def _lids(world: WorldSource) -> Problems:
    keys = _Keys(world)
    for box in world.objects.values():
        if box.type is ItemType.CONTAINER and (latch := _value(box, "latch")) & Latch.LOCKED:  # noqa: SIM102
            if fault := keys.fault(_value(box, "lock"), bool(latch & Latch.PICKPROOF)):
                yield warning(named(box), f"It is locked, {fault}.")


class _Keys:
    def __init__(self, world: WorldSource) -> None:
        keys = [obj for obj in world.objects.values() if obj.type is ItemType.KEY]
        to_be_had = _objects_to_be_had(world)
        self._made = {_value(key, "lock"): key for key in keys}
        self._found = {_value(key, "lock") for key in keys if key.key in to_be_had}

    def fault(self, lock: int, pickproof: bool) -> str | None:
        if lock in self._found:
            return None
        if lock <= 0:
            return "has no key and cannot be picked" if pickproof else None
        if lock in self._made:
            return f"and its key, {named(self._made[lock])}, never loads"
        return f"and no key fits lock {lock}"


def _figures(world: WorldSource) -> Problems:
    for mob in world.mobs.values():
        if mob.protected or mob.shop or mob.guild or mob.banker or mob.wage:
            continue
        low, high = (each * mob.level for each in HP_PER_LEVEL)
        if not low / LEEWAY <= mob.hp <= high * LEEWAY:
            usual = f"At level {mob.level}, {low} to {high} are usual."
            yield warning(named(mob), f"It has {mob.hp:,} hit points. {usual}")
        exp = MOB_EXP[mob.level - 1]
        if not exp / LEEWAY <= mob.exp <= exp * LEEWAY:
            usual = f"At level {mob.level}, {exp:,} is usual."
            yield warning(named(mob), f"It is worth {mob.exp:,} experience. {usual}")


def _behaviours(world: WorldSource) -> Problems:
    for mob in world.mobs.values():
        unknown = [name for name in mob.behaviours if name not in BEHAVIOURS]
        for name in unknown:
            cure = suggest(name, BEHAVIOURS)
            yield warning(named(mob), f'There is no behaviour "{name}". {cure}')
        if mob.behaviours and not unknown and Act.SPEC not in mob.acts:
            yield warning(named(mob), "Its behaviour does nothing without the spec flag.")


def _spells(world: WorldSource) -> Problems:
    for obj in world.objects.values():
        for name, number in zip(VALUE_NAMES.get(obj.type, ()), obj.values, strict=False):
            if name.startswith("spell") and number > 0 and number not in SPELL_NAMES:
                yield warning(named(obj), f"There is no spell {number}.")


def _quests(world: WorldSource) -> Problems:
    quests = world.quests
    loaded = {
        "mob": {load.mob for load in world.loads} | made_by_triggers(world),
        "object": _objects_to_be_had(world),
        "room": set(world.rooms),
        "quest": set(quests),
    }
    made = loaded | {"mob": set(world.mobs), "object": set(world.objects)}
    for key, quest in quests.items():
        where = f"quest {key}"
        for noun, wanted in dict.fromkeys(_named_in(quest)):
            if wanted not in made[noun]:
                yield error(where, f"It names the {noun} {wanted}, which is not there.")
            elif wanted not in loaded[noun]:
                yield warning(where, f"It needs the {noun} {wanted}, which never loads.")
        if key in _forerunners(key, quests):
            yield error(where, "It must be done before itself, so it is never offered.")


def _silent_talks(world: WorldSource) -> Problems:
    for key, quest in world.quests.items():
        for goal in quest.goals:
            mob = world.mobs.get(goal.talk)
            ends_it = goal.talk == (quest.receiver or quest.giver)  # so it says the quest's thanks
            if mob and not (greeting_of(mob) or goal.done.strip() or ends_it):
                yield warning(
                    f"quest {key}",
                    f"It has players talk to {goal.talk}, who has nothing to say."
                    " Give the mob a talk.greeting, or the goal a done.",
                )


def _named_in(quest: QuestProto) -> Iterator[tuple[str, str]]:
    goals = quest.goals
    keys = {
        "mob": [quest.giver, quest.receiver, *(key for g in goals for key in (g.kill, g.talk))],
        "object": [*quest.gives, *quest.prizes, *(goal.bring for goal in goals)],
        "room": [goal.visit for goal in goals],
        "quest": list(quest.after),
    }
    return ((noun, key) for noun in keys for key in keys[noun] if key)


def _forerunners(key: str, quests: dict[str, QuestProto]) -> set[str]:
    found, frontier = set(), list(quests[key].after)
    while frontier:
        if (each := frontier.pop()) in quests and each not in found:
            found.add(each)
            frontier += quests[each].after
    return found


def _objects_to_be_had(world: WorldSource) -> set[str]:
    return {
        *world.landmarks.starting_gear,
        *made_by_triggers(world),
        *(key for load in world.loads for key in _with_contents(load.objects)),
        *(key for quest in world.quests.values() for key in (*quest.gives, *quest.prizes)),
    }


def _with_contents(loads: Iterable[ObjLoad]) -> Iterator[str]:
    for load in loads:
        yield load.key
        yield from _with_contents(load.contents)


def _value(obj: ObjProto, name: str) -> int:
    return obj.values[VALUE_NAMES[obj.type].index(name)]
