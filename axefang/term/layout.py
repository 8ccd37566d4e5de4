"""Breaks styled text into rows that fit the screen, and colours them."""

import re
from collections.abc import Iterator
from functools import lru_cache
from operator import itemgetter

from axefang.term.ansi import COLOURS, NORMAL
from axefang.term.charset import FILLER, is_mark, showable
from axefang.term.display import Display
from axefang.text import Role, Span, Text, Words, styled

_INNER_SPACE = re.compile(r"(?<=\w) (?=\w)")
_LONGEST_CHARACTER = 6  # with its filler or its marks
_text_of = itemgetter(0)


@lru_cache(maxsize=256)
def rendered(words: Words, cols: int, ansi: bool, encoding: str, wrap: bool) -> tuple[str, ...]:
    """The rows as they are sent."""
    if type(words) is tuple and len(words) == 1:  # most messages, which need none of what follows
        text, role = words[0]
        if ansi and 0 < len(text) < cols and text.isascii() and text.isprintable():
            return (text if COLOURS[role] == NORMAL else COLOURS[role] + text + NORMAL,)
    display = Display(cols=cols, ansi=ansi, encoding=encoding)
    return tuple([painted(row, display) for row in rows(words, display, wrap)])


def rows(words: Words, display: Display, wrap: bool = True) -> list[Text]:
    """Wrap at spaces, keeping each line's indent, or else clip."""
    spans = styled(words)
    whole = "".join(map(_text_of, spans))
    if not (whole.isascii() and whole.isprintable()):
        spans = styled(*[Span(showable(text, display.encoding), role) for text, role in spans])
        whole = "".join(map(_text_of, spans))
    if len(whole) <= display.width and "\n" not in whole:
        return [spans]
    result: list[Text] = []
    position = 0
    for line in "".join(map(_unbreakable, spans)).split("\n"):
        pieces = _wrapped(line, display.width) if wrap else [(0, 0, _cut(line, display.width))]
        for indent, start, end in pieces:
            result.append(styled(" " * indent, _between(spans, position + start, position + end)))
        position += len(line) + 1
    return result


def columns(row: Text) -> int:
    return sum(map(len, map(_text_of, row)))


def painted(row: Text, display: Display) -> str:
    """The row as it is sent. It starts and ends in the normal colour."""
    if not display.ansi:
        return "".join(span.text for span in row)
    parts = []
    current = NORMAL
    for text, role in row:
        if COLOURS[role] != current:
            current = COLOURS[role]
            parts.append(current)
        parts.append(text)
    return "".join(parts) + ("" if current == NORMAL else NORMAL)


def _unbreakable(span: Span) -> str:
    """Half of a command that is to be typed would be typed by itself."""
    return _INNER_SPACE.sub("_", span.text) if span.role is Role.COMMAND else span.text


def _wrapped(line: str, width: int) -> Iterator[tuple[int, int, int]]:
    """Yield each row's indent, and where in the line it starts and ends."""
    margin = len(line) - len(line.lstrip(" "))
    hanging = margin if margin < width // 2 else 0
    indent = start = 0
    while len(line) - start > width - indent:
        limit = start + width - indent
        space = line.rfind(" ", max(start, margin), limit + 1)
        end = space if space > start else _cut(line, limit)
        yield indent, start, end
        indent, start = hanging, end
        while line.startswith(" ", start):
            start += 1
        if start == len(line):
            return
    yield indent, start, len(line)


def _cut(line: str, limit: int) -> int:
    """The last place up to `limit` that is not inside a wide character or a marked letter."""
    if limit >= len(line):
        return len(line)
    places = range(limit, max(0, limit - _LONGEST_CHARACTER), -1)
    return next((at for at in places if line[at] != FILLER and not is_mark(line[at])), limit)


def _between(spans: Text, start: int, end: int) -> Text:
    taken = []
    for text, role in spans:
        if end <= 0:
            break
        if start < len(text):
            taken.append(Span(text[max(start, 0) : end], role))
        start -= len(text)
        end -= len(text)
    return tuple(taken)
