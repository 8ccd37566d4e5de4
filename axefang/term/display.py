"""What the caller's terminal can show."""

from msgspec import Struct

LEAST_COMMON_HEIGHT = 24


class Display(Struct):
    """Dialogs read this to lay out their text, and may change it to switch mode."""

    cols: int = 80
    rows: int = 24
    ansi: bool = True
    encoding: str = "cp437"  # or "utf-8" or "ascii"
    sure_of_size: bool = False  # The terminal itself has told it, or the caller has.
    framed: bool = False  # Play may scroll above a fixed status bar and input line.
    reader: bool = False  # A screen reader is listening: no art, maps, rules or redrawing.
    automap: bool = True
    brief: bool = False  # A room is described only on a look or a first visit.
    arrows: bool = False  # On an empty line, the arrow keys walk.
    line_mode: bool = False  # The client edits and echoes its own line, and only scrolls.
    fast: bool = False  # The line has bytes to spare for drawing again what may be intact.
    reports: bool = False  # The client takes `Report` steps.
    page: bool = False  # It is a web page, which lays out text and views for itself.
    has_mapper: bool = False  # The client maps rooms by their text, which an automap would spoil.

    @property
    def moves_cursor(self) -> bool:
        return self.ansi and not self.line_mode

    @property
    def has_frame(self) -> bool:
        return self.framed and self.moves_cursor

    @property
    def copies_chat(self) -> bool:
        """A MUD client takes a copy of talk, for a window of its own."""
        return self.reports and not self.page

    @property
    def width(self) -> int:
        """The last column stays empty: BBS terminals wrap as soon as it is written."""
        return self.cols - 1

    @property
    def height(self) -> int:
        """The rows that can be addressed. Too few leaves a margin, but too many would garble."""
        return self.rows if self.sure_of_size else min(self.rows, LEAST_COMMON_HEIGHT)
