"""The server's side of Telnet options (RFC 854 and 1143), and what they tell of the client.

No I/O. Only `axefang serve` uses it: behind a BBS, the line is the host's.
"""

import re
from collections.abc import Callable, Mapping
from enum import Enum, auto

from axefang.door.gmcp import Gmcp

IAC, DONT, DO, WONT, WILL, SB, GO_AHEAD, ARE_YOU_THERE = 255, 254, 253, 252, 251, 250, 249, 246
SE, END_OF_RECORD = 240, 239
BINARY, ECHO, NO_GO_AHEAD, TERMINAL_TYPE, RECORDS, WINDOW_SIZE = 0, 1, 3, 24, 25, 31
CHARSET, MSSP, GMCP = 42, 70, 201
MTTS_ANSI, MTTS_VT100, MTTS_UTF8, MTTS_READER = 1, 2, 4, 64

_IS, _SEND = 0, 1
_REQUEST, _ACCEPTED, _REJECTED = b"\1", b"\2", b"\3"
_CHARSETS = {b"UTF-8": "utf-8", b"CP437": "cp437"}
# An option is named by how we ask for it: WILL for one of ours, and DO for one of the client's.
_Option = tuple[int, int]
_WANTED = (
    (WILL, NO_GO_AHEAD),
    (DO, NO_GO_AHEAD),
    (WILL, BINARY),
    (DO, BINARY),
    (WILL, RECORDS),
    (DO, WINDOW_SIZE),
    (DO, TERMINAL_TYPE),
)
# Never in the opening, so that a BBS terminal is not sent them. A client may ask for them.
_FOR_MUD_CLIENTS = ((WILL, CHARSET), (WILL, GMCP), (WILL, MSSP))
_OUR_ECHO = (WILL, ECHO)
_SIDES = {DO: WILL, DONT: WILL, WILL: DO, WONT: DO}  # whose option the client's verb is about
_REFUSALS = {WILL: WONT, DO: DONT}

OPENING = b"".join(bytes([IAC, *option]) for option in _WANTED)

_MOST_TYPES = 3  # MTTS: the client, its terminal, and its abilities
# These have no MTTS to tell, and Windows' telnet would change its emulation if asked again.
_TERMINALS = re.compile(r"ansi|syncterm|vt|xterm|screen|tmux|linux|dumb|unknown")
_LINE_EDITORS = re.compile(
    r"mudlet|mushclient|[cz]mud|kildclient|blightmud|tinyfugue|potato|beip|atlantis|mudrammer"
    r"|blowtorch|axmud|gnome-mud"
)


class _State(Enum):
    """Turning off awaits no answer, unlike in RFC 1143, since TinTin++ never gives one."""

    OFF = auto()
    ASKED = auto()
    ON = auto()


