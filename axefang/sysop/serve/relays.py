"""Listeners whose calls the server carries itself, to a socket pair with a node at its far end.

They share one asyncio loop, in a thread beside the server's. No node imports this module.
"""

import asyncio
import socket
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractAsyncContextManager, AsyncExitStack, contextmanager
from struct import pack
from threading import Thread

from axefang.door import Caller
from axefang.door.negotiation import IAC, SB, SE, WINDOW_SIZE
from axefang.sysop.serve.server import Server

_Relay = Callable[[Server, socket.socket], AbstractAsyncContextManager[object]]


async def call_node(server: Server, caller: Caller, address: str, heard: bytes) -> socket.socket:
    """Start a node, which reads `heard` first. Closing the socket hangs up. Raises Refused."""
    return await asyncio.to_thread(server.admit, caller, address, heard)


def as_keys(typed: bytes) -> bytes:
    """A node takes byte 255 for the start of a Telnet command."""
    return typed.replace(b"\xff", b"\xff\xff")


def as_size(cols: int, rows: int) -> bytes:
    size = pack(">HH", *(max(0, min(each, 0xFFFF)) for each in (cols, rows)))
    return bytes([IAC, SB, WINDOW_SIZE]) + as_keys(size) + bytes([IAC, SE])


@contextmanager
def relaying(server: Server, relays: Mapping[socket.socket, _Relay]) -> Iterator[None]:
    """Run the server inside this, so that the relays outlast its nodes' final output."""
    loop, stack = asyncio.new_event_loop(), AsyncExitStack()
    thread = Thread(target=loop.run_forever, name="relays", daemon=True)
    thread.start()
    try:
        for listener, relay in relays.items():
            opening = stack.enter_async_context(relay(server, listener))
            asyncio.run_coroutine_threadsafe(opening, loop).result()
        yield
    finally:
        asyncio.run_coroutine_threadsafe(stack.aclose(), loop).result()
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()
