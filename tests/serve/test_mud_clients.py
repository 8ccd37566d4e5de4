"""Clients that negotiate, from the greeting to the farewell."""

import re
import socket

import pytest

from axefang.door.negotiation import Negotiation
from tests.support.board import PASSWORD, eventually
from tests.support.clients import (
    DO,
    DONT,
    ECHO,
    EOR,
    GA,
    IAC,
    KINDS,
    SB,
    SE,
    SGA,
    TIMING_MARK,
    TTYPE,
    WILL,
    WONT,
    Client,
)

INTERRUPT, DATA_MARK = 244, 242


@pytest.fixture
def dial(board, serve):
    board.add("Ann")
    server = serve()
    return lambda kind: board.watch(Client(server, **KINDS[kind]))


def log_in(client):
    client.expect("Name:")
    client.do("Ann", "Password:")
    client.send(f"{PASSWORD}\r\n")
    return client.ready()


def only_scrolls(raw):
    text = re.sub(rb"\x1b\[[0-9;]*m|\r\n|\xff\xfa.*?\xff\xf0|\xff[\xfb-\xfe].", b"", raw)
    return not re.search(rb"[\x1b\r\x08]", text)


@pytest.mark.parametrize(
    ("kind", "mark", "is_ascii"),
    [
        ("mudlet", EOR, False),
        ("split", EOR, False),
        ("mushclient", GA, True),
        ("kildclient", GA, True),
    ],
)
def test_a_line_client_scrolls_and_is_offered_echo_only_for_passwords(dial, kind, mark, is_ascii):
    ann = dial(kind)
    ann.expect("Name:")
    assert ann.echo_changes == []
    log_in(ann)
    assert ann.echo_changes == [WILL, WONT]
    ann.do("say +++ |04", "You say, '+++ |04'")
    ann.do("wander", "another terminal")
    ann.do("display full", "edits its own line")
    ann.do("password", "present password")
    ann.do(PASSWORD, "Choose a password:")
    ann.do("walnut", "Password again:")
    ann.do("walnut", "is changed")
    ann.ready().until(lambda: ann.raw.endswith(bytes([IAC, mark])))
    assert ann.echo_changes == [WILL, WONT] * 2
    ann.do("quit", "Farewell!")
    eventually(lambda: not ann.pump())
    assert only_scrolls(ann.raw) and ann.text.isascii() is is_ascii
    assert not re.search(r"> say|\*\*|Press a key", ann.text)


def test_news_comes_on_a_row_of_its_own_and_then_the_prompt_again(board, dial):
    board.add("Bob")
    ann, bob = log_in(dial("mudlet")), board.pipes(1).log_in("Bob")
    bob.do("say hello", "You say")
    ann.expect("hello")
    ann.ready()
    assert "Bob says, 'hello'" in ann.lines and only_scrolls(ann.raw)


def test_a_screen_reader_is_known_before_the_title(dial):
    ann = log_in(dial("reader"))
    ann.do("say héllo", "You say, 'héllo'")
    assert ann.lines[0] == "Axe & Fang" and b"\x1b" not in ann.raw


def test_tintin_unsplit_has_the_full_view_and_no_prompt_marks(dial):
    ann = log_in(dial("tintin"))
    assert "─" in ann.bar and ann.echo_changes == [WILL]
    assert bytes([IAC, EOR]) not in ann.commands


def test_telnet_can_go_to_line_mode_interrupt_and_come_back(dial):
    ann = log_in(dial("telnet"))
    ann.tell(DONT, SGA, IAC, DONT, ECHO)
    ann.until(lambda: ann.cursor_line.startswith("< HP"))
    start = len(ann.raw)
    for count in (1, 2):
        ann.tell(INTERRUPT, IAC, DO, TIMING_MARK)
        ann.until(lambda n=count: ann.commands.count(bytes([IAC, WONT, TIMING_MARK])) == n)
    ann._line.send(bytes([IAC]), socket.MSG_OOB)
    ann.send(bytes([DATA_MARK]))
    ann.do("say one", "You say, 'one'")
    assert ann.echo_changes == [WILL, WONT] and only_scrolls(ann.raw[start:])
    assert b"say one" not in ann.raw
    ann.tell(DO, SGA, IAC, DO, ECHO)
    ann.until(lambda: ann.bar)
    ann.do("say two", "> say two")
    assert ann.echo_changes == [WILL, WONT, WILL]


@pytest.mark.parametrize("length", [320, 100_000])
def test_an_overlong_subnegotiation_is_never_typed(dial, length):
    ann = log_in(dial("telnet"))
    ann.tell(SB, 201, *(b"say leak\r" * (length // 9)), IAC, SE)
    ann.do("say done", "You say, 'done'")
    assert "leak" not in ann.text


def test_behind_a_bbs_nothing_is_negotiated(board):
    board.add("Ann")
    ann = board.socket(1).log_in("Ann")
    ann.send(bytes([IAC, DO, TIMING_MARK, IAC, DONT, ECHO, IAC, WILL, TTYPE]))
    ann.do("say hi", "> say hi")
    assert IAC not in ann.raw


def hear(negotiation, *commands):
    for command in commands:
        negotiation.hear(bytes([IAC, *command]))
    return negotiation.take()


@pytest.mark.parametrize(
    ("answers", "asked"),
    [(["ANSI"], 1), (["syncterm"], 1), (["X", "X"], 2), (["A", "B", "C"], 3), (["A", "MTTS 3"], 2)],
)
def test_the_type_is_asked_until_it_repeats_but_a_terminal_only_once(answers, asked):
    negotiation = Negotiation()
    types = [(SB, TTYPE, 0, *name.encode(), IAC, SE) for name in answers]
    assert hear(negotiation, (WONT, 31), (WILL, TTYPE), *types).count(SB) == asked
    assert negotiation.knows_client and negotiation.types[0] == answers[0].lower()


def test_a_refused_echo_is_not_offered_again_but_for_a_password():
    negotiation = Negotiation()
    negotiation.settle_echo(False)
    assert hear(negotiation, (DONT, ECHO), (DONT, ECHO)) == bytes([IAC, WILL, ECHO])
    for hiding, sent in ((False, b""), (True, bytes([IAC, WILL, ECHO])), (True, b"")):
        negotiation.settle_echo(hiding)
        assert hear(negotiation, (DONT, ECHO)) == sent and negotiation.line_mode
