"""Decodes the caller's bytes into keys. A key is one printable character, or a longer name."""

import codecs
import math
import re
from enum import StrEnum, auto

from axefang.term.display import Display


class Name(StrEnum):
    """Besides these, control keys are called "ctrl-a" to "ctrl-z"."""

    ENTER = auto()
    BACKSPACE = auto()
    DELETE = auto()
    TAB = auto()
    ESCAPE = auto()
    UP = auto()
    DOWN = auto()
    LEFT = auto()
    RIGHT = auto()
    HOME = auto()
    END = auto()
    PGUP = auto()
    PGDOWN = auto()


ESCAPE_SECONDS = 0.25
SEQUENCE_SECONDS = 2.0


_NAMES = {f"KEY_{name.name}": name for name in Name}
_CONTROLS: dict[str, str] = {chr(code): f"ctrl-{chr(code + 96)}" for code in range(1, 27)} | {
    "\r": Name.ENTER,
    "\n": Name.ENTER,
    "\b": Name.BACKSPACE,
    "\x7f": Name.BACKSPACE,
    "\t": Name.TAB,
    "\x1b": Name.ESCAPE,
}


def _name_of(token: str) -> str | None:
    if len(token) == 1:
        return _CONTROLS.get(token)
    from axefang.term.sequences import SEQUENCES  # blessed is slow to load, and may go unused

    return _NAMES.get(SEQUENCES.get(token, ""))


_TOKEN = re.compile(r"\x1b\[\[?[0-?]*[ -/]*[@-~]?|\x1bO[@-~]|.", re.DOTALL)
_UNFINISHED = re.compile(r"\x1b(\[\[?[0-?]*[ -/]*|O)?\Z")
_CURSOR_REPORT = re.compile(r"\x1b\[([0-9]{1,4});([0-9]{1,4})R")
_LONGEST_SEQUENCE = 32
# The bytes that are no part of a UTF-8 character, as "surrogateescape" gives them.
_STRAY_AS_CP437 = {0xDC00 + byte: bytes([byte]).decode("cp437") for byte in range(128, 256)}
_STRAY_DROPPED = dict.fromkeys(_STRAY_AS_CP437)


class KeyDecoder:
    """UTF-8 is read on any line, since ENiGMA turns CP437 into it but does not turn it back."""

    def __init__(self, display: Display) -> None:
        self._display = display
        self._utf8 = codecs.getincrementaldecoder("utf-8")("surrogateescape")
        self._unfinished = ""
        self._after_return = False
        self.due = math.inf  # When to call `expire`.
        self.reported: tuple[int, int] | None = None  # The column and row in a cursor report.
        self.reports: list[tuple[int, int]] = []  # Likewise, all that the latest `feed` found.

    def feed(self, data: bytes, now: float) -> list[str]:
        text = self._unfinished + self._decoded(data)
        self._unfinished, self.due, self.reports = "", math.inf, []
        if match := _UNFINISHED.search(text):
            # The last character is kept, since it decides what may follow.
            self._unfinished = match[0][:-1][:_LONGEST_SEQUENCE] + match[0][-1]
            text = text[: match.start()]
            self.due = now + (ESCAPE_SECONDS if match[0] == "\x1b" else SEQUENCE_SECONDS)
        if self._utf8.getstate()[0] and not self._is_utf8:
            self.due = now + ESCAPE_SECONDS  # It may be a whole key in CP437.
        return self._keys(text)

    @property
    def _is_utf8(self) -> bool:
        return self._display.encoding == "utf-8"

    def _decoded(self, data: bytes, final: bool = False) -> str:
        text = self._utf8.decode(data, final)
        return text.translate(_STRAY_DROPPED if self._is_utf8 else _STRAY_AS_CP437)

    def _keys(self, text: str) -> list[str]:
        keys = []
        for token in _TOKEN.findall(text):
            if report := _CURSOR_REPORT.fullmatch(token):
                self.reported = int(report[2]), int(report[1])
                self.reports.append(self.reported)
            if report or token == "\0":
                continue
            ends_enter = self._after_return and token == "\n"
            self._after_return = token == "\r"
            if token.isprintable():
                keys.append(token)
            elif (name := _name_of(token)) and not ends_enter:
                keys.append(name)
        return keys

    def expire(self, now: float) -> list[str]:
        """Stop waiting for the rest of a sequence. A lone ESC was the Escape key."""
        if now < self.due:
            return []
        unfinished, self._unfinished, self.due = self._unfinished, "", math.inf
        escape: list[str] = [Name.ESCAPE] if unfinished == "\x1b" else []
        return escape + self._keys(self._decoded(b"", final=True))
