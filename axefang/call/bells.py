"""What wakes the game thread. Sockets are the one thing that every system can wait on."""

from contextlib import suppress
from enum import Enum, auto
from select import select
from socket import socket, socketpair
from time import monotonic


class Bell(Enum):
    NUDGE = auto()
    KEYS = auto()
    DOOR = auto()


class Bells:
    def __init__(self) -> None:
        self.deaf_until = 0.0  # Rings wait till then, so that several cost one waking.
        self._nudger, self._nudged = socketpair()
        self._nudger.setblocking(False)
        self._nudged.setblocking(False)
        self._bells = {self._nudged.fileno(): Bell.NUDGE}

    def watch(self, descriptor: int, bell: Bell) -> None:
        """It rings for as long as there is something to read."""
        self._bells[descriptor] = bell

    def nudge(self) -> None:
        """Make `wait` return. For any thread, or a signal handler."""
        with suppress(OSError):  # It is full of nudges, or the call is over.
            self._nudger.send(b"!")

    def wait(self, timeout: float) -> list[Bell]:
        """Returns those that rang."""
        bells = self._bells
        if (deaf := min(timeout, self.deaf_until - monotonic())) > 0:
            select([each for each in bells if bells[each] is not Bell.DOOR], (), (), deaf)
            timeout -= deaf
        rang = [*map(bells.__getitem__, select([*bells], (), (), timeout)[0])]
        if Bell.NUDGE in rang:
            discard(self._nudged)
        return rang

    def close(self) -> None:
        self._nudger.close()
        self._nudged.close()


def discard(bell: socket) -> tuple[()]:
    with suppress(OSError):  # Windows also reports here that an earlier ring found nobody.
        bell.recv(1 << 16)
    return ()
