"""The triggers menu of the room, mob and object editors.

It knows the kinds of value, and no event, condition or step: those come from the tables. Each
change is checked as a file would be before it reaches the draft, so a draft can always be saved.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from copy import deepcopy
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple, TypeVar

from axefang.files.validation import Mistake
from axefang.files.world.trigger_reader import read_trigger
from axefang.game.model.prototypes import Trigger
from axefang.game.model.trigger_tables import LONGEST_TEXT, MOST_TRIGGERS
from axefang.game.model.triggers import OWNERS, home_area, values_in
from axefang.node.editors._outline import Line, insert, outline_of, prune, table_of
from axefang.node.editors._trigger_lines import (
    CalledOff,
    ask_changes,
    ask_new,
    heading,
    laid_out,
    outline_rows,
)
from axefang.node.editors.menu import EditSession, Field
from axefang.node.editors.prompts import Unfit, answer
from axefang.term.dialog import Choice, Dialog, Page, Say
from axefang.text import Role, Span, Text, counted, styled

_T = TypeVar("_T")

_ROWS_SHOWN = 16
_ROOM_TO_TYPE = 20
_SHORT_PROMPT = "Edit (? helps)"
_COMMAND = re.compile(r"(new|copy|put|up|down|undo|list|\?|-|)(?![a-z]) ?(.*)", re.IGNORECASE)
_NUMBER = re.compile(r"(?:to |after )?([0-9]{1,6})(?: |$)")
_SHARED_HELP = {
    "3": "change number 3",
    "-3": "remove it",
    "up 3, down 3": "move it by one",
    "put 3 7": "move it to after 7",
    "copy 3": "make a second of it",
    "undo": "take back the last change",
    "list": "show all",
    "Enter": "go back; the editor's Save keeps the changes",
}
_LIST_HELP = {"new": "add a trigger", "new speech cog": "the same, in one line"} | _SHARED_HELP
_TRIGGER_HELP = {
    "new": "add a step at the end",
    "say Hello.": "the same, in one line; any step will do",
    "if not flag paid": "add a condition",
    "else": "add a step for when it fails",
    "new if": "add a branch",
    "new 7": "add inside line 7, or after it",
    "7 wait 2": "the same, in one line",
    "copy 3 7": "copy line 3 to there",
} | _SHARED_HELP
_OFFERED = Choice("new", ""), Choice("undo", ""), Choice("?", "Help"), Choice("", "Done")


class _Command(NamedTuple):
    verb: str
    numbers: list[int]
    rest: str

    @classmethod
    def typed(cls, line: str) -> "_Command":
        found = _COMMAND.fullmatch(line)
        verb, rest = found.groups() if found else ("", line)
        numbers: list[int] = []
        while len(numbers) < 2 and (number := _NUMBER.match(rest)):
            numbers.append(int(number[1]))
            rest = rest[number.end() :]
        return cls(verb.lower(), numbers, rest)

    def among(self, things: list[_T], which: int = 0) -> _T:
        if len(self.numbers) <= which or not 1 <= self.numbers[which] <= len(things):
            example = f"{self.verb} 1" + " 2" * which
            advice = f"Give a number from the list{f', as in: {example}' if self.verb else '.'}"
            raise Unfit(advice if things else "There is none yet. Type: new")
        return things[self.numbers[which] - 1]


def field(key: str) -> Field:
    return Field(key, "Triggers", lambda session: _Menu(session).run())


def _shifted(things: list[_T], place: int, verb: str) -> None:
    other = place + (1 if verb == "down" else -1)
    if not 0 <= other < len(things):
        raise Unfit(f"It is the {'last' if verb == 'down' else 'first'} of its list already.")
    things[place], things[other] = things[other], things[place]


def _flags(triggers: Iterable[Trigger], *names: str) -> Iterator[tuple[str, str]]:
    """Whose flag, and which, for each condition or step of these names."""
    for found in chain.from_iterable(map(values_in, triggers)):
        if found.name in names:
            yield found.table.get("of", "actor"), found.value


class _Menu:
    def __init__(self, session: EditSession[Any]) -> None:
        self._session = session
        self._earlier: list[tuple[Trigger, ...]] = []
        self._focus = 0  # the place that a long list is shown around

    @property
    def _triggers(self) -> list[Trigger]:
        return list(self._session.record.triggers)

    def run(self) -> Dialog[None]:
        prompt = "Trigger: new, a number, ?, or Enter when done"
        return self._loop(prompt, _LIST_HELP, self._list_rows, self._obey)

    def _loop(
        self,
        prompt: str,
        help: dict[str, str],
        rows: Callable[[], list[list[Text]]],
        obey: Callable[[_Command], Dialog[None]],
    ) -> Dialog[None]:
        if self._session.cols < len(prompt) + _ROOM_TO_TYPE:
            prompt = _SHORT_PROMPT
        floor = len(self._earlier)
        yield from self._show(rows())
        while command := (yield from answer(prompt, _Command.typed, None, LONGEST_TEXT, _OFFERED)):
            try:
                if command.verb == "?":
                    lines = help.items()
                    yield Page([styled(Span(key, Role.VALUE), f": {it}") for key, it in lines])
                elif command.verb == "list":
                    yield Page(list(chain.from_iterable(rows())))
                elif command.verb == "undo":
                    if len(self._earlier) <= floor:
                        raise Unfit("There is nothing to take back here.")
                    self._session.set(triggers=self._earlier.pop())
                    yield from self._show(rows())
                else:
                    yield from obey(command)
                    yield from self._show(rows())
            except Unfit as unfit:
                yield Say(Span(str(unfit), Role.WARNING))
            except CalledOff:
                yield Say("Nothing is changed.")

    def _show(self, entries: list[list[Text]]) -> Dialog[None]:
        """As many as fit on a screen, around the one last changed."""
        first, last = 0, len(entries)
        while sum(map(len, entries[first:last])) > _ROWS_SHOWN:
            if self._focus - first > last - 1 - self._focus:
                first += 1
            else:
                last -= 1
        if not self._session.visit.call.display.reader:
            yield Say(Span("-" * (self._session.cols - 1), Role.FRAME))
        for row in chain.from_iterable(entries[first:last]):
            yield Say(row)
        if not entries:
            yield Say("It has no triggers.")
        if hidden := len(entries) - (last - first):
            yield Say(Span(f"And {hidden} more. To see all: list", Role.DIM))
        for whose, flag in self._unset_flags():
            warning = f'Nothing sets the {whose}\'s flag "{flag}" yet.'
            yield Say(Span(warning, Role.WARNING))

    def _keep(self, triggers: list[Trigger]) -> None:
        if len(triggers) > MOST_TRIGGERS:
            raise Unfit(f"There is room for {MOST_TRIGGERS} triggers at most.")
        if triggers != self._triggers:
            self._earlier.append(self._session.record.triggers)
            self._session.set(triggers=tuple(triggers))

    def _checked(self, root: Line) -> Trigger:
        prune(root)
        try:
            return read_trigger(table_of(root), OWNERS[type(self._session.record)])
        except Mistake as mistake:
            about = "`else`: " if mistake.field == "else" else ""
            raise Unfit(f"{about}{mistake.message}") from None

    def _unset_flags(self) -> list[tuple[str, str]]:
        tested = dict.fromkeys(_flags(self._triggers, "flag"))
        own = set(_flags(self._triggers, "set", "add"))
        return [each for each in tested if each not in own and each not in self._set_elsewhere]

    @cached_property
    def _set_elsewhere(self) -> set[tuple[str, str]]:
        library, record = self._session.library, self._session.record
        others = (
            trigger
            for kind in OWNERS
            for proto in library.table_of(kind)
            if home_area(proto) == self._session.area
            and (kind, proto.key) != (type(record), record.key)
            for trigger in proto.triggers
        )
        return {each for each in _flags(others, "set", "add") if each[0] != "owner"}

    # The list of triggers

    def _list_rows(self) -> list[list[Text]]:
        rows = []
        for number, root in enumerate(map(outline_of, self._triggers), 1):
            steps = counted(sum(line.what == "step" for line in root.lines), "step")
            words = f"{heading(self._session, root)}, {steps}"
            rows.append(list(laid_out(self._session, number, words)))
        return rows

    def _obey(self, command: _Command) -> Dialog[None]:
        triggers = self._triggers
        if command.verb == "new" or not (command.verb or command.numbers):
            if len(triggers) >= MOST_TRIGGERS:
                raise Unfit(f"There is room for {MOST_TRIGGERS} triggers at most.")
            self._keep([*triggers, (yield from self._ask_trigger(command.rest))])
            yield from self._edit(len(triggers))
            return
        self._focus = place = command.among(list(range(len(triggers))))
        match command.verb:
            case "":
                yield from self._edit(place)
                return
            case "-":
                del triggers[place]
            case "copy":
                triggers.insert(place, triggers[place])
            case "put":
                self._focus = after = command.among(list(range(len(triggers))), 1)
                triggers.insert(after + (after < place), triggers.pop(place))
            case _:
                _shifted(triggers, place, command.verb)
        self._keep(triggers)

    def _ask_trigger(self, typed: str) -> Dialog[Trigger]:
        root = yield from ask_new(self._session, "event", typed)
        yield Say(Span("Give its first step. Conditions and more steps come next.", Role.HINT))
        while True:
            try:
                _main_part(root).entries = [(yield from ask_new(self._session, "step"))]
                return self._checked(root)
            except Unfit as unfit:
                yield Say(Span(str(unfit), Role.WARNING))

    # One trigger

    def _edit(self, place: int) -> Dialog[None]:
        def obey(command: _Command) -> Dialog[None]:
            triggers = self._triggers
            root = outline_of(triggers[place])
            changed = yield from self._change(root, command)
            triggers[place] = self._checked(root)
            self._keep(triggers)
            if changed in (lines := root.lines):
                self._focus = lines.index(changed)

        self._focus = 0
        yield from self._loop(
            "Add a step, if, new, a number, ?, or Enter when done",
            _TRIGGER_HELP,
            lambda: outline_rows(self._session, outline_of(self._triggers[place])),
            obey,
        )
        self._focus = place

    def _change(self, root: Line, command: _Command) -> Dialog[Line]:
        """Returns the line that was changed or added."""
        if command.verb in ("", "new") and not command.numbers:
            word, _, rest = command.rest.partition(" ")
            parts = {} if command.verb else {part.name: part for part in root.parts}
            if part := parts.get(word.lower()):
                return (yield from self._add(root, part, rest))
            return (yield from self._add(root, _main_part(root), command.rest))
        line = command.among(root.lines)
        if command.verb == "new" or (not command.verb and command.rest):
            return (yield from self._add(root, line, command.rest))
        if command.verb:
            return _rearranged(root, line, command)
        if line.what in ("part", "branch") or (line.holds and line.what == "step"):
            return (yield from self._add(root, line, ""))
        yield from ask_changes(self._session, line)
        return line

    def _add(self, root: Line, target: Line, typed: str) -> Dialog[Line]:
        target = _main_part(root) if target is root else target
        line = yield from ask_new(self._session, target.holds or target.what, typed)
        insert(root, line, target)
        return line


def _main_part(root: Line) -> Line:
    return next(part for part in root.parts if part.spec and part.spec.required)


def _rearranged(root: Line, line: Line, command: _Command) -> Line:
    if command.verb == "-" and line.what == "part":
        line.entries = []
        return line
    if (parent := root.parent_of(line)) is None:
        raise Unfit("That line stays where it is. Give the number of a step or a condition.")
    if command.verb in ("up", "down"):
        _shifted(parent.entries, parent.entries.index(line), command.verb)
        return line
    twin = deepcopy(line)
    if command.verb == "copy" and len(command.numbers) == 1:
        parent.entries.insert(parent.entries.index(line) + 1, twin)
    elif command.verb != "-":
        target = command.among(root.lines, 1)
        if command.verb == "put" and target in line.lines:
            raise Unfit("A line cannot go inside itself.")
        insert(root, twin, target)
    if command.verb != "copy":
        parent.entries.remove(line)
    return twin
