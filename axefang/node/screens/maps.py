"""Draws the automap and the map of an area."""

from collections.abc import Iterator

from axefang.game.model.views import AUTOMAP_REACH, STEPS, MapView, Mark, Plot
from axefang.node.screens.columns import WIDEST, beside, heading
from axefang.term import layout
from axefang.term.dialog import Display
from axefang.text import Role, Span, Text, styled

PITCH = 4  # columns from one room to the next, which looks as far as two rows
AUTOMAP_COLUMNS = 2 * AUTOMAP_REACH[0] * PITCH + 3

_LEGEND = {
    Mark.YOU: (Span("@", Role.TITLE), "you"),
    Mark.ROOM: (Span("■", Role.LABEL), "explored"),
    Mark.UNEXPLORED: (Span("?", Role.LABEL), "unexplored"),
    Mark.SHOP: (Span("$", Role.GOOD), "shop"),
    Mark.GUILD: (Span("G", Role.MAGIC), "guild"),
    Mark.BANK: (Span("B", Role.GOOD), "bank"),
    Mark.UP: (Span("^", Role.VALUE), "up"),
    Mark.DOWN: (Span("v", Role.VALUE), "down"),
    Mark.STAIRS: (Span("≡", Role.VALUE), "up and down"),
    Mark.BORDER: (Span("»", Role.VALUE), "another area"),
}
_DOOR = Span("+", Role.HURT)
_ACROSS, _UPRIGHT = Span("─", Role.LABEL), Span("│", Role.LABEL)
_LIST_COLUMNS = 34  # the least that the list of places needs beside a map
_SPARE_ROWS = 5  # for the heading, the status bar, the input line and the gap above them

Canvas = dict[tuple[int, int], Span]


def automap(plots: list[Plot]) -> list[Text]:
    """The viewer is always in the middle column. Empty rows are left out."""
    canvas = _drawn(plots, PITCH)
    half, ys = AUTOMAP_COLUMNS // 2, [y for _, y in canvas]
    return _rows(canvas, range(-half, half + 1), range(min(ys), max(ys) + 1))


def area_map(view: MapView, display: Display) -> Iterator[Text]:
    if display.reader:
        yield heading(f"Places that you know in {view.title}", display)
        for place in view.places:
            yield styled(f"{place.name}, {_LEGEND[place.mark][1]}: {place.route}.")
        if not view.places:
            yield styled("None yet.")
        return
    xs = [plot.x for plot in view.plots]
    fits = (max(xs) - min(xs) + 1) * PITCH < display.width
    canvas = _drawn(view.plots, PITCH if fits else 2)
    legend = list(_legend(set(canvas.values()), display))
    height = max(3, display.height - _SPARE_ROWS - len(legend))
    across = _window([x for x, _ in canvas], display.width - 2)
    picture = _rows(canvas, across, _window([y for _, y in canvas], height))
    picture = [styled("  ", row) for row in picture]
    indent = len(across) + 6
    lines = list(beside(picture, indent, _directory(view, display.width - indent)[:height]))
    yield heading(view.title, display, max(WIDEST, *map(layout.columns, lines)))
    yield from lines
    yield from legend


def _directory(view: MapView, width: int) -> list[Text]:
    """A line for each place whose route is short enough to fit."""
    if width < _LIST_COLUMNS:
        return []
    listed = [each for each in view.places if len(each.name) + len(each.route) + 4 <= width]
    names = max((len(each.name) for each in listed), default=0)
    return [
        styled(
            _LEGEND[each.mark][0],
            f" {each.name:{min(names, width - len(each.route) - 4)}}  ",
            Span(each.route, Role.DIM),
        )
        for each in listed
    ]


def _legend(shown: set[Span], display: Display) -> Iterator[Text]:
    line: Text = ()
    for sign, meaning in (*_LEGEND.values(), (_DOOR, "closed door")):
        if sign in shown:
            entry = styled("  ", sign, f" {meaning}")
            if layout.columns(line + entry) > min(WIDEST, display.width):
                yield line
                line = ()
            line += entry
    yield line


def _drawn(plots: list[Plot], pitch: int) -> Canvas:
    """A way to a room that is not on the map is a stub."""
    canvas: Canvas = {}
    for plot in plots:
        x, y = plot.x * pitch, plot.y * 2
        canvas[x, y] = _LEGEND[plot.mark][0]
    for plot in plots:
        x, y = plot.x * pitch, plot.y * 2
        for way, closed in plot.closed.items():
            east, south = STEPS[way]
            span = pitch if east else 2
            length = span - 1 if (x + east * span, y + south * span) in canvas else 1
            for step in range(1, length + 1):
                canvas.setdefault(
                    (x + east * step, y + south * step), _ACROSS if east else _UPRIGHT
                )
            if closed:
                middle = (length + 1) // 2
                canvas[x + east * middle, y + south * middle] = _DOOR
    return canvas


def _window(used: list[int], size: int) -> range:
    """As much as fits, with the viewer as near to the middle as wastes no room."""
    first = max(min(used), min(-(size // 2), max(used) - size + 1))
    return range(first, min(first + size, max(used) + 1))


def _rows(canvas: Canvas, across: range, down: range) -> list[Text]:
    """A gap takes the colour of what follows it: each change of colour costs seven bytes."""
    rows: dict[int, list[Span]] = {y: [] for y in down}
    ends = dict.fromkeys(down, across.start)
    for (x, y), (sign, role) in sorted(canvas.items()):
        if x in across and y in down:
            row, text = rows[y], " " * (x - ends[y]) + sign
            ends[y] = x + 1
            row.append(Span(row.pop().text + text if row and row[-1].role is role else text, role))
    return [*map(tuple, rows.values())]
