"""A status bar and the input row, kept on the last two rows of the screen.

fTelnet has no scroll region and SyncTERM's is faulty. So new text is written over the two rows,
the whole screen scrolls, and they are drawn again. They are found by moving down as far as the
terminal allows, so a wrong idea of its height does no harm.
"""

from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from axefang.term import ansi, cells, entry
from axefang.term.ansi import NEWLINE
from axefang.term.display import Display
from axefang.text import Text

FIXED_ROWS = 2

_TO_BAR = ansi.TO_LAST_ROW + ansi.up(1)


class Shape(NamedTuple):
    """A frame lasts only while this stays the same."""

    width: int
    height: int
    encoding: str


class _Place(Enum):
    TEXT = auto()  # at the start of an empty row, with nothing below it
    BAR = auto()
    ENTRY = auto()
    ELSEWHERE = auto()


class Frame:
    """Each method returns what to send. The cursor is never saved: terminals differ on how."""

    def __init__(self, shape: Shape) -> None:
        self.shape = shape
        self._place = _Place.ELSEWHERE
        self._bar: Text = ()
        self._marks: list[cells.Mark] = []
        self._painted = ""
        self._bar_is_shown = False
        self._row = entry.Row()

    def suits(self, display: Display) -> bool:
        return self.shape == (display.width, display.height, display.encoding)

    def open(self, rows: int = 0) -> str:
        """The text starts high enough for this many rows to go in without scrolling."""
        self._place = _Place.TEXT
        return ansi.TO_LAST_ROW + ansi.up(rows + 1)

    def close(self) -> str:
        return self.wipe()

    def wipe(self) -> str:
        """Empty the bar and the input row."""
        if self._place is _Place.TEXT:
            return ""
        self._place, self._bar_is_shown = _Place.TEXT, False
        return _TO_BAR + ansi.CLEAR_BELOW

    def lose_cursor(self) -> None:
        """Whatever moved it may have written over the bar too."""
        self._place, self._bar_is_shown = _Place.ELSEWHERE, False

    def text(self, row: str) -> str:
        return self.wipe() + row + NEWLINE

    def bar(self, bar: Text | None, whole: bool = True) -> str:
        """None is the latest bar. Unless `whole`, one that is in place is sent as its changes."""
        old = self._marks
        if bar is not None and bar != self._bar:
            self._bar = bar
            self._marks = cells.marks_of(bar, self.shape.encoding)[: self.shape.width]
            self._painted = cells.painted(self._marks)
        elif self._bar_is_shown:
            return ""
        if self._place is _Place.TEXT:
            output = self._painted
        elif self._bar_is_shown and not whole:
            output = _TO_BAR + cells.row_changes(old, self._marks)
        else:
            output = _TO_BAR + self._painted + ansi.CLEAR_TO_END_OF_ROW
        self._place, self._bar_is_shown = _Place.BAR, True
        return output

    def to_entry(self, column: int) -> str:
        place, self._place = self._place, _Place.ENTRY
        if place is _Place.ENTRY:
            return ""
        return (ansi.TO_LAST_ROW if place is _Place.ELSEWHERE else NEWLINE) + ansi.right(column)

    def entry(self, row: entry.Row, display: Display) -> str:
        old, self._row = self._row, row
        if move := self.to_entry(0):
            return move + _whole(row, display.ansi)
        return "" if row == old else entry.changes(old, row, display)


@lru_cache(maxsize=2)  # It is drawn again after every message.
def _whole(row: entry.Row, in_colour: bool) -> str:
    return ansi.CLEAR_TO_END_OF_ROW + entry.changes(entry.Row(), row, Display(ansi=in_colour))
