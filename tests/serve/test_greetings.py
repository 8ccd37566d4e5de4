import pytest

from axefang.door import DoorError
from axefang.door.rlogin import RloginFilter
from axefang.door.telnet import TelnetFilter
from axefang.files.validation import Mistake
from axefang.sysop.serve.boards import Boards
from axefang.sysop.serve.greetings import Refused, RloginGreeting, TelnetGreeting
from axefang.sysop.serve.listening import listen

BOARDS = Boards(["Oak:acorn", "ELM:bark:and:all"])


def greeted(kind, data):
    """Fed byte by byte, it must do what it does when fed whole."""
    whole, slow = kind(), kind()
    reply = whole.feed(data)
    assert b"".join(slow.feed(bytes([byte])) for byte in data) == reply
    assert (slow.is_whole, slow.heard) == (whole.is_whole, whole.heard)
    return slow, reply


@pytest.mark.parametrize(
    ("terminal", "encoding", "ansi"),
    [
        ("XTERM-256COLOR", "utf-8", True),
        ("syncterm", "cp437", True),
        ("ANSI", "cp437", True),
        ("VT100", "ascii", True),
        ("dumb", "ascii", False),
    ],
)
def test_telnet_suits_the_terminal_and_keeps_what_was_typed(terminal, encoding, ansi):
    greeting, reply = greeted(
        TelnetGreeting,
        b"A\xff\xfb\x18n\xff\xfb\x1f\xff\xfa\x1f\0\x64\0\x1e\xff\xf0n"
        b"\xff\xfa\x18\0%b\xff\xf0\r" % terminal.encode(),
    )
    assert reply == b"\xff\xfa\x18\x01\xff\xf0"
    assert greeting.is_whole
    caller, heard = greeting.outcome(BOARDS)
    assert (caller.encoding, caller.ansi, caller.name, caller.user_key) == (
        (encoding, ansi, "", None)
    )
    node = TelnetFilter()
    assert (node.feed(heard), node.size) == (b"Ann\r", (100, 30))


def test_telnet_declines_each_request_for_another_option_and_answers_no_agreement():
    greeting, reply = greeted(TelnetGreeting, b"\xff\xfb\x22\xff\xfd\x05\xff\xfd\x03" * 3)
    assert reply == b"\xff\xfe\x22\xff\xfc\x05" * 3
    assert not greeting.is_whole


@pytest.mark.parametrize(
    ("secret", "user", "known_as"),
    [
        (b"acorn", b"[oak]Big Al", ("Big Al", "OAK")),
        (b"acorn", b"Al\x1b\n", ("Al", "OAK")),
        (b"bark:and:all", b"[ELM] [x]Ren\x82", ("[x]René", "ELM")),
    ],
)
def test_the_secret_tells_the_board(secret, user, known_as):
    greeting, _ = greeted(RloginGreeting, b"\0%b\0%b\0xterm/9600\0hi\0" % (secret, user))
    caller, typed = greeting.outcome(BOARDS)
    assert ((caller.name, caller.tag), caller.encoding, typed) == (known_as, "utf-8", b"hi\0")


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"\0acor\0Al\0ansi\0", "does not know your board"),
        (b"\0\0[OAK]Al\0ansi\0", "does not know your board"),
        (b"\0acorn\0[ELM]Al\0ansi\0", "does not know your board"),
        (b"\0acorn\0[OAK]\0ansi\0", "must send an alias"),
        (b"\0acorn\0" + b"a" * 81 + b"\0ansi\0", "must send an alias"),
        (b"GET / HTTP/1.1\r\n", "only RLogin"),
    ],
)
def test_a_wrong_rlogin_greeting_is_refused(data, words):
    greeting, _ = greeted(RloginGreeting, data)
    assert greeting.is_whole
    with pytest.raises(Refused, match=words):
        greeting.outcome(BOARDS)


@pytest.mark.parametrize("step", [1, 5, 99])
def test_rlogin_window_sizes_are_not_keys(step):
    data, node = b"a\xff\xffss\0\x1e\0\x64\xff\xff\r\nb\xffc", RloginFilter()
    keys = b"".join(node.feed(data[at : at + step]) for at in range(0, len(data), step))
    assert (keys, node.size) == (b"ab\xffc", (100, 30))


@pytest.mark.parametrize("entry", ["hush", "1A:hush", "B:", "B:hush hush", "a:hush", "B:same"])
def test_a_wrong_board_is_named_by_its_place_and_not_by_its_secret(entry):
    with pytest.raises(Mistake, match="entry 2") as mistake:
        Boards(["A:same", entry])
    assert "hush" not in str(mistake.value)


@pytest.mark.parametrize("address", ["", "localhost", "65536", "::1:23", "127.0.0.1:"])
def test_a_wrong_address_gets_the_form_of_a_right_one(address):
    with pytest.raises(DoorError, match="give PORT or HOST:PORT"):
        listen("--telnet", address)


def test_a_port_in_use_is_explained():
    with listen("--telnet", "0") as first, pytest.raises(DoorError, match="cannot listen there"):
        listen("--rlogin", str(first.getsockname()[1]))


@pytest.mark.parametrize("encoding", ["cp437", "utf-8"])
@pytest.mark.parametrize("alias", ["José", "Strauß", "Jo\x1asé"])
def test_an_alias_is_read_whole_in_cp437_or_utf_8(alias, encoding):
    greeting, _ = greeted(RloginGreeting, b"\0acorn\0%b\0ansi\0" % alias.encode(encoding))
    assert greeting.outcome(BOARDS)[0].name == alias.replace("\x1a", "")
