"""Rate-limits the log lines that a remote client can cause, so that it cannot flood the log."""

import logging
from collections import Counter

log = logging.getLogger(__name__)

SUM_SECONDS = 600
MOST_LINES = 20  # distinct lines between two summaries
_REST = "Calls from other addresses were refused too."


class Repeats:
    """A line is logged when it is new. Its repeats are counted, and summarised later."""

    def __init__(self) -> None:
        self._repeats: Counter[tuple[int, str]] = Counter()
        self._since = 0.0

    def note(self, line: str, now: float, level: int = logging.WARNING) -> None:
        if not self._repeats:
            self._since = now
        if (level, line) in self._repeats:
            self._repeats[level, line] += 1
        elif len(self._repeats) < MOST_LINES or level > logging.WARNING:
            self._repeats[level, line] = 0
            log.log(level, "%s", line)
        else:
            self._repeats[level, _REST] += 1

    def sum_up_if_due(self, now: float) -> None:
        if now >= self._since + SUM_SECONDS:
            self.sum_up(now)

    def sum_up(self, now: float) -> None:
        for (level, line), count in (+self._repeats).items():
            log.log(level, "%s (%s more in %.0f s)", line, f"{count:,}", now - self._since)
        self._repeats.clear()
