"""An index of the triggers that open ways, make things, set flags and advance quests."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from axefang.files.world.source import WorldSource
from axefang.game.model.prototypes import Proto, RoomProto
from axefang.game.model.terms import Direction
from axefang.game.model.triggers import Table, home_area, step_name

# ("door", room, direction), ("way",), ("thing", key), ("flag", area, name), ("quest", key) or
# ("progress", quest, goal)
Outcome = tuple[object, ...]


class Lever(NamedTuple):
    """One step of a trigger, and the conditions on the way to it."""

    owner: Proto
    trigger: Table
    step: Table
    conditions: tuple[Table, ...]
    seconds: int  # of waiting before it


def levers_of(source: WorldSource) -> dict[Outcome, list[Lever]]:
    levers = defaultdict(list)
    for owner in source.records():
        for trigger in owner.triggers:
            start = Lever(owner, trigger, {}, (), 0)
            for lever in _branches(start, trigger, "do"):
                for outcome in _outcomes(source, lever):
                    levers[outcome].append(lever)
    return dict(levers)


def _branches(lever: Lever, table: Table, then: str) -> Iterator[Lever]:
    condition = table.get("if", {})
    for name, needed in ((then, condition), ("else", {"not": condition})):
        inner = lever._replace(conditions=(*lever.conditions, needed))
        yield from _steps(inner, table.get(name, []))


def _steps(lever: Lever, steps: list[Table]) -> Iterator[Lever]:
    for step in steps:
        match step_name(step):
            case "if":
                yield from _branches(lever, step, "then")
            case "random":
                for branch in step["random"]:
                    yield from _steps(lever, branch)
            case "wait":
                lever = lever._replace(seconds=lever.seconds + step["wait"])
            case "take":
                needed = {"carries": step["take"], "count": step.get("count", 1)}
                lever = lever._replace(conditions=(*lever.conditions, needed))
            case _:
                yield lever._replace(step=step)


def _outcomes(source: WorldSource, lever: Lever) -> Iterator[Outcome]:
    step, name = lever.step, step_name(lever.step)
    match name:
        case "open" | "unlock":
            way = Direction(step[name])
            for room in _rooms_acted_on(source, lever):
                if exit_ := room.exits.get(way):
                    yield "door", room.key, way
                    yield "door", exit_.to, way.opposite
        case "link" | "move":
            yield ("way",)
        case "give" | "load":
            yield "thing", step[name]
        case "set" | "add":
            yield "flag", home_area(lever.owner), step[name]
        case "quest":
            yield "quest", step[name]
        case "progress":
            yield "progress", step[name], step.get("goal", 1)


def _rooms_acted_on(source: WorldSource, lever: Lever) -> list[RoomProto]:
    owner = lever.owner
    if "room" in lever.step:
        keys = [lever.step["room"]]
    elif isinstance(owner, RoomProto):
        keys = [owner.key]
    else:
        keys = [each["at"] for each in lever.conditions if "at" in each] or [
            load.room
            for load in source.loads
            if owner.key in (load.mob, *(each.key for each in load.objects))
        ]
    return list(filter(None, map(source.room, keys)))
