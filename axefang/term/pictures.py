"""ANSI art as rows of cells, for a screen that is not a terminal."""

import re
from itertools import groupby

from axefang.term import art
from axefang.term.cells import Cell, Colour
from axefang.term.display import Display
from axefang.text import Role, Span, Text, styled

_MOST_COLUMNS, _MOST_ROWS = 160, 200
_TOKEN = re.compile(r"\x1b\[([0-9;]*)([@-~])|(.)")
_DRAWING = re.compile("[\u2500-\u259f]")
_ROLES = {
    **dict.fromkeys((Colour.RED, Colour.BRIGHT_RED), Role.HURT),
    **dict.fromkeys((Colour.GREEN, Colour.BRIGHT_GREEN), Role.GOOD),
    **dict.fromkeys((Colour.BROWN, Colour.YELLOW), Role.GOLD),
    **dict.fromkeys((Colour.BLUE, Colour.BRIGHT_BLUE), Role.FRAME),
    **dict.fromkeys((Colour.MAGENTA, Colour.BRIGHT_MAGENTA), Role.MAGIC),
    **dict.fromkeys((Colour.CYAN, Colour.BRIGHT_CYAN), Role.LABEL),
    Colour.WHITE: Role.VALUE,
}


def _rows(data: bytes, ansi: bool) -> list[str]:
    return art.rows(data, Display(cols=_MOST_COLUMNS, encoding="utf-8", ansi=ansi))


def is_picture(data: bytes) -> bool:
    """Coloured text between plain rules is not: it can be wrapped."""
    return any(_DRAWING.search(row.replace("─", "")) for row in _rows(data, True))


def text_of(data: bytes) -> list[Text]:
    """Each colour becomes a role that has it."""
    if b"\x1b" not in data:
        return [*map(styled, words_in(data))]
    return [
        tuple(
            Span("".join(cell.char for cell in run), role)
            for role, run in groupby(row, lambda cell: _ROLES.get(cell.ink, Role.PLAIN))
        )
        for row in cells_of(data)
    ]


def words_in(data: bytes) -> list[str]:
    display = Display(cols=1000, encoding="utf-8", ansi=False, reader=True)
    return [_DRAWING.sub("", row).rstrip() for row in art.rows(data, display, paged=True)]


def cells_of(data: bytes) -> list[list[Cell]]:
    pen = _Pen()
    for row in _rows(data, True):
        for numbers, code, char in _TOKEN.findall(row):
            if char:
                pen.put(char)
            else:
                pen.obey(code, [int(each[:4] or 0) for each in numbers.split(";")])
        pen.x, pen.y = 0, pen.y + 1
    return pen.rows


class _Pen:
    def __init__(self) -> None:
        self.rows: list[list[Cell]] = []
        self.x = self.y = 0
        self._saved = 0, 0
        self._ink, self._paper, self._bold, self._reversed = 7, 0, False, False

    def put(self, char: str) -> None:
        if self.x < _MOST_COLUMNS and self.y < _MOST_ROWS:
            self.rows += [[] for _ in range(self.y + 1 - len(self.rows))]
            row = self.rows[self.y]
            row += [Cell()] * (self.x + 1 - len(row))
            ink, paper = (self._paper, self._ink) if self._reversed else (self._ink, self._paper)
            row[self.x] = Cell(char, Colour(ink + 8 * self._bold), Colour(paper))
        self.x += 1

    def obey(self, code: str, numbers: list[int]) -> None:
        first, second = (max(1, each) for each in [*numbers, 0][:2])
        moves = {"A": (0, -first), "B": (0, first), "C": (first, 0), "D": (-first, 0)}
        if move := moves.get(code):
            self.x, self.y = max(0, self.x + move[0]), max(0, self.y + move[1])
        elif code in "Hf":
            self.x, self.y = second - 1, first - 1
        elif code == "s":
            self._saved = self.x, self.y
        elif code == "u":
            self.x, self.y = self._saved
        elif code == "J" and first == 2:
            self.rows = []
        elif code == "K" and self.y < len(self.rows):
            del self.rows[self.y][self.x :]
        elif code == "m":
            for number in numbers:
                self._colour(number)

    def _colour(self, number: int) -> None:
        if number == 0:
            self._ink, self._paper, self._bold, self._reversed = 7, 0, False, False
        elif number in (1, 22):
            self._bold = number == 1
        elif number in (7, 27):
            self._reversed = number == 7
        elif 30 <= number <= 37 or number == 39:
            self._ink = min(number - 30, 7)
        elif 40 <= number <= 47 or number == 49:
            self._paper = (number - 40) % 9
