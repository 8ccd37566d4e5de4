"""Scrolling text above an input row: bare, inside a frame, or hidden behind a canvas."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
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

_THREE_BYTES = "\N{BRAILLE PATTERN DOTS-6}".encode()  # none of them a control in any 8-bit set

Bar = Callable[[int], Text]  # Given the width, returns the status bar as it stands.
_Passage = Callable[[], Sequence[str]]  # Returns its rows at the present width.


class Screen:
    """Gathers output until `take`. It has a frame while there is a `bar` and the display agrees."""

    def __init__(self, display: Display) -> None:
        self.display = display
        self.bar: Bar | None = None
        self.prompt_end = b""  # follows each prompt, for a client that waits for such a sign
        self._encoder = Encoder()
        self._output: list[str] = []
        self._entry: Entry | None = None
        self._row = Row()
        self._mid_row = False  # Where nothing is erased: the cursor is after a prompt or typing.
        self._prompted = False  # A prompt has been written since the last `take`.
        self._frame: Frame | None = None
        self._canvas: Canvas | None = None
        self._recent: deque[_Passage] = deque(maxlen=REMEMBERED_PASSAGES)
        self._hidden: deque[_Passage] = deque(maxlen=REMEMBERED_PASSAGES)
        self._ends_in_gap = True
        self._art_moved = False
        self._fitted_to: object = None

    @property
    def framed(self) -> bool:
        return bool(self.bar and self.display.has_frame and not self._canvas)

    @property
    def fills_window(self) -> bool:
        return self.framed or self._is_painted

    @property
    def _is_painted(self) -> bool:
        return self._canvas is not None

    @property
    def text_rows(self) -> int:
        return self.display.height - FIXED_ROWS if self.framed else self.display.rows - 1

    def take(self, behind: bool = False, mid_art: bool = False) -> bytes:
        """While the line is behind, the bar and the canvas wait, so only their latest is sent."""
        self._fit()
        if self._canvas and not behind:
            self._output.append(self._canvas.changes())
        if self._frame and self.bar and not mid_art:
            self._draw_fixed_rows(self._frame, None if behind else self.bar, behind)
        return self._encoded()

    def interject(self, lines: Iterable[Words], behind: bool = False) -> bytes:
        """Say them and `take`, with the bar as it last was."""
        self._fit()
        if not (frame := self._frame):
            for words in lines:
                self.say(words)
            return self._encoded()
        display = self.display
        rows: list[str] = []  # as `say`, in fewer calls: a crowd sends many lines
        for words in lines:
            rows += layout.rendered(words, display.cols, display.ansi, display.encoding, True)
            self._recent.append(partial(self.rendered, words))
        if rows:
            self._ends_in_gap = not rows[-1]
            self._output.append(frame.text(NEWLINE.join(rows)))
        self._draw_fixed_rows(frame, None, behind)
        return self._encoded()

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

    def report(self, topic: str, facts: Mapping[str, object]) -> None:
        """A terminal has only its text."""

    def gap(self) -> None:
        if not self._ends_in_gap:
            self.say("")

    def clear(self) -> None:
        self.end_painting()
        self.erase_entry()
        self._recent.clear()
        self._output.append(ansi.CLEAR_SCREEN if self.display.moves_cursor else NEWLINE)
        if self._frame:
            self._frame.lose_cursor()

    def reset_colour(self) -> None:
        if self.display.ansi:
            self._output.append(ansi.NORMAL)

    def ask_size(self) -> None:
        self._fit()
        if self._frame:
            self._leave_text(self._frame)
        elif not self._canvas:
            self.leave_entry()
        self._output += (ansi.REPORT_FAR_CORNER, "" if self.fills_window else NEWLINE)

    def ask_encoding(self) -> None:
        """From an empty row. Read as UTF-8 the test is one character, and otherwise three."""
        test = _THREE_BYTES.decode(self.display.encoding)
        self._output += ("\r", test, ansi.REPORT_CURSOR, "\r", ansi.CLEAR_TO_END_OF_ROW)

    def paint(self, picture: Sequence[Sequence[Cell]]) -> None:
        if self._canvas is None:
            self.erase_entry()
            self._canvas = Canvas(self.display)
        self._canvas.picture = [list(row) for row in picture]

    def end_painting(self) -> None:
        if self._canvas is None:
            return
        self._canvas = None
        if self.display.moves_cursor:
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

    def repair(self) -> None:
        """Draw a little again, in case it was damaged: the fixed rows, or a row of the canvas."""
        if self._frame:
            self._leave_text(self._frame)
        elif self._canvas and self.display.fast:
            self._canvas.repair()

    def set_line_mode(self, line_mode: bool) -> None:
        """What was half typed is dropped from view, since the other side now does the echoing."""
        if line_mode != self.display.line_mode:
            self.erase_entry()
            self.display.line_mode = line_mode
            if self._canvas:
                self._canvas.forget()

    def show_entry(self, entry: Entry) -> None:
        if self._canvas:
            self._canvas.footer = self._canvas.footer or entry.prompt
            return
        self._fit()
        if self.display.line_mode:
            entry = Entry(entry.prompt, least_room=0)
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
        if self.display.line_mode:  # Its echo may not have ended the row: KildClient's goes above.
            self._drop_entry()
        elif self._frame or showable(self._entry.text, self.display.encoding) != self._row.text:
            self._drop_entry()
            self.say(line)
        else:
            self._output.append(NEWLINE)
            self._recent.append(partial(self.rendered, line))
            self._entry, self._row, self._mid_row = None, Row(), False

    def restore(self) -> None:
        """Leave the terminal on a fresh line, in its normal colour."""
        self.bar = None
        self.end_painting()
        self.leave_entry()
        self.reset_colour()

    @property
    def _never_erases(self) -> bool:
        return self.display.reader or self.display.line_mode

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
        elif old or shape.height > TALLEST_ON_A_MODEM:
            self._repaint()
        else:
            # Scrolling the text clear of the fixed rows is cheaper than sending it again.
            self._drop_entry()
            self._frame = Frame(shape)
            self._output += (NEWLINE, self._frame.open())

    def _repaint(self) -> None:
        shape, entry, self._fitted_to = self._shape, self._entry, None
        rows = [row for passage in self._recent for row in passage()][-self.text_rows :]
        self._output.append(ansi.CLEAR_SCREEN)
        self._frame, self._entry, self._row = Frame(shape) if shape else None, None, Row()
        if self._frame:
            self._output.append(self._frame.open(len(rows)))
        self._put(rows)
        self.reset_colour()
        if entry:
            self._redraw(laid_out(entry, self._row, self.display))
            self._entry = entry

    def _leave_text(self, frame: Frame) -> None:
        """Scroll what was just written clear of the fixed rows, which must then be found again."""
        self._output.append(frame.to_entry(0))
        frame.lose_cursor()

    def _draw_fixed_rows(self, frame: Frame, bar: Bar | None, behind: bool) -> None:
        display = self.display
        if self._art_moved:
            self._art_moved = False
            self._leave_text(frame)
        if not behind:
            self._output.append(frame.bar(bar(display.width) if bar else None, display.fast))
        self._output.append(frame.entry(self._row, display))

    def _encoded(self) -> bytes:
        output, display = "".join(self._output), self.display
        self._output.clear()
        if not output:
            return b""
        prompted, self._prompted = self._prompted and self._entry is not None, False
        data = self._encoder.encode(output, display.encoding, relayed=not display.line_mode)
        return data + self.prompt_end if prompted else data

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
        if self._never_erases:
            self._end_row()
        elif self._row.columns:
            self._redraw(Row())
        self._entry, self._row, self._mid_row = None, Row(), False

    def _end_row(self) -> None:
        if self._mid_row:
            self._output.append(NEWLINE)
            self._mid_row = False

    def _redraw(self, new: Row) -> None:
        """In a frame, the row is drawn last of all, since text may yet go over it."""
        if new.prompt != self._row.prompt:
            self._prompted = True
            if self._never_erases:
                self._drop_entry()
        old, self._row = self._row, new
        if not self._frame and (output := changes(old, new, self.display)):
            self._output.append(output)
            self._mid_row = True
