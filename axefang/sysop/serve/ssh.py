"""The SSH relay: one terminal session to a connection, with the game at its far end.

asyncssh refuses forwarding and tunnels unless it is told otherwise, and nothing here tells it.
"""

import asyncio
import logging
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import asyncssh

from axefang.door.link import CHUNK
from axefang.door.relayed import AWAY
from axefang.game.players.identity import household
from axefang.sysop.serve._arrivals import one_too_many
from axefang.sysop.serve.callers import caller_on
from axefang.sysop.serve.greetings import Refused
from axefang.sysop.serve.host_key import host_key
from axefang.sysop.serve.relays import as_keys, as_size, call_node
from axefang.sysop.serve.server import PARTING_SECONDS, Server

_ARRIVAL_SECONDS = 120  # A first call waits for a person to accept the host key.
_STALL_SECONDS = 60  # that a client may leave its output unread
_KEEPALIVE_SECONDS = 30
_MOST_UNREAD = 1 << 20  # bytes of input that the node has yet to take

_ONLY_THE_GAME = "Sorry, this port offers the game and no commands. Call again without one."
_NO_TERMINAL = "Sorry, the game needs a terminal. Call again with: ssh -tt"

# It would log every scanner, with no limit on repeats.
asyncssh.set_log_level(logging.CRITICAL)


@asynccontextmanager
async def relay(server: Server, listener: socket.socket) -> AsyncIterator[None]:
    port = _Port(server)
    acceptor = await asyncssh.listen(
        sock=listener,
        server_factory=lambda: _Connection(port),
        server_host_keys=[host_key(server.game)],
        server_version="AxeFang",
        encoding=None,
        line_editor=False,
        agent_forwarding=False,
        gss_host=None,
        max_startups=None,  # That limit lets one address shut out the rest, so `_Port` has its own.
        compression_algs=["none"],
        keepalive_interval=_KEEPALIVE_SECONDS,
    )
    try:
        yield
    finally:
        acceptor.close()
        await port.finish()


class _Port:
    def __init__(self, server: Server) -> None:
        self.server = server
        self.connections: set[_Connection] = set()
        self.calls: set[asyncio.Task[None]] = set()
        self._waiting: dict[_Connection, asyncio.TimerHandle] = {}  # with no node; oldest first

    def start_waiting(self, connection: "_Connection", seconds: float) -> None:
        self.stop_waiting(connection)
        if connection not in self.connections:
            return
        self._waiting[connection] = asyncio.get_running_loop().call_later(seconds, connection.drop)
        if oldest := one_too_many({each: each.origin for each in self._waiting}):
            self.server.note(f"Dropped {oldest.origin}: too many calls are waiting.")
            self.stop_waiting(oldest)
            oldest.drop()

    def stop_waiting(self, connection: "_Connection") -> None:
        if timer := self._waiting.pop(connection, None):
            timer.cancel()

    async def finish(self) -> None:
        """The nodes have ended by now, but their final output may be on the way."""
        if self.calls:
            await asyncio.wait(self.calls, timeout=PARTING_SECONDS)
        # A client that is cut off before it has left by itself reports an error.
        if leaving := [asyncio.create_task(each.wait_closed()) for each in self.connections]:
            await asyncio.wait(leaving, timeout=PARTING_SECONDS)
        for connection in [*self.connections]:
            connection.close()
        for call in self.calls:
            call.cancel()
        await asyncio.gather(*self.calls, return_exceptions=True)


class _Connection(asyncssh.SSHServer):
    def __init__(self, port: _Port) -> None:
        self._port = port
        self._has_session = False

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.drop, self.close, self.wait_closed = conn.abort, conn.close, conn.wait_closed
        self.address: str = (conn.get_extra_info("peername") or [""])[0].removeprefix("::ffff:")
        self.origin = household(self.address)
        with suppress(OSError):
            conn.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._port.connections.add(self)
        self._port.start_waiting(self, _ARRIVAL_SECONDS)

    def connection_lost(self, exc: Exception | None) -> None:
        self._port.connections.discard(self)
        self._port.stop_waiting(self)

    def begin_auth(self, username: str) -> bool:
        """Anyone may come in, under any name. The game asks for the character's password."""
        return False

    def session_requested(self) -> "_Session | bool":
        if self._has_session:
            return False
        self._has_session = True
        return _Session(self._port, self)


