"""What can be wrong with a file. A failing disk is neither of these: it stays an OSError."""

from msgspec import DecodeError

BAD_JSON = (DecodeError, UnicodeDecodeError, RecursionError)


class FileError(Exception):
    """One line that names the file, the fault and the cure."""

    def __str__(self) -> str:
        return "".join(each if each.isprintable() else " " for each in super().__str__())


class Damaged(Exception):
    """Bytes that are not what was written. Whoever catches this decides what it costs."""
