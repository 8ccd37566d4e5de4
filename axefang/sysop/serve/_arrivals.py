"""The limit on a listener's connections that have no node yet."""

from collections import Counter
from collections.abc import Mapping
from typing import TypeVar

_T = TypeVar("_T")

MOST_ARRIVALS = 128


def one_too_many(origins: Mapping[_T, str]) -> _T | None:
    """Past the limit, the oldest connection of the busiest origin. `origins` is oldest first."""
    if len(origins) <= MOST_ARRIVALS:
        return None
    counts = Counter(origins.values())
    return max(origins, key=lambda each: counts[origins[each]])
