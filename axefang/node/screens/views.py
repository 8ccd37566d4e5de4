"""Lays out each kind of event."""

from collections.abc import Iterator
from itertools import zip_longest

from axefang.game.events import Event, Message
from axefang.game.views import RoomView, ScoreView, TableView
from axefang.term.dialog import Display, Page, Say, Step
from axefang.text import Role, Span, Text, plain, styled

WIDEST_TABLE = 79
SCORE_COLUMN = 25


def lay_out(event: Event, display: Display) -> Iterator[Step]:
    width = min(display.width, WIDEST_TABLE)
    match event:
        case Message():
            yield Say(event.text)
        case RoomView():
            yield from map(Say, _room(event))
        case TableView():
            yield Page(list(_table(event, width)))
        case ScoreView():
            yield Page(list(_score(event, width)))


def heading(title: str, width: int) -> Text:
    rule = "─" * max(0, width - len(title) - 4)
    return styled("── ", Span(title, Role.TITLE), " ", rule, role=Role.FRAME)


def _room(view: RoomView) -> Iterator[Text]:
    yield styled(view.name, role=Role.ROOM)
    if view.description:
        yield styled(view.description)
    ways = " ".join(f"({exit.way})" if exit.closed else exit.way for exit in view.exits)
    yield styled(Span("Exits: ", Role.LABEL), Span(ways or "none", Role.EXIT))
    yield from view.contents


def _table(view: TableView, width: int) -> Iterator[Text]:
    yield heading(view.title, width)
    headings = [styled(each, role=Role.LABEL) for each in view.headings]
    rows = [headings, *view.rows] if headings else view.rows
    widths = [
        max(len(plain(cell)) for cell in column) for column in zip_longest(*rows, fillvalue=())
    ]
    for row in rows:
        padded = [
            styled(cell, " " * (room + 2 - len(plain(cell))))
            for cell, room in zip(row[:-1], widths, strict=False)
        ]
        yield styled("   ", *padded, *row[-1:])
    if view.footer:
        yield styled("   ", view.footer)


def _score(view: ScoreView, width: int) -> Iterator[Text]:
    yield heading(view.title, width)
    across = max(1, width // SCORE_COLUMN)
    for first in range(0, len(view.columns), across):
        columns = [_figures(column) for column in view.columns[first : first + across]]
        for row in zip_longest(*columns, fillvalue=styled(" " * SCORE_COLUMN)):
            yield styled(*row)
    for note in view.notes:
        yield styled("   ", note)


def _figures(column: list[tuple[str, str]]) -> list[Text]:
    return [
        styled(
            Span(f"   {label}", Role.LABEL),
            Span(value.rjust(SCORE_COLUMN - 3 - len(label)), Role.VALUE),
        )
        for label, value in column
    ]
