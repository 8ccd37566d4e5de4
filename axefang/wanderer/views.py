"""The puzzle as rows of coloured cells."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import zip_longest

from axefang.term.cells import Cell, Colour
from axefang.term.display import Display
from axefang.wanderer import tiles
from axefang.wanderer._speech import spoken
from axefang.wanderer.board import HEIGHT, WIDTH, Position
from axefang.wanderer.engine import Game
from axefang.wanderer.keys import Keys, Order

Row = list[Cell]

_ACROSS, _DOWN = 11, 7
_PANEL_WIDTH = 24
_GAP = 2
_TILED_SIZE = (3 * _ACROSS + 2 + _GAP + _PANEL_WIDTH, 2 * _DOWN + 6)
_MESSAGE_ROWS = 2
_UNSEEN = str.maketrans({tiles.MONSTER: tiles.EMPTY, tiles.BABY: tiles.EMPTY})

# Each tile's top row, bottom row, foreground and background.
_LOOKS = {
    tiles.EMPTY: ("   ", "   ", Colour.GREY, Colour.BLACK),
    tiles.PLAYER: (" o ", "<|>", Colour.WHITE, Colour.BLACK),
    tiles.ROCK: ("###", "###", Colour.BRIGHT_BLUE, Colour.BLUE),
    tiles.SOFT_ROCK: ("=-=", "-=-", Colour.CYAN, Colour.BLUE),
    tiles.EARTH: (". .", " . ", Colour.BROWN, Colour.BLACK),
    tiles.DIAMOND: ("/$\\", "\\$/", Colour.YELLOW, Colour.BLACK),
    tiles.BOULDER: ("/^\\", "\\_/", Colour.GREY, Colour.BLACK),
    tiles.WEST_ARROW: ("<--", "<--", Colour.BRIGHT_CYAN, Colour.BLACK),
    tiles.EAST_ARROW: ("-->", "-->", Colour.BRIGHT_CYAN, Colour.BLACK),
    tiles.BACK_SLOPE: ("\\_ ", "  \\", Colour.BRIGHT_BLUE, Colour.BLACK),
    tiles.FORWARD_SLOPE: (" _/", "/  ", Colour.BRIGHT_BLUE, Colour.BLACK),
    tiles.MINE: (" I ", " o ", Colour.BRIGHT_RED, Colour.BLACK),
    tiles.TELEPORT: ("(*)", "(*)", Colour.BRIGHT_MAGENTA, Colour.BLACK),
    tiles.EXIT: ("Way", "Out", Colour.WHITE, Colour.GREEN),
    tiles.CAPSULE: ("   ", "<O>", Colour.BRIGHT_GREEN, Colour.BLACK),
    tiles.CAGE: ("TTT", "III", Colour.CYAN, Colour.BLACK),
    tiles.MONSTER: ("}o{", "/^\\", Colour.YELLOW, Colour.RED),
    tiles.BABY: ("-o-", "/*\\", Colour.BRIGHT_RED, Colour.BLACK),
    tiles.BALLOON: ("/~\\", "\\_X", Colour.MAGENTA, Colour.BLACK),
    tiles.BOMB: ("/\\*", "\\/ ", Colour.RED, Colour.BLACK),
    tiles.THINGY: ("\\|/", "/|\\", Colour.GREEN, Colour.BLACK),
    "_": ("_|_", "_|_", Colour.CYAN, Colour.BLUE),
    "t": ("(*)", "(*)", Colour.BRIGHT_MAGENTA, Colour.BLACK),
}
_OTHER_ROCK = ("OoO", "oOo", Colour.CYAN, Colour.BLUE)

_ORDERS = {
    Order.UNDO: "undo",
    Order.RESTART: "restart",
    Order.MAP: "map",
    Order.JUMP: "jump a screen",
    Order.HELP: "help",
    Order.QUIT: "quit",
    Order.VIEW: "play on the map",
    Order.CENTRE: "centre the view",
    Order.LOUD: "bell on",
    Order.QUIET: "bell off",
}
_PANEL_ORDERS = 6
_KEY_NAMES = {"!": "exclamation mark", "?": "question mark"}  # screen readers skip punctuation
_LEGEND = {
    tiles.PLAYER: "You",
    tiles.DIAMOND: "Diamond: take every one",
    tiles.EXIT: "Exit: opens once you have",
    tiles.EARTH: "Earth: dig through it",
    tiles.BOULDER: "Boulder: falls; push sideways",
    tiles.WEST_ARROW: "Arrow: flies; push up or down",
    tiles.BACK_SLOPE: "Slope: turns what hits it",
    tiles.MINE: "Mine: do not step on it",
    tiles.CAPSULE: "Capsule: 250 more moves",
    tiles.TELEPORT: "Teleport: works once",
    tiles.MONSTER: "Monster: hit it with something",
    tiles.BABY: "Baby: follows the wall; deadly",
    tiles.CAGE: "Cage: makes a baby a diamond",
    tiles.BALLOON: "Balloon: rises; arrows pop it",
    tiles.BOMB: "Bomb: goes off when hit",
    tiles.THINGY: "Thingy: push it any way",
}


@dataclass(frozen=True)
class Scene:
    number: int
    game: Game
    board: Sequence[str]  # the game's own, or a moment on the way to it
    centre: Position
    score: int
    keys: Keys
    on_map: bool = False
    message: str = ""
    alarming: bool = False
    is_fresh: bool = False  # no move has been made


def picture(scene: Scene, display: Display) -> list[Row]:
    """The last row of the display is left for the call's own warnings."""
    title = f"Screen {scene.number}: {scene.game.screen.title}".removesuffix(": ")
    if display.reader and not scene.on_map:
        return [_text(line) for line in textwrap.wrap(_in_words(scene, title), display.width)]
    ink = Colour.BRIGHT_RED if scene.alarming else Colour.YELLOW
    lines = textwrap.wrap(scene.message, display.width, max_lines=_MESSAGE_ROWS, placeholder="...")
    if has_tiles(display) and not scene.on_map:
        body = _beside(_framed(_tiled(scene.board, scene.centre)), _panel(scene))
    elif display.width >= WIDTH + 2 + _GAP + _PANEL_WIDTH and display.height >= HEIGHT + 6:
        body = _beside(_framed(_mapped(scene.board)), _panel(scene))
    else:
        body = _cramped(scene, display)
    return [_text(title, Colour.WHITE), *body, *(_text(line, ink) for line in lines)]


