"""Whole screens of the framed view, the canvas and the screen-reader view."""

import re

import pyte
import pytest

from axefang.game.model.events import Status
from axefang.node.screens.status import status_bar
from axefang.term.cells import Cell, Colour
from axefang.term.dialog import Ask, Draw, Key, Page
from axefang.term.display import Display
from axefang.term.terminal import Terminal
from axefang.text import plain

COMMAND = Ask("> ", history=True, interruptible=True, hotkeys={"up": "north", "left": "west"})
FIGHTING = Status(14, 40, 100, 100, 61, 82, 950, "a giant rat", 50)
BARS = {
    40: "HP14 MA100 MV61 Foe50% ────── XP950 20m",
    80: "─ HP14/40 ■■····  MA100 ■■■■  MV61 ■■■·  a giant rat ■■■··· ────── XP950  20m ─",
    132: "─ HP14/40 ■■■■······  MA100/100 ■■■■■■■■■■  MV61/82 ■■■■■■■···  a giant rat ■■■■■····· "
    + "─" * 21
    + " 950 to level  20 min ─",
}


class Seat:
    def __init__(self, cols=80, rows=24, **display):
        self.display = Display(cols, rows, **{"framed": True, "sure_of_size": True} | display)
        self.terminal = Terminal(self.display)
        self.screen = self.terminal.screen
        self.status = FIGHTING
        self.screen.bar = lambda width: status_bar(self.status, 1200, width)
        self.emulator = pyte.Screen(cols, rows)
        self._stream = pyte.Stream(self.emulator)

    def type(self, text, ask=COMMAND):
        self.terminal.queue(self.terminal.decoder.feed(text.encode(), 0), 0)
        return self.terminal.read_line(ask, self.terminal.editor_for(ask))

    def take(self, **how):
        data = self.screen.take(**how)
        self._stream.feed(data.decode("cp437"))
        return data

    @property
    def lines(self):
        self.take()
        assert all(line[-1] == " " for line in self.emulator.display)
        return [line.rstrip() for line in self.emulator.display]


@pytest.mark.parametrize(("cols", "rows"), [(80, 24), (80, 25), (132, 37), (40, 24)])
def test_text_scrolls_above_the_bar_while_a_line_is_typed(cols, rows):
    seat = Seat(cols, rows)
    for number in range(50):
        seat.screen.say(str(number))
    assert seat.type("kill rat\r") == "kill rat"
    seat.type("say hlp\x1b[D\x1b[D")
    seat.take()
    seat.screen.say("The rat bites.")
    seat.type("e")
    text = [*map(str, range(50)), "", "> kill rat", "The rat bites."]
    assert seat.lines == [*text[2 - rows :], BARS[cols], "> say help"]
    assert (seat.emulator.cursor.y, seat.emulator.cursor.x) == (rows - 1, len("> say he"))


def test_the_frame_goes_up_and_comes_down_without_losing_text():
    seat = Seat(framed=False)
    for number in range(30):
        seat.screen.say(str(number))
    seat.display.framed = True
    seat.type("half")
    assert seat.lines == [*map(str, range(8, 30)), BARS[80], "> half"]
    seat.screen.restore()
    assert seat.lines == [*map(str, range(8, 30)), "", ""]
    assert seat.emulator.margins is None and seat.emulator.cursor.y == 22


def test_a_resize_wraps_the_text_again_and_keeps_the_typing():
    seat = Seat()
    seat.screen.say("word " * 9 + "end")
    seat.type("half")
    seat.take()
    seat.emulator.resize(12, 40)
    seat.display.cols, seat.display.rows = 40, 12
    assert seat.lines == [*[""] * 8, "word " * 7 + "word", "word end", BARS[40], "> half"]


def test_an_unsure_height_is_not_believed_beyond_24_rows():
    seat = Seat(sure_of_size=False)
    seat.display.rows = 66
    seat.screen.say("Hello.")
    seat.type("")
    assert seat.lines[-3:] == ["Hello.", BARS[80], ">"]


@pytest.mark.parametrize("width", range(39, 140))
def test_the_bar_fits_the_largest_figures(width):
    for room in (None, 12345):
        status = Status(*[1200] * 6, 5_000_000, "the very old dragon of the marsh", 100, room)
        bar = plain(status_bar(status, 3000, width))
        assert len(bar) == width and "HP1200" in bar and "50" in bar


def test_only_the_latest_change_to_the_bar_is_sent():
    seat = Seat()
    seat.type("")
    seat.take()
    for moves in (60, 59, 58):
        seat.status = Status(14, 40, 100, 100, moves, 82, 950, "a giant rat", 50)
        assert seat.take(behind=True) == b""
    assert re.sub(rb"\x1b\[[0-9;]*.", b"", seat.take()).split() == [b"58", b">"]


