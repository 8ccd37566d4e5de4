"""A browser's call, which is held for a minute when its connection breaks."""

import asyncio
import secrets
from collections import deque
from contextlib import suppress

from msgspec import json
from websockets.asyncio.server import ServerConnection, broadcast

from axefang.door.relayed import AWAY, BACK

HOLD_SECONDS = 75  # a minute, and the time that a phone takes to find its network
KEPT_CHARACTERS = 256 * 1024  # of the latest output, for a page that has missed some
ENDED, MOVED = 4000, 4001  # close codes after which a page does not call again by itself


def notice(topic: str, **facts: object) -> str:
    """A message in the form that a node's have."""
    return json.encode([(topic, facts)]).decode()


class WebCall:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self.token = secrets.token_urlsafe(24)
        self._reader, self._writer = reader, writer
        self._page: ServerConnection | None = None
        self._kept: deque[str] = deque()
        self._kept_size = self._sent = 0
        self._expiry: asyncio.TimerHandle | None = None
        self._closings: set[asyncio.Task[None]] = set()

    async def carry(self) -> None:
        """Until the node ends. `broadcast` never waits, and pings find a page that has stalled."""
        with suppress(OSError, ValueError):
            while (line := await self._reader.readline()).endswith(b"\n"):
                self._keep(message := line.decode())
                if self._page:
                    broadcast([self._page], message)
        self._writer.close()
        if self._page:
            await self._page.close(ENDED)

    def attach(self, page: ServerConnection, seen: int) -> None:
        """A phone may be back before its old connection is known to be dead."""
        if old := self._page:
            self._closings.add(closing := asyncio.create_task(old.close(MOVED)))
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
            seconds = 0 if for_good else HOLD_SECONDS
            self._expiry = asyncio.get_running_loop().call_later(seconds, self._writer.close)

    async def type(self, page: ServerConnection, keys: bytes) -> None:
        if page is self._page:
            self._tell(keys)
            with suppress(OSError):
                await self._writer.drain()

    def _tell(self, data: bytes) -> None:
        if not self._writer.is_closing():
            self._writer.write(data)

    def _keep(self, message: str) -> None:
        self._kept.append(message)
        self._sent += 1
        self._kept_size += len(message)
        while self._kept_size > KEPT_CHARACTERS:
            self._kept_size -= len(self._kept.popleft())
