"""Who is asking, and what they have sent. No I/O."""

from collections.abc import Iterable
from contextlib import suppress
from ipaddress import ip_address, ip_network
from typing import Annotated

from msgspec import Meta, Struct

from axefang.door.relayed import AWAY
from axefang.sysop.serve.relays import as_size

_KEYS = {"up": "\x1b[A", "down": "\x1b[B", "right": "\x1b[C", "left": "\x1b[D", "home": "\x1b[H"}
_KEYS |= {"enter": "\r", "backspace": "\x7f", "escape": "\x1b"}
_ERASE_LINE = "\x15"  # or a key that came too late for Wanderer would begin the next command
_ROWS = 24

_Columns = Annotated[int, Meta(ge=1, le=1000)]


class Hello(Struct, forbid_unknown_fields=True):
    """A page's first message. To resume a call, it says how many messages it has had."""

    cols: _Columns
    call: str = ""
    seen: Annotated[int, Meta(ge=0)] = 0

    @property
    def size(self) -> bytes:
        return as_size(self.cols, _ROWS)


class Typed(Struct, forbid_unknown_fields=True):
    line: str | None = None
    key: str = ""
    cols: _Columns | None = None
    asleep: bool = False  # The screen is off. The page connects afresh when it wakes.
    bye: bool = False

    @property
    def keys(self) -> bytes:
        """As a terminal would send them. UTF-8 has no byte 255, so none is a Telnet command."""
        if self.asleep:
            return AWAY
        if self.cols:
            return as_size(self.cols, _ROWS)
        if self.line is not None:
            return f"{_ERASE_LINE}{_printable(self.line)}\r".encode()
        return (_KEYS.get(self.key) or _printable(self.key) * (len(self.key) == 1)).encode()


def _printable(text: str) -> str:
    return "".join(" " if it.isspace() else it for it in text if it.isprintable() or it.isspace())


def is_proxy(address: str, proxies: Iterable[str]) -> bool:
    return any(ip_address(address) in ip_network(each, strict=False) for each in proxies)


def address_of_caller(peer: str, forwarded: Iterable[str], proxies: Iterable[str]) -> str:
    """Each proxy adds its own peer at the end, so read back to the first that is not listed."""
    hops = [hop.strip() for header in forwarded for hop in header.split(",")]
    address = peer.removeprefix("::ffff:")
    with suppress(ValueError):
        while hops and is_proxy(address, proxies):
            address = str(ip_address(hops.pop().removeprefix("::ffff:")))
    return address


def is_own_page(origin: str, host: str, is_private: bool, listed: Iterable[str]) -> bool:
    """A private listener takes no name but localhost: any site can point its own at 127.0.0.1."""
    origin, host = origin.lower(), host.lower()
    if origin in (each.lower().rstrip("/") for each in listed):
        return True
    if not host or origin not in (f"http://{host}", f"https://{host}"):
        return False
    name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
    with suppress(ValueError):
        return not is_private or name == "localhost" or ip_address(name).is_loopback
    return False
