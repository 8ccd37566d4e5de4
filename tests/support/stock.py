"""Short cuts that keep the suite quick: building the stock world takes seconds, and a hash 0.3."""

import shutil
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from axefang.files.build import create_game, refuse_other_games
from axefang.files.tree import GameDir

QUICK_SCRYPT = (2, 1, 1)


@cache
def _template():
    folder = TemporaryDirectory(prefix="axefang-stock-")
    create_game(GameDir(Path(folder.name)))
    return folder


def copy_stock_game(game):
    if game.exists:
        return
    refuse_other_games(game)

    def copy_unless_there(source, target):
        if not Path(target).exists():
            shutil.copy(source, target)

    shutil.copytree(
        _template().name, game.root, dirs_exist_ok=True, copy_function=copy_unless_there
    )
