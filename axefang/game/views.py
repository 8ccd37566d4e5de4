"""Events that hold a screen's worth of facts."""

from msgspec import Struct

from axefang.game.events import Event
from axefang.game.model.terms import Direction
from axefang.text import Text


class ExitView(Struct, array_like=True):
    way: Direction
    leads_to: str  # the room's name, or the door that is in the way
    closed: bool


class RoomView(Event):
    name: str
    description: str
    exits: list[ExitView]
    contents: list[Text]


class TableView(Event):
    """A titled list: an inventory, a shop's stock, who is on."""

    title: str
    rows: list[list[Text]]
    headings: list[str] = []
    footer: Text = ()


class ScoreView(Event):
    title: str
    columns: list[list[tuple[str, str]]]  # each a run of labels with their values
    notes: list[Text]
