"""How the two doors answer a call, and how they show an error to a caller."""

import logging
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

import click

from axefang.door import DoorError, Line, Link, LinkChoice, answer
from axefang.door.config import game_folder
from axefang.door.parting import turn_away
from axefang.door.stdio import StdioLink, is_run_by_hand, stderr_reaches_caller
from axefang.files.errors import FileError
from axefang.files.game_dir import GameDir
from axefang.files.log import log_to
from axefang.files.world.build import refuse_1995_game
from axefang.node.apology import apology

log = logging.getLogger(__name__)


class DoorCommand(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Through a BBS, a wrong command line is one more error that must stay on the screen."""
        config = Path(args[0]) if args else None
        try:
            return super().parse_args(ctx, args)
        except click.UsageError as error:
            if config is None or not config.is_file() or is_run_by_hand():
                raise
            log_to(GameDir(game_folder(config, 0)))
            _turn_away(f"The door's command line is wrong. {error.format_message()}", StdioLink())
            if stderr_reaches_caller():
                ctx.exit(error.exit_code)
            raise


def answered(
    config: Path, node: int, folder: Path | None, drop: Path | None, link: dict[str, Any]
) -> Line:
    """The call, with the log open. If there can be none, this says why and exits."""
    game = GameDir(folder.absolute() if folder else game_folder(config, node))
    log_to(game)

    def tell(error: DoorError, link: Link) -> None:
        _turn_away(_cause(error, game), link)

    try:
        try:
            choice = LinkChoice(**link)
        except DoorError as error:
            tell(error, StdioLink())
            raise
        return answer(config, node, choice, drop, tell)
    except DoorError as error:
        fail(_cause(error, game))


def fail(problem: str) -> NoReturn:
    """The sysop reads it on standard error, unless that is a caller's screen."""
    with suppress(OSError):
        if is_run_by_hand() or not stderr_reaches_caller():
            click.echo(problem, err=True)
    sys.exit(1)


def _cause(error: DoorError, game: GameDir) -> str:
    """In a 1995 game folder, report that first: the old drop path or port is only a symptom."""
    try:
        refuse_1995_game(game)
    except FileError as older:
        return str(older)
    return str(error)


def _turn_away(problem: str, link: Link) -> None:
    log.error("%s", problem)
    turn_away(link, apology(problem))
