"""No caller can keep a node busy by sending without end."""

import socket
from contextlib import suppress
from threading import Thread
from time import monotonic
from types import SimpleNamespace

import pytest

from axefang.call import Call, Limits
from axefang.door import intake
from axefang.door.intake import BURST_BYTES, BYTES_A_SECOND, Intake
from axefang.door.link import CHUNK
from axefang.door.sockets import SocketLink, TelnetLink
from axefang.term.dialog import Ask, Ending, Key

CALLER = SimpleNamespace(ansi=False, rows=None, cols=None, encoding="cp437", baud=None)


class ThreadedLink(SocketLink):
    descriptor = None


def send_eagerly(size, total):
    """Returns the intake, and the seconds that the bytes were made to take."""
    counted, now = Intake(), 0
    for _ in range(total // size):
        counted.count(size, now := max(now, counted.due))
    return counted, now


def test_a_long_paste_is_slowed_and_is_no_flood():
    assert send_eagerly(CHUNK, BURST_BYTES // 2)[1] == 0
    counted, seconds = send_eagerly(CHUNK, 5000 * 80)
    assert seconds > (5000 * 80 - BURST_BYTES - 2 * CHUNK) / BYTES_A_SECOND
    assert not counted.is_flooded


def test_keys_sent_one_to_a_packet_are_read_less_often():
    assert send_eagerly(1, 10_000)[1] > 25


def test_typing_for_hours_is_never_slowed():
    counted = Intake()
    for tick in range(30_000):
        assert counted.due <= tick / 3
        counted.count(30, tick / 3)
    assert not counted.is_flooded


@pytest.mark.parametrize("kind", [SocketLink, ThreadedLink, lambda end: TelnetLink(end, b"")])
@pytest.mark.parametrize("unit", [b"aa", b"\xff\xf1"])
def test_a_flood_is_read_only_when_due_and_ends_the_call(monkeypatch, caplog, kind, unit):
    for name, value in (("BURST_BYTES", 1), ("BYTES_A_SECOND", 200_000), ("FLOOD_BYTES", 20_000)):
        monkeypatch.setattr(intake, name, value)
    ours, theirs = socket.socketpair()
    link, early = kind(theirs), []
    read = link.read_ready

    def watched():
        early.append(not link.intake.is_flooded and monotonic() < link.intake.due - 0.002)
        return read()

    def flood():
        with suppress(OSError):
            ours.sendall(unit * 50_000)

    def dialog():
        yield Ask("Name: ")

    link.read_ready = watched
    Thread(target=flood, daemon=True).start()
    with ours, Call(link, CALLER, Limits(seconds=20)) as call:
        assert call.run(dialog()) is Ending.HANG_UP
    assert not any(early)
    assert caplog.text.count("floods the line") == 1


def test_keys_that_are_whole_moves_wait_their_turn(monkeypatch):
    monkeypatch.setattr("axefang.call.loop.BURST_KEYS", 2)
    monkeypatch.setattr("axefang.call.loop.KEYS_A_SECOND", 0.001)
    ours, theirs = socket.socketpair()
    ours.sendall(b"abcdef")
    with ours, Call(SocketLink(theirs), CALLER, Limits()) as call:
        keys = [call.perform(Key(patience=0.05)) for _ in range(5)]
    assert keys == ["a", "b", "c", None, None]
