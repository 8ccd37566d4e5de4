"""A web page in place of a terminal. It lays the text out itself, and edits its own line.

Each write is one line of JSON: a list of `[topic, facts]`. Keys arrive as from any terminal.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from msgspec import json
from msgspec.structs import replace

from axefang.term import pictures
from axefang.term.cells import Cell
from axefang.term.dialog import Ask, Draw, Key, Page
from axefang.term.display import Display
from axefang.term.editor import LineEditor
from axefang.term.entry import Entry
from axefang.term.pager import Pager
from axefang.term.screen import Screen
from axefang.term.terminal import Terminal
from axefang.text import Role, Words, plain, styled

# Of these only the latest matters, so a repeat is not sent, and a reloaded page needs no other.
_STATES = ("status", "room", "here", "quests", "stage", "time", "paint", "ask")
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_IN_COLUMNS = re.compile(r"\S {3,}\S|[─│]")
_RULE = re.compile(r" *(?:── (.*) )?[─-]{8,} *")
_BLANKS = re.compile(r"[<\[].*")


def spans(words: Words, tappable: bool = True) -> list[tuple[str, ...]]:
    """Each is its text, its role and perhaps what a tap types. A final space awaits more."""
    return [
        (text, role, _BLANKS.sub("", text.strip()))
        if role is Role.COMMAND and tappable
        else (text, role)
        for text, role in ((_CONTROLS.sub("", text), role) for text, role in styled(words))
    ]


def _runs(picture: Iterable[Sequence[Cell]]) -> list[list[tuple[str, int, int]]]:
    return [
        [
            ("".join(cell.char for cell in run), *colours)
            for colours, run in groupby(row, lambda cell: (cell.ink, cell.paper))
        ]
        for row in picture
    ]


class PageScreen(Screen):
    def __init__(self, display: Display) -> None:
        super().__init__(display)
        self._news: list[tuple[str, object]] = []
        self._states: dict[str, object] = {}
        self._is_ruled = False  # From a rule to the next prompt, rows are meant to line up.

    @property
    def framed(self) -> bool:
        return False

    def report(self, topic: str, facts: Mapping[str, object]) -> None:
        if topic in _STATES:
            if self._states.get(topic) == facts:
                return
            self._states[topic] = facts
        self._news.append((topic, facts))

    def take(self, behind: bool = False, mid_art: bool = False) -> bytes:
        news, self._news = self._news, []
        return json.encode(news) + b"\n" if news else b""

    def interject(self, lines: Iterable[Words], behind: bool = False) -> bytes:
        for words in lines:
            self.say(words)
        return self.take()

    def say(self, words: Words, wrap: bool = True) -> None:
        text = styled(words)
        if text and text[-1].role is Role.FRAME and (rule := _RULE.fullmatch(plain(text))):
            self._is_ruled = True
            self.report("rule", {"title": _CONTROLS.sub("", rule[1] or "")})
        else:
            fixed = self._is_ruled or not wrap or bool(_IN_COLUMNS.search(plain(text)))
            self.report("text", {"spans": spans(text), "fixed": fixed})

    def ask(self, facts: Mapping[str, object]) -> None:
        self._is_ruled = False
        self.report("ask", facts)

    def echo(self, prompt: Words, line: str) -> None:
        self._states.pop("ask", None)
        self.report("echo", {"prompt": plain(prompt), "line": line})

    def paint(self, picture: Sequence[Sequence[Cell]]) -> None:
        self.report("paint", {"rows": _runs(picture)})

    def end_painting(self) -> None:
        if "paint" in self._states:
            self.report("paint", {"rows": None})

    def refresh(self) -> None:
        self._news += self._states.items()

    def write(self, rows: Iterable[str]) -> None:
        """Rendered rows are for terminals."""

    def show_entry(self, entry: Entry) -> None:
        """The page shows what is being typed."""

    def ask_size(self) -> None:
        """The page sends it unasked."""

    def reset_colour(self) -> None:
        """No colour outlasts its span."""


class PageTerminal(Terminal):
    def __init__(self, display: Display) -> None:
        super().__init__(display)
        self.screen = self._page = PageScreen(display)
        display.page = display.reports = display.framed = True

    def read_line(self, ask: Ask, editor: LineEditor) -> str | None:
        """The page acts on hotkeys, and sends the lines that they stand for."""
        line = super().read_line(replace(ask, hotkeys={}) if ask.hotkeys else ask, editor)
        if line is None:
            self._page.ask(
                {
                    "prompt": "" if ask.history else plain(ask.prompt),
                    "mode": "secret" if ask.secret else "command" if ask.history else "line",
                    "limit": ask.limit,
                    "hotkeys": ask.hotkeys,
                    "choices": ask.choices,
                }
            )
        return line

    def read_key(self, step: Key) -> str | None:
        if self.keys:
            return self.keys.pop()
        facts = {"prompt": plain(step.prompt), "mode": "key", "limit": 1}
        self._page.ask(facts | {"hotkeys": {}, "choices": step.choices})
        return None

    def page(self, step: Page) -> Pager:
        self.screen.end_painting()
        self.screen.report("page", {})  # to be shown from its top
        in_columns = sum(bool(_IN_COLUMNS.search(plain(line))) for line in step.lines)
        for line in step.lines:
            self.screen.say(line, wrap=2 * in_columns < len(step.lines))
        return Pager((), self.screen, self.keys)

    def draw(self, step: Draw) -> Pager:
        """A paged file is there to be read, so a screen reader gets its words."""
        lines = pictures.words_in(step.art) if step.paged else []
        if step.paged and self.screen.display.reader:
            return self.page(Page(lines))
        if step.paged and not pictures.is_picture(step.art):
            return self.page(Page(pictures.text_of(step.art)))
        rows = _runs(pictures.cells_of(step.art))
        self.screen.report("art", {"rows": rows, "words": "\n".join(lines), "title": step.clear})
        return Pager((), self.screen, self.keys)

    def _echo(self, ask: Ask, entry: Entry) -> None:
        self._page.echo("" if ask.history else ask.prompt, "" if ask.secret else entry.text)
