import socket
from contextlib import closing
from time import monotonic

import pytest

from axefang.call.bells import Bell, Bells


@pytest.fixture
def doorbell():
    with socket.socket(type=socket.SOCK_DGRAM) as doorbell:
        doorbell.bind(("127.0.0.1", 0))
        yield doorbell


@pytest.fixture
def bells(doorbell):
    with closing(Bells()) as bells:
        bells.watch(doorbell.fileno(), Bell.DOOR)
        yield bells


def ring(doorbell):
    doorbell.sendto(b"", doorbell.getsockname())


def test_a_nudge_rings_once_and_the_doorbell_until_it_is_read(bells, doorbell):
    bells.nudge()
    bells.nudge()
    assert bells.wait(3600) == [Bell.NUDGE]
    ring(doorbell)
    assert bells.wait(3600) == bells.wait(0) == [Bell.DOOR]
    doorbell.recv(1)
    assert bells.wait(0) == []


def test_a_ring_waits_out_a_deaf_spell_and_is_not_lost(bells, doorbell):
    bells.deaf_until = monotonic() + 0.2
    ring(doorbell)
    assert bells.wait(3600) == [Bell.DOOR]
    assert monotonic() > bells.deaf_until - 0.05  # Windows' clock is coarse


def test_keys_get_through_a_deaf_spell(bells):
    bells.deaf_until = monotonic() + 3600
    keyboard, keys = socket.socketpair()
    with keyboard, keys:
        bells.watch(keys.fileno(), Bell.KEYS)
        keyboard.send(b"n")
        assert bells.wait(3600) == [Bell.KEYS]