def _in_words(scene: Scene, title: str) -> str:
    def key_for(order: Order) -> str:
        return _KEY_NAMES.get(key := scene.keys.key_for(order), key)

    opening = ""
    if scene.is_fresh:
        opening = (
            f"{title}. Move with the arrows. Press {key_for(Order.MAP)} for the map,"
            f" {key_for(Order.HELP)} for help, {key_for(Order.QUIT)} to quit."
        )
    state = "" if scene.alarming else spoken(scene.game)
    return " ".join(filter(None, (scene.message, opening, state)))


def has_tiles(display: Display) -> bool:
    return display.ansi and display.width >= _TILED_SIZE[0] and display.height >= _TILED_SIZE[1]


def without_monsters(board: Sequence[str]) -> list[str]:
    return [row.translate(_UNSEEN) for row in board]


def help_pages(keys: Keys, display: Display, tiled: bool) -> list[list[Row]]:
    moving = zip(keys.moving, ("up", "down", "left", "right"), strict=True)
    orders = ((keys.key_for(order), label) for order, label in _ORDERS.items())
    key_rows = [_key_row(*pair) for pair in (*moving, ("space", "wait"), *orders)]
    entries = [
        _beside(_tile(tile) if tiled else _mapped([tile]), [_text(words.ljust(32))])
        for tile, words in _LEGEND.items()
    ]
    if tiled and display.width > 2 * len(entries[0][0]) + _GAP:
        half = len(entries) // 2
        entries = [_beside(*pair) for pair in zip(entries[:half], entries[half:], strict=True)]
    room = max(2, (display.height - 3) // 2 * 2)  # even, so that no tile is cut in two
    return [
        [_text(title, Colour.WHITE), *rows[top : top + room], _text("Press a key.", Colour.YELLOW)]
        for title, rows in (
            ("Take every diamond, then get out", [row for entry in entries for row in entry]),
            ("Keys (the arrows move you too)", key_rows),
        )
        for top in range(0, len(rows), room)
    ]


def _text(words: str, ink: Colour = Colour.GREY, paper: Colour = Colour.BLACK) -> Row:
    return [Cell(char, ink, paper) for char in words]


@cache
def _tile(tile: str) -> tuple[Row, Row]:
    top, bottom, ink, paper = _LOOKS.get(tile, _OTHER_ROCK)
    return _text(top, ink, paper), _text(bottom, ink, paper)


def _tiled(board: Sequence[str], centre: Position) -> list[Row]:
    def at(column: int, row: int) -> str:
        return board[row][column] if 0 <= column < WIDTH and 0 <= row < HEIGHT else tiles.ROCK

    left, top = centre.column - _ACROSS // 2, centre.row - _DOWN // 2
    return [
        [cell for column in range(left, left + _ACROSS) for cell in _tile(at(column, row))[half]]
        for row in range(top, top + _DOWN)
        for half in (0, 1)
    ]


def _mapped(board: Sequence[str]) -> list[Row]:
    return [[Cell(tile, *_LOOKS.get(tile, _OTHER_ROCK)[2:]) for tile in row] for row in board]


def _cramped(scene: Scene, display: Display) -> list[Row]:
    """As much of the map as fits around the player, over two rows of stats and keys."""
    game, keys = scene.game, scene.keys
    columns = _window(game.player.column, WIDTH, display.width)
    rows = _window(game.player.row, HEIGHT, display.height - 4 - _MESSAGE_ROWS)
    moves = "" if game.moves_left is None else f"  Moves {game.moves_left}"
    hints = f"{keys.key_for(Order.HELP)} help  {keys.key_for(Order.QUIT)} quit"
    return [
        *_mapped([row[columns] for row in scene.board[rows]]),
        _text(f"Score {scene.score}  * {game.diamonds}/{game.needed}{moves}", Colour.WHITE),
        _text(f"{hints}  ") + _warning(game),
    ]


def _window(middle: int, whole: int, room: int) -> slice:
    start = max(0, min(middle - room // 2, whole - room))
    return slice(start, start + max(1, room))


def _panel(scene: Scene) -> list[Row]:
    game, keys = scene.game, scene.keys
    left = game.moves_left
    all_taken = game.diamonds == game.needed
    figures = (
        ("Score", f"{scene.score:,}", Colour.WHITE),
        ("Diamonds", f"{game.diamonds} of {game.needed}", Colour.YELLOW),
        ("Exit", *(("open", Colour.BRIGHT_GREEN) if all_taken else ("shut", Colour.GREY))),
        (
            "Moves",
            "no limit" if left is None else f"{left:,}",
            Colour.BRIGHT_RED if left is not None and left <= 20 else Colour.WHITE,
        ),
    )
    return [
        [],
        *(_text(label.ljust(10), Colour.CYAN) + _text(value, ink) for label, value, ink in figures),
        [],
        _warning(game),
        [],
        _key_row(keys.moving, "or arrows"),
        _key_row("space", "wait"),
        *(_key_row(keys.key_for(each), _ORDERS[each]) for each in list(_ORDERS)[:_PANEL_ORDERS]),
    ]


def _warning(game: Game) -> Row:
    return _text("A monster is loose!" if game.monster_alive else "", Colour.BRIGHT_RED)


def _key_row(key: str, label: str) -> Row:
    return _text(key.ljust(10), Colour.BRIGHT_GREEN) + _text(label)


def _framed(rows: list[Row]) -> list[Row]:
    edge, side = _text(f"+{'-' * len(rows[0])}+", Colour.CYAN), _text("|", Colour.CYAN)
    return [edge, *(side + row + side for row in rows), edge]


def _beside(left: Sequence[Row], right: Sequence[Row]) -> list[Row]:
    width = len(left[0]) + _GAP
    nothing: Row = []
    return [
        one + [Cell()] * (width - len(one)) + other
        for one, other in zip_longest(left, right, fillvalue=nothing)
    ]
