"""Warns a caller that the sysop is closing the game, and ends the call when it closes."""

import math
import time
from collections.abc import Callable

from axefang.files.closure import Closure, read_closure
from axefang.node.visit import Visit
from axefang.text import Role, Span

_LOOK_SECONDS = 1
_WARNINGS = (10, 60, 300, math.inf)  # seconds before it closes


class Maintenance:
    def __init__(self, visit: Visit, attend: Callable[[], float]) -> None:
        self._visit = visit
        self._attend = attend
        self._next_look = 0.0
        self._warned: tuple[Closure, float] | None = None

    def attend(self) -> float:
        """Used in place of `Visit.attend`."""
        seconds = self._attend()
        if time.monotonic() < self._next_look:
            return min(seconds, _LOOK_SECONDS) if self._warned else seconds
        self._next_look = time.monotonic() + _LOOK_SECONDS
        now, call = time.time(), self._visit.call
        if (closure := read_closure(self._visit.hub.game)) is None:
            if self._warned:
                call.announce(Span("The game stays open after all.", Role.GOOD))
            self._warned = None
            return seconds
        if now >= closure.starts:
            self._visit.excuse_exit()
            call.dismiss(Span(closure.notice(now), Role.WARNING))
        stage = closure, next(each for each in _WARNINGS if closure.starts - now <= each)
        if stage != self._warned and now < closure.starts:
            self._warned = stage
            call.announce(Span(f"{closure.notice(now)} You will be saved.", Role.WARNING))
        return min(seconds, _LOOK_SECONDS)
