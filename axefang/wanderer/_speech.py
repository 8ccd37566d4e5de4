"""The puzzle in words, for a screen reader, which can make nothing of the map after each move."""

from collections.abc import Iterator

from axefang.wanderer import tiles
from axefang.wanderer.board import HEIGHT, WIDTH, Position
from axefang.wanderer.engine import Game

_SIDES = {"Up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
_NAMES = {
    tiles.EMPTY: "clear",
    tiles.SOFT_ROCK: "soft rock",
    tiles.EARTH: "earth",
    tiles.DIAMOND: "diamond",
    tiles.BOULDER: "boulder",
    tiles.WEST_ARROW: "left arrow",
    tiles.EAST_ARROW: "right arrow",
    tiles.BACK_SLOPE: "back slope",
    tiles.FORWARD_SLOPE: "forward slope",
    tiles.MINE: "mine",
    tiles.TELEPORT: "teleport",
    tiles.EXIT: "exit",
    tiles.CAPSULE: "capsule",
    tiles.CAGE: "cage",
    tiles.MONSTER: "monster",
    tiles.BABY: "baby",
    tiles.BALLOON: "balloon",
    tiles.BOMB: "bomb",
    tiles.THINGY: "thingy",
}


def spoken(game: Game) -> str:
    """What is most urgent comes first, since the next key cuts the speech short."""
    column, row = game.player
    sides = (f"{side} {_name_at(game, column + x, row + y)}" for side, (x, y) in _SIDES.items())
    goal = tiles.EXIT if game.diamonds >= game.needed else tiles.DIAMOND
    sentences = [
        ", ".join(sides),
        *(words for tile in (tiles.MONSTER, tiles.BABY, goal) for words in _nearest(game, tile)),
        f"Row {row + 1}, column {column + 1}",
        f"{game.diamonds} of {game.needed} diamonds",
        *([] if game.moves_left is None else [f"Moves left: {game.moves_left}"]),
    ]
    return ". ".join(sentences) + "."


def _name_at(game: Game, column: int, row: int) -> str:
    is_inside = 0 <= column < WIDTH and 0 <= row < HEIGHT
    return _NAMES.get(game.board[row][column], "rock") if is_inside else "rock"


def _nearest(game: Game, tile: str) -> Iterator[str]:
    offsets = [
        Position(column - game.player.column, row - game.player.row)
        for row, line in enumerate(game.board)
        for column, each in enumerate(line)
        if each == tile
    ]
    if offsets:
        across, down = min(offsets, key=lambda each: abs(each.column) + abs(each.row))
        ways = {"left": -across, "right": across, "up": -down, "down": down}
        steps = " and ".join(f"{count} {way}" for way, count in ways.items() if count > 0)
        yield f"{_NAMES[tile].capitalize()} {steps}"
