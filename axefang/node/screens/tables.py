"""Lays out tables and the score sheet, from 40 columns up."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest

from axefang.game.model.views import ScoreView, TableView
from axefang.node.screens.columns import WIDEST, heading, wrapped
from axefang.term import layout
from axefang.term.dialog import Display
from axefang.text import Role, Span, Text, plain, styled

GAP = 2
SCORE_COLUMN = 22
ROOMY = 60  # columns from which a screen can spare a margin

_FIGURE = re.compile(r" *([-+]?[\d,./]+%?|-)?")
_LONGEST_WORD = 14  # a longer one may be broken

Row = Sequence[Text]


def _margin(display: Display) -> int:
    return 3 if display.cols >= ROOMY else 1


def table(view: TableView, display: Display) -> Iterator[Text]:
    if display.reader:
        yield heading(view.title, display)
        yield from (_spoken(row, view.headings) for row in view.rows)
        yield from filter(None, [view.footer])
        return
    margin = " " * _margin(display)
    lines = list(_grid(view, display.width - len(margin), display))
    widest = len(margin) + max(map(layout.columns, lines), default=0)
    yield heading(view.title, display, max(WIDEST, widest) if len(view.headings) > 1 else WIDEST)
    yield from (styled(margin, line) for line in lines)
    if view.footer:
        yield styled(margin, view.footer)


def _spoken(row: Row, headings: list[str]) -> Text:
    cells = (
        f"{label} {words}" if label and _FIGURE.fullmatch(words) and label != "#" else words
        for cell, label in zip(row, chain(headings, [""] * len(row)), strict=False)
        if (words := " ".join(plain(cell).split()))
    )
    return styled(", ".join(cells))


def _grid(view: TableView, room: int, display: Display) -> Iterator[Text]:
    """A row of one cell spans the table."""
    headings = [styled(each, role=Role.LABEL) for each in view.headings]
    rows = [headings, *view.rows] if headings else view.rows
    columns = list(zip_longest(*(row for row in rows if len(row) > 1), fillvalue=()))
    figures = [
        all(_FIGURE.fullmatch(plain(cell)) for cell in column[bool(headings) :])
        and any(column[bool(headings) :])
        for column in columns
    ]
    widths = _widths(columns, room)
    if widths is None:
        yield from _flowed(view, room, display)
        return
    for row in rows:
        if len(row) == 1:
            yield row[0]
            continue
        cells = (wrapped(cell, width, display) for cell, width in zip(row, widths, strict=False))
        for pieces in zip_longest(*cells, fillvalue=()):
            yield _line(pieces, widths, figures)


def _widths(columns: Sequence[Row], room: int) -> list[int] | None:
    """Narrows the widest column until all fit, or gives up rather than break ordinary words."""
    widths = [max(1, *map(layout.columns, column)) for column in columns]
    excess = sum(widths) + GAP * (len(widths) - 1) - room
    if excess <= 0:
        return widths
    least = [
        min(_LONGEST_WORD, max(len(word) for cell in column for word in plain(cell).split(" ")))
        for column in columns
    ]
    for _ in range(excess):
        slack = [index for index, width in enumerate(widths) if width > max(1, least[index])]
        if not slack:
            return None
        widths[max(slack, key=widths.__getitem__)] -= 1
    return widths


def _line(cells: Row, widths: list[int], figures: list[bool]) -> Text:
    spans: list[Span] = []
    start = end = 0
    for cell, width, is_figure in zip(cells, widths, figures, strict=False):
        if cell:
            length = layout.columns(cell)
            if (gap := start + (width - length if is_figure else 0) - end) > 0:
                # In the colour before it, which saves changing colour twice.
                spans.append(Span(" " * gap, spans[-1].role if spans else Role.PLAIN))
                end += gap
            spans += cell
            end += length
        start += width + GAP
    return tuple(spans)


def _flowed(view: TableView, room: int, display: Display) -> Iterator[Text]:
    """With too many columns for the screen, rows become running text."""
    if not view.headings and len(view.rows[0]) > 4:  # a mere list of words
        words = (styled(cell, " ") for row in view.rows for cell in row)
        yield from wrapped(styled(*words), room, display)
        return
    for row in view.rows:
        first, *rest = wrapped(_spoken(row, view.headings), room - GAP, display)
        yield first
        yield from (styled(" " * GAP, line) for line in rest)


def score(view: ScoreView, display: Display) -> Iterator[Text]:
    yield heading(view.title, display)
    if display.reader:
        for column in view.columns:
            yield styled(", ".join(f"{label} {value}" for label, value in column), ".")
        yield from view.notes
        return
    margin = " " * _margin(display)
    for row in zip_longest(*_score_columns(view, display), fillvalue=()):
        yield styled(*row)
    for note in view.notes:
        yield styled(margin, note)


def _score_columns(view: ScoreView, display: Display) -> list[list[Text]]:
    """As many columns as fit. The rest go underneath."""
    margin = _margin(display)
    for across in range(len(view.columns), 0, -1):
        columns = [list(chain(*view.columns[first::across])) for first in range(across)]
        widths = [max(len(label) + 1 + len(value) for label, value in each) for each in columns]
        if (spare := display.width - sum(widths) - margin * across) >= 0:
            break
    gaps = [margin] * across
    if spare >= across - 1:
        gaps[1:] = [max(margin, GAP)] * (across - 1)
    for _ in range(display.width - sum(widths) - sum(gaps)):
        if min(widths) < SCORE_COLUMN:
            widths[widths.index(min(widths))] += 1
    return [
        [
            styled(
                Span(" " * gap + label, Role.LABEL),
                Span(value.rjust(width - len(label)), Role.VALUE),
            )
            for label, value in column
        ]
        for column, width, gap in zip(columns, widths, gaps, strict=True)
    ]
