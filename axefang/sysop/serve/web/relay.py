"""The web server: a few files, the lobby, and a WebSocket for each call."""

import asyncio
import logging
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from email.utils import formatdate
from http import HTTPStatus
from ipaddress import ip_address
from time import monotonic
from typing import Any

from msgspec import DecodeError, json
from websockets import CloseCode, ConnectionClosed, Headers, Request, Response
from websockets.asyncio.server import ServerConnection, serve

from axefang.door import Caller
from axefang.door.allowance import Allowance
from axefang.files.game_dir import stock_data
from axefang.game.players.identity import household
from axefang.sysop.serve._arrivals import one_too_many
from axefang.sysop.serve.greetings import Refused
from axefang.sysop.serve.relays import call_node
from axefang.sysop.serve.server import Server
from axefang.sysop.serve.web.calls import ENDED, WebCall, notice
from axefang.sysop.serve.web.lobby import Lobby
from axefang.sysop.serve.web.requests import Hello, Typed, address_of_caller, is_own_page, is_proxy

_LONGEST_MESSAGE = 16 * 1024  # bytes, which holds the longest line that an editor takes
_BURST_MESSAGES, _MESSAGES_A_SECOND = 300, 60  # above a key that is held down
_PING_SECONDS = 4  # and as long again for the answer, after which the page is away
_HELLO_SECONDS = 10

_CALLER = Caller(
    "", served=True, format="web", channel="web", encoding="utf-8", sure_of_encoding=True
)
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self';"
    " img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none';"
    " frame-ancestors 'none'; require-trusted-types-for 'script'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
    "Connection": "close",
}
_EXPIRED = "That call has ended. Your character is saved."

# The library would log every scanner and every lost phone, with no limit on repeats.
_library_log = logging.getLogger(f"{__name__}.library")
_library_log.setLevel(logging.CRITICAL)
log = logging.getLogger(__name__)


@asynccontextmanager
async def relay(server: Server, listener: socket.socket) -> AsyncIterator[None]:
    site = _Site(server, ip_address(listener.getsockname()[0]).is_loopback)
    async with serve(
        site.answer,
        sock=listener,
        process_request=site.respond,
        create_connection=site.connection_class(),
        server_header=None,
        compression=None,
        max_size=_LONGEST_MESSAGE,
        ping_interval=_PING_SECONDS,
        ping_timeout=_PING_SECONDS,
        close_timeout=1,
        logger=_library_log,
    ):
        yield
        await site.finish()


def _response(status: HTTPStatus, body: bytes, kind: str = "text/plain") -> Response:
    facts = {
        "Date": formatdate(usegmt=True),
        "Content-Type": kind,
        "Content-Length": str(len(body)),
    }
    return Response(status, status.phrase, Headers(_HEADERS | facts), body)


class _Site:
    def __init__(self, server: Server, is_on_loopback: bool) -> None:
        self._server, self._is_on_loopback = server, is_on_loopback
        self._lobby = Lobby(server.game)
        self._files = {
            f"/{path.name}".removesuffix("index.html"): (path.read_bytes(), _TYPES[path.suffix])
            for path in (stock_data() / "web").iterdir()
            if path.suffix in _TYPES
        }
        self._calls: dict[str, WebCall] = {}
        self._carrying: set[asyncio.Task[None]] = set()
        self._arrivals: dict[ServerConnection, str] = {}  # with no call yet; oldest first

    def connection_class(self) -> type[ServerConnection]:
        arrivals = self._arrivals

        class Counted(ServerConnection):
            def connection_made(self, transport: Any) -> None:
                super().connection_made(transport)
                peer = (self.remote_address or [""])[0].removeprefix("::ffff:")
                arrivals[self] = peer and household(peer)
                if oldest := one_too_many(arrivals):
                    del arrivals[oldest]
                    oldest.transport.abort()

            def connection_lost(self, exc: Exception | None) -> None:
                arrivals.pop(self, None)
                super().connection_lost(exc)

        return Counted

    async def finish(self) -> None:
        for arrival in list(self._arrivals):
            arrival.transport.abort()
        if self._carrying:
            await asyncio.wait(self._carrying, timeout=2)

    async def respond(self, page: ServerConnection, request: Request) -> Response | None:
        """None lets the WebSocket open."""
        path = request.path.partition("?")[0]
        if path in self._files:
            return _response(HTTPStatus.OK, *self._files[path])
        if path == "/lobby.json":
            return _response(HTTPStatus.OK, await self._lobby.facts(), "application/json")
        if path != "/call":
            return _response(HTTPStatus.NOT_FOUND, b"There is no such page.\n")
        origin, host = (",".join(request.headers.get_all(name)) for name in ("Origin", "Host"))
        settings = self._server.current_settings()
        is_proxied = is_proxy(page.remote_address[0], settings.web_proxies)
        if is_own_page(origin, host, self._is_on_loopback and not is_proxied, settings.web_origins):
            return None
        self._server.note(
            f"Refused a page from {origin[:80]!r}, which asked for {host[:80]!r}."
            " If it is yours, see web_proxies and web_origins."
        )
        return _response(HTTPStatus.FORBIDDEN, b"Only the game's own page may call.\n")

    async def answer(self, page: ServerConnection) -> None:
        try:
            async with asyncio.timeout(_HELLO_SECONDS):
                hello = json.decode(await page.recv(), type=Hello)
            call = await self._call_for(page, hello)
            self._arrivals.pop(page, None)
            await self._listen(page, call, hello)
        except Refused as refusal:
            with suppress(ConnectionClosed):
                await page.send(notice("refused", words=str(refusal)))
            await page.close(ENDED)
        except (DecodeError, UnicodeError, TimeoutError):
            await page.close(CloseCode.POLICY_VIOLATION, "That is not what the page sends.")
        except ConnectionClosed:
            pass
        except Exception:
            log.exception("A call from a browser failed")

    def _address(self, page: ServerConnection) -> str:
        assert page.request
        forwarded = page.request.headers.get_all("X-Forwarded-For")
        proxies = self._server.settings.web_proxies
        return address_of_caller(page.remote_address[0], forwarded, proxies)

    async def _call_for(self, page: ServerConnection, hello: Hello) -> WebCall:
        if hello.call:
            if hello.call not in self._calls:
                raise Refused(_EXPIRED)
            return self._calls[hello.call]
        line = await call_node(self._server, _CALLER, self._address(page), hello.size)
        _, call = await asyncio.get_running_loop().create_connection(WebCall, sock=line)
        self._calls[call.token] = call
        self._carrying.add(task := asyncio.create_task(call.finish()))
        task.add_done_callback(self._carrying.discard)
        task.add_done_callback(lambda _: self._calls.pop(call.token))
        return call

    async def _listen(self, page: ServerConnection, call: WebCall, hello: Hello) -> None:
        pace, for_good = Allowance(_BURST_MESSAGES, _MESSAGES_A_SECOND), False
        address = self._address(page)
        call.attach(page, hello.seen)
        try:
            await call.type(page, hello.size)
            async for message in page:
                if pace.due > (now := monotonic()):
                    self._server.note(f"Dropped {address}: its page floods the line.")
                    for_good = True
                    await page.close(CloseCode.POLICY_VIOLATION, "Too many messages.")
                    return
                pace.spend(1, now)
                typed = json.decode(message, type=Typed)
                if for_good := typed.bye:
                    return
                await call.type(page, typed.keys)
        finally:
            call.detach(page, for_good)
