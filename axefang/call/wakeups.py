"""What wakes the game thread. Sockets are the one thing that every system can wait on."""

from collections.abc import Callable
from contextlib import suppress
from select import select
from socket import socket, socketpair
from time import monotonic


class Bells:
    def __init__(self, keyboard: int | None = None) -> None:
        self.doorbell: socket | None = None
        self.answer: Callable[[], None] | None = None  # reads a ring, which is else thrown away
        self.deaf_until = 0.0  # Rings wait till then, so that several cost one waking.
        self.keys_due = 0.0  # Likewise keys, while the caller sends too many.
        self.keys_wait = self.nudged = False  # as the latest `wait` found
        self._keyboard = keyboard
        self._nudger, self._nudges = socketpair()
        self._nudger.setblocking(False)
        self._nudges.setblocking(False)
        self._indoors: list[socket | int] = [self._nudges]
        if keyboard is not None:
            self._indoors.append(keyboard)

    def nudge(self) -> None:
        """Make `wait` return. For any thread, or a signal handler."""
        with suppress(OSError):  # It is full of nudges, or the call is over.
            self._nudger.send(b"!")

    def wait(self, timeout: float) -> bool:
        """Returns whether the doorbell rang."""
        bells = self._indoors
        if (rest := self.keys_due - monotonic()) > 0:
            bells, timeout = [self._nudges], min(timeout, rest)
        if doorbell := self.doorbell:
            if (deaf := min(timeout, self.deaf_until - monotonic())) > 0:
                select(bells, (), (), deaf)
                timeout -= deaf
            bells = [*bells, doorbell]
        ready = select(bells, (), (), timeout)[0]
        self.keys_wait, self.nudged = self._keyboard in ready, self._nudges in ready
        if self.nudged:
            _discard(self._nudges)
        if not doorbell or doorbell not in ready:
            return False
        if self.answer:
            self.answer()
        else:
            _discard(doorbell)
        return True

    def close(self) -> None:
        self._nudger.close()
        self._nudges.close()


def _discard(bell: socket) -> None:
    with suppress(OSError):  # Windows also reports here that an earlier ring found nobody.
        bell.recv(1 << 16)
