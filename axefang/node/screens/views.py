"""Lays out each kind of event."""

from collections.abc import Iterator

from axefang.game.model.events import Departure, Event, Message, Open, Status
from axefang.game.model.views import MapView, RoomView, ScoreView, TableView
from axefang.node.screens.columns import WIDEST, beside, wrapped
from axefang.node.screens.maps import AUTOMAP_COLUMNS, area_map, automap
from axefang.node.screens.tables import ROOMY, score, table
from axefang.term.dialog import Display, Page, Say, Step
from axefang.text import Role, Span, Text, styled


def lay_out(event: Event, display: Display) -> Iterator[Step]:
    if display.page:
        from axefang.node.screens.page import for_page  # no other call needs it

        if step := for_page(event, display):
            yield step
            return
    match event:
        case Message() if event.cue and not display.ansi:
            yield Say(styled(event.text, f" Cue: {event.cue}."))
        case Message():
            yield Say(event.text)
        case RoomView():
            yield from map(Say, _room(event, display))
        case MapView():
            yield Page(list(area_map(event, display)))
        case TableView():
            yield Page(list(table(event, display)))
        case ScoreView():
            yield Page(list(score(event, display)))
        case Status() | Open() | Departure():
            pass  # `node/play.py` acts on these
        case _:
            raise NotImplementedError(f"{type(event).__name__} has no screen")


def _room(view: RoomView, display: Display) -> Iterator[Text]:
    lines = [styled(view.name, role=Role.ROOM)]
    if view.description and not (display.brief and view.familiar):
        lines.append(styled(view.description))
    shut = "{} (closed)" if display.reader else "({})"
    ways = " ".join(shut.format(exit.way) if exit.closed else exit.way for exit in view.exits)
    lines.append(styled(Span("Exits: ", Role.LABEL), Span(ways or "none", Role.EXIT)))
    if view.plots and display.automap and not display.reader and display.cols >= ROOMY:
        width = min(WIDEST, display.width - AUTOMAP_COLUMNS - 1)
        rows = [row for line in lines for row in wrapped(line, width, display)]
        picture = automap(view.plots)
        # Who and what is here starts beside the map if the map is the taller.
        contents = iter(view.contents)
        while len(rows) < len(picture) and (line := next(contents, None)):
            rows += wrapped(line, width, display)
        yield from beside(rows, width + 1, picture)
        yield from contents
    else:
        yield from lines
        yield from view.contents
