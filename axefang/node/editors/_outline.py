"""A trigger as a tree of lines, which is what its editor numbers and rearranges."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from axefang.game.model.trigger_tables import CONDITIONS, STEPS, Kind, Row, Value
from axefang.game.model.triggers import Table, step_name, trigger_specs
from axefang.node.editors.prompts import Unfit

# What a nested value of each kind is a list of.
ENTRIES = {
    Kind.CONDITION: "condition",
    Kind.CONDITIONS: "condition",
    Kind.STEPS: "step",
    Kind.BRANCHES: "branch",
}
ROWS: dict[str, dict[str, Row]] = {"condition": CONDITIONS, "step": STEPS}
_ALL = "all"


@dataclass(eq=False)
class Line:
    """An event, a condition, a step, a branch, or a part: a nested option such as `else`."""

    what: str
    name: str
    spec: Value | None = None  # of the value after its name
    values: Table = field(default_factory=dict)  # those that are not nested
    entries: list["Line"] = field(default_factory=list)  # the value after its name, if nested
    parts: list["Line"] = field(default_factory=list)

    @property
    def holds(self) -> str | None:
        return ENTRIES.get(self.spec.kind) if self.spec else None

    @property
    def specs(self) -> dict[str, Value]:
        """Of the values that are not nested, the one after its name first."""
        return {name: it for name, it in _specs(self).items() if it.kind not in ENTRIES}

    def walk(self, depth: int = 0) -> Iterator[tuple["Line", int]]:
        yield self, depth
        for entry in self.entries:
            yield from entry.walk(depth + 1)
        for part in self.parts:
            yield from part.walk(depth)

    @property
    def lines(self) -> list["Line"]:
        return [line for line, _ in self.walk()]

    def parent_of(self, line: "Line") -> "Line | None":
        return next((each for each in self.lines if line in each.entries), None)


def _specs(line: Line) -> dict[str, Value]:
    if line.what == "event":
        return trigger_specs({"on": line.name})
    row = ROWS.get(line.what, {}).get(line.name)
    return {line.name: row.value} | row.options if row else {}


def line_of(what: str, name: str, table: Table) -> Line:
    line = Line(what, name, values=dict(table))
    for option, spec in _specs(line).items():
        entries = _entries(spec, line.values.pop(option, None)) if spec.kind in ENTRIES else []
        if option == name and what != "event":
            line.spec, line.entries = spec, entries
        elif spec.kind in ENTRIES:
            line.parts.append(Line("part", option, spec, entries=entries))
    return line


def outline_of(trigger: Table) -> Line:
    return line_of("event", trigger["on"], {k: v for k, v in trigger.items() if k != "on"})


def branch_of(steps: list[Table]) -> Line:
    spec = Value(Kind.STEPS)
    return Line("branch", "choice", spec, entries=_entries(spec, steps))


def _entries(spec: Value, value: Any) -> list[Line]:
    if value is None:
        return []
    if spec.kind is Kind.STEPS:
        return [line_of("step", step_name(step) or next(iter(step)), step) for step in value]
    if spec.kind is Kind.BRANCHES:
        return [*map(branch_of, value)]
    return [*map(_condition, value if spec.kind is Kind.CONDITIONS else [value])]


def _condition(table: Table) -> Line:
    """A table may hold several conditions. They get a line each, under an `all`."""
    lines = [
        line_of("condition", name, {k: v for k, v in table.items() if k in (name, *row.options)})
        for name, row in CONDITIONS.items()
        if name in table
    ]
    if not lines:  # from a later release
        return line_of("condition", next(iter(table)), table)
    return lines[0] if len(lines) == 1 else _all_of(lines)


def _all_of(lines: list[Line]) -> Line:
    joined = line_of("condition", _ALL, {})
    joined.entries = lines
    return joined


def table_of(line: Line) -> Table:
    """As TOML would have it, unchecked."""
    table = {"on": line.name} if line.what == "event" else {}
    nested = {each.name: _nested(each) for each in (line, *line.parts) if each.entries}
    return table | line.values | nested


def _nested(line: Line) -> Any:
    assert line.spec
    if line.spec.kind is Kind.BRANCHES:
        return [*map(_nested, line.entries)]
    if line.spec.kind is not Kind.CONDITION:
        return [*map(table_of, line.entries)]
    first, *others = line.entries
    if not others:
        return table_of(first)
    return table_of(_all_of([*(first.entries if first.name == _ALL else [first]), *others]))


def insert(root: Line, line: Line, target: Line) -> None:
    """At the end of the target, if that holds such lines, and otherwise after it."""
    if target.holds == line.what:
        target.entries.append(line)
    elif (parent := root.parent_of(target)) and parent.holds == line.what:
        parent.entries.insert(parent.entries.index(target) + 1, line)
    else:
        raise Unfit(f"A {line.what} cannot go there.")


def prune(line: Line) -> None:
    """Drop the conditions and branches that have been emptied. Refuse to empty what is needed."""
    for each in (*line.entries, *line.parts):
        prune(each)
    line.entries = [it for it in line.entries if it.entries or not it.holds or it.what == "step"]
    needed = line.what == "step" or (line.what == "part" and line.spec and line.spec.required)
    if line.holds and needed and not line.entries:
        raise Unfit(f"`{line.name}` needs a {line.holds}. Add the new one first.")
