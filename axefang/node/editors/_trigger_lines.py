"""Asking for one line of a trigger, and showing the lines."""

import textwrap
from collections.abc import Iterator, Mapping
from typing import Any

from axefang.files.validation import suggest
from axefang.game.model.trigger_tables import COMMON, EVENTS, LONGEST_TEXT, Event, Kind, Row
from axefang.game.model.triggers import OWNERS
from axefang.node.editors._outline import ROWS, Line, branch_of, line_of
from axefang.node.editors._trigger_values import ask_value, parsed, shown
from axefang.node.editors.menu import EditSession
from axefang.node.editors.prompts import Unfit, answer, chosen, numbered_keys
from axefang.term.dialog import Choice, Dialog, Page, Say
from axefang.text import Role, Span, Text, capitalized, styled

_Session = EditSession[Any]

_ROWS_FOR_A_LINE = 2


class CalledOff(Exception):
    """Enter was pressed where an answer was needed."""


def _vocabulary(session: _Session, what: str) -> Mapping[str, Event | Row]:
    if what != "event":
        return ROWS[what]
    owner = OWNERS[type(session.record)]
    return {name: event for name, event in EVENTS.items() if owner in event.owners}


def _ask_name(
    what: str, rows: Mapping[str, Event | Row], typed: str = "", now: str = ""
) -> Dialog[tuple[str, str]]:
    """The name, and whatever was typed after it."""

    def parse(line: str) -> tuple[str, str]:
        word, _, rest = line.partition(" ")
        if word == "?":
            return "?", ""
        if word.isdecimal() or not any(name.startswith(word.lower()) for name in rows):
            raise Unfit(f'There is no {what} "{word[:30]}". {suggest(word, rows, "? lists them.")}')
        return chosen(numbered_keys(rows), word), rest

    if typed and (picked := parse(typed))[0] != "?":
        return picked
    yield Say(", ".join(rows) + ".")
    prompt = f"Which {what}{f' [{now}]' if now else ''} (? explains them)"
    names = [Choice(name, "") for name in rows]
    while (picked := (yield from answer(prompt, parse, (now, ""), LONGEST_TEXT, names)))[0] == "?":
        yield Page([styled(Span(name, Role.COMMAND), f": {it.help}") for name, it in rows.items()])
    if not picked[0]:
        raise CalledOff
    return picked


def ask_new(session: _Session, what: str, typed: str = "") -> Dialog[Line]:
    """If a value is typed after the name, only what is still needed is asked for."""
    if what == "branch":
        line = branch_of([])
        line.entries.append((yield from ask_new(session, "step", typed)))
        return line
    name, rest = yield from _ask_name(what, _vocabulary(session, what), typed)
    line = line_of(what, name, {})
    options = [each for each in line.specs if what != "event" or each not in COMMON]
    if line.holds:
        line.entries.append((yield from ask_new(session, line.holds, rest)))
    elif rest and not options:
        raise Unfit(f"Nothing goes after `{name}`.")
    elif rest:
        first = options.pop(0)
        try:
            line.values[first] = parsed(session, rest, line.specs[first])
        except Unfit as unfit:
            yield Say(Span(str(unfit), Role.WARNING))
            yield from _ask_values(session, line, [first], needed=True)
        # The default goal is seldom the one that is meant.
        options = [each for each in options if line.specs[each].required or each == "goal"]
    yield from _ask_values(session, line, options)
    for part in line.parts:
        if part.spec and part.spec.required and part.holds and what != "event":
            yield Say(Span(f"{part.spec.help}: give the first.", Role.HINT))
            part.entries.append((yield from ask_new(session, part.holds)))
    return line


def _ask_values(
    session: _Session, line: Line, names: list[str], needed: bool = False
) -> Dialog[None]:
    for name in names:
        spec, now = line.specs[name], line.values.get(name)
        must = needed or spec.required or spec is line.spec
        if (value := (yield from ask_value(session, name, spec, now, must))) is not None:
            line.values[name] = value
        elif must:
            raise CalledOff
        else:
            line.values.pop(name, None)


def ask_changes(session: _Session, line: Line) -> Dialog[None]:
    """An event can become any other, and a line that holds others one of its like: all, any."""
    rows = _vocabulary(session, line.what)
    if line.what != "event":
        alike = ROWS[line.what].items()
        rows = {name: row for name, row in alike if line.holds and row.value == line.spec}
    if len(rows) <= 1 and not line.specs:
        raise Unfit("That line has nothing to change. Change those under it.")
    if len(rows) > 1:
        line.name, _ = yield from _ask_name(line.what, rows, now=line.name)
        line.values = {name: value for name, value in line.values.items() if name in line.specs}
    yield from _ask_values(session, line, list(line.specs))


def _words(session: _Session, line: Line) -> str:
    """What follows its name."""
    values = {name: shown(session, it, line.specs.get(name)) for name, it in line.values.items()}
    first = "" if line.what == "event" else values.pop(line.name, "")
    options = "; ".join(f"{name}: {value}" for name, value in values.items())
    if line.what == "part" and not line.entries:
        return "(always)" if line.spec and line.spec.kind is Kind.CONDITION else "(nothing)"
    return " ".join(filter(None, [first, options and f"({options})"]))


def heading(session: _Session, line: Line) -> str:
    name = f"on {line.name}" if line.what == "event" else line.name
    return f"{name} {_words(session, line)}".strip()


def laid_out(session: _Session, number: int, words: str, depth: int = 0) -> Iterator[Text]:
    """Numbered and indented, and cut short if it is long."""
    indent = " " * min(2 * depth, session.cols // 4)
    rows = textwrap.wrap(
        words,
        session.cols - 5,
        initial_indent=indent,
        subsequent_indent=indent + "  ",
        max_lines=_ROWS_FOR_A_LINE,
        placeholder="...",
    )
    name, space, rest = rows[0].lstrip().partition(" ")
    is_on_page = session.visit.call.display.page  # where a tap types the command
    roles = (Role.COMMAND, Role.VALUE) if is_on_page else (Role.VALUE, Role.COMMAND)
    yield styled(Span(f"{number:3} ", roles[0]), indent, Span(name, roles[1]), space + rest)
    yield from (styled("    ", each) for each in rows[1:])


def outline_rows(session: _Session, root: Line) -> list[list[Text]]:
    """The rows of each line. A screen reader skips indents, so it is told each line's parent."""
    lines = root.lines
    if not session.visit.call.display.reader:
        return [
            list(laid_out(session, number, heading(session, line), depth))
            for number, (line, depth) in enumerate(root.walk(), 1)
        ]
    above = {it: n for n, line in enumerate(lines, 1) for it in (*line.entries, *line.parts)}
    places = (f", under {above[line]}" if above.get(line, 1) > 1 else "" for line in lines)
    return [
        [styled(f"{number}{place}: {capitalized(heading(session, line))}")]
        for number, (line, place) in enumerate(zip(lines, places, strict=True), 1)
    ]
