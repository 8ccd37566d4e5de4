"""Errors in a file's content. A failing disk raises OSError instead."""

from msgspec import DecodeError

BAD_JSON = (DecodeError, UnicodeDecodeError, RecursionError)


def _printable(text: str) -> str:
    return "".join(each if each.isprintable() else " " for each in text)


class FileError(Exception):
    """One line for each error found, naming the file, the error and the fix."""

    @property
    def lines(self) -> list[str]:
        return [_printable(str(line)) for line in self.args]

    def __str__(self) -> str:
        return " ".join(self.lines)


class Damaged(Exception):
    """The bytes differ from what was written. The caller decides how to recover."""
