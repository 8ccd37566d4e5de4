"""A browser's call, which is held for a minute when its connection breaks."""

import asyncio
import secrets
from collections import deque
from typing import Any

from msgspec import json
from websockets.asyncio.server import ServerConnection, broadcast

from axefang.door.relayed import AWAY, BACK

_READ_BYTES = 16 * 1024
_HOLD_SECONDS = 75  # a minute, and the time that a phone takes to find its network
_KEPT_CHARACTERS = 256 * 1024  # of the latest output, for a page that has missed some
ENDED, _MOVED = 4000, 4001  # close codes after which a page does not call again by itself


def notice(topic: str, **facts: object) -> str:
    """A message in the form that a node's have."""
    return json.encode([(topic, facts)]).decode()


class WebCall(asyncio.BufferedProtocol):
    """The line to a node. A stream would cost a turn of the loop and 256 KB for each message."""

    def __init__(self) -> None:
        self.token = secrets.token_urlsafe(24)
        self._buffer, self._unsent = memoryview(bytearray(_READ_BYTES)), bytearray()
        self._has_room, self._has_ended = asyncio.Event(), asyncio.Event()
        self._has_room.set()
        self._page: ServerConnection | None = None
        self._kept: deque[str] = deque()
        self._kept_size = self._sent = 0
        self._expiry: asyncio.TimerHandle | None = None
        self._closings: set[asyncio.Task[None]] = set()

    def connection_made(self, transport: Any) -> None:
        self._node: asyncio.Transport = transport

    def get_buffer(self, sizehint: int) -> memoryview:
        return self._buffer

    def buffer_updated(self, nbytes: int) -> None:
        """`broadcast` never waits, and pings find a page that has stalled."""
        self._unsent += self._buffer[:nbytes]
        lines, _, self._unsent = self._unsent.rpartition(b"\n")
        if lines:  # Each is a JSON list, so those that came together can go as one.
            self._keep(message := lines.replace(b"]\n[", b",").decode())
            if self._page:
                broadcast([self._page], message)

    def pause_writing(self) -> None:
        self._has_room.clear()

    def resume_writing(self) -> None:
        self._has_room.set()

    def connection_lost(self, exc: Exception | None) -> None:
        self._has_room.set()
        self._has_ended.set()

    async def finish(self) -> None:
        """Wait for the node to end, and then close the page's connection."""
        await self._has_ended.wait()
        if self._page:
            await self._page.close(ENDED)

    def attach(self, page: ServerConnection, seen: int) -> None:
        """A phone may be back before its old connection is known to be dead."""
        if old := self._page:
            self._closings.add(closing := asyncio.create_task(old.close(_MOVED)))
            closing.add_done_callback(self._closings.discard)
        if self._expiry:
            self._expiry.cancel()
        self._page = page
        missed = min(max(0, self._sent - seen), len(self._kept))
        broadcast([page], notice("call", token=self.token, seen=self._sent - missed))
        for message in list(self._kept)[len(self._kept) - missed :]:
            broadcast([page], message)
        self._tell(BACK)

    def detach(self, page: ServerConnection, for_good: bool) -> None:
        if page is self._page:
            self._page = None
            self._tell(AWAY)
            seconds = 0 if for_good else _HOLD_SECONDS
            self._expiry = asyncio.get_running_loop().call_later(seconds, self._node.close)

    async def type(self, page: ServerConnection, keys: bytes) -> None:
        if page is self._page:
            self._tell(keys)
            await self._has_room.wait()

    def _tell(self, data: bytes) -> None:
        if not self._node.is_closing():
            self._node.write(data)

    def _keep(self, message: str) -> None:
        self._kept.append(message)
        self._sent += 1
        self._kept_size += len(message)
        while self._kept_size > _KEPT_CHARACTERS:
            self._kept_size -= len(self._kept.popleft())
