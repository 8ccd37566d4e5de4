"""Views as a web page takes them: their parts, which it lays out to suit the window."""

import re
from collections.abc import Iterator

from msgspec.structs import asdict

from axefang.game.model.events import Event, Message
from axefang.game.model.views import MapView, RoomView, ScoreView, TableView
from axefang.game.parsing.interpreter import COMMANDS, SOCIALS
from axefang.term.dialog import Display, Report, Say
from axefang.term.page import spans
from axefang.text import Role, Span, Text, styled

# Advice names its commands after a colon, as in "For more: market all, or market <word>".
_ADVISED = re.compile(r"(?:(?<=: )|(?<=, )|(?<= or ))(?!or )([a-z]+)(?: (?!or )[\w<>'-]+)*")


def for_page(event: Event, display: Display) -> Report | Say | None:
    """None if its text will do."""
    match event:
        case Message() if event.text and event.text[0].role is Role.HINT:
            return Say(_with_commands(event.text))
        case RoomView():
            return Report("scene", _scene(event, display))
        case TableView():
            return Report("table", _table(event))
        case ScoreView():
            notes = [*map(spans, event.notes)]
            return Report("score", {"title": event.title, "columns": event.columns, "notes": notes})
        case MapView() if not display.reader:
            plots, places = [*map(asdict, event.plots)], [*map(asdict, event.places)]
            return Report("chart", {"title": event.title, "map": plots, "places": places})
    return None


def _table(view: TableView) -> dict[str, object]:
    return {
        "title": view.title,
        "headings": view.headings,
        "rows": [[spans(cell, tappable=False) for cell in row] for row in view.rows],
        "commands": view.commands,
        "footer": spans(_with_commands(view.footer)),
    }


def _with_commands(advice: Text) -> Text:
    """Advice in several spans marks its own commands, or quotes a name that must stay text."""
    return styled(*_split(advice[0])) if len(advice) == 1 else advice


def _split(span: Span) -> Iterator[Span]:
    text, done = span.text, 0
    for found in _ADVISED.finditer(text):
        lead = text[done : found.start()]
        is_introduced = lead.endswith(": ") or (done and lead in (", ", " or ", ", or "))
        if is_introduced and (found[1] in COMMANDS or found[1] in SOCIALS):
            yield Span(lead, span.role)
            yield Span(found[0], Role.COMMAND)
            done = found.end()
    yield Span(text[done:], span.role)


def _scene(view: RoomView, display: Display) -> dict[str, object]:
    return {
        "name": view.name,
        "description": "" if display.brief and view.familiar else view.description,
        "exits": [{"way": each.way, "closed": each.closed} for each in view.exits],
        "contents": [*map(spans, view.contents)],
    }
