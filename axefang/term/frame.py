"""A scroll region for the text, with a status bar and the input row fixed below it."""

from enum import Enum, auto
from typing import NamedTuple

from axefang.term import ansi, cells
from axefang.term.ansi import NEWLINE
from axefang.term.display import Display
from axefang.text import Text

FIXED_ROWS = 2


class Shape(NamedTuple):
    """A frame lasts only while this stays the same."""

    width: int
    height: int
    encoding: str


class _Place(Enum):
    TEXT = auto()
    ENTRY = auto()
    ELSEWHERE = auto()


class Frame:
    """Each method returns what to send. The cursor is never saved: terminals differ on how."""

    def __init__(self, shape: Shape) -> None:
        self.shape = shape
        self._to_text = ansi.go_to(shape.height - FIXED_ROWS)
        self._place = _Place.ELSEWHERE
        self._bar: Text = ()
        self._marks: list[cells.Mark] = []

    def suits(self, display: Display) -> bool:
        return self.shape == (display.width, display.height, display.encoding)

    def open(self) -> str:
        return ansi.scroll_between(1, self.shape.height - FIXED_ROWS)

    def close(self) -> str:
        return ansi.SCROLL_ALL + self._to_fixed_rows() + ansi.CLEAR_BELOW

    def wipe(self) -> str:
        """Empty the bar and the input row."""
        self._place, self._bar, self._marks = _Place.ELSEWHERE, (), []
        return self._to_fixed_rows() + ansi.CLEAR_BELOW

    def lose_cursor(self) -> None:
        self._place = _Place.ELSEWHERE

    def text(self, row: str) -> str:
        move = "" if self._place is _Place.TEXT else self._to_text
        self._place = _Place.TEXT
        return move + NEWLINE + row

    def to_entry(self, column: int) -> str:
        move = "" if self._place is _Place.ENTRY else ansi.go_to(self.shape.height, column + 1)
        self._place = _Place.ENTRY
        return move

    def bar(self, bar: Text) -> str:
        if bar == self._bar:
            return ""
        old, self._bar = self._marks, bar
        self._marks = cells.marks_of(bar, self.shape.encoding)[: self.shape.width]
        if changes := cells.changes([old], [self._marks], top=self.shape.height - 1):
            self.lose_cursor()
        return changes

    def _to_fixed_rows(self) -> str:
        return ansi.go_to(self.shape.height - 1)
