import pytest

from axefang.sysop.serve.web.requests import Typed, address_of_caller, is_own_page
from axefang.term.cells import Cell, Colour
from axefang.term.page import spans
from axefang.term.pictures import cells_of, is_picture, text_of
from axefang.text import Role, Span

PROXIES = ["127.0.0.1", "10.0.0.0/8"]


@pytest.mark.parametrize(
    ("peer", "headers", "caller"),
    [
        ("192.0.2.1", ["198.51.100.9"], "192.0.2.1"),
        ("127.0.0.1", [], "127.0.0.1"),
        ("::ffff:127.0.0.1", ["198.51.100.9, 192.0.2.1"], "192.0.2.1"),
        ("127.0.0.1", ["198.51.100.9", "2001:db8::1, 10.1.1.1"], "2001:db8::1"),
        ("127.0.0.1", ["192.0.2.1, unknown"], "127.0.0.1"),
    ],
)
def test_a_forwarded_address_is_believed_only_from_listed_proxies(peer, headers, caller):
    assert address_of_caller(peer, headers, PROXIES) == caller


@pytest.mark.parametrize(
    ("origin", "host", "is_private", "is_own"),
    [
        ("http://localhost:2380", "localhost:2380", True, True),
        ("http://[::1]:2380", "[::1]:2380", True, True),
        ("https://bbs.example", "BBS.example", False, True),
        ("https://listed.example", "127.0.0.1:2380", True, True),
        ("http://rebound.example", "rebound.example", True, False),
        ("http://localhost:81", "localhost:2380", True, False),
        ("https://other.example", "bbs.example", False, False),
        ("", "", False, False),
    ],
)
def test_only_the_page_itself_may_call(origin, host, is_private, is_own):
    assert is_own_page(origin, host, is_private, ["https://listed.example/"]) is is_own


def test_a_message_is_one_line_or_one_key():
    assert Typed(line="say ÿ\x1b[A\rquit").keys == "\x15say ÿ[A quit\r".encode()
    assert [Typed(key=key).keys for key in ("up", "q", "quit", "\x1b")] == [
        b"\x1b[A",
        b"q",
        b"",
        b"",
    ]


def test_only_a_command_can_be_tapped_and_its_blanks_are_left_to_type():
    text = Span("quit\x1b\u202e", Role.SPEECH), Span("give <item>", Role.COMMAND)
    assert spans(text) == [("quit", Role.SPEECH), ("give <item>", Role.COMMAND, "give ")]


def test_art_follows_its_cursor_and_colours():
    art = "ab\r\n\x1b[1;31;44m█\x1b[0m\x1b[1;2HX".encode("cp437")
    assert cells_of(art) == [[Cell("a"), Cell("X")], [Cell("█", Colour.BRIGHT_RED, Colour.BLUE)]]
    assert is_picture(art)


def test_coloured_text_stays_text():
    page = b"\x1b[36mMoving\x1b[0m north"
    assert not is_picture(page)
    assert text_of(page) == [(Span("Moving", Role.LABEL), Span(" north"))]
