"""How long a call may last, how long it may be silent, and how fast it may enter lines."""

import math

from msgspec import Struct

from axefang.door.allowance import Allowance
from axefang.term.dialog import Ending
from axefang.text import counted

WARNING_SECONDS = (300, 120, 60)
IDLE_WARNING_SECONDS = 60
BURST_LINES = 60
LINES_A_SECOND = 20
# Where one key is a whole move. A key held down repeats about 30 times a second.
BURST_KEYS = 600
KEYS_A_SECOND = 50


class Limits(Struct, frozen=True):
    """None means no limit."""

    seconds: float | None = None
    idle_seconds: float | None = None


class Timekeeper:
    def __init__(self, limits: Limits, now: float) -> None:
        self.deadline = math.inf if limits.seconds is None else now + limits.seconds
        self._idle_seconds = math.inf if limits.idle_seconds is None else limits.idle_seconds
        moments = (self.deadline - seconds for seconds in WARNING_SECONDS)
        self._warnings = [moment for moment in moments if moment > now]
        self.heard(now)

    def heard(self, now: float) -> None:
        self.last_heard = now
        self._idle_at = now + self._idle_seconds
        self._idle_warning = self._idle_at - min(IDLE_WARNING_SECONDS, self._idle_seconds / 3)

    @property
    def due(self) -> float:
        return min(self.deadline, self._idle_at, self._idle_warning, *self._warnings)

    def ending(self, now: float) -> Ending | None:
        if now >= self.deadline:
            return Ending.TIME_UP
        return Ending.IDLE if now >= self._idle_at else None

    def warning(self, now: float) -> str | None:
        """Each warning is given once."""
        if self._warnings and now >= self._warnings[0]:
            self._warnings = [moment for moment in self._warnings if moment > now]
            return f"You have {_duration(self.deadline - now)} left on this call."
        if now >= self._idle_warning:
            self._idle_warning = math.inf
            return f"Still there? Press a key within {_duration(self._idle_at - now)} to stay."
        return None


class Pace(Allowance):
    """Lets a burst of lines through at once, and spaces out the rest."""

    def __init__(self) -> None:
        super().__init__(BURST_LINES, LINES_A_SECOND)

    def count_line(self, now: float) -> None:
        self.spend(1, now)


def _duration(seconds: float) -> str:
    whole = math.ceil(seconds)
    return counted(round(whole / 60), "minute") if whole >= 55 else counted(whole, "second")
