import socket
from contextlib import closing
from time import monotonic

import pytest

from axefang.call.wakeups import Bells


@pytest.fixture
def bells():
    with closing(Bells()) as bells, socket.socket(type=socket.SOCK_DGRAM) as doorbell:
        doorbell.bind(("127.0.0.1", 0))
        doorbell.setblocking(False)
        bells.doorbell = doorbell
        yield bells


def ring(bells):
    bells.doorbell.sendto(b"", bells.doorbell.getsockname())


def test_a_nudge_ends_the_wait_but_is_no_ring(bells):
    bells.nudge()
    assert not bells.wait(3600)
    ring(bells)
    assert bells.wait(3600)
    assert not bells.wait(0)


def test_a_ring_waits_out_a_deaf_spell_and_is_not_lost(bells):
    bells.deaf_until = monotonic() + 0.2
    ring(bells)
    assert bells.wait(3600)
    assert monotonic() > bells.deaf_until - 0.05  # Windows' clock is coarse


def test_keys_get_through_a_deaf_spell(bells):
    bells.deaf_until = monotonic() + 3600
    bells.nudge()
    assert not bells.wait(3600)


def test_a_ring_is_left_for_whoever_answers_it(bells):
    heard = []
    bells.answer = lambda: heard.append(bells.doorbell.recv(9))
    bells.doorbell.sendto(b"news", bells.doorbell.getsockname())
    assert bells.wait(3600)
    assert heard == [b"news"]


def test_a_watched_keyboard_gets_through_a_deaf_spell(bells):
    caller, keyboard = socket.socketpair()
    with caller, keyboard, closing(Bells(keyboard.fileno())) as watching:
        watching.doorbell, watching.deaf_until = bells.doorbell, monotonic() + 3600
        caller.send(b"n")
        assert not watching.wait(3600)
        assert watching.keys_wait and not watching.nudged
