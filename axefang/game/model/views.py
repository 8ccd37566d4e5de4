"""Events that hold a screen's worth of facts."""

from enum import StrEnum, auto

from msgspec import Struct

from axefang.game.model.events import Event
from axefang.game.model.terms import Direction
from axefang.text import Text

# How far east and south each way leads on a map.
STEPS = {
    Direction.NORTH: (0, -1),
    Direction.EAST: (1, 0),
    Direction.SOUTH: (0, 1),
    Direction.WEST: (-1, 0),
}
AUTOMAP_REACH = (2, 1)  # rooms to each side, and above and below


class Mark(StrEnum):
    YOU = auto()
    ROOM = auto()
    UNEXPLORED = auto()
    SHOP = auto()
    GUILD = auto()
    BANK = auto()
    UP = auto()
    DOWN = auto()
    STAIRS = auto()
    BORDER = auto()


class Plot(Struct, array_like=True):
    """A room on a map, so many steps east and south of the viewer."""

    x: int
    y: int
    mark: Mark
    closed: dict[Direction, bool]  # for each level way out


class Place(Struct, array_like=True):
    mark: Mark
    name: str
    route: str


class ExitView(Struct, array_like=True):
    way: Direction
    leads_to: str  # the room's name, or the door that is in the way. A `RoomView` needs neither
    closed: bool
    number: int | None = None  # of the room beyond


class RoomView(Event, frozen=True):
    name: str
    description: str
    exits: list[ExitView]
    contents: list[Text]
    plots: list[Plot] = []
    familiar: bool = False  # seen before, and now only walked into
    number: int | None = None  # None in the dark
    area: str = ""


class MapView(Event, frozen=True):
    title: str
    plots: list[Plot]
    places: list[Place]


class TableView(Event, frozen=True):
    """A titled list: an inventory, a shop's stock, who is on."""

    title: str
    rows: list[list[Text]]
    headings: list[str] = []
    footer: Text = ()
    commands: list[list[str]] = []  # for each row, what a tap on it may type


class ScoreView(Event, frozen=True):
    title: str
    columns: list[list[tuple[str, str]]]  # each a run of labels with their values
    notes: list[Text]
