"""Reads the strings, numbers and flag sets that every dialect is made of."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from typing import TypeVar

from axefang.files.diku._records import Place, Record

T = TypeVar("T")
R = TypeVar("R", bound=Record)

LONGEST_STRING = 32_000
MOST_FAULTS = 1000  # records in one file
LARGEST_VNUM = 2**31 - 1

_FILLER = re.compile(r"(?:\s+|\*.*)*+")
_WORD = re.compile(r"'[^'\n]*'|\"[^\"\n]*\"|\S+")
_NUMBER = re.compile(r"[-+]?[0-9]{1,20}")
_HEADING = re.compile(r"#[ \t]*([0-9]{1,10})(?![0-9])")
_NEXT_HEADING = re.compile(r"^[ \t]*(?:#[0-9]+~?[ \t]*$|#[A-Z]{4,}\b|#?\$~?[ \t]*$)", re.MULTILINE)
_ANY_TILDE = re.compile("~")
_LAST_TILDE = re.compile(r"~[ \t]*$", re.MULTILINE)


class Unreadable(Exception):
    def __init__(self, place: Place, reason: str) -> None:
        super().__init__(f"{place}: {reason}")
        self.place, self.reason = place, reason


def is_number(word: str) -> bool:
    return _NUMBER.fullmatch(word) is not None


def leading_numbers(line: str) -> list[int]:
    """What follows them is a comment."""
    found = re.match(rf"(?:\s*{_NUMBER.pattern}(?![0-9]))*", line)
    return [*map(int, _NUMBER.findall(found[0]))] if found else []


def bits(word: str, capitals_first: bool = True) -> int:
    """Numbers and letters joined by bars. In SMAUG, & starts bits that mean nothing to us."""
    total = 0
    for part in re.findall("[0-9]{1,20}|[A-Za-z]", word.partition("&")[0]):
        if part.isdigit():
            total |= int(part)
        else:
            total |= 1 << ord(part.lower()) - ord("a") + 26 * (part.isupper() != capitals_first)
    return total


class Scanner:
    def __init__(self, file: str, text: str, problems: list[str], by_line: bool = False) -> None:
        """With `by_line`, only a tilde that ends its line ends a string."""
        self.file, self.text, self.problems, self.at = file, text, problems, 0
        self._tilde = _LAST_TILDE if by_line else _ANY_TILDE
        self._starts = [0, *(each.end() for each in re.finditer("\n", text))]
        self.read, self.faults = 0, list[Unreadable]()

    @property
    def place(self) -> Place:
        return Place(self.file, bisect_right(self._starts, self.at))

    def fault(self, reason: str) -> Unreadable:
        return Unreadable(self.place, reason)

    def peek(self) -> str:
        """The next word, past any blank lines and comments. Empty at the end."""
        self.at = filler.end() if (filler := _FILLER.match(self.text, self.at)) else self.at
        return found[0] if (found := _WORD.match(self.text, self.at)) else ""

    def word(self) -> str:
        if not (word := self.peek()):
            raise self.fault("the file ends too soon")
        self.at += len(word)
        return word

    def letter(self) -> str:
        word = self.word()
        self.at -= len(word) - 1
        return word[0].upper()

    def number(self) -> int:
        if not (found := _NUMBER.match(word := self.peek())):
            raise self.fault(f'a number is expected, not "{word[:20]}"')
        self.at += len(word) if "|" in word else found.end()
        return bits(word) if "|" in word else int(found[0])

    def rest(self) -> str:
        """Of this line, which may be nothing."""
        end = self.text.find("\n", self.at)
        start, self.at = self.at, len(self.text) if end < 0 else end + 1
        return self.text[start : self.at].strip()

    def line(self) -> str:
        if not self.peek():
            raise self.fault("the file ends too soon")
        return self.rest()

    def next_line(self) -> str:
        self.peek()
        start, line = self.at, self.rest()
        self.at = start
        return line

    def string(self) -> str:
        """Keeps the indent of its first line, which may be part of a drawing."""
        if not (end := self._tilde.search(self.text, self.at, self.at + LONGEST_STRING)):
            raise self.fault(f"a text has no ~ within {LONGEST_STRING:,} characters")
        text, self.at = self.text[self.at : end.start()], end.end()
        return re.sub(r"\A\s*\n", "", text).rstrip()

    def at_heading(self) -> bool:
        return self.peek()[:1] in ("#", "$", "")

    def skip_record(self) -> None:
        found = _NEXT_HEADING.search(self.text, self.at)
        self.at = found.start() if found else len(self.text)

    def records(self, noun: str, read: Callable[[Place, int], T]) -> Iterator[T]:
        """Up to the end of the list. A faulty record is reported and skipped."""
        while (word := self.peek()) and not re.match(r"#?\$|#[A-Za-z]", word):
            place = self.place
            if not (heading := _HEADING.match(self.text, self.at)):
                self.problems.append(f'{place}: skipped "{self.line()[:30]}", outside any record.')
                self.skip_record()
                continue
            self.rest()
            start, vnum = self.at, int(heading[1])
            following = self.next_line()
            if re.fullmatch(r"\$~?|#\$", following) or (vnum == 0 and following[:1] in ("#", "")):
                return
            self.at = start
            try:
                if vnum > LARGEST_VNUM:
                    raise self.fault(f"numbers stop at {LARGEST_VNUM:,}")
                yield read(place, vnum)
                self.read += 1
            except Unreadable as fault:
                self.faults.append(fault)
                if len(self.faults) > MOST_FAULTS:
                    self.at = len(self.text)
                    raise Unreadable(fault.place, f"over {MOST_FAULTS:,} records fail") from None
                self.problems.append(f"{fault.place}: {noun} {vnum} is left out: {fault.reason}.")
                self.at = start
                self.skip_record()

    def collect(self, noun: str, read: Callable[[Place, int], R], into: dict[int, R]) -> None:
        for record in self.records(noun, read):
            if into.setdefault(record.vnum, record) is not record:
                self.problems.append(f"{record.place}: a second {noun} {record.vnum} is left out.")

    def require_known_layout(self) -> None:
        """A fork's own layout shows as many faulty records."""
        if (count := len(self.faults)) >= 3 and count > min(MOST_FAULTS, self.read / 3):
            first, share = self.faults[0], f"{count} of its {count + self.read} records"
            reason = f"{first.reason}. {share} fail, so it is from a fork that cannot be read"
            raise Unreadable(first.place, reason)
