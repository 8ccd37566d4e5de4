import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from axefang.cli.answering import DoorCommand, answered, fail
from axefang.cli.common import FOLDER, dir_option, game_in
from axefang.door import console
from axefang.door.stdio import stderr_reaches_caller
from axefang.files.game_dir import GameDir
from axefang.files.world.build import refuse_1995_game
from axefang.node.run import run_node
from axefang.sysop.daily import back_up_if_due, end_season_if_due

_DOOR_OPTIONS = (
    click.argument("config", type=click.Path(path_type=Path)),
    click.argument("node", type=click.IntRange(0, 255)),
    click.option("--dir", "folder", type=FOLDER, help="The game directory, over the config's."),
    click.option("--drop", type=click.Path(path_type=Path), help="The drop file, over line 1."),
    click.option("--stdio", is_flag=True, help="Talk over standard input and output."),
    click.option("--socket", type=int, metavar="HANDLE", help="Talk over an inherited socket."),
    click.option("--connect", metavar="PORT_OR_PATH", help="Connect to the BBS on this machine."),
    click.option("--serial", metavar="DEVICE", help="Talk over a serial port or a pyserial URL."),
    click.option("--local", is_flag=True, help="Play at the console, as the sysop."),
    click.option("--carrier/--no-carrier", default=None, help="Serial: watch the carrier."),
    click.option("--rtscts/--no-rtscts", default=None, help="Serial: use RTS/CTS flow control."),
)


def door_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_DOOR_OPTIONS):
        command = option(command)
    return command


@click.command(cls=DoorCommand)
@door_options
def door(config: Path, node: int, folder: Path | None, drop: Path | None, **link: Any) -> None:
    """Answer one caller for a BBS. The word `door` can be left out."""
    line, at_console = answered(config, node, folder, drop, link), link["local"]
    sysop = line.config.sysop.casefold()
    problem = run_node(
        game_in(folder or line.config.game_dir),
        node,
        line.caller,
        line.link,
        back_up_if_due,
        board=line.config.board,
        by_sysop=at_console or (sysop != "" and line.caller.name.casefold() == sysop),
        at_console=at_console,
        first=end_season_if_due,
    )
    exit_with(problem, at_console)


@click.command()
@dir_option
def local(folder: Path | None) -> None:
    """Play at the console, with no BBS and no config."""
    refuse_1995_game(GameDir(folder or Path.cwd()))
    game = game_in(folder)
    problem = run_node(
        game,
        None,
        *console(""),
        back_up_if_due,
        by_sysop=True,
        at_console=True,
        first=end_season_if_due,
    )
    exit_with(problem)


def exit_with(problem: str | None, was_shown: bool = True) -> None:
    """Exit, without printing an error that the same screen already shows."""
    if problem and was_shown and stderr_reaches_caller():
        sys.exit(1)
    if problem:
        fail(problem)
