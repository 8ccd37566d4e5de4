"""Photographs real play: python -m tests.bench.pictures [FOLDER]

Writes the README's two pictures to docs/, and every picture to FOLDER if one is given.
It needs the VGA font of Debian's fonts-pc.
"""

import re
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw, ImageFont

from axefang.game.characters.experience import award, exp_needed, make_god
from axefang.game.fighting.death import die
from axefang.game.model.room import realm
from axefang.share.lifecycle import opened
from tests.support.board import PASSWORD, Board

FONT = "/usr/share/fonts/pc/Px_IBM_VGA8.ttf"
DOCS = Path(__file__).parents[2] / "docs"
FOR_README = ("title", "play")
CELL_WIDTH, CELL_HEIGHT, BORDER = 8, 16, 8

# Each of pyte's colours on a VGA card, plain and bright.
PALETTE = {
    "black": ("#000000", "#555555"),
    "red": ("#aa0000", "#ff5555"),
    "green": ("#00aa00", "#55ff55"),
    "brown": ("#aa5500", "#ffff55"),
    "blue": ("#0000aa", "#5555ff"),
    "magenta": ("#aa00aa", "#ff55ff"),
    "cyan": ("#00aaaa", "#55ffff"),
    "white": ("#aaaaaa", "#ffffff"),
}


def photograph(screen):
    font = ImageFont.truetype(FONT, CELL_HEIGHT)
    size = screen.columns * CELL_WIDTH + 2 * BORDER, screen.lines * CELL_HEIGHT + 2 * BORDER
    image = Image.new("RGB", size)
    pen = ImageDraw.Draw(image)
    pen.fontmode = "1"
    for row in range(screen.lines):
        for column in range(screen.columns):
            cell = screen.buffer[row][column]
            ink = PALETTE.get(cell.fg, PALETTE["white"])[cell.bold]
            paper = PALETTE.get(cell.bg, PALETTE["black"])[0]
            if cell.reverse:
                ink, paper = paper, ink
            x, y = BORDER + column * CELL_WIDTH, BORDER + row * CELL_HEIGHT
            pen.rectangle((x, y, x + CELL_WIDTH - 1, y + CELL_HEIGHT - 1), paper)
            pen.text((x, y), cell.data, ink, font)
    return image.quantize(16)


def scenes(board):
    """Plays one call, and yields each scene's name and screen."""

    def settled():
        before = None
        while before != len(caller.raw):
            before = len(caller.raw)
            caller.pump(0.5)
        return caller.screen

    def play(*lines):
        for line in lines:
            caller.send(line + "\r")
            caller.pump(5)
        return settled()

    def decree(fate):
        with opened(board.game) as hub, hub.transaction():
            fate(realm().player("Maud"))
        caller.pump(5)
        return settled()

    board.add("Maud", level=2)
    caller = board.pipes(1)
    caller.expect("Name:")
    yield "title", settled()
    caller.log_in("Maud", PASSWORD)
    play("guide off")
    play(*"nssnwnwenweewssswesewnneesnn")
    yield "shop", play("list")
    yield "score", play("", "score", "inventory", "who")
    play(*"senssnww")
    yield "room", play("look")
    yield "map", play("map")
    play(*"eee")
    play("kill slug")
    caller.until(
        lambda: re.search("You (nick|graze|slash|cut|hack|carve)", caller.text), "a blow that lands"
    )
    yield "play", settled()
    yield (
        "level",
        decree(lambda maud: [award(maud, 500) for _ in range(exp_needed(maud) // 500 + 1)]),
    )
    yield "death", decree(lambda maud: die(maud, maud))
    yield "god", decree(make_god)


def main(folder=None):
    with TemporaryDirectory() as scratch:
        board = Board(Path(scratch))
        try:
            for name, screen in scenes(board):
                picture = photograph(screen)
                if folder:
                    picture.save(Path(folder) / f"{name}.png")
                if name in FOR_README:
                    picture.save(DOCS / f"{name}.png", optimize=True)
        finally:
            board.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
