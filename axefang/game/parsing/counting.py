"""Numbers and plurals, as people type them."""

import re

_UP_TO_TWELVE = "one two three four five six seven eight nine ten eleven twelve"
SMALL_NUMBERS = {word: number for number, word in enumerate(_UP_TO_TWELVE.split(), 1)}
_NUMBERS = dict(SMALL_NUMBERS, both=2, couple=2, dozen=12, twenty=20, fifty=50, hundred=100)

_ENDINGS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("men", "man"))


def count_in(word: str) -> int | None:
    """The value of `3`, `3x`, `x3` or `three`."""
    word = word.casefold()
    if re.fullmatch(r"[0-9]{1,9}x?|x[0-9]{1,9}", word):
        return int(word.strip("x"))
    return _NUMBERS.get(word)


def singulars(word: str) -> list[str]:
    """Candidate singular forms of a word. Most will not be real words."""
    word = word.casefold()
    return [word.removesuffix(many) + one for many, one in _ENDINGS if word.endswith(many)]
