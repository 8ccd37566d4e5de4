"""What a client and the server say before the game begins. No I/O."""

import re
from abc import ABC, abstractmethod

from axefang.door import Caller
from axefang.door.errors import printable
from axefang.door.telnet import TelnetFilter
from axefang.sysop.serve.boards import Boards
from axefang.sysop.serve.callers import caller_on

LONGEST_GREETING = 1024  # bytes; whatever follows stays in the socket, for the node
LONGEST_ALIAS = 80

IAC, DONT, DO, WONT, WILL, SB, SE = 255, 254, 253, 252, 251, 250, 240
BINARY, ECHO, NO_GO_AHEAD, TERMINAL_TYPE, WINDOW_SIZE = 0, 1, 3, 24, 31
_IS, _SEND = 0, 1
_REQUESTS = (
    (WILL, ECHO),
    (WILL, NO_GO_AHEAD),
    (DO, NO_GO_AHEAD),
    (WILL, BINARY),
    (DO, BINARY),
    (DO, WINDOW_SIZE),
    (DO, TERMINAL_TYPE),
)
# For what a client says: the request that it would be granting, and the way to decline it.
_REPLIES = {WILL: (DO, DONT), DO: (WILL, WONT)}


class Refused(Exception):
    """The caller reads this, and the call ends."""


class Greeting(ABC):
    opening = b""  # sent on answering
    acknowledgement = b""  # sent before the game or a refusal
    urgent = b""  # sent as urgent data before the game

    def __init__(self) -> None:
        self.heard = b""

    @property
    def room(self) -> int:
        return LONGEST_GREETING - len(self.heard)

    def feed(self, data: bytes) -> bytes:
        """Returns the reply."""
        self.heard += data
        return b""

    @property
    @abstractmethod
    def patience(self) -> float:
        """The seconds that it may take in all."""

    @property
    @abstractmethod
    def is_whole(self) -> bool: ...

    @abstractmethod
    def outcome(self, boards: Boards) -> tuple[Caller, bytes]:
        """The caller, and the input that the node must read first. Raises Refused."""


class TelnetGreeting(Greeting):
    opening = b"".join(bytes([IAC, *request]) for request in _REQUESTS)

    def __init__(self) -> None:
        super().__init__()
        self._commands: list[bytes] = []
        self._filter = TelnetFilter(self._commands.append)
        self._answered: set[bytes] = set()
        self._awaited = {TERMINAL_TYPE, WINDOW_SIZE}
        self._terminal = ""

    @property
    def patience(self) -> float:
        """A client that speaks Telnet at all is worth a longer wait."""
        return 3 if self._answered else 1

    @property
    def is_whole(self) -> bool:
        return not self._awaited

    def feed(self, data: bytes) -> bytes:
        super().feed(data)
        self._commands.clear()
        self._filter.feed(data)
        return b"".join(map(self._answer, self._commands))

    def _answer(self, command: bytes) -> bytes:
        if len(command) < 3 or command in self._answered:  # answering once rules out a loop
            return b""
        self._answered.add(command)
        verb, option = command[1:3]
        if verb in (SB, WONT):
            self._awaited.discard(option)
        if command.startswith(bytes([IAC, SB, TERMINAL_TYPE, _IS])):
            self._terminal = command[4:-2].decode("ascii", "replace")
        if (verb, option) == (WILL, TERMINAL_TYPE):
            return bytes([IAC, SB, TERMINAL_TYPE, _SEND, IAC, SE])
        if verb in _REPLIES:
            request, refusal = _REPLIES[verb]
            if (request, option) not in _REQUESTS:
                return bytes([IAC, refusal, option])
        return b""

    def outcome(self, boards: Boards) -> tuple[Caller, bytes]:
        return caller_on("telnet", self._terminal), self.heard


class RloginGreeting(Greeting):
    """RFC 1282: a NUL, then three strings that each end with one."""

    acknowledgement = b"\0"
    urgent = b"\x80"  # asks for the window's size, now and whenever it changes

    @property
    def patience(self) -> float:
        return 10

    @property
    def is_whole(self) -> bool:
        return self.heard.count(0) >= 4 or self.heard[:1] not in (b"", b"\0")

    def outcome(self, boards: Boards) -> tuple[Caller, bytes]:
        if not (parts := re.fullmatch(rb"\0([^\0]*)\0([^\0]*)\0([^\0]*)\0(.*)", self.heard, re.S)):
            raise Refused("Sorry, this port takes only RLogin calls from other boards.")
        secret, user, terminal, typed = parts.groups()
        tag, alias = boards.tag_for(secret), printable(_decoded(user)).strip()
        claimed = tag
        if tagged := re.fullmatch(r"\[([^]]*)\](.*)", alias):
            claimed, alias = tagged[1].upper(), tagged[2].strip()
        if tag is None or claimed != tag:
            raise Refused("Sorry, this game does not know your board. Its sysop can ask to join.")
        if not 0 < len(alias) <= LONGEST_ALIAS:
            raise Refused(f"Sorry, your board must send an alias of 1 to {LONGEST_ALIAS} letters.")
        return caller_on("rlogin", _decoded(terminal).partition("/")[0], alias, tag), typed


def _decoded(text: bytes) -> str:
    try:
        return text.decode()
    except UnicodeDecodeError:
        return text.decode("cp437")
