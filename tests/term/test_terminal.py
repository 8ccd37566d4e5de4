import os
import re
import subprocess
import sys

import pyte
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from axefang.term.ansi import COLOURS
from axefang.term.dialog import Ask, Draw, Page
from axefang.term.display import Display
from axefang.term.sequences import SEQUENCES
from axefang.term.terminal import Terminal
from axefang.text import Role, Span, styled

UP, DOWN, RIGHT, LEFT, DELETE = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D", "\x1b[3~"
COMMAND = Ask("> ", history=True, interruptible=True)


class Seat:
    """A terminal, and an emulator that shows what it sends."""

    def __init__(self, **display):
        self.display = Display(**display)
        self.terminal = Terminal(self.display)
        self.screen = self.terminal.screen
        self.emulator = pyte.Screen(self.display.cols, self.display.rows)
        self._stream = pyte.Stream(self.emulator)
        self.sent = b""

    def press(self, text):
        self.terminal.queue(self.terminal.decoder.feed(text.encode(self.display.encoding), 0), 0)

    def type(self, text, ask=COMMAND):
        editor = self.terminal.editor_for(ask)
        line = self.terminal.read_line(ask, editor)
        for char in text:
            self.press(char)
            line = self.terminal.read_line(ask, editor)
            self.take()
        return line

    def take(self):
        data = self.screen.take()
        self.sent += data
        self._stream.feed(data.decode(self.display.encoding))
        return data

    @property
    def lines(self):
        self.take()
        return "\n".join(line.rstrip() for line in self.emulator.display).rstrip().split("\n")


@pytest.fixture(params=[True, False], ids=["ansi", "plain"])
def seat(request):
    seat = Seat(ansi=request.param, cols=40, rows=10)
    yield seat
    assert not re.search(rb"(?<!\r)\n|\r\r\n", seat.sent)
    assert seat.display.ansi or b"\x1b" not in seat.sent


@pytest.mark.parametrize(
    ("keys", "line"),
    [
        ("lok" + LEFT + "o", "look"),
        ("\x7flooq\x08k", "look"),
        ("kill the rat\x17\x17wolf", "kill wolf"),
        ("nonsense\x15ook\x01l\x05!", "look!"),
        ("xlook\x01" + DELETE, "look"),
    ],
)
def test_the_screen_shows_the_line_as_edited(seat, keys, line):
    assert seat.type(keys + "\r") == line
    assert seat.lines == ["> " + line]


def test_history_recalls_commands_but_never_secrets(seat):
    seat.type("north\r")
    assert seat.type(UP + "+++\r", Ask("? ", secret=True, history=True)) == "+++"
    assert seat.type("so" + UP + DOWN + "uth\r") == "south"
    assert seat.type(UP + UP + "\r") == "north"
    assert seat.lines == ["> north", "? ***", "> south", "> north"]


def test_a_line_stops_growing_at_its_limit(seat):
    assert seat.type("abcdef\r", Ask("> ", limit=4)) == "abcd"


def test_a_line_wider_than_the_screen_can_be_edited_and_is_shown_whole(seat):
    words = " ".join(f"word{number}" for number in range(12))
    seat.type(words)
    assert len(seat.lines) == 1
    assert seat.lines[0].endswith("word11")
    assert seat.type("\x01say \r") == "say " + words
    assert " ".join(seat.lines) == "> say " + words


@settings(deadline=None, max_examples=40)
@given(
    st.booleans(),
    st.lists(st.sampled_from(["a", "+", "|0", "a few words ", LEFT, RIGHT, *"\x01\x05\x08\x17"])),
)
def test_the_cursor_is_always_on_the_character_it_would_change(ansi, keys):
    seat = Seat(ansi=ansi, cols=20)
    for key in keys:
        seat.type(key)
        editor, cursor = seat.terminal.editor_for(COMMAND), seat.emulator.cursor
        row = seat.emulator.display[0]
        assert (cursor.y, row[:2], row[-1]) == (0, "> ", " ")
        assert editor.text[: editor.cursor].endswith(row[2 : cursor.x])
        assert editor.text[editor.cursor :].startswith(row[cursor.x :].rstrip())


def test_a_half_typed_line_is_redrawn_only_when_it_must_be(seat):
    seat.type("kil" + LEFT)
    seat.type("")
    assert seat.take() == b""
    seat.screen.say("")
    seat.screen.say("Ow.")
    seat.type("", Ask("100hp> ", interruptible=True))
    seat.type("", Ask("9hp> ", interruptible=True))
    assert seat.lines == ["", "Ow.", "9hp> kil"]
    assert seat.emulator.cursor.x == len("9hp> ki")


def test_a_long_prompt_is_wrapped_and_written_once(seat):
    seat.type("yes", Ask("Do you really want to give up this character for good? "))
    assert seat.lines == ["Do you really want to give up this", "character for good? yes"]


def test_text_wraps_with_its_colours_and_tables_are_clipped():
    seat = Seat(cols=20)
    seat.screen.say(styled("  You see a ", Span("rusty old knife", Role.ITEM), ".\n" + "x" * 21))
    seat.screen.say("y" * 30, wrap=False)
    assert seat.lines == ["  You see a rusty", "  old knife.", "x" * 19, "xx", "y" * 19]
    assert [seat.emulator.buffer[1][x].fg for x in (2, 11)] == ["green", "default"]


def test_wide_characters_count_as_two_columns():
    seat = Seat(cols=20, encoding="utf-8")
    seat.screen.say("狼" * 10)
    assert seat.lines == ["狼" * 9, "狼"]


def test_nothing_that_a_host_or_modem_obeys_is_said_or_echoed(seat):
    seat.screen.say(styled("\x1b[2J\x01r\x03\x9b\u202e\r+", "++++ |", "04 @X0F"))
    seat.type("+++ |04 @X0F")
    assert seat.lines == ["[2Jr+++++ |04 @X0F", "> +++ |04 @X0F"]
    assert not re.search(rb"\+\+\+|\|04|@X|[\x01\x03\x1b]", seat.sent)


@pytest.mark.parametrize(
    ("encoding", "sent"),
    [
        ("cp437", b"\xda\xc4\xb0 caf\x82 ..."),
        ("ascii", b"+-. cafe ..."),
        ("utf-8", "┌─░ café …".encode()),
    ],
)
def test_text_degrades_to_the_encoding(encoding, sent):
    seat = Seat(encoding=encoding)
    seat.screen.say("┌─░\xa0café …")
    assert seat.take() == sent + b"\r\n"


@pytest.mark.parametrize("encoding", ["cp437", "utf-8", "utf-8-sig", "utf-16"])
def test_art_reads_alike_however_it_was_saved(seat, encoding):
    art = "\x1b[31m╔═\x1b[2C╗\nb\r\r\n\x1b[6nc\x1aSAUCE00 credits"
    seat.terminal.draw(Draw(art.encode(encoding)))
    seat.screen.say("after")
    assert seat.lines == ["╔═  ╗", "b", "c", "after"]
    assert seat.emulator.buffer[1][0].fg == ("red" if seat.display.ansi else "default")
    assert seat.emulator.buffer[3][0].fg == "default"
    assert b"[6n" not in seat.sent


def test_paged_art_keeps_its_colour_after_a_pause():
    seat = Seat(rows=5)
    pager = seat.terminal.draw(Draw(b"\x1b[31m" + b"x\n" * 6, paged=True))
    assert not pager.advance()
    seat.press(" ")
    assert pager.advance()
    assert seat.lines == ["x"] * 4
    assert seat.emulator.buffer[3][0].fg == "red"


@pytest.mark.parametrize(
    ("before", "at_prompt", "last", "kept"),
    [
        ("", "\r ", "24", ""),
        ("", "q", "8", ""),
        ("", "q\r\n", "8", ""),
        ("", "quit", "8", "quit"),
        ("", "\rl", "17", "l"),
        ("look\r", "", "24", "look"),
    ],
)
def test_the_pager_never_eats_a_command(seat, before, at_prompt, last, kept):
    seat.press(before)
    pager = seat.terminal.page(Page([str(number) for number in range(25)]))
    assert pager.advance() == bool(before)
    seat.press(at_prompt)
    assert pager.advance()
    seat.type("")
    assert seat.lines[-2:] == [last, f"> {kept}".strip()]


def test_keys_and_colours_do_not_depend_on_the_hosts_environment():
    code = "from axefang.term import ansi, sequences; print((ansi.COLOURS, sequences.SEQUENCES))"
    env = os.environ | {"NO_COLOR": "1", "TERM": "dumb"}
    shown = subprocess.check_output([sys.executable, "-c", code], env=env, text=True)
    assert shown.strip() == repr((COLOURS, SEQUENCES))
    assert COLOURS[Role.HURT] == "\x1b[0;1;31m"
