"""What can be wrong with a file. A failing disk is neither of these: it stays an OSError."""

from msgspec import DecodeError

BAD_JSON = (DecodeError, UnicodeDecodeError, RecursionError)


class FileError(Exception):
    """One line that names the file, the fault and the cure, for each fault that was found."""

    @property
    def lines(self) -> list[str]:
        return ["".join(c if c.isprintable() else " " for c in str(line)) for line in self.args]

    def __str__(self) -> str:
        return " ".join(self.lines)


class Damaged(Exception):
    """Bytes that are not what was written. Whoever catches this decides what it costs."""
