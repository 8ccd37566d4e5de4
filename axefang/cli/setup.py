import sys
from pathlib import Path

import click

from axefang.cli.common import FOLDER, game_in, json_option, print_json
from axefang.door import read_drop_file
from axefang.sysop.setup import CONFIG, set_up

_NEXT_STEPS = """
The game is ready in {root}

1. Make your god:  axefang local --dir "{root}"
2. Have the BBS run this for each caller, with its own codes for the two values:
     {script} NODE --drop DROP_FILE

The settings are in axefang.toml, and the line to the BBS in {config}."""


@click.command()
@click.argument("folder", metavar="DIR", type=FOLDER)
@click.option("--board", help="The board's name.")
@click.option("--sysop", help="The sysop's alias on the board.")
def init(folder: Path, board: str | None, sysop: str | None) -> None:
    """Make a game directory, with a config, settings and launch scripts."""
    game = game_in(folder)
    if sys.stdin.isatty() and not (game.root / CONFIG).exists():
        board = board or click.prompt("The board's name", "", show_default=False)
        sysop = sysop or click.prompt("Your alias on the board", "", show_default=False)
    for path in set_up(game, board or "", sysop or ""):
        click.echo(f"Wrote {path.name}")
    script = game.root / ("DOOR.BAT" if sys.platform == "win32" else "axe.sh")
    click.echo(_NEXT_STEPS.format(root=game.root, script=script, config=CONFIG))


@click.command()
@click.argument("path", type=click.Path(path_type=Path))
@json_option
def dropfile(path: Path, as_json: bool) -> None:
    """Show what the door makes of a drop file."""
    summary = read_drop_file(path).summary()
    if as_json:
        print_json(summary)
        return
    for name, value in summary.items():
        click.echo(f"{name:<13}{'not given' if value is None else value}")
