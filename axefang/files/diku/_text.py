"""Turns text that was wrapped and coloured for another game into ours."""

import re

from axefang.files.diku._names import is_circle
from axefang.files.diku._records import Dialect

LONGEST_NAME = 60

_AT_CODES = re.compile(r"@(@)|@\[[^\]\n]{0,12}\]|@[a-zA-Z0-9()]|\t[nrgybmcwdRGYBMCWD](?=\S|$)")
_AMPERSAND_CODES = re.compile(r"&(&)|&[a-zA-Z]|\^[xrgObpcw]\b")
_BRACE_CODES = re.compile(
    r"\{(\{)|`[xXrRgGyYbBmMcCwWdD]|\{[a-zA-Z0-9*!]|(?<![A-Z])&[+-]?[rgybmcwnxRGYBMCWNX]"
)
_DRAWN = re.compile(
    r"([-_=*#~+/\\|^<>:])(?: ?\1){3}|^\s*[|+*#/\\]\s.*[|+*#/\\]$|\S {5,}\S|^ {9}|^[\W_]{3,}$"
)


def uncoloured(text: str, dialect: Dialect) -> str:
    text = text.replace("St{rfeldt", "Staerfeldt")  # a Diku author, in 7-bit Danish
    if is_circle(dialect):
        return _AT_CODES.sub(r"\1", text)
    if dialect is Dialect.DIKU:
        return text
    return (_AMPERSAND_CODES if dialect is Dialect.SMAUG else _BRACE_CODES).sub(r"\1", text)


def one_line(text: str, dialect: Dialect) -> str:
    return " ".join(uncoloured(text, dialect).split())


def name_of(text: str, dialect: Dialect, otherwise: str) -> str:
    name = one_line(text, dialect) or otherwise
    if len(name) > LONGEST_NAME:
        name = name[: LONGEST_NAME + 1].rsplit(maxsplit=1)[0][:LONGEST_NAME]
    return name


def noun_of(text: str, dialect: Dialect, otherwise: str) -> str:
    """As it reads inside a sentence."""
    name = name_of(text, dialect, otherwise).removesuffix(".") or otherwise
    return re.sub(r"^(A|An|The|Some) ", lambda article: article[0].lower(), name)


def prose(text: str, dialect: Dialect) -> str:
    """Joins wrapped lines, so that any screen can wrap them again. Drawings stay as drawn."""
    blocks = re.split(r"\n\s*\n", uncoloured(text, dialect).expandtabs().strip("\n"))
    return "\n\n".join(filter(None, map(_block, blocks)))


def _block(text: str) -> str:
    lines = [line.rstrip() for line in text.split("\n") if line.strip()]
    drawn = [n for n, line in enumerate(lines) if _DRAWN.search(line)]
    if drawn and len(lines) > 1:
        first, last = drawn[0], drawn[-1] + 1
        parts = [_joined(lines[:first]), *lines[first:last], _joined(lines[last:])]
        return "\n".join(filter(None, parts))
    return _joined(lines)


def _joined(lines: list[str]) -> str:
    """A line that was ended on purpose is short, or is followed by an indent."""
    text, last = "", ""
    for line in lines:
        starts = (
            line.startswith("  ")
            and not last.startswith("  ")
            and last.endswith((".", "!", "?", ":"))
        )
        is_broken = starts or len(last) + len(line.split()[0]) < 45
        text += ("\n" if is_broken else " ") + " ".join(line.split())
        last = line
    return text.strip()


def details_of(details: list[tuple[str, str]], dialect: Dialect) -> dict[str, str]:
    pairs = ((one_line(words, dialect).lower(), prose(text, dialect)) for words, text in details)
    return {words: text for words, text in pairs if words and text}
