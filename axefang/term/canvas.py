"""The whole screen as a picture, for as long as a dialog paints."""

from collections.abc import Sequence

from axefang.term import ansi, cells, layout
from axefang.term.ansi import NEWLINE
from axefang.term.cells import Cell, Mark
from axefang.term.display import Display
from axefang.text import Words

_UNKNOWN: Mark = ("", "")


class Canvas:
    def __init__(self, display: Display) -> None:
        self.picture: Sequence[Sequence[Cell]] = ()
        self.footer: Words = ""  # covers the last row
        self._display = display
        self._shown: list[list[Mark]] = []
        self._size: tuple[int, int] | None = None
        self._repaired = 0

    def forget(self) -> None:
        self._shown, self._size = [], None

    def repair(self) -> None:
        """Have one more row sent whole, each in its turn."""
        if self._shown and self._display.moves_cursor:
            self._repaired = (self._repaired + 1) % self._display.height
            self._shown += [[] for _ in range(self._display.height - len(self._shown))]
            self._shown[self._repaired] = [_UNKNOWN] * self._display.width

    def changes(self) -> str:
        """Without cursor moves, that is the whole picture again."""
        display = self._display
        start = ""
        if (size := (display.width, display.height)) != self._size:
            self._shown, self._size, start = [], size, ansi.CLEAR_SCREEN
        old, self._shown = self._shown, self._marks()
        if old == self._shown:
            return start if display.moves_cursor else ""
        if display.moves_cursor:
            return start + cells.changes(old, self._shown) + ansi.go_to(display.height)
        rows = ("".join(char for char, _ in row).rstrip() for row in self._shown)
        return NEWLINE + NEWLINE.join(rows).rstrip() + NEWLINE

    def _marks(self) -> list[list[Mark]]:
        display = self._display
        rows = [
            [cells.mark_of(cell, display.encoding) for cell in row[: display.width]]
            for row in self.picture[: display.height]
        ]
        if footer := layout.rows(self.footer, display, wrap=False)[0]:
            if display.moves_cursor:
                rows += [[] for _ in range(display.height - len(rows))]
                rows.pop()
            rows.append(cells.marks_of(footer, display.encoding))
        return rows
