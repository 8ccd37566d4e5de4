"""Short cuts that keep the suite quick: building the stock world takes seconds, and a hash 0.3."""

import shutil
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from axefang.files.game_dir import GameDir
from axefang.files.world.build import create_game, refuse_other_games
from axefang.share.lifecycle import opened

QUICK_SCRYPT = (2, 1, 1)


@cache
def _template():
    folder = TemporaryDirectory(prefix="axefang-stock-")
    game = GameDir(Path(folder.name))
    create_game(game)
    with opened(game):  # so that each copy has a sleeping world, and need not build one
        pass
    return folder


def copy_stock_game(game):
    if game.exists:
        return
    refuse_other_games(game)

    def copy_unless_there(source, target):
        if not Path(target).exists():
            shutil.copy2(source, target)

    shutil.copytree(
        _template().name,
        game.root,
        ignore=shutil.ignore_patterns("LOCKS"),
        dirs_exist_ok=True,
        copy_function=copy_unless_there,
    )
