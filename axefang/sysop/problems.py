"""What `check` and `doctor` find."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from axefang.files.errors import FileError
from axefang.share.errors import explained

UPGRADE_DUE = "The stock world is from another release. To bring in this one's: axefang upgrade"


@dataclass(frozen=True)
class Problem:
    severity: Literal["error", "warning"]
    where: str
    message: str


def error(where: object, message: str) -> Problem:
    """Something is lost, or cannot work."""
    return Problem("error", str(where), message)


def warning(where: object, message: str) -> Problem:
    """It works, though perhaps not as was meant."""
    return Problem("warning", str(where), message)


def error_from(line: object) -> Problem:
    """Parse the game's usual error line: the place, a colon, then the error and the fix."""
    where, colon, message = str(line).partition(": ")
    return error(where, message) if colon else error("game", where)


def errors_from(fault: Exception) -> list[Problem]:
    return [*map(error_from, fault.lines if isinstance(fault, FileError) else [explained(fault)])]


def unreadable(read: Callable[[], object]) -> Iterator[Problem]:
    try:
        read()
    except (FileError, OSError) as fault:
        yield from errors_from(fault)


def caught(check: Iterable[Problem]) -> Iterator[Problem]:
    """A file that cannot be read ends its own check, and no other."""
    try:
        yield from check
    except (FileError, OSError) as fault:
        yield from errors_from(fault)
