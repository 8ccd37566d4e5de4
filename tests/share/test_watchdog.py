"""How a node judges the queue at the world lock."""

import time

import pytest

from axefang.share.watchdog import Watchdog


class _SlowLock:
    now = wait = 0.0

    def __enter__(self):
        self.now += self.wait

    def __exit__(self, *_):
        pass


@pytest.mark.parametrize(
    ("waits", "is_contended"),
    [
        ([0, 0, 5], False),
        ([0, 0, 0, 0.01] * 9, False),
        ([0.01, 0.01, 0] * 9, True),
        ([0.01] * 30 + [0] * 8, False),
    ],
)
def test_only_waiting_often_makes_the_lock_contended(monkeypatch, waits, is_contended):
    lock = _SlowLock()
    monkeypatch.setattr(time, "monotonic", lambda: lock.now)
    watchdog = Watchdog(lock)
    for lock.wait in waits:
        with watchdog.holding():
            pass
    assert watchdog.is_contended == is_contended
