"""Threads that block on the link, so that the game thread never has to."""

import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from select import select
from threading import Lock, Semaphore, Thread

from axefang.door import Link

MOST_UNREAD_CHUNKS = 256
MOST_UNSENT_BYTES = 1 << 20
STUCK_SECONDS = 0.3
DRAIN_SECONDS = 5.0
DRAIN_SECONDS_AFTER_HANG_UP = 0.4
# Some hosts stop relaying the moment that the door exits.
PARTING_SECONDS = 0.05


class Wire:
    def __init__(self, link: Link, nudge: Callable[[], None], watched: int | None = None) -> None:
        """`watched` is the link's descriptor, if the game thread waits on that itself."""
        self._watched = watched
        self._link = link
        self._nudge = nudge
        self.ended = False  # The link has failed or closed. What it delivered still counts.
        self.cut = False  # The call must end now.
        self._incoming: deque[bytes] = deque()
        self._room_to_read = Semaphore(MOST_UNREAD_CHUNKS)
        self._outgoing: SimpleQueue[bytes] = SimpleQueue()
        self._unsent = 0
        self._busy_since = 0.0
        self._unsent_lock = Lock()
        self._writer = Thread(target=self._write, name="writer", daemon=True)
        self._writer.start()
        if watched is None:
            Thread(target=self._read, name="reader", daemon=True).start()

    @property
    def backed_up(self) -> bool:
        """Whether output has been stuck for a while. The loop is woken when it clears."""
        return self._unsent > 0 and time.monotonic() - self._busy_since > STUCK_SECONDS

    def hang_up(self) -> None:
        self.cut = True
        self._nudge()

    def receive(self, readable: bool = False) -> bytes:
        if readable:
            data = self._link.read_ready()
            self.ended |= data == b""
            return data or b""
        if not (count := len(self._incoming)):
            return b""
        self._room_to_read.release(count)
        return b"".join([self._incoming.popleft() for _ in range(count)])

    def send(self, data: bytes) -> None:
        """A caller who has stopped reading is taken to have hung up."""
        if not data:
            return
        with self._unsent_lock:
            if not self._unsent:
                data = data[self._link.offer(data) :]  # Waking the writer costs more than writing.
                self._busy_since = time.monotonic()
            if self._unsent > MOST_UNSENT_BYTES:
                self.hang_up()
            elif data:
                self._unsent += len(data)
                self._outgoing.put(data)

    def close(self) -> None:
        self._outgoing.put(b"")
        give_up = time.monotonic() + DRAIN_SECONDS
        while self._writer.is_alive() and time.monotonic() < give_up:
            self._writer.join(DRAIN_SECONDS_AFTER_HANG_UP)
            if self.ended or self.cut:
                break
        time.sleep(PARTING_SECONDS)
        self._drop_unread()
        self._link.close()

    def _drop_unread(self) -> None:
        """Closing a socket over unread keys resets it, and the caller loses the final output."""
        for _ in range(MOST_UNREAD_CHUNKS):
            if self._watched is None or not select([self._watched], (), (), 0)[0]:
                return
            self._link.read_ready()

    def _read(self) -> None:
        try:
            with suppress(OSError):
                while data := self._link.read():
                    self._room_to_read.acquire()
                    self._incoming.append(data)
                    self._nudge()
        finally:
            self._end()

    def _write(self) -> None:
        try:
            while data := self._outgoing.get():
                self._link.write(data)
                with self._unsent_lock:
                    was_backed_up = self.backed_up
                    self._unsent -= len(data)
                    if was_backed_up and not self._unsent:
                        self._nudge()
        except OSError:
            self._end()

    def _end(self) -> None:
        self.ended = True
        self._nudge()
