"""Addresses to listen on."""

import re
import socket

from axefang.door import DoorError

LOOPBACK = "127.0.0.1"

_ADDRESS = re.compile(r"(?:(?:\[(?P<six>[^]]+)\]|(?P<host>[^:]*)):)?(?P<port>[0-9]{1,5})")


def listen(flag: str, address: str) -> socket.socket:
    parts = _ADDRESS.fullmatch(address)
    if not parts or int(parts["port"]) > 65535:
        raise DoorError(
            f"{flag} {address}: give PORT or HOST:PORT, such as 2323, 0.0.0.0:2323 or [::]:2323."
        )
    host, port = parts["six"] or parts["host"] or LOOPBACK, int(parts["port"])
    try:
        family = socket.AF_INET6 if parts["six"] else socket.AF_INET
        both = host == "::" and socket.has_dualstack_ipv6()
        listener = socket.create_server((host, port), family=family, dualstack_ipv6=both)
    except (OSError, TypeError) as error:  # TypeError: a name that cannot be encoded
        reason = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise DoorError(
            f"{flag} {address}: cannot listen there ({reason})."
            " Choose an address of this machine, and a free port above 1023."
        ) from error
    listener.setblocking(False)
    return listener


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
