"""The row that holds the prompt and the line being typed, sent as its changes."""

import sys
from os.path import commonprefix
from typing import NamedTuple

from axefang.term import ansi, layout
from axefang.term.charset import FILLER, is_mark, showable
from axefang.term.display import Display
from axefang.text import Text, Words

LEAST_ROOM_TO_TYPE = 8


class Entry(NamedTuple):
    """What should be on the input row."""

    prompt: Words
    text: str = ""
    cursor: int = 0
    least_room: int = LEAST_ROOM_TO_TYPE  # A prompt that leaves less gets a row of its own.


class Row(NamedTuple):
    """What is on it. A long line scrolls sideways, and `offset` columns of it are hidden."""

    heading: tuple[Text, ...] = ()
    prompt: Text = ()
    text: str = ""
    cursor: int = 0
    offset: int = 0

    @property
    def columns(self) -> int:
        return layout.columns(self.prompt) + len(self.text)

    @property
    def cursor_column(self) -> int:
        return layout.columns(self.prompt) + self.cursor


def laid_out(entry: Entry, old: Row, display: Display) -> Row:
    *heading, prompt = layout.rows(entry.prompt, display)
    if display.width - layout.columns(prompt) < entry.least_room:
        heading, prompt = [*heading, prompt], ()
    # A screen reader would read the line again each time that it scrolled.
    room = sys.maxsize if display.reader else display.width - layout.columns(prompt)
    text = showable(entry.text, display.encoding)
    cursor = len(showable(entry.text[: entry.cursor], display.encoding))
    offset = old.offset if len(text) > room else 0
    if not offset < cursor <= offset + room:
        offset = max(0, cursor - room // 2)
    return Row(tuple(heading), prompt, _window(text, offset, room), cursor - offset, offset)


def changes(old: Row, new: Row, display: Display) -> str:
    def moved(start: int, end: int) -> str:
        """Move along the typed text: forwards by typing it again."""
        if end >= start:
            return new.text[start:end]
        distance = start - end
        return ansi.left(distance) if display.ansi and distance > 4 else "\b" * distance

    if old != new and _has_marks(old.text + new.text):
        return _retyped(old, new, display)
    if new.prompt != old.prompt:
        parts = ["\r" if old.columns else "", layout.painted(new.prompt, display), new.text]
    elif new.text != old.text:
        same = len(commonprefix((old.text, new.text)))  # noqa: RUF071
        parts = [moved(old.cursor, same), new.text[same:]]
    else:
        return moved(old.cursor, new.cursor)
    position = len(new.text)
    if (surplus := old.columns - new.columns) > 1 and display.ansi:
        parts.append(ansi.CLEAR_TO_END_OF_ROW)
    elif surplus > 0:
        parts.append(" " * surplus)
        position += surplus
    if new.columns:
        parts.append(moved(position, new.cursor))
    elif position:
        # A bare CR and then a blank line would make CR CR LF.
        parts.append("\r \b")
    return "".join(parts)


def _has_marks(text: str) -> bool:
    return not text.isascii() and any(map(is_mark, text))


def _retyped(old: Row, new: Row, display: Display) -> str:
    """The terminal alone knows how wide marks are, so the cursor is never moved back over them."""
    at_ends = (old.cursor, new.cursor) == (len(old.text), len(new.text))
    if at_ends and new.prompt == old.prompt and new.text.startswith(old.text):
        return new.text[len(old.text) :]
    start = "\r" + layout.painted(new.prompt, display)
    erase = ansi.CLEAR_TO_END_OF_ROW if display.ansi else " " * old.columns
    rest = new.text[new.cursor :]
    return "\r" + erase + start + new.text + (start + new.text[: new.cursor] if rest else "")


def _window(text: str, offset: int, room: int) -> str:
    """A double-width character that an edge would halve is shown as a space."""
    visible = text[offset : offset + room]
    if visible.startswith(FILLER):
        visible = " " + visible[1:]
    return visible[:-1] + " " if text.startswith(FILLER, offset + room) else visible
