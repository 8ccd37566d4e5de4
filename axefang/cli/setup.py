import sys
from pathlib import Path

import click

from axefang.cli.common import FOLDER, game_in, json_option, print_json
from axefang.door import read_drop_file
from axefang.files.world.library import DiskLibrary
from axefang.sysop.hosts import HOSTS, Host, host_named, quoted, settings_for
from axefang.sysop.setup import (
    CONFIG,
    is_roots_alone,
    launch_script,
    lost_python,
    rename,
    repair_script,
    set_up,
)

_NAMES = ", ".join(each.name for each in HOSTS)

_READY = """
The game is ready in {root}
Its settings are in axefang.toml, and the line to the BBS in {config}.
To make your god, or to play it: axefang local --dir {folder}
"""

_ROOTS_ALONE = """\
Only root can use it. If the BBS runs as another user: chown -R USER: {folder}
"""

_ANY_HOST = """\
Have the BBS run this for each caller, with its own codes for the two values:
  {script} NODE --drop DROP_FILE

There are settings to paste for {names}.
To see them: axefang init {folder} --host NAME"""


def _host(ctx: click.Context, option: click.Parameter, name: str | None) -> Host | None:
    if name is None:
        return None
    if host := host_named(name):
        return host
    raise click.BadParameter(f"choose from {_NAMES}. For any other BBS, leave --host out.")


@click.command()
@click.argument("folder", metavar="[DIR]", type=FOLDER, required=False)
@click.option("--board", help="The board's name.")
@click.option("--sysop", help="The sysop's alias on the board.")
@click.option("--host", metavar="NAME", callback=_host, help=f"Print settings for: {_NAMES}.")
def init(folder: Path | None, board: str | None, sysop: str | None, host: Host | None) -> None:
    """Make a game directory, with a config, settings and launch scripts.

    DIR is by default this folder if it holds a game, else ./game. What is there is left alone,
    but for the names that you give, and a launch script whose Python is gone.
    """
    game = game_in(folder)
    if sys.stdin.isatty() and not (game.root / CONFIG).exists():
        board = board or click.prompt("The board's name", "", show_default=False)
        sysop = sysop or click.prompt("Your alias on the board", "", show_default=False)
    for path in set_up(game, board or "", sysop or ""):
        click.echo(f"Wrote {path.name}")
    script, typed = launch_script(game), quoted(game.root)
    if python := lost_python(game):
        repair_script(game)
        click.echo(f"Repaired {script.name}: it named a Python that is gone, {python}")
    if (board, sysop) != (None, None) and rename(game, board, sysop):
        click.echo(f"Changed the names in {CONFIG}")
    DiskLibrary(game).landmarks  # noqa: B018 (a game that cannot start is not ready)
    click.echo(_READY.format(root=game.root, folder=typed, config=CONFIG))
    if is_roots_alone(game):
        click.echo(_ROOTS_ALONE.format(folder=typed))
    if host:
        click.echo(settings_for(host, script))
    else:
        click.echo(_ANY_HOST.format(script=quoted(script), names=_NAMES, folder=typed))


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
