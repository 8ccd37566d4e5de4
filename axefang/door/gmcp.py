"""GMCP: named JSON messages inside Telnet, for a MUD client's gauges, map and chat. No I/O."""

from collections.abc import Mapping

from msgspec import DecodeError, json

VITALS, STATUS, ROOM, CHAT = "Char.Vitals", "Char.Status", "Room.Info", "Comm.Channel.Text"

_MESSAGES = (VITALS, STATUS, ROOM, CHAT)


class Gmcp:
    """Its methods return the messages to send, unframed."""

    def __init__(self) -> None:
        self._wanted = set(_MESSAGES)  # all, until the client lists its modules
        self._latest: dict[str, bytes] = {}  # for a module that is added late

    def hear(self, message: bytes) -> list[bytes]:
        name, *data = message.split(maxsplit=1) or [b""]
        before = self._wanted
        try:
            match name.lower():
                case b"core.ping":
                    return [b"Core.Ping"]
                case b"core.supports.set":
                    self._wanted = _covered(b"".join(data))
                case b"core.supports.add":
                    self._wanted = before | _covered(b"".join(data))
                case b"core.supports.remove":
                    self._wanted = before - _covered(b"".join(data))
        except (DecodeError, UnicodeError):
            return []
        return [last for each, last in self._latest.items() if each in self._wanted - before]

    def say(self, name: str, data: Mapping[str, object]) -> list[bytes]:
        message = name.encode() + b" " + json.encode(data)
        if name in (VITALS, STATUS) and self._latest.get(name) == message:
            return []
        if name != CHAT:
            self._latest[name] = message
        return [message] if name in self._wanted else []


def _covered(modules: bytes) -> set[str]:
    """Our messages that lie within a list such as ["Char 1", "Comm.Channel 1"]."""
    names = (each.strip().partition(" ")[0] for each in json.decode(modules, type=list[str]))
    prefixes = tuple(f"{name.lower()}." for name in names)
    return {each for each in _MESSAGES if f"{each.lower()}.".startswith(prefixes)}
