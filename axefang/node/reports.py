"""The facts that go beside the text, to a client that draws its own gauges and map."""

from collections.abc import Iterator

from msgspec.structs import asdict

from axefang.game.model.events import Event, Message, Status
from axefang.game.model.views import RoomView
from axefang.term.dialog import Report
from axefang.text import Role, plain

_CHANNELS = {Role.SPEECH: "say", Role.TELL: "tell", Role.SHOUT: "shout"}


def reports_of(event: Event) -> Iterator[Report]:
    match event:
        case Status():
            yield Report("status", asdict(event))
        case RoomView():
            yield Report("room", _room(event))


def chat_in(event: Event) -> Iterator[Report]:
    """For a client that copies talk to a window of its own."""
    if isinstance(event, Message):
        roles = (span.role for span in event.text if span.role in _CHANNELS)
        if role := next(roles, None):
            yield Report("chat", {"channel": _CHANNELS[role], "text": plain(event.text)})


def _room(view: RoomView) -> dict[str, object]:
    return {
        "number": view.number,
        "name": view.name,
        "area": view.area,
        "exits": [{"way": it.way, "closed": it.closed, "to": it.number} for it in view.exits],
        "map": [asdict(plot) for plot in view.plots],
    }
