"""Removes RLogin's window-size messages (RFC 1282) from input. All else is the caller's keys."""

import re
import struct

_MESSAGE = re.compile(
    rb"""
      \xff\xff ss (?P<size> .{4} ) .{4}
    | (?P<unfinished> \xff (?: \xff (?: s (?: s .{0,7} )? )? )? \Z )
    """,
    re.DOTALL | re.VERBOSE,
)


class RloginFilter:
    def __init__(self) -> None:
        self.size: tuple[int, int] | None = None
        self._held = b""

    def feed(self, data: bytes) -> bytes:
        """The caller's keys in this data. A message split over reads is held until whole."""
        data, self._held = self._held + data, b""
        return _MESSAGE.sub(self._obey, data)

    def _obey(self, message: re.Match[bytes]) -> bytes:
        self._held = message["unfinished"] or b""
        rows, cols = struct.unpack(">HH", message["size"] or bytes(4))
        if rows and cols:
            self.size = (cols, rows)
        return b""
