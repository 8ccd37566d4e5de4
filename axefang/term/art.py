"""Turns a sysop's text or ANSI file into rows for one caller's terminal."""

import codecs
import re

from axefang.term import layout
from axefang.term.ansi import HOME, NORMAL
from axefang.term.charset import showable
from axefang.term.display import Display

_SEQUENCE = re.compile(r"(\x1b\[[0-?]*[ -/]*[@-~])")
_COLOUR_OR_CURSOR = re.compile(r"\x1b\[[0-9;]*[mABCDHfJKsu]")
_COLOUR = re.compile(r"\x1b\[[0-9;]{0,48}m")
_FORWARD = re.compile(r"\x1b\[([0-9]{0,3})C")
_MOVE = re.compile(r"\x1b\[[0-9;]*[ABDHfJsu]")
_LINE_END = re.compile(r"(?<!\r)\r*\n|\r")
_RULE = re.compile(r"([─═=_-])\1{7,}")
_USUAL_COLUMNS = 80
_SAUCE_SIZE = 128
_MOST_COLOURS = 32  # carried from row to row
_LONGEST_MOVE = 80


def rows(art: bytes, display: Display, paged: bool = False) -> list[str]:
    """Paged rows each carry their own colours, since a prompt may come between any two."""
    text = _decoded(art)
    lines = _LINE_END.sub("\n", text).removesuffix("\n").split("\n") if text else []
    # On a narrow screen, a page of text is better wrapped than coloured.
    narrow = paged and display.cols < _USUAL_COLUMNS
    too_wide = narrow and any(len(_stripped(line)) > display.width for line in lines)
    if too_wide or not (display.ansi and _SEQUENCE.search(text)):
        return [
            layout.painted(row, display)
            for line in lines
            for row in layout.rows(_fitted(_stripped(line), display), display)
        ]
    lines = [_transcoded(line, display.encoding) for line in lines]
    return _self_contained(lines) if paged else [*lines[:-1], lines[-1] + NORMAL]


def moves_cursor(row: str) -> bool:
    return _MOVE.search(row) is not None


def clipped(row: str, display: Display) -> list[str]:
    """A row that was made for another width or character set, as it can be shown now."""
    parts, room = [], display.width
    for part in _SEQUENCE.split(_spaced(row)):
        if not _SEQUENCE.fullmatch(part):
            part = showable(part, display.encoding)[:room]
            room -= len(part)
        parts.append(part)
    return ["".join(parts)]


def _decoded(art: bytes) -> str:
    if art[-_SAUCE_SIZE:].startswith(b"SAUCE00"):
        art = art[:-_SAUCE_SIZE]
    if art.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return art.decode("utf-16", "replace").partition("\x1a")[0]
    art = art.partition(b"\x1a")[0].removeprefix(codecs.BOM_UTF8)
    try:
        return art.decode("utf-8")
    except UnicodeDecodeError:
        return art.decode("cp437")


def _spaced(line: str) -> str:
    """ANSI editors save runs of spaces as cursor moves."""
    return _FORWARD.sub(lambda move: " " * min(int(move[1] or 1), _LONGEST_MOVE), line)


def _stripped(line: str) -> str:
    return _SEQUENCE.sub("", _spaced(line)).expandtabs()


def _fitted(line: str, display: Display) -> str:
    """A rule is shortened rather than wrapped, and is never read out."""
    excess = len(line) if display.reader else max(0, len(line) - display.width)
    return _RULE.sub(lambda rule: rule[0][excess:], line, count=1)


def _transcoded(line: str, encoding: str) -> str:
    parts = []
    for part in _SEQUENCE.split(line):
        if not _SEQUENCE.fullmatch(part):
            parts.append(showable(part.expandtabs(), encoding))
        elif _COLOUR_OR_CURSOR.fullmatch(part):
            # Art expects a clear to home the cursor, which xterm does not do.
            parts.append(part + HOME if part == "\x1b[2J" else part)
    return "".join(parts)


def _self_contained(lines: list[str]) -> list[str]:
    result = []
    in_force: list[str] = []
    for line in lines:
        result.append("".join(in_force) + line + NORMAL)
        for colour in _COLOUR.findall(line):
            resets = colour.startswith(("\x1b[m", "\x1b[0m", "\x1b[0;"))
            in_force = [*(old for old in in_force if old != colour and not resets), colour]
            del in_force[:-_MOST_COLOURS]
    return result
