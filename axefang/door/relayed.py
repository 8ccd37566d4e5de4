"""The line to a relay in `axefang serve`, which says when its caller goes and comes back."""

import socket

from axefang.door.negotiation import IAC, SB, SE
from axefang.door.sockets import ServedLink
from axefang.door.telnet import TelnetFilter

_PRESENCE = 200  # an unassigned Telnet option, which never leaves the machine
AWAY, BACK = (bytes([IAC, SB, _PRESENCE, state, IAC, SE]) for state in (0, 1))


class RelayedLink(ServedLink):
    def __init__(self, connection: socket.socket, heard: bytes) -> None:
        self.is_away = False
        self.returns = 0
        super().__init__(connection, TelnetFilter(self._overhear), heard)

    def _overhear(self, command: bytes) -> None:
        if command in (AWAY, BACK):
            self.is_away = command == AWAY
            self.returns += command == BACK


class PageLink(RelayedLink):
    """From `--web`. It outlasts the browser's connection."""
