"""What the rules tell a player's node. The node lays events out after the commit."""

from functools import cache, reduce
from operator import or_
from typing import Any

from msgspec import Struct, msgpack

from axefang.text import Text


class Event(Struct, tag=True, array_like=True, frozen=True):
    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        _decoder.cache_clear()


@cache
def _decoder() -> "msgpack.Decoder[list[Event]]":
    return msgpack.Decoder(list[reduce(or_, Event.__subclasses__())])  # type: ignore[misc]


def decode_events(data: bytes) -> list[Event]:
    return _decoder().decode(data)


class Message(Event, frozen=True):
    text: Text
    speaker: int | None = None  # the number of the player whose words or gesture it shows
    cue: str = ""  # the word that its colours pick out, for a screen without them


class Status(Event, frozen=True):
    """The stats in the status bar or the prompt. Only the latest matters."""

    hp: int
    max_hp: int
    mana: int
    max_mana: int
    moves: int
    max_moves: int
    exp_needed: int
    foe: str = ""
    foe_health: int = 0
    room_number: int | None = None  # for gods
    progress: int | None = None  # per cent of the level
    is_warned: bool = False  # of a special move, which a digit answers
    name: str = ""
    level: int = 0


class Open(Event, frozen=True):
    """Asks the node to run a dialog, which acts through transactions of its own."""

    dialog: str
    argument: str = ""


class Departure(Event, frozen=True):
    """This node no longer plays its character."""
