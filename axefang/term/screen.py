"""Scrolling text above an input row: bare, inside a frame, or hidden behind a canvas."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from msgspec.structs import astuple

from axefang.term import ansi, art, layout
from axefang.term.ansi import NEWLINE
from axefang.term.canvas import Canvas
from axefang.term.cells import Cell
from axefang.term.charset import FILLER, Encoder, showable
from axefang.term.display import Display
from axefang.term.entry import Entry, Row, changes, laid_out
from axefang.term.frame import FIXED_ROWS, Frame, Shape
from axefang.text import Text, Words, styled

REMEMBERED_PASSAGES = 200
TALLEST_ON_A_MODEM = 25

Bar = Callable[[int], Text]  # Given the width, returns the status bar as it stands.
_Passage = Callable[[], Sequence[str]]  # Returns its rows at the present width.


class Screen:
    """Gathers output until `take`. It has a frame while there is a `bar` and the display agrees."""

    def __init__(self, display: Display) -> None:
        self.display = display
        self.bar: Bar | None = None
        self._encoder = Encoder()
        self._output: list[str] = []
        self._entry: Entry | None = None
        self._row = Row()
        self._mid_row = False  # For a screen reader: the cursor is after a prompt or typing.
        self._frame: Frame | None = None
        self._canvas: Canvas | None = None
        self._recent: deque[_Passage] = deque(maxlen=REMEMBERED_PASSAGES)
        self._hidden: deque[_Passage] = deque(maxlen=REMEMBERED_PASSAGES)
        self._ends_in_gap = True
        self._art_moved = False
        self._fitted_to: object = None

    @property
    def framed(self) -> bool:
        display = self.display
        return bool(self.bar and display.framed and display.ansi and not self._canvas)

    @property
    def fills_window(self) -> bool:
        return self.framed or self._canvas is not None

    @property
    def text_rows(self) -> int:
        return self.display.height - FIXED_ROWS if self.framed else self.display.rows - 1

    def take(self, behind: bool = False, mid_art: bool = False) -> bytes:
        """While the line is behind, the bar and the canvas wait, so only their latest is sent."""
        self._fit()
        if self._canvas and not behind:
            self._output.append(self._canvas.changes())
        if self._frame and self.bar and not mid_art:
            if self._art_moved:
                self._wipe_fixed_rows(self._frame)
            if not behind:
                self._output.append(self._frame.bar(self.bar(self.display.width)))
            self._output.append(self._frame.to_entry(self._row.cursor_column))
        output = "".join(self._output)
        self._output.clear()
        return self._encoder.encode(output, self.display.encoding) if output else b""

    def interject(self, lines: Iterable[Words]) -> bytes:
        """Say them and `take`, leaving the bar as it is."""
        for words in lines:
            self.say(words)
        return self.take(behind=True)

    def rendered(self, words: Words, wrap: bool = True) -> list[str]:
        display = self.display
        return [*layout.rendered(words, display.cols, display.ansi, display.encoding, wrap)]

    def write(self, rows: Iterable[str]) -> None:
        """Write rendered rows, or rows of art."""
        self.end_painting()
        for row in rows:
            if art.moves_cursor(row):
                self._put([row])
                self._recent.clear()
                self._art_moved = self.framed
            else:
                self._add(partial(art.clipped, row, self.display), [row])

    def say(self, words: Words, wrap: bool = True) -> None:
        passage = partial(self.rendered, words, wrap)
        if self._canvas:
            self._canvas.footer = words or self._canvas.footer
            self._hidden.append(passage)
        else:
            self._add(passage, passage())

    def say_above(self, words: Words) -> None:
        entry = self._entry
        self.say(words)
        if entry is not None:
            self.show_entry(entry)

    def gap(self) -> None:
        if not self._ends_in_gap:
            self.say("")

    def clear(self) -> None:
        self.end_painting()
        self.erase_entry()
        self._recent.clear()
        self._output.append(ansi.CLEAR_SCREEN if self.display.ansi else NEWLINE)
        if self._frame:
            self._wipe_fixed_rows(self._frame)

    def reset_colour(self) -> None:
        if self.display.ansi:
            self._output.append(ansi.NORMAL)

    def ask_size(self) -> None:
        self._fit()
        if not self.fills_window:
            self.leave_entry()
        self._output += (ansi.REPORT_FAR_CORNER, "" if self.fills_window else NEWLINE)
        if self._frame:
            self._frame.lose_cursor()

    def paint(self, picture: Sequence[Sequence[Cell]]) -> None:
        if self._canvas is None:
            self.erase_entry()
            self._canvas = Canvas(self.display)
        self._canvas.picture = [list(row) for row in picture]

    def end_painting(self) -> None:
        if self._canvas is None:
            return
        self._canvas = None
        if self.display.ansi:
            self._repaint()
        while self._hidden:
            passage = self._hidden.popleft()
            self._add(passage, passage())

    def refresh(self) -> None:
        """Draw everything again, as after line noise."""
        if self._canvas:
            self._canvas.forget()
        elif self._frame:
            self._repaint()

    def show_entry(self, entry: Entry) -> None:
        if self._canvas:
            self._canvas.footer = self._canvas.footer or entry.prompt
            return
        self._fit()
        if entry == self._entry:
            return
        row = laid_out(entry, self._row, self.display)
        if row.heading != self._row.heading:
            self.write(layout.painted(line, self.display) for line in row.heading)
        self._redraw(row)
        self._entry = entry

    def erase_entry(self) -> None:
        if self._canvas:
            self._canvas.footer = ""
        self._fit()
        self._drop_entry()

    def leave_entry(self) -> None:
        """Let the input row scroll up, written out in full if it did not fit."""
        self._fit()
        if self._entry is None:
            return
        prompt = tuple(
            span._replace(text=span.text.replace(FILLER, "")) for span in self._row.prompt
        )
        line = styled(prompt, self._entry.text)
        if self._frame or showable(self._entry.text, self.display.encoding) != self._row.text:
            self._drop_entry()
            self.say(line)
        else:
            self._output.append(NEWLINE)
            self._recent.append(partial(self.rendered, line))
            self._entry, self._row, self._mid_row = None, Row(), False

    def restore(self) -> None:
        """Leave the terminal on a fresh line, in its normal colour, and scrolling as a whole."""
        self.bar = None
        self.end_painting()
        self.leave_entry()
        self.reset_colour()

    @property
    def _shape(self) -> Shape | None:
        display = self.display
        return Shape(display.width, display.height, display.encoding) if self.framed else None

    def _fit(self) -> None:
        """Put the frame up, take it down or resize it, to suit the display as it is now."""
        if (needs := (astuple(self.display), self.bar, self._canvas)) == self._fitted_to:
            return
        self._fitted_to = needs
        old, framed = self._frame, self.framed
        if (framed and old.suits(self.display)) if old else not framed:
            return
        if (shape := self._shape) is None:
            assert old
            self._output.append(old.close())
            self._frame, self._entry, self._row = None, None, Row()
        elif old or not self.display.sure_of_size or shape.height > TALLEST_ON_A_MODEM:
            self._repaint()
        else:
            # Scrolling the text clear of the fixed rows is cheaper than sending it again.
            self._drop_entry()
            self._frame = Frame(shape)
            self._output += (NEWLINE, self._frame.open())

    def _repaint(self) -> None:
        shape, entry, self._fitted_to = self._shape, self._entry, None
        self._output += (ansi.SCROLL_ALL, ansi.CLEAR_SCREEN)
        self._frame, self._entry, self._row = Frame(shape) if shape else None, None, Row()
        if self._frame:
            self._output.append(self._frame.open())
        self._put([row for passage in self._recent for row in passage()][-self.text_rows :])
        self.reset_colour()
        if entry:
            self._redraw(laid_out(entry, self._row, self.display))
            self._entry = entry

    def _wipe_fixed_rows(self, frame: Frame) -> None:
        row, self._row, self._art_moved = self._row, Row(), False
        self._output.append(frame.wipe())
        self._redraw(row)

    def _add(self, passage: _Passage, rows: Sequence[str]) -> None:
        self._put(rows)
        self._recent.append(passage)

    def _put(self, rows: Sequence[str]) -> None:
        self._fit()
        if rows:
            self._ends_in_gap = not rows[-1]
        if self._frame:
            self._output += map(self._frame.text, rows)
            return
        for row in rows:
            if self.display.reader:
                self._end_row()  # The entry still counts as shown, so it is not read out again.
            else:
                self._drop_entry()
            self._output += (row, NEWLINE)

    def _drop_entry(self) -> None:
        if self.display.reader:
            self._end_row()
        elif self._row.columns:
            self._redraw(Row())
        self._entry, self._row = None, Row()

    def _end_row(self) -> None:
        if self._mid_row:
            self._output.append(NEWLINE)
            self._mid_row = False

    def _redraw(self, new: Row) -> None:
        if self.display.reader and new.prompt != self._row.prompt:
            self._drop_entry()
        old, self._row = self._row, new
        if output := changes(old, new, self.display):
            self._output += (self._frame.to_entry(old.cursor_column) if self._frame else "", output)
            self._mid_row = self.display.reader
