"""The Telnet and RLogin handshakes. No I/O."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable

from axefang.decoding import decoded
from axefang.door import Caller
from axefang.door.errors import printable
from axefang.door.negotiation import IAC, OPENING, Negotiation
from axefang.door.telnet import TelnetFilter
from axefang.sysop.serve.boards import Boards
from axefang.sysop.serve.callers import caller_on, telnet_caller

LONGEST_GREETING = 1024  # bytes; whatever follows stays in the socket, for the node
LONGEST_ALIAS = 80

_RLOGIN = re.compile(rb"\0([^\0]*)\0([^\0]*)\0([^\0]*)\0(.*)", re.DOTALL)


class Refused(Exception):
    """The caller reads this, and the call ends."""


class Greeting(ABC):
    opening = b""  # sent on answering
    acknowledgement = b""  # sent before the game or a refusal
    urgent = b""  # sent as urgent data before the game

    def __init__(self, server_status: Callable[[], bytes] = bytes) -> None:
        self.heard = b""

    @property
    def room(self) -> int:
        return LONGEST_GREETING - len(self.heard)

    @property
    def secret(self) -> bytes | None:
        """What the client offers as a board's secret, if anything."""
        return None

    def feed(self, data: bytes) -> bytes:
        """Returns the reply."""
        self.heard += data
        return b""

    @property
    @abstractmethod
    def patience(self) -> float:
        """The whole handshake's timeout, in seconds."""

    @property
    @abstractmethod
    def is_whole(self) -> bool: ...

    @abstractmethod
    def outcome(self, boards: Boards) -> tuple[Caller, bytes]:
        """The caller, and the input that the node must read first. Raises Refused."""


class TelnetGreeting(Greeting):
    """These bytes are replayed to the node, which resumes the negotiation from there."""

    opening = OPENING

    def __init__(self, server_status: Callable[[], bytes] = bytes) -> None:
        super().__init__()
        self._negotiation = Negotiation(server_status)
        self._filter = TelnetFilter(self._negotiation.hear)

    @property
    def patience(self) -> float:
        """A client that speaks Telnet at all is worth a longer wait."""
        return 3 if IAC in self.heard else 1

    @property
    def is_whole(self) -> bool:
        return self._negotiation.knows_client

    def feed(self, data: bytes) -> bytes:
        super().feed(data)
        self._filter.feed(data)
        return self._negotiation.take()

    def outcome(self, boards: Boards) -> tuple[Caller, bytes]:
        return telnet_caller(self._negotiation), self.heard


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

    @property
    def secret(self) -> bytes | None:
        return parts[1] if (parts := _RLOGIN.fullmatch(self.heard)) else None

    def outcome(self, boards: Boards) -> tuple[Caller, bytes]:
        if not (parts := _RLOGIN.fullmatch(self.heard)):
            raise Refused("Sorry, this port takes only RLogin calls from other boards.")
        secret, user, terminal, typed = parts.groups()
        tag, alias = boards.tag_for(secret), printable(_field(user)).strip()
        claimed = tag
        if tagged := re.fullmatch(r"\[([^]]*)\](.*)", alias):
            claimed, alias = tagged[1].upper(), tagged[2].strip()
        if tag is None or claimed != tag:
            raise Refused("Sorry, this game does not know your board. Its sysop can ask to join.")
        if not 0 < len(alias) <= LONGEST_ALIAS:
            raise Refused(f"Sorry, your board must send an alias of 1 to {LONGEST_ALIAS} letters.")
        return caller_on("rlogin", _field(terminal).partition("/")[0], alias, tag), typed


def _field(data: bytes) -> str:
    """Ctrl-Z ends a file but not a field: cutting an alias there would name another user."""
    return decoded(data.replace(b"\x1a", b"\x01"))
