"""Pictures made of coloured cells, sent as their changes."""

from collections.abc import Sequence
from enum import IntEnum
from functools import cache, lru_cache
from itertools import zip_longest
from typing import NamedTuple

from axefang.term import ansi
from axefang.term.charset import showable
from axefang.text import Span, Text

_WORTH_A_JUMP = 6  # Fewer unchanged cells than this are cheaper to send again.


class Colour(IntEnum):
    BLACK = 0
    RED = 1
    GREEN = 2
    BROWN = 3
    BLUE = 4
    MAGENTA = 5
    CYAN = 6
    GREY = 7
    DARK_GREY = 8
    BRIGHT_RED = 9
    BRIGHT_GREEN = 10
    YELLOW = 11
    BRIGHT_BLUE = 12
    BRIGHT_MAGENTA = 13
    BRIGHT_CYAN = 14
    WHITE = 15


class Cell(NamedTuple):
    """Bright paper is shown dark, since BBS terminals would make it blink."""

    char: str = " "
    ink: Colour = Colour.GREY
    paper: Colour = Colour.BLACK


# One column as it is sent: its character, and the sequence that colours it.
Mark = tuple[str, str]
BLANK: Mark = (" ", ansi.NORMAL)


@cache
def mark_of(cell: Cell, encoding: str) -> Mark:
    char, paper = _one_column(cell.char, encoding), cell.paper % 8
    codes = ["0"]
    if char != " " and cell.ink != Colour.GREY:
        codes += ["1"] * (cell.ink >= Colour.DARK_GREY) + [f"3{cell.ink % 8}"]
    if paper:
        codes.append(f"4{paper}")
    return char, f"\x1b[{';'.join(codes)}m"


def marks_of(row: Text, encoding: str) -> list[Mark]:
    return [mark for span in row for mark in _marks_of_span(span, encoding)]


@lru_cache(maxsize=256)
def _marks_of_span(span: Span, encoding: str) -> list[Mark]:
    colour = ansi.COLOURS[span.role]
    return [BLANK if char == " " else (_one_column(char, encoding), colour) for char in span.text]


def _one_column(char: str, encoding: str) -> str:
    shown = showable(char, encoding)
    return shown if len(shown) == 1 and shown != "\n" else "?" if shown.strip() else " "


def changes(old: Sequence[Sequence[Mark]], new: Sequence[Sequence[Mark]], top: int = 1) -> str:
    """What turns the old rows into the new. It starts and ends in the normal colour."""
    parts = []
    colour = ansi.NORMAL
    no_row: Sequence[Mark] = ()
    for row, (was, now) in enumerate(zip_longest(old, new, fillvalue=no_row), top):
        pairs = list(zip_longest(was, now, fillvalue=BLANK))
        cursor = -_WORTH_A_JUMP
        for column in (index for index, (before, after) in enumerate(pairs) if before != after):
            if column - cursor >= _WORTH_A_JUMP:
                parts.append(ansi.go_to(row, column + 1))
                cursor = column
            for _, mark in pairs[cursor : column + 1]:
                # A space looks the same in any ink, so long as it is on black paper.
                if mark[1] != colour and (mark != BLANK or ";4" in colour):
                    colour = mark[1]
                    parts.append(colour)
                parts.append(mark[0])
            cursor = column + 1
    return "".join(parts) + ("" if colour == ansi.NORMAL else ansi.NORMAL)


def painted(marks: Sequence[Mark]) -> str:
    """A row on black paper, in few bytes. It starts and ends in the normal colour."""
    parts = []
    colour = ansi.NORMAL
    for char, wanted in marks:
        if wanted != colour and char != " ":
            parts.append(_shift(colour, wanted))
            colour = wanted
        parts.append(char)
    return "".join(parts) + ("" if colour == ansi.NORMAL else ansi.NORMAL)


@cache
def _shift(old: str, new: str) -> str:
    """Only a reset turns bold off. Any other change of ink can do without one."""
    was_bold, is_bold = ";1;" in old, ";1;" in new
    if was_bold and not is_bold:
        return new
    return new.replace("0;1;" if was_bold else "0;", "", 1)


def row_changes(old: Sequence[Mark], new: Sequence[Mark]) -> str:
    """From the start of a row on black paper: all from its first change to its last."""
    pairs = list(zip_longest(old, new, fillvalue=BLANK))
    if not (changed := [index for index, (was, now) in enumerate(pairs) if was != now]):
        return ""
    return ansi.right(changed[0]) + painted([now for _, now in pairs[changed[0] : changed[-1] + 1]])
