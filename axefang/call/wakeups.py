"""Waits for whatever wakes the game thread: a key, a notification or another thread.

All three are sockets or descriptors, since on Windows `select` takes nothing else.
"""

from collections.abc import Callable
from contextlib import suppress
from select import select
from socket import socket, socketpair
from time import monotonic


class Wakeups:
    def __init__(self, keyboard: int | None = None) -> None:
        self.doorbell: socket | None = None  # receives other nodes' notifications
        self.answer: Callable[[], None] | None = None  # reads one; without it they are discarded
        self.deaf_until = 0.0  # Notifications wait until then, so that several cost one wake-up.
        self.background: socket | None = None  # receives those that can wait, for `answer` too
        self.background_due = 0.0
        self.keys_due = 0.0  # Keys wait until then, while the caller sends too many.
        self.keys_wait = self.nudged = False  # what the latest `wait` found
        self._keyboard = keyboard
        self._nudger, self._nudges = socketpair()
        self._nudger.setblocking(False)
        self._nudges.setblocking(False)

    def nudge(self) -> None:
        """Make `wait` return. For any thread, or a signal handler."""
        with suppress(OSError):  # The buffer is full, or the call is over.
            self._nudger.send(b"!")

    def wait(self, timeout: float) -> bool:
        """Returns whether a notification came."""
        ready = self._ready(timeout)
        self.keys_wait, self.nudged = self._keyboard in ready, self._nudges in ready
        if self.nudged:
            _discard(self._nudges)
        if not self.doorbell or (self.doorbell not in ready and self.background not in ready):
            return False
        if self.answer:
            self.answer()
        else:
            _discard(self.doorbell)
        return True

    def _ready(self, timeout: float) -> list[socket | int]:
        """Each source is watched from its due time on."""
        sources = (
            (self._keyboard, self.keys_due),
            (self.doorbell, self.deaf_until),
            (self.doorbell and self.background, self.background_due),
        )
        now = monotonic()
        end = now + timeout
        while True:
            watched: list[socket | int] = [self._nudges]
            until = end
            for source, due in sources:
                if source is not None and due <= now:
                    watched.append(source)
                elif now < due < until:
                    until = due
            if (ready := select(watched, (), (), until - now)[0]) or until == end:
                return ready
            now = until

    def close(self) -> None:
        self._nudger.close()
        self._nudges.close()


def _discard(source: socket) -> None:
    with suppress(OSError):  # Windows also reports here that an earlier datagram was undelivered.
        source.recv(1 << 16)
