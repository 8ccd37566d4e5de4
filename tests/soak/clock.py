"""The time of day, moved at will, for this process and all that it forks."""

import mmap
import time
from datetime import datetime

from axefang.files import bulletins

DAY = 86_400
_MONDAY = datetime(2031, 1, 6, 6)


class Clock:
    def __init__(self):
        self._skew = skew = memoryview(mmap.mmap(-1, 8)).cast("d")
        true_time, strftime, localtime = time.time, time.strftime, time.localtime
        self._true_time = true_time
        time.time = bulletins.time = lambda: true_time() + skew[0]
        time.localtime = lambda at=None: localtime(time.time() if at is None else at)
        time.strftime = lambda form, at=None: strftime(form, at or time.localtime())
        self.go_to(0)

    def go_to(self, day):
        """The morning of a day counted from a Monday, which is 0."""
        self.day = day
        self._skew[0] = _MONDAY.timestamp() + day * DAY - self._true_time()

    def skip(self, seconds):
        self._skew[0] += seconds
