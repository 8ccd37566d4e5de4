"""Follows the cursor through art, so that its rows end where they did for the artist.

ANSI editors leave out the line end after a full row, and count on the terminal to wrap there.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from axefang.term import ansi
from axefang.term.charset import FILLER, is_mark, showable
from axefang.term.display import Display

# A code, a run of ASCII without a last letter that may take a mark, or one character.
_TOKEN = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]|[ -~]+(?![^\0-~])|.", re.DOTALL)
_COLOUR_OR_CURSOR = re.compile(r"\x1b\[([0-9;]*)([mABCDHfJKsu])")
_TAB_STOP = 8
# What a PC shows for the control codes that do nothing else.
_PICTURES = str.maketrans(
    bytes([*range(7), 11, *range(14, 26), *range(28, 32)]).decode(), " ☺☻♥♦♣♠♂♫☼►◄↕‼¶§▬↨↑↓∟↔▲▼"
)


class Row(NamedTuple):
    text: str  # with colours and cursor moves, and no other codes
    is_full: bool  # Its last character is in the terminal's last column.


def rows(lines: list[str], width: int, display: Display) -> list[Row]:
    """Art that is wider than the terminal loses its right side."""
    pen = _Pen(width, display)
    endings = [pen.draw(line.translate(_PICTURES)) for line in lines]
    if not any(len(line) > 1 and line[1].text for line in endings):
        # No row runs into the next, so the line end after a full one is that row's own.
        return [line[0] for line in endings]
    drawn = [row for line in endings for row in line]
    return drawn if drawn[-1].text else drawn[:-1]


class _Pen:
    def __init__(self, width: int, display: Display) -> None:
        self._width = width
        self._visible = min(width, display.cols)
        self._display = display
        self._column = self._saved = 0

    def draw(self, line: str) -> list[Row]:
        """The rows that one line makes. After a full row comes another, if only an empty one."""
        drawn, parts, is_full, self._column = [], [], False, 0
        for token in self._tokens(line):
            if len(token) > 1:
                parts.append(self._obey(token) if token[0] == "\x1b" else self._run(token))
                continue
            shown = self._shown(token, after=parts[-1] if parts else "")
            self._column += 0 if is_mark(token) else len(shown)
            if self._column <= self._visible:
                parts.append(shown)
                is_full |= self._column == self._display.cols
            if self._column >= self._width:
                drawn.append(Row("".join(parts), is_full))
                parts, is_full, self._column = [], False, 0
        rest = "".join(parts)
        if drawn and not self._column and not re.sub(r"\x1b\[[0-9;]*m", "", rest):
            drawn[-1], rest = drawn[-1]._replace(text=drawn[-1].text + rest), ""
        return [*drawn, Row(rest, is_full)]

    def _tokens(self, line: str) -> Iterator[str]:
        """A run stays whole, which is quicker, unless it reaches the edge."""
        for token in _TOKEN.findall(line):
            if token[0] == "\x1b" or self._column + len(token) < self._visible:
                yield token
            else:
                yield from token

    def _run(self, text: str) -> str:
        self._column += len(text)
        return text

    def _shown(self, char: str, after: str) -> str:
        """A stand-in takes one column, as the character did."""
        if char == "\t":
            return " " * (_TAB_STOP - self._column % _TAB_STOP)
        if is_mark(char):
            return char if self._display.encoding == "utf-8" and len(after) == 1 else ""
        shown = showable(char, self._display.encoding)
        return shown if shown.endswith(FILLER) else shown[:1]

    def _obey(self, sequence: str) -> str:
        if not (code := _COLOUR_OR_CURSOR.fullmatch(sequence)):
            return ""
        first, second, *_ = (int(each[:4] or 0) or 1 for each in f"{code[1]};".split(";"))
        before = self._column
        match code[2]:
            case "C":
                self._column = min(before + first, self._width - 1)
                return ansi.right(max(0, min(self._column, self._visible - 1) - before))
            case "D":
                self._column = max(0, before - first)
            case "H" | "f":
                self._column = min(second, self._width) - 1
            case "s":
                self._saved = before
            case "u":
                self._column = self._saved
            case "J" if first == 2:
                self._column = 0
                return sequence + ansi.HOME  # which art expects of a clear, and xterm leaves out
        return sequence
