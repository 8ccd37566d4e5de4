import pytest

from axefang.term.display import Display
from axefang.term.keys import KeyDecoder
from axefang.term.typeahead import MOST_LINES, TypeAhead


@pytest.mark.parametrize(
    ("data", "encoding", "keys"),
    [
        (b"\r\r\n\r\0\n\n", "cp437", ["enter"] * 4),
        (b"a\rb\r\nc\r\0d\n", "cp437", ["a", "enter", "b", "enter", "c", "enter", "d", "enter"]),
        (b"\x08\x7f\x1b[3~", "cp437", ["backspace", "backspace", "delete"]),
        (b"\x1b[A\x1bOB\x1bOC\x1b[D", "cp437", ["up", "down", "right", "left"]),
        (b"\x1b[H\x1b[1~\x1bOH\x1b[K\x1b[F\x1b[4~", "cp437", ["home"] * 3 + ["end"] * 3),
        (b"l\x1b[24;80Ro\x1b[1;2R\x1b[?1;2c\x1bOP\x1b[[Ak", "cp437", ["l", "o", "k"]),
        (b"\x1b[" + b"1;" * 99 + b"Rx", "cp437", ["x"]),
        (b"\x82\xff\x15", "cp437", ["é", "ctrl-u"]),
        ("é\u202e狼".encode() + b"\xff!", "utf-8", ["é", "狼", "!"]),
    ],
)
def test_keys_decode_alike_whole_and_byte_by_byte(data, encoding, keys):
    assert KeyDecoder(Display(encoding=encoding)).feed(data, 0) == keys
    decoder = KeyDecoder(Display(encoding=encoding))
    assert [key for byte in data for key in decoder.feed(bytes([byte]), 0)] == keys


def test_a_lone_escape_becomes_a_key_once_nothing_follows():
    decoder = KeyDecoder(Display())
    assert decoder.feed(b"\x1b", 0) == decoder.expire(0.01) == []
    assert decoder.expire(decoder.due) == ["escape"]
    assert decoder.feed(b"[", 1) == ["["]


def test_the_tail_of_a_dropped_line_never_becomes_a_command():
    keys = TypeAhead()
    assert keys.extend(["n", "enter"] * MOST_LINES + list("say do not "), now=0)
    while keys:
        keys.pop()
    assert not keys.extend([*"quit", "enter"], now=1)
    assert not keys
    keys.extend(["s", "enter"], now=2)
    assert [keys.pop(), keys.pop()] == ["s", "enter"]
