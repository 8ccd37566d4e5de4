"""Styled text. A span says what its words are for; only the terminal knows how that looks."""

from enum import StrEnum, auto
from operator import itemgetter
from typing import NamedTuple


class Role(StrEnum):
    PLAIN = auto()
    TITLE = auto()
    FRAME = auto()
    LABEL = auto()
    VALUE = auto()
    DIM = auto()
    PROMPT = auto()
    COMMAND = auto()
    HINT = auto()
    GOOD = auto()
    WARNING = auto()
    ROOM = auto()
    EXIT = auto()
    ITEM = auto()
    MOB = auto()
    PLAYER = auto()
    SPEECH = auto()
    TELL = auto()
    SHOUT = auto()
    HIT = auto()
    HURT = auto()
    MAGIC = auto()
    GOLD = auto()


class Span(NamedTuple):
    text: str
    role: Role = Role.PLAIN


Text = tuple[Span, ...]
Words = str | Span | Text

_has_text = itemgetter(0)


def styled(*parts: Words, role: Role = Role.PLAIN) -> Text:
    """Join the parts into one text. Bare strings take `role`."""
    spans: list[Span] = []
    for part in parts:
        if isinstance(part, str):
            if part:
                spans.append(Span(part, role))
        elif isinstance(part, Span):
            if part.text:
                spans.append(part)
        else:
            spans += filter(_has_text, part)
    return tuple(spans)


def plain(words: Words) -> str:
    return "".join([span.text for span in styled(words)])


def capitalized(words: str) -> str:
    """Unlike `str.capitalize`, this leaves the capitals inside a name alone."""
    return words[:1].upper() + words[1:]


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
