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


class TriggerStep(NamedTuple):
    """One step of a trigger, and the conditions on the way to it."""

    owner: Proto
    trigger: Table
    step: Table
    conditions: tuple[Table, ...]
    seconds: int  # of waiting before it


def steps_by_outcome(source: WorldSource) -> dict[Outcome, list[TriggerStep]]:
    causes = defaultdict(list)
    for owner in source.records():
        for trigger in owner.triggers:
            start = TriggerStep(owner, trigger, {}, (), 0)
            for cause in _branches(start, trigger, "do"):
                for outcome in _outcomes(source, cause):
                    causes[outcome].append(cause)
    return dict(causes)


def _branches(cause: TriggerStep, table: Table, then: str) -> Iterator[TriggerStep]:
    condition = table.get("if", {})
    for name, needed in ((then, condition), ("else", {"not": condition})):
        inner = cause._replace(conditions=(*cause.conditions, needed))
        yield from _steps(inner, table.get(name, []))


def _steps(cause: TriggerStep, steps: list[Table]) -> Iterator[TriggerStep]:
    for step in steps:
        match step_name(step):
            case "if":
                yield from _branches(cause, step, "then")
            case "random":
                for branch in step["random"]:
                    yield from _steps(cause, branch)
            case "wait":
                cause = cause._replace(seconds=cause.seconds + step["wait"])
            case "take":
                needed = {"carries": step["take"], "count": step.get("count", 1)}
                cause = cause._replace(conditions=(*cause.conditions, needed))
            case _:
                yield cause._replace(step=step)


def _outcomes(source: WorldSource, cause: TriggerStep) -> Iterator[Outcome]:
    step, name = cause.step, step_name(cause.step)
    match name:
        case "open" | "unlock":
            way = Direction(step[name])
            for room in _rooms_acted_on(source, cause):
                if exit_ := room.exits.get(way):
                    yield "door", room.key, way
                    yield "door", exit_.to, way.opposite
        case "link" | "move":
            yield ("way",)
        case "give" | "load":
            yield "thing", step[name]
        case "set" | "add":
            yield "flag", home_area(cause.owner), step[name]
        case "quest":
            yield "quest", step[name]
        case "progress":
            yield "progress", step[name], step.get("goal", 1)


def _rooms_acted_on(source: WorldSource, cause: TriggerStep) -> list[RoomProto]:
    owner = cause.owner
    if "room" in cause.step:
        keys = [cause.step["room"]]
    elif isinstance(owner, RoomProto):
        keys = [owner.key]
    else:
        keys = [each["at"] for each in cause.conditions if "at" in each] or [
            load.room
            for load in source.loads
            if owner.key in (load.mob, *(each.key for each in load.objects))
        ]
    return list(filter(None, map(source.room, keys)))
