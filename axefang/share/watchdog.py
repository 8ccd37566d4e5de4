"""Detects a stuck node that is blocking the others."""

import logging
import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from axefang.share.locks import Lock, holder_of

log = logging.getLogger(__name__)

LONGEST_HOLD_SECONDS = 10
LONG_WAIT_SECONDS = 4
_FREE_LOCK_SECONDS = 0.0005  # a wait that is longer was for another process
_CONTENDED_SHARE = 0.4


class Watchdog:
    """Watches the world lock. It counts naps, not time, so a suspend causes no false alarm."""

    def __init__(self, lock: Lock) -> None:
        self.usual_wait = 0.0  # in seconds, over the last few transactions
        self._share_queued = 0.0  # of the last several
        self._lock = lock
        self._waiting = self._holding = False
        self._seconds = 0
        self._since = 0.0
        self._stopped = threading.Event()

    @property
    def is_contended(self) -> bool:
        """Whether the lock is often taken when asked for. One long wait does not make it so."""
        return self._share_queued > _CONTENDED_SHARE

    def start(self, on_long_wait: Callable[[], None]) -> None:
        threading.Thread(
            target=self._watch, args=(on_long_wait,), name="watchdog", daemon=True
        ).start()

    def stop(self) -> None:
        self._stopped.set()

    @contextmanager
    def holding(self) -> Iterator[None]:
        asked_at = self._since = time.monotonic()
        self._seconds, self._waiting = 0, True
        with self._lock:
            self._since = time.monotonic()
            wait = self._since - asked_at
            self.usual_wait += (wait - self.usual_wait) / 3
            self._share_queued += ((wait > _FREE_LOCK_SECONDS) - self._share_queued) / 8
            self._seconds, self._waiting, self._holding = 0, False, True
            try:
                yield
            finally:
                self._holding = False

    def _watch(self, on_long_wait: Callable[[], None]) -> None:
        nap = 1
        while not self._stopped.wait(nap):
            # After a long nap, the clock tells how much of it the present wait or hold took.
            self._seconds += nap if nap == 1 else min(nap, int(time.monotonic() - self._since))
            if self._holding and self._seconds > LONGEST_HOLD_SECONDS:
                log.critical("A transaction ran for %d s: ending this node", LONGEST_HOLD_SECONDS)
                os._exit(1)
            if self._waiting and self._seconds == LONG_WAIT_SECONDS:
                log.warning("The world lock is stuck with process %s", holder_of(self._lock.path))
                on_long_wait()
            nap = 1 if self._holding or self._waiting else LONG_WAIT_SECONDS  # waking is costly
