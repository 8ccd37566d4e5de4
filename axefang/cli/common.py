"""What the commands share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from axefang.files.game_dir import GameDir
from axefang.files.journal import Journal
from axefang.files.log import log_to
from axefang.files.world.build import refuse_1995_game, refuse_other_games
from axefang.share.errors import ShareError
from axefang.share.hub import Hub
from axefang.share.lifecycle import opened

FILE_OR_FOLDER = click.Path(readable=False, path_type=Path)
FOLDER = click.Path(file_okay=False, readable=False, path_type=Path)

dir_option = click.option(
    "--dir",
    "folder",
    type=FOLDER,
    help="The game directory. Default: this folder if it holds a game, else ./game.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def game_in(folder: Path | None) -> GameDir:
    game = GameDir(folder.absolute() if folder else _usual_folder())
    log_to(game)
    return game


def _usual_folder() -> Path:
    here = GameDir(Path.cwd())
    # This folder is the one meant if a game has been in it, however damaged that now is.
    return here.root if here.world_toml.exists() or here.backups.exists() else here.root / "game"


@contextmanager
def existing_game(folder: Path | None) -> Iterator[Hub]:
    game = game_in(folder)
    if not (Journal.of(game).is_unfinished or game.exists):
        refuse_1995_game(GameDir(folder or Path.cwd()))
        refuse_other_games(game)
        raise ShareError(
            f"{game.root} holds no game. Name one with --dir, or run: axefang init DIR"
        )
    with opened(game) as hub:
        yield hub


def print_json(report: object) -> None:
    import json  # a node imports this module

    click.echo(json.dumps(report, indent=2))
