"""The reference in docs/triggers.md, drawn from the tables. Run this module to rewrite it."""

import json

from axefang.game.model.trigger_tables import COMMON, CONDITIONS, EVENTS, STEPS, Kind, Owner
from tests.support.manual import REPO

PAGE = REPO / "docs" / "triggers.md"
HEADING = "## Reference\n"
_KINDS = {
    Kind.SPEECH: "text",
    Kind.LABEL: "text",
    Kind.ROOM: "room",
    Kind.MOB: "mob",
    Kind.OBJECT: "object",
    Kind.QUEST: "quest",
    Kind.BRANCHES: "lists of steps",
}


def _values(spec):
    if spec.kind in (Kind.NUMBER, Kind.NUMBERS):
        return f"{spec.least:,} to {spec.most:,}"
    if spec.kind in (Kind.CHOICE, Kind.CHOICES):
        return "direction" if "north" in spec.choices else ", ".join(spec.choices)
    words = [] if spec.kind is Kind.WHO else spec.choices
    return ", ".join([_KINDS.get(spec.kind, spec.kind.value), *words])


def _names(options):
    return ", ".join(f"`{name}`" for name in options)


def _table(heading, titles, rows):
    lines = [titles, ["---"] * len(titles), *rows]
    return f"\n### {heading}\n\n" + "".join(f"| {' | '.join(each)} |\n" for each in lines)


def _default(spec):
    return "required" if spec.required else f"`{json.dumps(spec.default)}`" * bool(spec.default)


def reference():
    events = [
        (
            f"`{name}`",
            "all" if each.owners == tuple(Owner) else ", ".join(each.owners),
            each.help + ". Replaces it" * each.replaces + ". Can be blocked" * each.blockable,
            _names(each.options),
        )
        for name, each in EVENTS.items()
    ]
    text = HEADING + _table("Events", ["`on`", "Owners", "When", "Options"], events)
    for heading, table in (("Conditions", CONDITIONS), ("Steps", STEPS)):
        rows = [(f"`{n}`", _values(r.value), r.help, _names(r.options)) for n, r in table.items()]
        text += _table(heading, ["Name", "Value", "Meaning", "Options"], rows)
    rows = [row.options for table in (EVENTS, CONDITIONS, STEPS) for row in table.values()]
    options = {
        (f"`{name}`", _values(spec), _default(spec), spec.help)
        for each in (COMMON, *rows)
        for name, spec in each.items()
    }
    return text + _table("Options", ["Name", "Value", "Default", "Meaning"], sorted(options))


if __name__ == "__main__":
    PAGE.write_text(PAGE.read_text("utf-8").partition(HEADING)[0] + reference(), "utf-8")
