"""The world as an SVG, with a panel for each area."""

import textwrap
from math import hypot
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from axefang.files.world.source import WorldSource
from axefang.game.model.prototypes import Exit, RoomProto
from axefang.game.model.terms import Direction, ExitFlag, RoomFlag, Sector
from axefang.share.errors import ShareError
from axefang.sysop.map_layout import STEPS, lay_out

Point = tuple[float, float]

_BOX, _CELL, _MARGIN, _HEADING = (112, 56), (164, 108), 40, 56
_INK, _STAIR, _WARNING, _PAPER = "#333333", "#2563b0", "#c0262d", "#ffffff"
_GROUND = {
    Sector.INSIDE: "#f3ead9",
    Sector.CITY: "#e4e4e4",
    Sector.FIELD: "#eef4c4",
    Sector.FOREST: "#c9e5c0",
    Sector.HILLS: "#e5d9ae",
    Sector.MOUNTAIN: "#d4cbd6",
    Sector.SHALLOW_WATER: "#d3eef6",
    Sector.DEEP_WATER: "#a9cdf0",
}
_LEGEND = (
    "Square: a door, red if locked. Arrow: one way. Dashed blue: up (from the top right corner)"
    " or down. Dotted: hidden. A number: a room outside the panel. Red frame: a death trap."
)


def draw_map(world: WorldSource, zone: int | None = None, area: str | None = None) -> str:
    areas: dict[str, list[RoomProto]] = {}
    for room in world.rooms.values():
        if zone in (None, room.zone) and area in (None, room.area):
            areas.setdefault(room.area, []).append(room)
    if not areas:
        known = sorted({room.area if area else room.zone for room in world.rooms.values()})
        wanted = f"the area {area!r}" if area else f"zone {zone}"
        raise ShareError(f"No room is in {wanted}. Choose from: {', '.join(map(str, known))}.")
    svg = Element("svg", {"xmlns": "http://www.w3.org/2000/svg", "font-family": "sans-serif"})
    _add(svg, "rect", width="100%", height="100%", fill=_PAPER)
    _add(svg, "text", _LEGEND, x=_MARGIN, y=24, font_size=11, fill=_INK)
    width, height = 1100, _MARGIN
    for key, rooms in areas.items():
        group = _add(svg, "g", transform=f"translate({_MARGIN} {height})")
        title = world.areas[key].name if key in world.areas else key
        _add(group, "text", title, y=28, font_size=22, font_weight="bold", fill=_INK)
        across, down = _Panel(group, world, rooms).draw()
        width, height = max(width, across + 2 * _MARGIN), height + down + _MARGIN
    svg.attrib |= {"width": str(width), "height": str(height), "viewBox": f"0 0 {width} {height}"}
    indent(svg)
    return str(tostring(svg, encoding="us-ascii"), "ascii") + "\n"


class _Panel:
    def __init__(self, group: Element, world: WorldSource, rooms: list[RoomProto]) -> None:
        self._group, self._world, self._rooms = group, world, rooms
        self._centres = {
            key: ((x + 0.5) * _CELL[0], (y + 0.5) * _CELL[1] + _HEADING)
            for key, (x, y) in lay_out(rooms).items()
        }

    def draw(self) -> tuple[int, int]:
        """Returns its width and height."""
        for room in self._rooms:
            for way, exit in room.exits.items():
                if exit.to:
                    self._exit(room, way, exit)
        for room in self._rooms:
            self._room(room)
        right, bottom = map(max, zip(*self._centres.values(), strict=True))
        return int(right + _CELL[0] / 2), int(bottom + _CELL[1] / 2)

    def _room(self, room: RoomProto) -> None:
        x, y = self._centres[room.key]
        group = _add(self._group, "g", class_="room", text_anchor="middle", font_size=11)
        _add(group, "title", f"{room.number} {room.key}: {room.name}")
        deadly, start = RoomFlag.DEATH in room.flags, room.key == self._world.landmarks.start
        _add(
            group,
            "rect",
            x=x - _BOX[0] / 2,
            y=y - _BOX[1] / 2,
            width=_BOX[0],
            height=_BOX[1],
            rx=6,
            fill=_GROUND[room.sector],
            stroke=_WARNING if deadly else _INK,
            stroke_width=3 if deadly or start else 1,
        )
        _add(group, "text", str(room.number), x=x, y=y - 14, font_weight="bold")
        for row, line in enumerate(textwrap.wrap(room.name, 16, max_lines=3, placeholder="...")):
            _add(group, "text", line, x=x, y=y - 1 + 12 * row)

    def _exit(self, room: RoomProto, way: Direction, exit: Exit) -> None:
        """Each side draws its own half, so that each shows its own door."""
        beyond = self._world.room(exit.to)
        backs = [each for each, it in beyond.exits.items() if it.to == room.key] if beyond else []
        back = way.opposite if way.opposite in backs or not backs else backs[0]
        stair = way in (Direction.UP, Direction.DOWN)
        colour = _STAIR if stair else _INK
        points = [self._port(room.key, way), self._port(room.key, way, 12)]
        if exit.to not in self._centres or exit.to == room.key:
            x, y = self._port(room.key, way, 15 if STEPS[way][0] else 21)
            anchor = ("middle", "start", "end")[STEPS[way][0]]
            label = str(beyond.number) if beyond else "?"
            _add(self._group, "text", label, x=x, y=y + 4, font_size=11, text_anchor=anchor)
        elif backs:
            far = self._port(exit.to, back, 12)
            points.append(((points[1][0] + far[0]) / 2, (points[1][1] + far[1]) / 2))
        else:
            points += [self._port(exit.to, back, 12), self._port(exit.to, back)]
        dashes = "2 3" if exit.hidden else "6 3" if stair else "none"
        self._poly("polyline", points, "exit", fill="none", stroke=colour, stroke_dasharray=dashes)
        if not backs:
            self._poly("polygon", _arrowhead(*points[-2:]), "one-way", fill=colour)
        if exit.flags & {ExitFlag.ISDOOR, ExitFlag.CLOSED, ExitFlag.LOCKED}:
            x, y = self._port(room.key, way, 7)
            locked = ExitFlag.LOCKED in exit.flags and ExitFlag.UNLOCKED not in exit.flags
            corners = [(x - 4, y - 4), (x + 4, y - 4), (x + 4, y + 4), (x - 4, y + 4)]
            self._poly("polygon", corners, "door", fill=_WARNING if locked else _PAPER, stroke=_INK)

    def _port(self, key: str, way: Direction, out: int = 0) -> Point:
        (x, y), (across, down) = self._centres[key], STEPS[way]
        return x + across * (_BOX[0] / 2 + out), y + down * (_BOX[1] / 2 + out)

    def _poly(self, tag: str, points: list[Point], meaning: str, **style: str) -> None:
        spelt = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
        _add(self._group, tag, "", points=spelt, class_=meaning, **style)


def _arrowhead(tail: Point, tip: Point) -> list[Point]:
    length = hypot(tip[0] - tail[0], tip[1] - tail[1])
    across, down = (tip[0] - tail[0]) / length, (tip[1] - tail[1]) / length
    x, y = tip[0] - 10 * across, tip[1] - 10 * down
    return [tip, (x + 5 * down, y - 5 * across), (x - 5 * down, y + 5 * across)]


def _add(parent: Element, tag: str, text: str = "", **attributes: object) -> Element:
    spelt = {name.rstrip("_").replace("_", "-"): str(value) for name, value in attributes.items()}
    element = SubElement(parent, tag, spelt)
    element.text = "".join(filter(str.isprintable, text))  # XML has no way to write the rest
    return element
