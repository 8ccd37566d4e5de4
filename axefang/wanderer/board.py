"""The grid, which notes each change so that a view can show them in order."""

from collections.abc import Sequence
from copy import copy
from typing import NamedTuple, Self

from axefang.wanderer.tiles import ROCK

WIDTH, HEIGHT = 40, 16

# A cell is one number, so that `cell + N + E` is its north-east neighbour. The stride leaves
# a margin between rows, or stepping off one edge would arrive at the other.
Cell = int
Heading = int
_STRIDE = WIDTH + 8
N, E, S, W = -_STRIDE, 1, _STRIDE, -1


class Position(NamedTuple):
    """Counted from 0 at the north-west corner."""

    column: int
    row: int


class Change(NamedTuple):
    position: Position
    tile: str


Frame = list[Change]


def cell_at(column: int, row: int) -> Cell:
    return row * _STRIDE + column


def position_of(cell: Cell) -> Position:
    return Position(cell % _STRIDE, cell // _STRIDE)


LOAD_ORDER = [cell_at(column, row) for column in range(WIDTH) for row in range(HEIGHT)]


class Board:
    """Beyond the edge is rock, whatever is written there."""

    def __init__(self, rows: Sequence[str]) -> None:
        self._tiles = {
            cell_at(column, row): tile
            for row, text in enumerate(rows)
            for column, tile in enumerate(text)
        }
        self._frames: list[Frame] = [[]]

    def __contains__(self, cell: Cell) -> bool:
        return cell in self._tiles

    def __getitem__(self, cell: Cell) -> str:
        return self._tiles.get(cell, ROCK)

    def __setitem__(self, cell: Cell, tile: str) -> None:
        if self._tiles.get(cell, tile) != tile:
            self._tiles[cell] = tile
            self._frames[-1].append(Change(position_of(cell), tile))

    def find(self, tile: str) -> list[Cell]:
        return [cell for cell in LOAD_ORDER if self._tiles[cell] == tile]

    def rows(self) -> list[str]:
        text = "".join(self._tiles.values())
        return [text[start : start + WIDTH] for start in range(0, len(text), WIDTH)]

    def begin_frame(self) -> None:
        self._frames.append([])

    def take_frames(self) -> list[Frame]:
        frames, self._frames = self._frames, [[]]
        return [frame for frame in frames if frame]

    def copy(self) -> Self:
        twin = copy(self)
        twin._tiles = self._tiles.copy()
        twin._frames = [[]]
        return twin
