"""Turns the signals with which hosts end a door into an orderly hang-up, and notices resizes."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

HANG_UPS = ("SIGHUP", "SIGTERM", "SIGINT", "SIGBREAK")


@contextmanager
def hanging_up_on_signals(
    hang_up: Callable[[], None], resized: Callable[[], None]
) -> Iterator[None]:
    """Only the main thread can take signals. On any other, this does nothing."""
    handlers: dict[str, Any] = dict.fromkeys(HANG_UPS, lambda *_: hang_up())
    # A stopped node could be holding a lock that all the others need.
    handlers["SIGTSTP"] = signal.SIG_IGN
    handlers["SIGWINCH"] = lambda *_: resized()
    previous = {}
    if threading.current_thread() is threading.main_thread():
        for name, handler in handlers.items():
            if number := getattr(signal, name, None):
                previous[number] = signal.signal(number, handler)
    try:
        yield
    finally:
        for number, earlier in previous.items():
            signal.signal(number, earlier or signal.SIG_DFL)
