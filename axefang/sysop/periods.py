"""Lengths of time, as a sysop types them."""

import re

from axefang.share.errors import ShareError

LONGEST_SECONDS = 366 * 86400

_UNITS = {
    name: seconds
    for names, seconds in {
        "s sec secs second seconds": 1,
        "m min mins minute minutes": 60,
        "h hr hrs hour hours": 3600,
        "d day days": 86400,
        "w wk wks week weeks": 7 * 86400,
    }.items()
    for name in names.split()
}
_NUMBER_NAMES = "one two three four five six seven eight nine ten eleven twelve"
_NUMBERS = {name: number for number, name in enumerate(_NUMBER_NAMES.split(), 1)} | {
    **{"a": 1, "an": 1, "fifteen": 15, "twenty": 20, "thirty": 30}
}
_PART = re.compile(rf"(?:(\d+(?:[.,]\d\d?)?) ?|({'|'.join(_NUMBERS)}) |)([a-z]+)(?:,? (?:and )?)?")


def seconds_in(typed: str) -> float:
    """`10m`, `1h30m`, `1.5 hours`, `ten minutes` or `a week`."""
    text = " ".join(typed.lower().split()).removeprefix("for ")
    seconds, place = 0.0, 0
    while (part := _PART.match(text, place)) and part[3] in _UNITS and (part[1] or not place):
        count = float(part[1].replace(",", ".")) if part[1] else _NUMBERS.get(part[2], 1)
        seconds, place = seconds + count * _UNITS[part[3]], part.end()
    if text in ("0", "now"):
        return 0
    if not place or place < len(text):
        raise ShareError(f"{typed!r} is not a length of time. Give one such as 10m, 2h or 3d.")
    if seconds > LONGEST_SECONDS:
        raise ShareError(f"{typed!r} is over a year, which is the most.")
    return seconds
