"""What the door says when it cannot start."""

import unicodedata

# Controls, lone surrogates, and line and paragraph separators.
_UNPRINTABLE = {"Cc", "Cs", "Zl", "Zp"}


def printable(text: str) -> str:
    return "".join(char for char in text if unicodedata.category(char) not in _UNPRINTABLE)


class DoorError(Exception):
    """One line that names the file, the line and how to fix it. It is for the sysop."""

    def __init__(self, message: str) -> None:
        super().__init__(printable(message))
