"""The pieces that every screen is built from."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import zip_longest

from axefang.term import layout
from axefang.term.dialog import Display
from axefang.text import Role, Span, Text, Words, styled

WIDEST = 79


def heading(title: str, display: Display, width: int = WIDEST) -> Text:
    if display.reader:
        return styled(title, role=Role.TITLE)
    rule = "─" * (min(width, display.width) - len(title) - 4)
    return styled("── ", Span(title, Role.TITLE), rule and " ", rule, role=Role.FRAME)


def wrapped(words: Words, width: int, display: Display) -> list[Text]:
    return list(_wrapped(words, width, display.encoding))


@lru_cache(maxsize=128)
def _wrapped(words: Words, width: int, encoding: str) -> list[Text]:
    return layout.rows(words, Display(cols=width + 1, encoding=encoding))


def padding(text: Text, width: int) -> Span:
    """In the colour before it, which saves changing colour twice."""
    return Span(" " * (width - layout.columns(text)), text[-1].role if text else Role.PLAIN)


def beside(left: Sequence[Text], width: int, right: Sequence[Text]) -> Iterator[Text]:
    for first, second in zip_longest(left, right, fillvalue=()):
        yield styled(first, padding(first, width), second) if second else first
