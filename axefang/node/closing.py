"""What ends a call through `axefang serve`: a login that takes too long, or the server's stop."""

import math
from threading import Event
from time import monotonic

from axefang.node.visit import Visit
from axefang.text import Role, Span

NOTICE_SECONDS = 5

_NOTICE = f"The game closes in {NOTICE_SECONDS} seconds. You will be saved, even in a fight."
_CLOSED = "The game is closed for now. Please call again later."
_TOO_SLOW = "Sorry, the time for logging in is up. Please call again."


class Closing:
    def __init__(self, visit: Visit, stopping: Event) -> None:
        self._visit = visit
        self._stopping = stopping
        self._login_ends = monotonic() + (visit.hub.settings.login_minutes * 60 or math.inf)
        self._play_ends = math.inf

    def attend(self) -> float:
        """Used in place of `Visit.attend`, which runs at least every two seconds."""
        seconds = self._visit.attend()
        stopping = self._stopping.is_set()
        if self._visit.character_id is None:
            ends, farewell = (0.0, _CLOSED) if stopping else (self._login_ends, _TOO_SLOW)
        else:
            if self._visit.call.has_lost_server:  # no fault of the caller's
                self._visit.excuse_exit()
            if stopping and self._play_ends == math.inf:
                self._give_notice()
            ends, farewell = self._play_ends, _CLOSED
        if (left := ends - monotonic()) <= 0:
            self._visit.call.dismiss(Span(farewell, Role.WARNING))
        return min(seconds, left)

    def _give_notice(self) -> None:
        self._visit.excuse_exit(NOTICE_SECONDS)
        self._play_ends = monotonic() + NOTICE_SECONDS
        self._visit.call.announce(Span(_NOTICE, Role.WARNING))
