"""Links over a socket: one that the host hands down, or one that it listens on."""

import select
import socket
import sys
from contextlib import suppress

from axefang.door.errors import DoorError
from axefang.door.link import CHUNK, PATIENCE, BaseLink
from axefang.door.negotiation import Negotiation
from axefang.door.rlogin import RloginFilter
from axefang.door.telnet import TelnetFilter

if sys.platform == "win32":
    import ctypes

_CONNECT_TIMEOUT = 10
_WITHOUT_WAITING = getattr(socket, "MSG_DONTWAIT", 0)  # in case the host has read it first


class SocketLink(BaseLink):
    """The host shares the connection, so it is never shut down and its mode never changed."""

    def __init__(self, connection: socket.socket) -> None:
        super().__init__()
        self._socket = connection

    @property
    def descriptor(self) -> int | None:
        return self._socket.fileno()

    def _readable(self) -> bool:
        return bool(select.select([self._socket], [], [], PATIENCE)[0])

    def _take(self) -> bytes:
        if data := self._socket.recv(CHUNK, _WITHOUT_WAITING):
            return data
        raise EOFError

    def _send(self, data: bytes) -> int:
        try:
            return self._socket.send(data)
        except BlockingIOError:
            select.select([], [self._socket], [], PATIENCE)
            return 0

    def _send_at_once(self, data: bytes) -> int:
        # Other systems lack the flag, or ignore it when sending.
        return self._socket.send(data, socket.MSG_DONTWAIT) if sys.platform == "linux" else 0

    def _release(self) -> None:
        self._socket.close()


class ServedLink(SocketLink):
    """A call that `axefang serve` answered. What it heard while greeting is read first."""

    def __init__(
        self, connection: socket.socket, protocol: TelnetFilter | RloginFilter, heard: bytes
    ) -> None:
        super().__init__(connection)
        self._filter = protocol
        self._typed_ahead = protocol.feed(heard)

    @property
    def descriptor(self) -> int | None:
        return None if self._typed_ahead else super().descriptor

    def read(self) -> bytes:
        typed, self._typed_ahead = self._typed_ahead, b""
        return typed or super().read()


class TelnetLink(ServedLink):
    """No host stands between, so the node negotiates. Only the game thread may read it."""

    def __init__(self, connection: socket.socket, heard: bytes, server_status: bytes = b"") -> None:
        self.negotiation = Negotiation(lambda: server_status)
        super().__init__(connection, TelnetFilter(self.negotiation.hear), heard)
        self.negotiation.take()  # The server has sent these answers.
        with suppress(OSError):  # or Telnet's Synch would lose a byte, and the other be a key
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_OOBINLINE, 1)

    @property
    def descriptor(self) -> int | None:
        return self._socket.fileno()

    def take_typed_ahead(self) -> bytes:
        typed, self._typed_ahead = self._typed_ahead, b""
        return typed

    def _harmless(self, data: bytes) -> bytes:
        return data  # Text never holds 0xFF, so each one starts a command of ours.


def inherit(handle: int) -> SocketLink | None:
    """A link over a duplicate of the handle, or None if that is no socket."""
    if sys.platform == "win32":
        # Python ends Winsock on exit, which resets open sockets. A second start outlasts that.
        ctypes.WinDLL("ws2_32").WSAStartup(0x0202, ctypes.create_string_buffer(512))
    try:
        return SocketLink(socket.fromfd(handle, socket.AF_INET, socket.SOCK_STREAM))
    except (OSError, OverflowError, ValueError):
        return None


def connect(address: str) -> SocketLink:
    """Call the host on this machine, at a TCP port or the path of a Unix socket."""
    try:
        connection = _call_port(address) if address.isdecimal() else _call_path(address)
    except OSError as error:
        raise DoorError(
            f"--connect {address}: {error.strerror or error}. "
            "Give the port or socket path that the BBS listens on for this call."
        ) from error
    connection.settimeout(None)
    return SocketLink(connection)


def _call_port(port: str) -> socket.socket:
    if len(port) > 5 or not 0 < int(port) < 65536:
        raise OSError("A port is 1 to 65535")
    connection = socket.create_connection(("localhost", int(port)), _CONNECT_TIMEOUT)
    with suppress(OSError):  # so that each key's echo leaves at once
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return connection


def _call_path(path: str) -> socket.socket:
    if sys.platform == "win32":
        raise OSError("Not a port number")
    with socket.socket(socket.AF_UNIX) as connection:
        connection.settimeout(_CONNECT_TIMEOUT)
        connection.connect(path)
        return connection.dup()
