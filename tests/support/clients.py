"""Telnet clients that answer as the real ones were seen to."""

import socket
from contextlib import suppress

from tests.support.board import Terminal

IAC, DONT, DO, WONT, WILL, SB, GA, SE, EOR = 255, 254, 253, 252, 251, 250, 249, 240, 239
ECHO, SGA, TIMING_MARK, TTYPE, RECORDS = 1, 3, 6, 24, 25

# Its terminal types, and what it lets the server do. It refuses the rest, but for `ignores`.
KINDS = {
    "mudlet": {"types": ["MUDLET", "ANSI-TRUECOLOR", "MTTS 2349"], "allows": {ECHO, RECORDS}},
    "mushclient": {"types": ["mushclient"], "allows": {ECHO}},
    "kildclient": {"types": ["KildClient"], "allows": {ECHO}, "ignores": {SGA, RECORDS}},
    "tintin": {"types": ["TINTIN++", "xterm", "MTTS 271"], "allows": {ECHO, SGA, RECORDS}},
    "split": {"types": ["TINTIN++", "xterm", "MTTS 269"], "allows": {ECHO, SGA, RECORDS}},
    "reader": {"types": ["TINTIN++", "xterm", "MTTS 333"], "allows": {ECHO, SGA, RECORDS}},
    "telnet": {"types": ["XTERM"], "allows": {ECHO, SGA}},
}


class Client(Terminal):
    """Like TinTin++, it does not acknowledge a WONT."""

    def __init__(self, server, types, allows, ignores=()):
        line = socket.create_connection(("127.0.0.1", server.telnet_port))
        super().__init__(server.process, line, line, [line.close])
        self.show_as("utf-8")
        self.commands = []
        self._line, self._types, self._allows, self._ignores = line, [*types], allows, ignores

    @property
    def echo_changes(self):
        return [each[1] for each in self.commands if each[2:] == bytes([ECHO])]

    def tell(self, *command):
        with suppress(OSError):
            self._line.sendall(bytes([IAC, *command]))

    def overhear(self, command):
        self.commands.append(command)
        verb, option = command[1], command[2] if command[2:] else None
        if verb == SB and option == TTYPE:
            name = self._types.pop(0) if len(self._types) > 1 else self._types[0]
            self.tell(SB, TTYPE, 0, *name.encode(), IAC, SE)
        elif verb == DO:
            self.tell(WILL if option == TTYPE else WONT, option)
        elif verb == WILL and option not in self._ignores:
            self.tell(DO if option in self._allows else DONT, option)