def test_passwords_the_pager_and_art_work_inside_the_frame():
    seat = Seat()
    seat.type("secret\r", Ask("Password: ", secret=True))
    assert seat.lines[-3:] == ["Password: ******", BARS[80], ""]
    pager = seat.terminal.page(Page([str(number) for number in range(30)]))
    assert not pager.advance()
    assert seat.lines[:-1] == [*map(str, range(22)), BARS[80]]
    seat.terminal.draw(Draw(b"\x1b[2J\x1b[23;1Hover the bar"))
    seat.type("")
    assert seat.lines[-2:] == [BARS[80], ">"]


def test_arrows_walk_only_on_an_empty_line_and_stay_out_of_the_history():
    seat = Seat()
    assert seat.type("lok\x1b[Do\r") == "look"
    assert seat.type("\x1b[A") == "north"
    assert seat.type("\x10\r") == "look"


def test_a_stray_digit_does_not_jam_the_next_answer():
    seat, warned = Seat(), Ask("> ", interruptible=True, hotkeys={"1": "brace", "2": "sidestep"})
    assert seat.type("11") is None
    assert seat.type("2", warned) == "sidestep"
    assert seat.type("say 1") is None
    assert seat.type("2\r", warned) == "say 12"


def test_a_terminator_ends_the_line_and_takes_an_enter_that_follows():
    seat, ask = Seat(), Ask("] ", terminator="@")
    assert [seat.type(keys, ask) for keys in ("one@", "two@\rthree\r", "")] == [
        *("one@", "two@", "three")
    ]


def test_a_canvas_sends_its_changes_and_gives_the_view_back():
    seat = Seat()
    seat.screen.say("Before.")
    picture = [[Cell("#", Colour.YELLOW, Colour.BLUE)] * 100 for _ in range(30)]
    seat.screen.paint(picture)
    assert seat.lines == ["#" * 79] * 24
    cell = seat.emulator.buffer[0][0]
    assert (cell.fg, cell.bold, cell.bg) == ("brown", True, "blue")
    picture[2][4] = Cell("@")
    seat.screen.paint(picture)
    assert seat.take() == b"\x1b[3;5H@\x1b[24;1H"
    seat.screen.say("Meanwhile.")
    assert seat.lines[-1] == "Meanwhile."
    seat.screen.end_painting()
    assert seat.lines == [*[""] * 20, "Before.", "Meanwhile.", BARS[80], ""]


def test_a_screen_reader_hears_nothing_twice():
    seat = Seat(ansi=False, reader=True)
    seat.type("say ")
    for news in ("One.", "Two."):
        seat.screen.say(news)
        seat.type("")
    assert seat.type("hi\r") == "say hi"
    seat.type("")
    assert seat.take() == b"> say \r\nOne.\r\nTwo.\r\nhi\r\n> "


def test_a_line_that_is_behind_gets_text_now_and_one_bar_later():
    seat = Seat()
    seat.type("half")
    seat.take()
    for number in range(3):
        seat.screen.say(str(number))
        assert len(seat.take(behind=True)) < 30
    assert seat.lines[-5:] == ["0", "1", "2", BARS[80], "> half"]


def test_the_bar_has_its_colours():
    seat = Seat()
    seat.take()
    cells = {cell.data: (cell.fg, cell.bold) for cell in seat.emulator.buffer[22].values()}
    assert [cells[char] for char in "─H/g"] == [
        *(("blue", True), ("white", True), ("cyan", False), ("brown", False))
    ]


def test_keys_mend_a_canvas_on_a_fast_line():
    seat = Seat(fast=True)
    seat.screen.paint([[Cell("#")] * 5] * 5)
    whole = seat.lines
    seat._stream.feed("\x1b[2;2Hnoise\x1b[20;40Hnoise")
    for _ in range(24):
        seat.terminal.queue(["x"], 0)
        seat.terminal.read_key(Key())
        seat.take()
    assert seat.lines == whole


def test_a_line_with_vowel_signs_is_retyped_and_never_backed_over():
    seat = Seat(encoding="utf-8", framed=False)
    seat.type(""), seat.type("हिन्दी")
    assert seat.screen.take().decode() == "> हिन्दी"
    seat.type("\b\x1b[D")
    assert seat.screen.take().decode() == "\r\x1b[K\r> हिन्द\r> हिन्"


def test_marks_cannot_be_heaped_up_or_stand_alone():
    seat = Seat(encoding="utf-8", framed=False)
    seat.screen.say("\u0301x" + "\u0302" * 50 + " \u0301")
    assert seat.screen.take().decode() == "x" + "\u0302" * 3 + " \r\n"
