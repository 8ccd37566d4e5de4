"""What a BBS, a caller and a sysop's art send our way."""

import re

import pytest
from hypothesis import example
from hypothesis import strategies as st

from axefang.door import DoorError, config_text, read_config, read_drop_file
from axefang.door.telnet import TelnetFilter
from axefang.term import art
from axefang.term.charset import FILLER
from axefang.term.display import Display
from axefang.term.keys import KeyDecoder
from axefang.wanderer.board import HEIGHT, WIDTH
from axefang.wanderer.screen import ScreenError, parse_screen
from tests.door.test_files import FILES
from tests.fuzz.mutations import fuzz, is_one_line, only, pieces, spoilt

CONFIGS = [
    config_text("Board", "Ann"),
    "d\n2\nB\nS\n4\n03f8\n2400\n1\ndir = ~/x\nencoding = utf8\n",
]
BBSDEV = "1.0|socket|5|Vixen|7|80|24|Y|N|1|2030-01-31T20:00:00Z|IBM437|en|Host|B|S|50|3"
DROPS = FILES | {"bbsdev.drp": BBSDEV}
SCREEN = b"#" * WIDTH + b"\n" + b"#@ *:O<>X\n" * (HEIGHT - 1) + b"A title\n500\n"
ART = b"\x1b[2J\x1b[1;33m\xdb\xb0\x1b[12CHail\r\n\x1b[0m\tall\x1b]0;x\x07\x1b[6n\r\n\x1aSAUCE00"
CUTS = st.lists(st.integers(0, 600), max_size=8) | st.just(range(600))
ENCODINGS = st.sampled_from(["cp437", "utf-8", "ascii"])


def streams(*parts):
    return st.lists(st.sampled_from(parts) | st.binary(max_size=2), max_size=20).map(b"".join)


@fuzz(80, data=st.one_of(spoilt(each.encode()) for each in CONFIGS))
def test_a_spoilt_config_is_read_or_refused_in_a_line(tmp_path, data):
    (path := tmp_path / "node.cfg").write_bytes(data)
    with only(DoorError):
        config = read_config(path, 1)
        assert is_one_line(f"{config.board} {config.sysop}")


@pytest.mark.parametrize("name", DROPS)
@fuzz(30, data=st.data(), named=st.booleans())
def test_a_spoilt_drop_file_is_read_or_refused_in_a_line(tmp_path, name, data, named):
    path = tmp_path / (name if named else "drop")
    path.write_bytes(data.draw(spoilt(DROPS[name].replace("|", "\r\n").encode())))
    with only(DoorError):
        caller = read_drop_file(path)
        assert is_one_line(caller.name)
        assert (caller.seconds_left or 0) >= 0


@fuzz(
    150,
    data=streams(
        *(b"\xff", b"\xff\xff", b"\xff\xfa", b"\xff\xf0", b"\xff\xfb", b"a" * 128, b"\r\n"),
        b"\xff\xfa\x1f\x01\x84\x01\x25\xff\xf0",
    ),
    cuts=CUTS,
)
def test_telnet_gives_the_same_whole_or_in_pieces(data, cuts):
    # WWIV's bare window size is known only within one read, as waiting would hold up a key.
    data = re.sub(rb"\0(?=[\x14-\xfe]\0)", b"", data.replace(b"\0\0", b"\0"))

    def filtered(reads):
        heard = []
        telnet = TelnetFilter(heard.append)
        return b"".join(map(telnet.feed, reads)), telnet.size, heard

    assert filtered(pieces(data, cuts)) == filtered([data])


@example(data=b"\x1b[" + b"1" * 40 + b" 1", cuts=range(600), encoding="cp437")
@fuzz(
    150,
    data=streams(
        *(b"\x1b", b"\x1b[", b"\x1bO", b"[", b"A", b"3~", b"24;80R", b"1" * 20, b" ", b"\r", b"\n"),
        *(b"\0", b"\x7f", "\u9f8d".encode()),
    ),
    cuts=CUTS,
    encoding=ENCODINGS,
)
def test_keys_are_the_same_whole_or_in_pieces(data, cuts, encoding):
    def decoded(reads):
        decoder = KeyDecoder(Display(encoding=encoding))
        keys = [key for read in reads for key in decoder.feed(read, 0)]
        return keys + decoder.expire(60), decoder.reported

    keys, reported = decoded([data])
    assert decoded(pieces(data, cuts)) == (keys, reported)
    assert all(map(is_one_line, keys))


@fuzz(80, data=spoilt(ART), encoding=ENCODINGS, ansi=st.booleans(), paged=st.booleans())
def test_spoilt_art_sends_only_text_colours_and_cursor_moves(data, encoding, ansi, paged):
    for row in art.rows(data, Display(ansi=ansi, encoding=encoding), paged):
        text = re.sub(r"\x1b\[[0-9;]*[mABCDHfJKsu]", "", row) if ansi else row
        assert is_one_line(" " + text.replace(FILLER, ""))
        assert text.encode(encoding).decode(encoding) == text


@fuzz(80, data=spoilt(SCREEN), name=st.sampled_from(["screen.1", "a\n\x1b[2J"]))
def test_a_spoilt_wanderer_screen_is_whole_or_refused_in_a_line(data, name):
    with only(ScreenError):
        screen = parse_screen(data, name)
        assert [len(row) for row in screen.rows] == [WIDTH] * HEIGHT
        assert is_one_line("".join(screen.rows) + screen.title)
