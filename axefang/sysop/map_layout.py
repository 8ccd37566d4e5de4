"""Gives each room a cell of a grid, by following its exits."""

from collections import deque
from collections.abc import Iterator
from itertools import count, product

from axefang.game.model.prototypes import RoomProto
from axefang.game.model.terms import Direction

Cell = tuple[int, int]

STEPS: dict[Direction, Cell] = {
    Direction.NORTH: (0, -1),
    Direction.EAST: (1, 0),
    Direction.SOUTH: (0, 1),
    Direction.WEST: (-1, 0),
    Direction.UP: (1, -1),
    Direction.DOWN: (-1, 1),
}
_STAIRS = (Direction.UP, Direction.DOWN)
_Links = dict[str, list[tuple[Direction, str]]]


def lay_out(rooms: list[RoomProto]) -> dict[str, Cell]:
    """No two rooms share a cell. Parts that no exit joins stand side by side, from (0, 0)."""
    links: _Links = {room.key: [] for room in rooms}
    for room in rooms:
        for way, exit in room.exits.items():
            if exit.to in links:
                links[room.key].append((way, exit.to))
                links[exit.to].append((way.opposite, room.key))
    cells: dict[str, Cell] = {}
    widest, left, top, bottom = max(8, int(2 * len(rooms) ** 0.5)), 0, 0, 0
    for key in links:
        if key in cells:
            continue
        part = _joined(key, links)
        xs, ys = zip(*part.values(), strict=True)
        width, height = max(xs) - min(xs) + 1, max(ys) - min(ys) + 1
        if left and left + width > widest:
            left, top = 0, bottom
        cells |= _shifted(part, (left - min(xs), top - min(ys)))
        left, bottom = left + width, max(bottom, top + height)
    return cells


def _joined(first: str, links: _Links) -> dict[str, Cell]:
    """Each floor keeps its shape, and lies as near to its stair as there is room."""
    cells = _floor(first, links, {})
    queue = deque(cells)
    while queue:
        key = queue.popleft()
        for way, other in links[key]:
            if other not in cells:
                floor, taken = _floor(other, links, cells), set(cells.values())
                tries = (_shifted(floor, cell) for cell in _around(_step(cells[key], way)))
                cells |= next(each for each in tries if taken.isdisjoint(each.values()))
                queue += floor
    return cells


def _floor(first: str, links: _Links, placed: dict[str, Cell]) -> dict[str, Cell]:
    cells, taken, queue = {first: (0, 0)}, {(0, 0)}, deque([first])
    while queue:
        key = queue.popleft()
        for way, other in links[key]:
            cell = _step(cells[key], way)
            if way not in _STAIRS and not (other in cells or other in placed or cell in taken):
                cells[other] = cell
                taken.add(cell)
                queue.append(other)
    return cells


def _step(cell: Cell, way: Direction) -> Cell:
    return cell[0] + STEPS[way][0], cell[1] + STEPS[way][1]


def _shifted(cells: dict[str, Cell], by: Cell) -> dict[str, Cell]:
    return {key: (x + by[0], y + by[1]) for key, (x, y) in cells.items()}


def _around(cell: Cell) -> Iterator[Cell]:
    """Every cell, ring by ring."""
    for radius in count():
        square = product(range(-radius, radius + 1), repeat=2)
        ring = [(x, y) for x, y in square if max(abs(x), abs(y)) == radius]
        for x, y in sorted(ring, key=lambda each: abs(each[0]) + abs(each[1])):
            yield cell[0] + x, cell[1] + y
