import sqlite3

from axefang.files.access import this_user
from axefang.files.errors import FileError


class ShareError(Exception):
    """The shared world cannot be joined or used. The message is one line, with the fix."""


class TransientError(ShareError):
    """A temporary failure. The caller sees the message, so it names no path."""


# Errors from outside the program, which the sysop must fix.
TROUBLES = (ShareError, FileError, OSError, sqlite3.OperationalError)


def explained(error: Exception) -> str:
    match error:
        case ShareError() | FileError():
            return str(error)
        case PermissionError():
            place = error.filename or "The game directory"
            return (
                f"{place}: cannot be written or read by user {this_user()}"
                f" ({error.strerror or error}). Check its owner and permissions."
            )
        case OSError():
            place = error.filename or "The game directory"
            return f"{place}: {error.strerror or error}. Check its permissions and free space."
        case sqlite3.Error():
            return f"MULTI.DAT: {error}. Check the game directory's permissions and free space."
    return "The game has hit a fault and must stop. The sysop will find it in the log."
