"""Views as a web page takes them: their parts, which it lays out to suit the window."""

from msgspec.structs import asdict

from axefang.game.model.events import Event
from axefang.game.model.views import MapView, RoomView, ScoreView, TableView
from axefang.term.dialog import Display, Report
from axefang.term.page import spans


def for_page(event: Event, display: Display) -> Report | None:
    """None if its text will do."""
    match event:
        case RoomView():
            return Report("scene", _scene(event, display))
        case TableView():
            return Report("table", table_facts(event))
        case ScoreView():
            notes = [*map(spans, event.notes)]
            return Report("score", {"title": event.title, "columns": event.columns, "notes": notes})
        case MapView() if not display.reader:
            plots, places = [*map(asdict, event.plots)], [*map(asdict, event.places)]
            return Report("chart", {"title": event.title, "map": plots, "places": places})
    return None


def table_facts(view: TableView) -> dict[str, object]:
    return {
        "title": view.title,
        "headings": view.headings,
        "rows": [[spans(cell, tappable=False) for cell in row] for row in view.rows],
        "commands": view.commands,
        "footer": spans(view.footer),
    }


def _scene(view: RoomView, display: Display) -> dict[str, object]:
    return {
        "name": view.name,
        "description": "" if display.brief and view.familiar else view.description,
        "exits": [{"way": each.way, "closed": each.closed} for each in view.exits],
        "contents": [*map(spans, view.contents)],
    }
