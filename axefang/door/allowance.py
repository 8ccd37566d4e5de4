"""A token bucket."""

import math


class Allowance:
    """Lets a burst through at once, and the rest at a steady rate."""

    def __init__(self, burst: float, per_second: float) -> None:
        self._burst_seconds = burst / per_second
        self._per_second = per_second
        self.due = -math.inf  # When more may be spent.

    def spend(self, amount: float, now: float) -> None:
        self.due = max(self.due, now - self._burst_seconds) + amount / self._per_second

    def is_whole(self, now: float) -> bool:
        return self.due <= now - self._burst_seconds
