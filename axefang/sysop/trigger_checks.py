"""What builders get wrong in triggers: keys, exits and flags that lead nowhere."""

import re
from collections.abc import Iterator

from axefang.files.socials import load_socials
from axefang.files.validation import suggest
from axefang.files.world.source import WorldSource
from axefang.game.model.prototypes import Proto, RoomProto
from axefang.game.model.terms import RoomFlag
from axefang.game.model.trigger_tables import _IN_BRACES, STEPS, Kind
from axefang.game.model.triggers import OWNERS, Found, home_area, trigger_keys, values_in
from axefang.game.parsing.interpreter import SOCIALS, command_for
from axefang.game.triggers.forcing import HARMLESS
from axefang.game.triggers.steps.rewards import most_exp, most_gold
from axefang.sysop.problems import Problem, error, warning

_DOOR_STEPS = ("open", "close", "lock", "unlock", "reveal")
_OWN_ROOM_STEPS = (*_DOOR_STEPS, "link", "unlink", "exit", "load", "purge")
_NOUN_IN_BRACES = re.compile(r"(?<!\{)\{(?:player|char|character|user|victim|self|item|room)\}")

_Flag = tuple[str, str, str]  # an area, whose flag it is, and its name


def _protos(world: WorldSource) -> list[Proto]:
    protos: list[Proto] = [*world.rooms.values(), *world.mobs.values(), *world.objects.values()]
    return [each for each in protos if each.triggers]


def _values(world: WorldSource) -> list[tuple[Proto, int, Found]]:
    return [
        (proto, number, found)
        for proto in _protos(world)
        for number, trigger in enumerate(proto.triggers, 1)
        for found in values_in(trigger)
    ]


def _where(proto: Proto, number: object) -> str:
    return f"{OWNERS[type(proto)]} {proto.number} ({proto.key}), trigger {number}"


def made_by_triggers(world: WorldSource) -> set[str]:
    """The keys of the mobs and objects that they load or give."""
    return {found.value for _, _, found in _values(world) if found.name in ("load", "give")}


def ways_by_triggers(world: WorldSource) -> set[str]:
    """The rooms that they put people in, or make a way to."""
    rooms = [found for _, _, found in _values(world) if found.spec.kind is Kind.ROOM]
    return {found.value for found in rooms if found.name in ("move", "to")}


def opened_by_triggers(world: WorldSource) -> set[tuple[str, str]]:
    """Each room and direction, on both sides. A mob's or object's counts where it is loaded."""
    sides = set()
    for proto, _, found in _values(world):
        if found.name in ("open", "unlock"):
            for room in _rooms_of(world, proto, found):
                for way, exit in room.exits.items():
                    if way == found.value:
                        sides |= {(room.key, way.value), (exit.to, way.opposite.value)}
    return sides


def _rooms_of(world: WorldSource, proto: Proto, found: Found) -> list[RoomProto]:
    if "room" in found.table:
        keys = [found.table["room"]]
    elif isinstance(proto, RoomProto):
        keys = [proto.key]
    else:
        loads = world.loads
        keys = [it.room for it in loads if proto.key == (it.mob or it.objects[0].key)]
    return [world.rooms[key] for key in keys if key in world.rooms]


def trigger_problems(world: WorldSource) -> Iterator[Problem]:
    sections = {name: world.section(name) for name in ("rooms", "mobs", "objects", "quests")}
    for proto in _protos(world):
        for field, section, key in trigger_keys(proto, world.mobs):
            if key not in sections[section]:
                yield error(
                    _where(proto, field.split(".")[1]), f"It names {key}, which is not there."
                )
    values = _values(world)
    flags = {_flag(proto, found) for proto, _, found in values if found.name in ("set", "add")}
    links = {(f.table.get("room", p.key), f.value) for p, _, f in values if f.name == "link"}
    for proto, number, found in values:
        faults = (
            _unset_flag(proto, found, flags),
            _misplaced(world, proto, found, links),
            _misnamed(world, found),
            _overpaid(world, proto, found),
        )
        yield from (warning(_where(proto, number), each) for each in faults if each)
    met = {(f.value, f.table.get("goal", 1)) for _, _, f in values if f.name == "progress"}
    for key, quest in world.quests.items():
        for number, goal in enumerate(quest.goals, 1):
            if goal.trigger and (key, number) not in met:
                cure = f"Add a `progress` step with `goal = {number}`."
                yield warning(f"quest {key}", f"No trigger meets its goal {number}. {cure}")


def _flag(proto: Proto, found: Found) -> _Flag:
    of = found.table.get("of", "actor")
    return home_area(proto), proto.key if of == "owner" else of, found.value


def _unset_flag(proto: Proto, found: Found, flags: set[_Flag]) -> str | None:
    if found.name != "flag" or (wanted := _flag(proto, found)) in flags:
        return None
    names = sorted({name for area, _, name in flags if area == wanted[0]})
    cure = suggest(found.value, names, otherwise="Add a `set` or an `add` step.")
    if found.value in names:
        cure = "One of that name is set with another `of`."
    return f'It tests the flag "{found.value}", which nothing sets. {cure}'


def _misplaced(
    world: WorldSource, proto: Proto, found: Found, links: set[tuple[str, str]]
) -> str | None:
    named = world.room(found.table.get("room", ""))
    if found.name in _OWN_ROOM_STEPS and named and named.area != home_area(proto):
        return f"Its `{found.name}` cannot reach {named.key}, which is in another area."
    room = named or (proto if isinstance(proto, RoomProto) else None)
    is_lacking = room and found.name in _DOOR_STEPS and found.value not in room.exits
    if room and is_lacking and (room.key, found.value) not in links:
        return f"Its `{found.name}` finds no exit {found.value} in {room.key}."
    there = world.room(found.value) if found.name == "move" else None
    if there and RoomFlag.DEATH in there.flags:
        return f"Its `move` cannot put anyone in {there.key}, which kills."
    return None


def _misnamed(world: WorldSource, found: Found) -> str | None:
    if found.spec.kind is Kind.THING and found.value in world.mobs and world.obj(found.value):
        return f"{found.value} is both a mob and an object. It will mean the mob."
    if found.spec.kind is Kind.TEXT and (noun := _NOUN_IN_BRACES.search(str(found.value))):
        return f"{noun[0]} will be read as a verb. The names are: {_IN_BRACES}"
    if found.spec.kind is Kind.SOCIAL:
        load_socials()
        if found.value not in SOCIALS:
            cure = suggest(found.value, SOCIALS, otherwise="In the game, see: socials")
            return f'There is no social "{found.value}". {cure}'
    if found.name == "force" and (entry := command_for(found.value.split()[0])):
        return None if entry.name in HARMLESS else f"Nobody can be forced to {entry.name}."
    if found.name == "words" and found.table.get("on") == "command":
        for verb in (each for phrase in found.value for each in phrase.split()[0].split("/")):
            if (entry := command_for(verb)) and verb in entry.names and not entry.is_catchable:
                return f'No trigger can catch the command "{verb}".'
    return None


def _overpaid(world: WorldSource, proto: Proto, found: Found) -> str | None:
    area = world.area(home_area(proto))
    if area and found.name in ("gold", "exp") and found.spec is STEPS[found.name].value:
        most = (most_gold if found.name == "gold" else most_exp)(area.levels[1])
        if found.value > most:
            return f"It will pay {most:,} {found.name} at most, for the area's levels."
    return None
