"""Removes Telnet commands from input. The door never negotiates: the line is the host's."""

import re
import struct
from collections.abc import Callable

_COMMAND = re.compile(
    rb"""
      \xff (?P<literal> \xff )
    | \xff \xfa (?P<option> (?: [^\xff] | \xff\xff ){0,256} ) \xff \xf0
    | \xff [\xfb-\xfe] .
    | (?P<unfinished>
        \xff (?: [\xfb-\xfe] | \xfa (?: [^\xff] | \xff\xff ){0,256} \xff? )? \Z )
    | \xff [\xec-\xfa]?
    # WWIV's stdio strips a window-size message's frame and passes on its four bytes.
    | \x00 [\x14-\xfe] \x00 [\x01-\xfe]
    """,
    re.DOTALL | re.VERBOSE,
)
_WINDOW_SIZE = struct.Struct(">BHH")
_NAWS = 31


class TelnetFilter:
    def __init__(self, overhear: Callable[[bytes], None] | None = None) -> None:
        """`overhear` is given each whole command, for a server that does negotiate."""
        self._overhear = overhear
        self.size: tuple[int, int] | None = None
        self._held = b""

    def feed(self, data: bytes) -> bytes:
        """The caller's keys in this data. A command split over reads is held until whole."""
        data, self._held = self._held + data, b""
        return _COMMAND.sub(self._obey, data)

    def _obey(self, command: re.Match[bytes]) -> bytes:
        self._held = command["unfinished"] or b""
        if self._overhear and not self._held and command[0].startswith(b"\xff"):
            self._overhear(command[0])
        option = (command["option"] or b"").replace(b"\xff\xff", b"\xff")
        if len(option) == _WINDOW_SIZE.size:
            code, cols, rows = _WINDOW_SIZE.unpack(option)
            if code == _NAWS and cols and rows:
                self.size = (cols, rows)
        return command["literal"] or b""