class Negotiation:
    """It begins as if `OPENING` had been sent, and gathers what to send until `take`."""

    def __init__(self, server_status: Callable[[], bytes] = bytes) -> None:
        """`server_status` gives MSSP's variables."""
        self.charset: str | None = None  # the encoding that CHARSET has agreed on
        self._server_status: Callable[[], bytes] | None = server_status  # None once it is sent
        self._gmcp = Gmcp()
        self.types: list[str] = []  # the client's answers, in lower case
        self._states = dict.fromkeys(_WANTED, _State.ASKED)
        self._refused: set[_Option] = set()
        self._awaited = {TERMINAL_TYPE, WINDOW_SIZE}
        self._hiding = False
        self._output = b""

    @property
    def knows_client(self) -> bool:
        return not self._awaited

    @property
    def mtts(self) -> int | None:
        match = re.fullmatch(r"mtts ([0-9]{1,9})", self.types[-1]) if self.types else None
        return int(match[1]) if match else None

    @property
    def has_gmcp(self) -> bool:
        return self._state((WILL, GMCP)) is _State.ON

    @property
    def line_mode(self) -> bool:
        """Whether the client edits and echoes its own line. It may change its mind."""
        if _OUR_ECHO in self._refused or (WILL, NO_GO_AHEAD) in self._refused:
            return True
        if (mtts := self.mtts) is not None:
            return not mtts & MTTS_VT100
        return bool(self.types and _LINE_EDITORS.match(self.types[0]))

    @property
    def prompt_end(self) -> bytes:
        if not self.line_mode and self.types[:1] == ["tintin++"]:
            return b""  # Once sent one, it holds back the echo of each key to await the next.
        if self._state((WILL, RECORDS)) is _State.ON:
            return bytes([IAC, END_OF_RECORD])
        wants_go_ahead = self.line_mode and self._state((WILL, NO_GO_AHEAD)) is not _State.ON
        return bytes([IAC, GO_AHEAD]) if wants_go_ahead else b""

    def hear(self, command: bytes) -> None:
        """Take one whole command, as `TelnetFilter` overhears it."""
        if len(command) == 3 and command[1] in _SIDES:
            self._negotiate((_SIDES[command[1]], command[2]), agreed=command[1] in (DO, WILL))
        elif command.startswith(bytes([IAC, SB, TERMINAL_TYPE, _IS])):
            self._hear_type(command[4:-2].decode("ascii", "replace").strip("\0 ").lower())
        elif command.startswith(bytes([IAC, SB, WINDOW_SIZE])):
            self._awaited.discard(WINDOW_SIZE)
        elif command.startswith(bytes([IAC, SB, CHARSET])):
            self._hear_charset(command[3:4], command[4:-2].upper())
        elif command.startswith(bytes([IAC, SB, GMCP])) and self.has_gmcp:
            self._subnegotiate(GMCP, *self._gmcp.hear(command[3:-2]))
        elif command == bytes([IAC, ARE_YOU_THERE]):
            self._output += b"\r\n[Yes]\r\n"

    def settle_echo(self, hiding: bool) -> None:
        """A line client takes our echo for a password prompt, so it has it only when `hiding`."""
        is_news, self._hiding = hiding and not self._hiding, hiding
        if self._state(_OUR_ECHO) is not _State.OFF:
            if not self._wants(_OUR_ECHO):
                self._send(_OUR_ECHO, _State.OFF)
        elif is_news or not self.line_mode:
            self._send(_OUR_ECHO, _State.ASKED)

    def send_gmcp(self, name: str, data: Mapping[str, object]) -> None:
        if self.has_gmcp:
            self._subnegotiate(GMCP, *self._gmcp.say(name, data))

    def say_goodbye(self) -> None:
        """It tells the client that the line is not lost, so there is no need to call again."""
        if self.has_gmcp:
            self._subnegotiate(GMCP, b"Core.Goodbye")

    def take(self) -> bytes:
        output, self._output = self._output, b""
        return output

    def _state(self, option: _Option) -> _State:
        return self._states.get(option, _State.OFF)

    def _wants(self, option: _Option) -> bool:
        if option == _OUR_ECHO:
            return self._hiding or not self.line_mode
        return option in _WANTED or option in _FOR_MUD_CLIENTS

    def _negotiate(self, option: _Option, agreed: bool) -> None:
        """Only a change of state is answered, which rules out a loop."""
        state = self._state(option)
        if state is (_State.ON if agreed else _State.OFF):
            return
        if not agreed:
            self._refused.add(option)
            if option[0] == DO:
                self._awaited.discard(option[1])
        elif state is _State.OFF:
            self._refused.discard(option)
        new = _State.ON if agreed and self._wants(option) else _State.OFF
        if state is _State.ASKED:
            self._states[option] = new
        else:
            self._send(option, new)
        if new is _State.ON:
            self._begin(option)
        elif option == (DO, TERMINAL_TYPE) and not self.types:  # as a MUD list's crawler does
            self._offer((WILL, MSSP))

    def _begin(self, option: _Option) -> None:
        if option == (DO, TERMINAL_TYPE) and not self.types:
            self._ask_type()
        elif option == (WILL, CHARSET):
            self._subnegotiate(CHARSET, b";".join([_REQUEST, *_CHARSETS]))
        elif option == (WILL, MSSP) and self._server_status:
            self._subnegotiate(MSSP, self._server_status())
            self._server_status = None

    def _offer(self, *options: _Option) -> None:
        for option in options:
            if option not in self._states:
                self._send(option, _State.ASKED)

    def _subnegotiate(self, code: int, *messages: bytes) -> None:
        """They are UTF-8, which never holds IAC."""
        for message in messages:
            self._output += bytes([IAC, SB, code]) + message + bytes([IAC, SE])

    def _hear_charset(self, verb: bytes, names: bytes) -> None:
        """RFC 2066. A request starts with the separator of its names."""
        if self._state((WILL, CHARSET)) is not _State.ON:
            return
        if verb == _ACCEPTED:
            self.charset = _CHARSETS.get(names, self.charset)
        elif verb == _REQUEST:
            offered = names[1:].split(names[:1] or b";")
            name = next((each for each in _CHARSETS if each in offered), b"")
            self.charset = _CHARSETS.get(name, self.charset)
            self._subnegotiate(CHARSET, _ACCEPTED + name if name else _REJECTED)

    def _send(self, option: _Option, state: _State) -> None:
        self._states[option] = state
        verb, code = option
        self._output += bytes([IAC, _REFUSALS[verb] if state is _State.OFF else verb, code])

    def _hear_type(self, name: str) -> None:
        if name not in self.types and len(self.types) < _MOST_TYPES:
            self.types.append(name)
            if self.mtts is not None or _LINE_EDITORS.match(name) or name == "tintin++":
                self._offer(*_FOR_MUD_CLIENTS)
            elif not _TERMINALS.match(self.types[0]):  # which may be a crawler
                self._offer((WILL, MSSP))
            is_last = len(self.types) == _MOST_TYPES or self.mtts is not None
            if not (is_last or _TERMINALS.match(self.types[0])):
                self._ask_type()
                return
        self._awaited.discard(TERMINAL_TYPE)

    def _ask_type(self) -> None:
        self._output += bytes([IAC, SB, TERMINAL_TYPE, _SEND, IAC, SE])
