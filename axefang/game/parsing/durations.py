"""Lengths of real time as people type them, and moments as they read them."""

import re
import time

from axefang.game.core.clock import DAY_SECONDS
from axefang.game.parsing.counting import SMALL_NUMBERS

_UNITS = {
    "s sec second": 1,
    "m min minute": 60,
    "h hr hour": 3600,
    "d day": DAY_SECONDS,
    "w wk week": 7 * DAY_SECONDS,
    "fortnight": 14 * DAY_SECONDS,
    "mo month": 30 * DAY_SECONDS,
    "y yr year": 365 * DAY_SECONDS,
}
_SECONDS = {name: seconds for names, seconds in _UNITS.items() for name in names.split()}
_NUMBERS = dict(SMALL_NUMBERS, a=1, an=1, fifteen=15, twenty=20, thirty=30)
_PART = re.compile(
    rf"(?:([0-9]{{1,6}}(?:\.[0-9]{{1,3}})?)[ -]?|({'|'.join(_NUMBERS)}) )?([a-z]+)(?:,? and |,? )?"
)
_LONGEST_SECONDS = 3650 * DAY_SECONDS


def seconds_in(words: str) -> float | None:
    """Of "7d", "1h30m", "2 weeks" or "a day". None for anything else, or over ten years."""
    text, total = " ".join(words.casefold().split()), 0.0
    while text:
        if not (part := _PART.match(text)):
            return None
        digits, number, unit = part.groups()
        if not (seconds := _SECONDS.get(unit.removesuffix("s") if len(unit) > 2 else unit)):
            return None
        total += seconds * (float(digits) if digits else _NUMBERS.get(number, 1))
        text = text[part.end() :]
    return total if 0 < total <= _LONGEST_SECONDS else None


def moment(at: float) -> str:
    """In the host's local time."""
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(at))


def until_words(until: float | None) -> str:
    return "" if until is None else f" until {moment(until)}"
