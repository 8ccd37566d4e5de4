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