class _Session(asyncssh.SSHServerSession[bytes]):
    def __init__(self, port: _Port, connection: _Connection) -> None:
        self._port, self._connection = port, connection
        self._node: asyncio.StreamWriter | None = None
        self._early = bytearray()  # input from before the node started
        self._is_started = self._has_left = False
        self._writable = asyncio.Event()
        self._writable.set()

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def shell_requested(self) -> bool:
        return not self._is_started

    def exec_requested(self, command: str) -> bool:
        """Accepted only so that the caller can be told why it is not run."""
        return not self._is_started

    def session_started(self) -> None:
        if not self._is_started:
            self._is_started = True
            self._port.calls.add(call := asyncio.create_task(self._answer()))
            call.add_done_callback(self._port.calls.discard)

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        self._pass_on(as_keys(data))

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        self._pass_on(as_size(width, height))

    def eof_received(self) -> bool:
        self._leave()
        return True  # The node's final output can still be sent.

    def connection_lost(self, exc: Exception | None) -> None:
        self._leave()
        self._writable.set()

    def pause_writing(self) -> None:
        self._writable.clear()

    def resume_writing(self) -> None:
        self._writable.set()

    def _pass_on(self, data: bytes) -> None:
        if self._has_left or (self._node and self._node.is_closing()):
            return
        if self._node:
            self._node.write(data)
        else:
            self._early += data
        unread = self._node.transport.get_write_buffer_size() if self._node else len(self._early)
        if unread > _MOST_UNREAD:
            self._port.server.note(f"Dropped {self._connection.origin}: it sent too much.")
            self._leave()
            self._connection.drop()

    def _leave(self) -> None:
        if not self._has_left:
            self._has_left = True
            self._hang_up()

    def _hang_up(self) -> None:
        """Only half closed: a node whose write failed before it read AWAY would blame us."""
        if self._node and not self._node.is_closing():
            with suppress(OSError):
                self._node.write(AWAY)
                self._node.write_eof()

    async def _answer(self) -> None:
        channel, status = self._channel, 0
        try:
            await self._carry(*await self._start_node())
        except Refused as refusal:
            status = 1
            with suppress(OSError):
                channel.write_stderr(f"{refusal}\r\n".encode())
        finally:
            channel.exit(status)
            self._port.start_waiting(self._connection, _STALL_SECONDS)

    async def _start_node(self) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        channel, server = self._channel, self._port.server
        terminal = channel.get_terminal_type()
        if channel.get_command() is not None or terminal is None:
            words = _NO_TERMINAL if channel.get_command() is None else _ONLY_THE_GAME
            server.note(f"Refused {self._connection.origin}: {words}")
            raise Refused(words)
        size = as_size(*channel.get_terminal_size()[:2])
        line = await call_node(server, caller_on("ssh", terminal), self._connection.address, size)
        return await asyncio.open_connection(sock=line)

    async def _carry(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._port.stop_waiting(self._connection)
        self._node = writer
        writer.write(bytes(self._early))
        self._early.clear()
        if self._has_left:
            self._hang_up()
        try:
            with suppress(OSError):  # A node that ends over unread keys resets the line.
                while data := await reader.read(CHUNK):
                    await self._show(data)
        finally:
            writer.close()

    async def _show(self, data: bytes) -> None:
        with suppress(OSError):  # The client has gone, and the node is still to notice.
            self._channel.write(data)
        if not self._writable.is_set():
            try:
                await asyncio.wait_for(self._writable.wait(), _STALL_SECONDS)
            except TimeoutError:
                self._connection.drop()
