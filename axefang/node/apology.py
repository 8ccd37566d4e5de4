"""What a caller is told of a fault. Its cause names paths and settings, and is for the sysop."""

import re

from axefang.door.stdio import stderr_reaches_caller
from axefang.files.log import took_last_entry

_SORRY = "Sorry, the game is out of order just now. Please tell the sysop"
_FOLDERS = re.compile(r"(?<![\w.])(?:[A-Za-z]:)?(?:[/\\]+[^/\\:]+)+[/\\]")


def apology(problem: str) -> str:
    """For a problem that has just been logged. It is told only if no sysop could else see it."""
    if took_last_entry() or not stderr_reaches_caller():
        return f"{_SORRY}, who will find the cause in its log."
    return f"{_SORRY} this, since its log cannot be written. {_FOLDERS.sub('', problem)}"
