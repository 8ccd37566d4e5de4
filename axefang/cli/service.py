import sys
from contextlib import suppress
from pathlib import Path

import click

from axefang.cli.common import dir_option, game_in
from axefang.files.access import this_user
from axefang.sysop._game_copy import require_game
from axefang.sysop.service import systemd_unit


@click.command()
@click.option("--telnet", metavar="[HOST:]PORT", help="Default: 0.0.0.0:2323, open to the network.")
@click.option("--rlogin", metavar="[HOST:]PORT", help="Answer other boards' RLogin calls here.")
@click.option("--web", metavar="[HOST:]PORT", help="Serve the web page here.")
@click.option("--ssh", metavar="[HOST:]PORT", help="Answer SSH calls here.")
@click.option("--user", help="Who runs it. Default: the owner of the game directory.")
@dir_option
def service(
    telnet: str | None,
    rlogin: str | None,
    user: str | None,
    folder: Path | None,
    ssh: str | None = None,
    web: str | None = None,
) -> None:
    """Print the systemd unit that serves this game."""
    require_game(game := game_in(folder))
    if sys.platform != "win32":
        with suppress(KeyError):  # an owner with no name
            user = user or game.root.owner()
    asked = {"--telnet": telnet, "--rlogin": rlogin, "--ssh": ssh, "--web": web}
    addresses = {flag: address for flag, address in asked.items() if address is not None}
    unit = systemd_unit(game, user or this_user(), addresses or {"--telnet": "0.0.0.0:2323"})
    click.echo(unit, nl=False)
