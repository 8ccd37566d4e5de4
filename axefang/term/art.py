"""Turns a sysop's text or ANSI file into rows for one caller's terminal."""

import re
import struct

from axefang.decoding import decoded
from axefang.term import drawing, layout
from axefang.term.ansi import NORMAL
from axefang.term.charset import showable
from axefang.term.display import Display

_SEQUENCE = re.compile(r"(\x1b\[[0-?]*[ -/]*[@-~])")
_COLOUR = re.compile(r"\x1b\[[0-9;]{0,48}m")
_FORWARD = re.compile(r"\x1b\[([0-9]{0,3})C")
_MOVE = re.compile(r"\x1b\[[0-9;]*[ABDHfJsu]")
_LINE_END = re.compile(r"(?<!\r)\r*\n|\r")
_RULE = re.compile(r"([─═=_-])\1{7,}")
_BLOCKS = re.compile("[░▒▓█▄▀▌▐]")
_USUAL_COLUMNS = 80
_LEAST_COLUMNS = 8  # a SAUCE width below this is junk
_SAUCE_SIZE = 128
_SAUCE_COMMENT_SIZE = 64
# After a full row, BBS terminals have wrapped and xterm has not. A space makes them agree.
_BACK_FROM_WRAP = " \x1b[A"
_MOST_COLOURS = 32  # carried from row to row
_LONGEST_MOVE = 80


def rows(art: bytes, display: Display, paged: bool = False) -> list[str]:
    """Paged rows each carry their own colours, since a prompt may come between any two."""
    art, width = _without_sauce(art)
    if not (text := decoded(art)):
        return []
    lines = _LINE_END.sub("\n", text).removesuffix("\n").split("\n")
    # On a narrow screen, a page of text is better wrapped than coloured.
    narrow = paged and display.cols < _USUAL_COLUMNS
    too_wide = narrow and any(len(_stripped(line)) > display.width for line in lines)
    coloured = display.ansi and _SEQUENCE.search(text)
    pictured = (display.ansi or not paged) and (width or _is_picture(lines))
    if too_wide or not (coloured or pictured):
        return [
            layout.painted(row, display)
            for line in lines
            for row in layout.rows(_fitted(_stripped(line), display), display)
        ]
    drawn = drawing.rows(lines, width or _width_of(lines, display), display)
    if not display.ansi:
        return [_stripped(row.text)[: display.width] for row in drawn]
    texts = [row.text if display.moves_cursor else _only_colours(row.text) for row in drawn]
    if not (paged or len(drawn) > len(lines) or any(row.is_full for row in drawn)):
        return [*texts[:-1], texts[-1] + NORMAL]
    ends = [_BACK_FROM_WRAP if row.is_full and display.moves_cursor else "" for row in drawn]
    return [text + end for text, end in zip(_self_contained(texts), ends, strict=True)]


def moves_cursor(row: str) -> bool:
    return _MOVE.search(row.removesuffix(_BACK_FROM_WRAP)) is not None


def clipped(row: str, display: Display) -> list[str]:
    """A row that was made for another width or character set, as it can be shown now."""
    parts, room = [], display.width
    for part in _SEQUENCE.split(_spaced(row.removesuffix(_BACK_FROM_WRAP))):
        if not _SEQUENCE.fullmatch(part):
            part = showable(part, display.encoding)[:room]
            room -= len(part)
        parts.append(part)
    return ["".join(parts)]


def _without_sauce(art: bytes) -> tuple[bytes, int | None]:
    """The art itself, and its width if the SAUCE record at its end gives one."""
    art, sauce = art[:-_SAUCE_SIZE], art[-_SAUCE_SIZE:]
    if not sauce.startswith(b"SAUCE00") or len(sauce) < _SAUCE_SIZE:
        return art + sauce, None
    data_type, file_type, width, comments = struct.unpack_from("<BBH6xB", sauce, 94)
    start = len(art) - len(b"COMNT") - comments * _SAUCE_COMMENT_SIZE
    if comments and art.startswith(b"COMNT", start):
        art = art[:start]
    is_text = data_type == 1 and file_type <= 2  # ASCII, ANSI or ANSImation
    return art, width if is_text and width >= _LEAST_COLUMNS else None


def _width_of(lines: list[str], display: Display) -> int:
    """With no SAUCE, art is 80 wide, unless its line ends show that it was drawn wider."""
    wider = [length for line in lines if (length := len(_stripped(line))) > _USUAL_COLUMNS]
    return display.cols if len(wider) > 1 and max(wider) <= display.cols else _USUAL_COLUMNS


def _is_picture(lines: list[str]) -> bool:
    """Whether colourless lines are rows of a picture, run together, and not paragraphs."""
    lengths = [len(_stripped(line)) for line in lines]
    if len(lines) == 1 and lengths[0] % _USUAL_COLUMNS == 0:
        return True
    return max(lengths) >= _USUAL_COLUMNS and any(map(_BLOCKS.search, lines))


def _spaced(line: str) -> str:
    """ANSI editors save runs of spaces as cursor moves."""
    return _FORWARD.sub(lambda move: " " * min(int(move[1] or 1), _LONGEST_MOVE), line)


def _stripped(line: str) -> str:
    return _SEQUENCE.sub("", _spaced(line)).expandtabs()


def _fitted(line: str, display: Display) -> str:
    """A rule is shortened rather than wrapped, and is never read out."""
    excess = len(line) if display.reader else max(0, len(line) - display.width)
    return _RULE.sub(lambda rule: rule[0][excess:], line, count=1)


def _only_colours(line: str) -> str:
    return _SEQUENCE.sub(lambda code: code[0] if code[0].endswith("m") else "", _spaced(line))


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
