"""Removes Telnet commands from input. It sends no replies: see `negotiation`."""

import re
import struct
from collections.abc import Callable
from time import monotonic

_COMMAND = re.compile(
    rb"""
      \xff (?P<literal> \xff )
    | \xff \xfa (?P<option> (?: [^\xff] | \xff [^\xf0] )*+ ) \xff \xf0
    | \xff [\xfb-\xfe] .
    | (?P<unfinished>
        \xff (?: [\xfb-\xfe] | \xfa (?: [^\xff] | \xff [^\xf0] )*+ (?P<half> \xff )? )? \Z )
    | \xff [\xec-\xf9]?
    # WWIV's stdio strips a window-size message's frame and passes on its four bytes.
    | \x00 [\x14-\xfe] \x00 [\x01-\xfe]
    """,
    re.DOTALL | re.VERBOSE,
)
_WINDOW_SIZE = struct.Struct(">BHH")
_NAWS = 31
_LONGEST_OPTION = 1024  # bytes; a longer subnegotiation is discarded
_OVERLONG = b"\xff\xfa" + bytes(_LONGEST_OPTION + 1)  # is held in place of one
_OPTION_SECONDS = 10  # Line noise can begin a subnegotiation that nothing will end.


class TelnetFilter:
    def __init__(self, overhear: Callable[[bytes], None] | None = None) -> None:
        """`overhear` is given each whole command, for a server that does negotiate."""
        self._overhear = overhear
        self.size: tuple[int, int] | None = None
        self._held = b""
        self._held_since = 0.0

    def feed(self, data: bytes) -> bytes:
        """The caller's keys in this data. A command split over reads is held until whole."""
        if len(self._held) > 2 and monotonic() > self._held_since + _OPTION_SECONDS:
            self._held = b""
        if not self._held:
            self._held_since = monotonic()
        data, self._held = self._held + data, b""
        return _COMMAND.sub(self._obey, data)

    def _obey(self, command: re.Match[bytes]) -> bytes:
        if unfinished := command["unfinished"]:
            is_overlong = len(unfinished) > len(_OVERLONG)
            self._held = _OVERLONG + (command["half"] or b"") if is_overlong else unfinished
            if command.start():
                self._held_since = monotonic()
            return b""
        if len(option := command["option"] or b"") > _LONGEST_OPTION:
            return b""
        if self._overhear and command[0].startswith(b"\xff"):
            self._overhear(command[0])
        if len(option := option.replace(b"\xff\xff", b"\xff")) == _WINDOW_SIZE.size:
            code, cols, rows = _WINDOW_SIZE.unpack(option)
            if code == _NAWS and cols and rows:
                self.size = (cols, rows)
        return command["literal"] or b""
