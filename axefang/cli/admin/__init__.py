"""The sysop's console. It reads and changes the game only by running the shell's commands."""

import sys
from pathlib import Path

import click

from axefang.cli.common import dir_option, game_in


@click.command()
@dir_option
@click.pass_context
def admin(ctx: click.Context, folder: Path | None) -> None:
    """Run the game from a full-screen console, with no flags to learn.

    It shows who is on, characters, reports, bans, chat, the log, settings and backups, with the
    shell command for all that it does. It is safe to leave open during play.
    """
    from axefang.cli.admin._console import Console  # `axefang --help` need not load these
    from axefang.cli.admin._shell import Shell
    from axefang.cli.admin._terminal import run
    from axefang.sysop._game_copy import require_game

    require_game(game := game_in(folder))
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise click.ClickException("The console needs a terminal. Over SSH, use: ssh -t")
    run(Console(Shell(ctx.find_root().command, game, folder)))
