"""Both ends of starting a node. It inherits the caller's socket, and so outlives the server.

Its standard input carries a line about the caller, and later perhaps a line that asks it to stop.
"""

import os
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from typing import Any

import msgspec

from axefang.door import Caller, DoorError, Link, sockets
from axefang.door.relayed import PageLink, RelayedLink
from axefang.door.rlogin import RloginFilter
from axefang.files.game_dir import GameDir
from axefang.game.model.settings import Settings


class Ticket(msgspec.Struct):
    handle: int
    caller: Caller
    heard: bytes
    settings: Settings | None = None  # the server's last good ones
    server_status: bytes = b""  # for MSSP


class Node:
    def __init__(
        self,
        game: GameDir,
        connection: socket.socket,
        caller: Caller,
        heard: bytes,
        settings: Settings | None = None,
        server_status: bytes = b"",
    ) -> None:
        connection.setblocking(True)
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "axefang", "serve", "--node", "--dir", str(game.root)],
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            **_apart_but_for(connection),
        )
        ticket = Ticket(connection.fileno(), caller, heard, settings, server_status)
        self._tell(msgspec.json.encode(ticket))

    def ask_to_stop(self) -> None:
        self._tell(b"stop")

    def has_ended(self) -> bool:
        assert self.process.stdin
        if ended := self.process.poll() is not None:
            self.process.stdin.close()
        return ended

    def _tell(self, line: bytes) -> None:
        assert self.process.stdin
        with suppress(OSError):  # it has just ended
            self.process.stdin.write(line + b"\n")


def _apart_but_for(connection: socket.socket) -> dict[str, Any]:
    """A node shares only the socket, so Ctrl-C at the server's console does not end its call."""
    if sys.platform == "win32":
        connection.set_inheritable(True)
        handles = subprocess.STARTUPINFO(lpAttributeList={"handle_list": [connection.fileno()]})
        return {"startupinfo": handles, "creationflags": subprocess.CREATE_NO_WINDOW}
    return {"pass_fds": [connection.fileno()], "start_new_session": True}


def take_call() -> tuple[Caller, Link, threading.Event]:
    ticket, link, stopping = take_ticket()
    return ticket.caller, link, stopping


def take_ticket() -> tuple[Ticket, Link, threading.Event]:
    """Runs in the node. The event is set if the server shuts down cleanly, but not if it dies."""
    orders = os.fdopen(0, "rb", buffering=0)  # a thread in sys.stdin would abort the exit
    try:
        ticket = msgspec.json.decode(orders.readline(), type=Ticket)
    except msgspec.DecodeError:
        raise DoorError("--node is for axefang serve's own use. Leave it out.") from None
    connection = socket.fromfd(ticket.handle, socket.AF_INET, socket.SOCK_STREAM)
    if ticket.caller.channel == "rlogin":
        link = sockets.ServedLink(connection, RloginFilter(), ticket.heard)
    elif ticket.caller.channel == "telnet":
        link = sockets.TelnetLink(connection, ticket.heard, ticket.server_status)
    elif ticket.caller.channel == "web":
        link = PageLink(connection, ticket.heard)
    else:  # from a relay, which sends only keys and sizes
        link = RelayedLink(connection, ticket.heard)
    stopping = threading.Event()

    def listen() -> None:
        with suppress(OSError):
            if orders.readline():
                stopping.set()

    threading.Thread(target=listen, name="orders", daemon=True).start()
    return ticket, link, stopping
