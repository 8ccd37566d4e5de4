import socket
from contextlib import closing
from time import monotonic

import pytest

from axefang.call.wakeups import Wakeups


@pytest.fixture
def wakeups():
    with closing(Wakeups()) as wakeups, socket.socket(type=socket.SOCK_DGRAM) as doorbell:
        doorbell.bind(("127.0.0.1", 0))
        doorbell.setblocking(False)
        wakeups.doorbell = doorbell
        yield wakeups


def ring(wakeups):
    wakeups.doorbell.sendto(b"", wakeups.doorbell.getsockname())


def test_a_nudge_ends_the_wait_but_is_no_ring(wakeups):
    wakeups.nudge()
    assert not wakeups.wait(3600)
    ring(wakeups)
    assert wakeups.wait(3600)
    assert not wakeups.wait(0)


def test_a_ring_waits_out_a_deaf_spell_and_is_not_lost(wakeups):
    wakeups.deaf_until = monotonic() + 0.2
    ring(wakeups)
    assert wakeups.wait(3600)
    assert monotonic() > wakeups.deaf_until - 0.05  # Windows' clock is coarse


def test_keys_get_through_a_deaf_spell(wakeups):
    wakeups.deaf_until = monotonic() + 3600
    wakeups.nudge()
    assert not wakeups.wait(3600)


def test_a_ring_is_left_for_whoever_answers_it(wakeups):
    heard = []
    wakeups.answer = lambda: heard.append(wakeups.doorbell.recv(9))
    wakeups.doorbell.sendto(b"news", wakeups.doorbell.getsockname())
    assert wakeups.wait(3600)
    assert heard == [b"news"]


def test_a_watched_keyboard_gets_through_a_deaf_spell(wakeups):
    caller, keyboard = socket.socketpair()
    with caller, keyboard, closing(Wakeups(keyboard.fileno())) as watching:
        watching.doorbell, watching.deaf_until = wakeups.doorbell, monotonic() + 3600
        caller.send(b"n")
        assert not watching.wait(3600)
        assert watching.keys_wait and not watching.nudged


def test_the_background_waits_until_it_is_due_but_the_doorbell_does_not(wakeups):
    with socket.socket(type=socket.SOCK_DGRAM) as background:
        background.bind(("127.0.0.1", 0))
        wakeups.background, wakeups.background_due = background, monotonic() + 3600
        background.sendto(b"", background.getsockname())
        assert not wakeups.wait(0.01)
        ring(wakeups)
        assert wakeups.wait(3600)
        wakeups.answer, wakeups.background_due = lambda: background.recv(9), monotonic() + 0.01
        assert wakeups.wait(3600)
        assert not wakeups.wait(0)
