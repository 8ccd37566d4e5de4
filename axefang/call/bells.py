"""What wakes the game thread. Sockets are the one thing that every system can wait on."""

from contextlib import suppress
from select import select
from socket import socket, socketpair
from time import monotonic


class Bells:
    def __init__(self) -> None:
        self.doorbell: socket | None = None  # Whatever it hears is a ring, and is thrown away.
        self.deaf_until = 0.0  # Rings wait till then, so that several cost one waking.
        self._nudger, self._nudged = socketpair()
        self._nudger.setblocking(False)
        self._nudged.setblocking(False)

    def nudge(self) -> None:
        """Make `wait` return. For any thread, or a signal handler."""
        with suppress(OSError):  # It is full of nudges, or the call is over.
            self._nudger.send(b"!")

    def wait(self, timeout: float) -> bool:
        """Returns whether the doorbell rang."""
        bells = [self._nudged]
        if self.doorbell:
            if (deaf := min(timeout, self.deaf_until - monotonic())) > 0:
                select(bells, (), (), deaf)
                timeout -= deaf
            bells.append(self.doorbell)
        ready = select(bells, (), (), timeout)[0]
        for bell in ready:
            _drain(bell)
        return self.doorbell in ready

    def close(self) -> None:
        self._nudger.close()
        self._nudged.close()


def _drain(bell: socket) -> None:
    try:
        while True:
            bell.recv(4096)
    except OSError:  # Windows also reports here that an earlier ring found nobody.
        return
