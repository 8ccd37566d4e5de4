"""How hard a screen is, from its tiles and its recorded solution."""

import tomllib
from itertools import groupby
from pathlib import Path

from axefang.wanderer import tiles
from axefang.wanderer.screen import load_screen, screens_in

_HARDEST = 200  # points
_HAZARDS = {
    **dict.fromkeys((tiles.BOULDER, tiles.WEST_ARROW, tiles.EAST_ARROW, tiles.BALLOON), 1),
    **dict.fromkeys((tiles.MONSTER, tiles.BABY, tiles.BOMB), 15),
}


def difficulty(folder: Path, number: int) -> float:
    """From 0 to 1. Each straight run of the solution is a point, as is each thing that moves.

    Runs count and steps do not, since a long corridor asks for no thought.
    """
    screen = load_screen(screens_in(folder)[number])
    solutions = tomllib.loads((folder / "solutions.toml").read_text(encoding="utf-8"))
    runs = len(list(groupby(solutions.get(str(number), ""))))
    hazards = sum(_HAZARDS.get(tile, 0) for row in screen.rows for tile in row)
    return min(1, (runs + hazards) / _HARDEST)
