"""Wrong secrets, on a server that runs in this process by a clock of the test's own."""

import logging
import socket
from contextlib import ExitStack
from select import select
from types import SimpleNamespace

import pytest

from axefang.game.players.identity import household
from axefang.sysop.serve import server
from axefang.sysop.serve.greetings import RloginGreeting
from axefang.sysop.serve.guesses import FREE_GUESSES, SECONDS_A_GUESS, Guesses
from axefang.sysop.serve.listening import listen
from axefang.sysop.serve.repeats import MOST_LINES, SUM_SECONDS, Repeats
from tests.support.board import eventually

LONG = "0123456789abcdef" * 2


class Switchboard:
    def __init__(self, game, stack):
        self.now = server.monotonic()
        self.admitted = []
        self._stack = stack
        self._listener = stack.enter_context(listen("--rlogin", "0"))
        self.server = server.Server(game, {self._listener: RloginGreeting})

    def start_node(self, game, connection, caller, *more):
        self.admitted.append(caller.tag)
        return self

    process = SimpleNamespace(pid=0)

    def has_ended(self):
        return False

    def call(self, secret):
        line = self._stack.enter_context(socket.create_connection(self._listener.getsockname()))
        line.sendall(f"\0{secret}\0ann\0ansi\0".encode())
        assert select([self._listener], [], [], 30)[0]
        self.wait(0)
        assert select(self.server._arrivals[-1:], [], [], 30)[0]
        self.wait(0)
        return line

    def wait(self, seconds):
        self.now += seconds
        self.server._turn()


@pytest.fixture
def calls(board, monkeypatch):
    board.settings(boards=["OAK:short", f"ELM:{LONG}"])
    with ExitStack() as stack:
        calls = Switchboard(board.game, stack)
        monkeypatch.setattr(server, "monotonic", lambda: calls.now)
        monkeypatch.setattr(server, "Node", calls.start_node)
        monkeypatch.setattr(server, "TURN_SECONDS", 0)
        yield calls
        for arrival in calls.server._arrivals:
            arrival.connection.close()


def answered(lines, least):
    eventually(lambda: len(select(lines, [], [], 0)[0]) >= least)
    return len(select(lines, [], [], 0.05)[0])


def test_guesses_made_all_at_once_are_judged_one_at_a_time(calls):
    lines = [calls.call(f"guess{n}") for n in range(20)]
    assert answered(lines, FREE_GUESSES) == FREE_GUESSES
    calls.wait(SECONDS_A_GUESS + 0.1)
    assert answered(lines, FREE_GUESSES + 1) == FREE_GUESSES + 1
    calls.wait(600)
    replies = [line.recv(200) for line in lines]
    assert sum(b"does not know" in each for each in replies) == 2 * FREE_GUESSES + 1
    assert sum(b"too many wrong secrets" in each for each in replies) == 9


def test_a_board_at_a_guessers_address_waits_one_turn_or_with_a_long_secret_none(calls):
    for n in range(20):
        calls.call(f"guess{n}")
    calls.call(LONG)
    calls.call("short")
    assert calls.admitted == ["ELM"]
    calls.wait(SECONDS_A_GUESS + 0.1)
    assert calls.admitted == ["ELM", "OAK"]


def test_right_secrets_are_never_slowed(calls):
    for _ in range(3 * FREE_GUESSES):
        calls.call("short")
    assert len(calls.admitted) == 3 * FREE_GUESSES


def test_guesses_count_against_an_ipv4_address_or_an_ipv6_network():
    guesses = Guesses()
    for n in range(FREE_GUESSES):
        guesses.count_miss(household(f"2001:db8:0:1::{n}"), 0)
        guesses.count_miss(household("192.0.2.1"), 0)
    asked = ["2001:db8:0:1:ffff::9%eth0", "192.0.2.1", "2001:db8:0:2::1", "192.0.2.2"]
    assert [guesses.may_guess(household(each), 1) for each in asked] == [False, False, True, True]


def test_refusals_are_logged_once_and_then_summed_up(calls, caplog):
    for n in range(FREE_GUESSES):
        calls.call(f"guess{n}")
    calls.wait(SUM_SECONDS + 1)
    first, summary = caplog.messages
    assert first.startswith("Refused 127.0.0.1") and summary.startswith(f"{first} (4 more in")


def test_many_addresses_make_few_lines_and_hide_no_error(caplog):
    repeats = Repeats()
    for n in range(1000):
        repeats.note(f"Refused {n}", 0)
    repeats.note("The disk is full", 0, logging.ERROR)
    repeats.sum_up(5)
    assert len(caplog.messages) == MOST_LINES + 2
    assert caplog.messages[-2] == "The disk is full" and "980 more" in caplog.messages[-1]
