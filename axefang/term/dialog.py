"""A dialog is a generator that yields steps and is sent their answers, so it never blocks."""

import math
from collections.abc import Generator, Mapping, Sequence
from enum import Enum, auto
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct, field

from axefang.term.cells import Cell
from axefang.term.display import Display as Display
from axefang.text import Role, Span, Words

T = TypeVar("T")

LINE_LIMIT = 240


class Say(Struct, frozen=True):
    """Write a paragraph and end the line. Without `wrap`, long lines are clipped."""

    words: Words = ""
    wrap: bool = True


class Page(Struct, frozen=True):
    """Like `Say`, but pause after each screenful."""

    lines: Sequence[Words]


class Draw(Struct, frozen=True):
    """Show a sysop's text or ANSI file. Its colour and cursor codes are trusted.

    On a slow line, a key cuts skippable art short, and stays queued. Paged art has the pager.
    """

    art: bytes
    clear: bool = False
    paged: bool = False
    skippable: bool = True


class Paint(Struct, frozen=True):
    """Fill the screen with rows of cells, sending only what changed since the last `Paint`.

    Until `EndPaint`, or a step that needs the text, a `Key`'s prompt or the latest `Say` covers
    the last row. What was said is also kept, and shown in full afterwards.
    """

    picture: Sequence[Sequence[Cell]]


class EndPaint(Struct, frozen=True):
    """Bring back the view that `Paint` covered."""


class Choice(NamedTuple):
    """An answer that a web page offers as a button."""

    line: str
    label: str
    note: str = ""


class Ask(Struct, frozen=True):
    """Read a line. The answer is None if interrupted; the next such `Ask` resumes the line.

    An interruptible one also gives up after `patience` seconds. A `terminator` ends the line as
    Enter does, and is part of the answer. A hotkey enters the line that it stands for, unless
    something other than hotkeys has been typed.
    """

    prompt: Words
    secret: bool = False
    limit: int = LINE_LIMIT
    history: bool = False
    interruptible: bool = False
    patience: float = math.inf
    terminator: str = ""
    hotkeys: Mapping[str, str] = field(default_factory=dict)
    choices: Sequence[Choice] = ()


class Key(Struct, frozen=True):
    """Read one key. The answer is a character or a name from `keys.Name`, such as "enter".

    It is None if interrupted, or after `patience` seconds.
    """

    prompt: Words = ""
    interruptible: bool = False
    patience: float = math.inf
    choices: Sequence[Choice] = ()


class Wait(Struct, frozen=True):
    """Let time pass. Keys typed meanwhile stay queued, unechoed."""

    seconds: float
    interruptible: bool = False


class Report(Struct, frozen=True):
    """Facts for the client's own use, sent beside the text. They must be encodable as JSON.

    Only a display with `reports` has a use for them, so a dialog need not make them otherwise.
    """

    topic: str
    facts: Mapping[str, Any]


Step = Say | Page | Draw | Paint | EndPaint | Ask | Key | Wait | Report
Dialog = Generator[Step, Any, T]


class Ending(Enum):
    HANG_UP = auto()
    TIME_UP = auto()
    IDLE = auto()


class CallEnded(Exception):
    """Raised inside a dialog at its pending step. It may still say things, but not wait."""

    def __init__(self, ending: Ending) -> None:
        super().__init__(ending.name)
        self.ending = ending


def ask(
    prompt: Words, secret: bool = False, limit: int = LINE_LIMIT, choices: Sequence[Choice] = ()
) -> Dialog[str]:
    line: str = yield Ask(prompt, secret=secret, limit=limit, choices=choices)
    return line if secret else line.strip()


def confirm(prompt: Words, default: bool) -> Dialog[bool]:
    """Ask until the answer is yes, no or Enter. The prompt is shown as given."""
    answers = {"": default, "y": True, "yes": True, "n": False, "no": False}
    choices = Choice("y", "Yes"), Choice("n", "No")
    while (answer := (yield from ask(prompt, choices=choices)).lower()) not in answers:
        yield Say(Span("Please answer y or n.", Role.HINT))
    return answers[answer]
