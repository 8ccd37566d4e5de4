"""A scrolling screen whose last row holds the prompt and the line being typed."""

from collections.abc import Iterable
from os.path import commonprefix
from typing import NamedTuple

from axefang.term import ansi, layout
from axefang.term.charset import FILLER, Encoder, showable
from axefang.term.display import Display
from axefang.text import Text, Words, styled

NEWLINE = "\r\n"
LEAST_ROOM_TO_TYPE = 8


class Entry(NamedTuple):
    """What should be on the input row."""

    prompt: Words
    text: str = ""
    cursor: int = 0
    least_room: int = LEAST_ROOM_TO_TYPE  # A prompt that leaves less gets a row of its own.


class _Row(NamedTuple):
    """What is on it. A long line scrolls sideways, and `offset` columns of it are hidden."""

    heading: tuple[Text, ...] = ()
    prompt: Text = ()
    text: str = ""
    cursor: int = 0
    offset: int = 0

    @property
    def columns(self) -> int:
        return layout.columns(self.prompt) + len(self.text)


class Screen:
    """Gathers output until `take`. The input row is only ever sent as its changes."""

    def __init__(self, display: Display) -> None:
        self.display = display
        self._encoder = Encoder()
        self._output: list[str] = []
        self._entry: Entry | None = None
        self._row = _Row()

    def take(self) -> bytes:
        output = "".join(self._output)
        self._output.clear()
        return self._encoder.encode(output, self.display.encoding)

    def rendered(self, words: Words, wrap: bool = True) -> list[str]:
        return [layout.painted(row, self.display) for row in layout.rows(words, self.display, wrap)]

    def write(self, rows: Iterable[str]) -> None:
        """Write rendered rows in place of the input row."""
        for row in rows:
            self.erase_entry()
            self._output += (row, NEWLINE)

    def say(self, words: Words, wrap: bool = True) -> None:
        self.write(self.rendered(words, wrap))

    def say_above(self, words: Words) -> None:
        entry = self._entry
        self.say(words)
        if entry is not None:
            self.show_entry(entry)

    def clear(self) -> None:
        self.erase_entry()
        self._output.append(ansi.CLEAR_SCREEN if self.display.ansi else NEWLINE)

    def show_entry(self, entry: Entry) -> None:
        row = self._laid_out(entry)
        if row.heading != self._row.heading:
            self.write(layout.painted(line, self.display) for line in row.heading)
        self._redraw(row)
        self._entry = entry

    def erase_entry(self) -> None:
        if self._row.columns:
            self._redraw(_Row())
        self._entry, self._row = None, _Row()

    def leave_entry(self) -> None:
        """Let the input row scroll up, written out in full if it did not fit."""
        if self._entry is None:
            return
        text = showable(self._entry.text, self.display.encoding)
        if text != self._row.text:
            prompt = tuple(
                span._replace(text=span.text.replace(FILLER, "")) for span in self._row.prompt
            )
            self.say(styled(prompt, self._entry.text))
        else:
            self._output.append(NEWLINE)
        self._entry, self._row = None, _Row()

    def restore(self) -> None:
        """Leave the terminal on a fresh line, in its normal colour."""
        self.leave_entry()
        if self.display.ansi:
            self._output.append(ansi.NORMAL)

    def _laid_out(self, entry: Entry) -> _Row:
        *heading, prompt = layout.rows(entry.prompt, self.display)
        if self.display.width - layout.columns(prompt) < entry.least_room:
            heading, prompt = [*heading, prompt], ()
        room = self.display.width - layout.columns(prompt)
        text = showable(entry.text, self.display.encoding)
        cursor = len(showable(entry.text[: entry.cursor], self.display.encoding))
        offset = self._row.offset if len(text) > room else 0
        if not offset < cursor <= offset + room:
            offset = max(0, cursor - room // 2)
        return _Row(tuple(heading), prompt, _window(text, offset, room), cursor - offset, offset)

    def _redraw(self, new: _Row) -> None:
        old, self._row = self._row, new
        if new.prompt != old.prompt:
            prompt = layout.painted(new.prompt, self.display)
            self._output += ("\r" if old.columns else "", prompt, new.text)
        elif new.text != old.text:
            same = len(commonprefix((old.text, new.text)))  # noqa: RUF071
            self._output += (self._moved(old.cursor, same), new.text[same:])
        else:
            self._output.append(self._moved(old.cursor, new.cursor))
            return
        position = len(new.text)
        if (surplus := old.columns - new.columns) > 1 and self.display.ansi:
            self._output.append(ansi.CLEAR_TO_END_OF_ROW)
        elif surplus > 0:
            self._output.append(" " * surplus)
            position += surplus
        if new.columns:
            self._output.append(self._moved(position, new.cursor))
        elif position:
            # A bare CR and then a blank line would make CR CR LF.
            self._output.append("\r \b")

    def _moved(self, start: int, end: int) -> str:
        """Move along the typed text: forwards by typing it again."""
        if end >= start:
            return self._row.text[start:end]
        distance = start - end
        return ansi.left(distance) if self.display.ansi and distance > 4 else "\b" * distance


def _window(text: str, offset: int, room: int) -> str:
    """A double-width character that an edge would halve is shown as a space."""
    visible = text[offset : offset + room]
    if visible.startswith(FILLER):
        visible = " " + visible[1:]
    return visible[:-1] + " " if text.startswith(FILLER, offset + room) else visible
