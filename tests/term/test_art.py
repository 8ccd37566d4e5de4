"""Art as ANSI editors save it, on terminals that wrap in either way."""

import struct

import pyte
import pytest

from axefang.term.dialog import Draw
from axefang.term.display import Display
from axefang.term.terminal import Terminal


class BbsScreen(pyte.Screen):
    """It wraps as soon as the last column is written."""

    def draw(self, data):
        for char in data:
            super().draw(char)
            if self.cursor.x == self.columns:
                self.carriage_return()
                self.linefeed()


def sauce(width, comments=0):
    record = b"SAUCE00".ljust(94) + struct.pack("<BBH6xB", 1, 1, width, comments)
    return b"COMNT" * bool(comments) + b"c" * 64 * comments + record.ljust(128, b"\0")


def picture(width):
    return [f"{row:02}".ljust(width - 1, "▒") + "█" for row in range(30)]


def shown(art, cols, kind=pyte.Screen, **display):
    terminal, screen = Terminal(Display(cols, 24, **display)), kind(cols, 24)
    terminal.draw(Draw(art))
    terminal.screen.say("after")
    pyte.Stream(screen).feed(terminal.screen.take().decode("cp437"))
    return "\n".join(row.rstrip() for row in screen.display).rstrip().split("\n")


@pytest.mark.parametrize("kind", [pyte.Screen, BbsScreen])
@pytest.mark.parametrize("cols", [40, 80, 132])
@pytest.mark.parametrize(
    ("width", "joint", "start", "end"),
    [
        (80, "", "\x1b[31m", b""),
        (80, "", "", b""),
        (80, "\r\n", "\x1b[31m", b"\r\n"),
        (80, "\x1b[32m", "", b"\x1b[0m\x1a" + sauce(0)),
        (60, "", "\x1b[31m", b"\x1a" + sauce(60)),
        (132, "", "", sauce(132, comments=2)),
    ],
)
def test_art_shows_as_it_was_drawn(width, joint, start, end, cols, kind):
    art = (start + joint.join(picture(width))).encode("cp437") + end
    assert shown(art, cols, kind) == [*(row[:cols] for row in picture(width)[-22:]), "after"]


@pytest.mark.parametrize("kind", [pyte.Screen, BbsScreen])
@pytest.mark.parametrize("cols", [80, 132])
def test_moves_short_rows_and_pictures_of_controls_keep_their_columns(cols, kind):
    art = b"\x1b[1ma\x1b[78Cb" + b"\x1b[5Cc\r\n" + b"\x03" + b"d" * 79 + b"\r\n" + b"e"
    assert shown(art, cols, kind) == [
        *("a" + " " * 78 + "b", "     c", "*" + "d" * 79, "", "e", "after")
    ]


def test_wide_art_with_line_ends_needs_no_sauce_where_it_fits():
    art = ("\x1b[31m" + "\r\n".join(picture(120))).encode("cp437")
    assert shown(art, 132)[:-1] == picture(120)[-22:]


def test_a_line_client_gets_only_the_colours():
    terminal = Terminal(Display(line_mode=True))
    terminal.draw(Draw(b"\x1b[2J\x1b[31ma\x1b[2Cb", clear=True))
    assert terminal.screen.take() == b"\r\n\x1b[31ma  b\x1b[0m\r\n"
