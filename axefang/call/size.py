"""Chooses the screen size from the drop file, the link, the terminal and the caller."""

from axefang.door import Caller, Link
from axefang.term.display import Display

LEAST_COLS, LEAST_ROWS = 20, 5
MOST_COLS, MOST_ROWS = 255, 255

Size = tuple[int, int]


class Sizer:
    """The caller's choice comes first, then the latest measurement, then the drop file."""

    def __init__(self, display: Display, caller: Caller, link: Link) -> None:
        self._chosen: Size | None = None
        self._display = display
        self._link = link
        self._claimed = (caller.cols or display.cols, caller.rows or display.rows)
        # Rows alone are a page length, which need not be the height of anything.
        self._claims_both = bool(caller.cols and caller.rows)
        self._link_size: Size | None = None
        self._measured: Size | None = None
        self._apply()
        self.follow()

    def choose(self, size: Size | None) -> None:
        self._chosen = size
        self._apply()

    def report(self, size: Size) -> None:
        """A terminal that reports less than the least has not moved its cursor as asked."""
        if size[0] >= LEAST_COLS and size[1] >= LEAST_ROWS:
            self._measured = size
            self._apply()

    def follow(self) -> None:
        if (size := self._link.size) and size != self._link_size:
            self._link_size = self._measured = size
            self._apply()

    def _apply(self) -> None:
        known = self._chosen or self._measured
        cols, rows = known or self._claimed
        self._display.cols = max(LEAST_COLS, min(cols, MOST_COLS))
        self._display.rows = max(LEAST_ROWS, min(rows, MOST_ROWS))
        self._display.sure_of_size = known is not None or self._claims_both
