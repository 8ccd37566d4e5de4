"""Walking a trigger by the tables: its values, however deeply nested, and its keys."""

from collections.abc import Callable, Container, Iterator
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import replace

from axefang.game.model.prototypes import MobProto, ObjProto, Proto, RoomProto, Trigger
from axefang.game.model.trigger_tables import COMMON, CONDITIONS, EVENTS, STEPS, Kind, Owner, Value

P = TypeVar("P", bound=Proto)
Table = dict[str, Any]  # a trigger, a condition or a step

OWNERS: dict[type[Proto], Owner] = {
    RoomProto: Owner.ROOM,
    MobProto: Owner.MOB,
    ObjProto: Owner.OBJECT,
}
_SECTIONS = {kind: kind.value for kind in (Kind.ROOM, Kind.MOB, Kind.OBJECT, Kind.QUEST)}
_KEYED = {*_SECTIONS, Kind.WHO, Kind.THING}


class Found(NamedTuple):
    """One value of a trigger, and the table that holds it."""

    name: str
    value: Any
    spec: Value
    table: Table


def step_name(step: Table) -> str:
    """Empty for a step that this release does not know."""
    return next((name for name in step if name in STEPS), "")


def branches_of(step: Table) -> list[list[Table]]:
    return [step.get("then", []), step.get("else", []), *step.get("random", [])]


def trigger_specs(trigger: Table) -> dict[str, Value]:
    event = EVENTS.get(trigger.get("on", ""))
    return (event.options if event else {}) | COMMON


def step_specs(step: Table) -> dict[str, Value]:
    name = step_name(step)
    return {name: STEPS[name].value} | STEPS[name].options if name else {}


def condition_specs(condition: Table) -> dict[str, Value]:
    """One table may hold several conditions, all of which must hold."""
    rows = {name: CONDITIONS[name] for name in condition if name in CONDITIONS}
    options = {name: spec for row in rows.values() for name, spec in row.options.items()}
    return {name: row.value for name, row in rows.items()} | options


def _rebuilt(table: Table, specs: dict[str, Value], change: Callable[[Found], Any]) -> Table:
    """A copy, with each value passed through `change` once those inside it have been."""

    def condition(each: Table) -> Table:
        return _rebuilt(each, condition_specs(each), change)

    def steps(these: list[Table]) -> list[Table]:
        return [_rebuilt(each, step_specs(each), change) for each in these]

    copy = dict(table)
    for name in filter(specs.__contains__, table):
        value, spec = table[name], specs[name]
        match spec.kind:
            case Kind.CONDITION:
                value = condition(value)
            case Kind.CONDITIONS:
                value = [*map(condition, value)]
            case Kind.STEPS:
                value = steps(value)
            case Kind.BRANCHES:
                value = [*map(steps, value)]
        copy[name] = change(Found(name, value, spec, table))
    return copy


def values_in(trigger: Trigger) -> list[Found]:
    """Every option, condition and step of a trigger."""
    values = []

    def note(found: Found) -> Any:
        values.append(found)
        return found.value

    _rebuilt(trigger, trigger_specs(trigger), note)
    return values


def _is_key(found: Found) -> bool:
    return found.spec.kind in _KEYED and found.value not in found.spec.choices


def trigger_keys(proto: Proto, mobs: Container[str]) -> Iterator[tuple[str, str, str]]:
    """Each key that its triggers name, after its field and the section that should hold it.

    Where a mob or an object would do, a key among `mobs` means the mob.
    """
    for number, trigger in enumerate(proto.triggers, 1):
        for found in filter(_is_key, values_in(trigger)):
            is_mob = found.spec.kind is Kind.WHO or found.value in mobs
            section = _SECTIONS.get(found.spec.kind, "mobs" if is_mob else "objects")
            yield f"triggers.{number}.{found.name}", section, found.value


def respelt_trigger(trigger: Trigger, spell: Callable[[str], str]) -> Trigger:
    """With each key passed through `spell`, unless it would come out as a word such as "owner"."""

    def respell(found: Found) -> Any:
        if not _is_key(found) or (key := spell(found.value)) in found.spec.choices:
            return found.value
        return key

    return _rebuilt(trigger, trigger_specs(trigger), respell)


def respelt_triggers(proto: P, spell: Callable[[str], str]) -> P:
    return replace(proto, triggers=tuple(respelt_trigger(each, spell) for each in proto.triggers))


def home_area(proto: Proto) -> str:
    """The area whose flags its triggers use, and whose level bounds what they pay."""
    return proto.area if isinstance(proto, RoomProto) else proto.key.partition(":")[0]


def listed(value: Any) -> list[Any]:
    """For a value that may be written alone or as a list."""
    return value if isinstance(value, list) else [value]


def summary(trigger: Trigger) -> str:
    """What it reacts to, in a line: `command: pull lever, push lever`."""
    event = EVENTS.get(trigger["on"])
    options = [
        ("" if name == "words" else f"{name} ") + ", ".join(map(str, listed(trigger[name])))
        for name in (*(event.options if event else ()), "chance")
        if name in trigger
    ]
    return ": ".join(filter(None, [trigger["on"], "; ".join(options)]))
