"""Wanderer at the console and as a door."""

import logging
import os
import sys
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path
from typing import Any

import click
from msgspec.structs import replace

from axefang import __version__
from axefang.call import Call, Limits
from axefang.cli.answering import DoorCommand, answered
from axefang.cli.play import door_options, exit_with
from axefang.cli.wanderer_options import scoring_option
from axefang.door import Caller, DoorError, Line, Link, console, read_config
from axefang.files.disk import make_file, make_folder
from axefang.files.errors import FileError
from axefang.files.game_dir import GameDir
from axefang.files.settings import read_settings
from axefang.node.apology import apology
from axefang.node.run import limits_for
from axefang.term.dialog import Dialog, EndPaint, Say
from axefang.text import Role, Span, plain
from axefang.wanderer.alone import Setup, play_alone
from axefang.wanderer.engine import Scoring
from axefang.wanderer.keys import USUAL_KEYS, Keys
from axefang.wanderer.scores import FILE_NAME, Scores, ScoresError, table, tidied, user_folder
from axefang.wanderer.screen import ScreenError, screens_in, stock_folder

log = logging.getLogger(__name__)

_NAMES = ("NEWNAME", "NAME", "FULLNAME", "USER", "LOGNAME", "USERNAME")
_TROUBLES = (DoorError, FileError, OSError, ScoresError, ScreenError)


class _Wanderer(DoorCommand):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """CONFIG and NODE may be left out, and a flag that means nothing is set aside."""
        options = [each for each in self.get_params(ctx) if isinstance(each, click.Option)]
        for argument in set(self.params).difference(options):
            argument.required = False
        known = {"--", *(name for each in options for name in each.opts + each.secondary_opts)}
        valued = {name for each in options if not each.is_flag for name in each.opts}

        def is_stray(before: str, word: str) -> bool:
            return word[:1] == "-" and before not in valued and word.partition("=")[0] not in known

        words = [f"--stray={b}" if is_stray(a, b) else b for a, b in pairwise(["", *args])]
        return super().parse_args(ctx, words)


@click.command(cls=_Wanderer, context_settings={"help_option_names": ["-h", "--help"]})
@click.option("-s", "--scores", "listing", is_flag=True, help="List the hiscores.")
@click.option("--stray", hidden=True)
@click.option("--screens", type=click.Path(path_type=Path), help="A folder of screen.N files.")
@scoring_option
@door_options
@click.version_option(__version__)
def wander(
    config: Path | None,
    node: int | None,
    listing: bool,
    stray: str | None,
    screens: Path | None,
    scoring: Scoring,
    folder: Path | None,
    drop: Path | None,
    **link: Any,
) -> None:
    """Wanderer: take every diamond, then get out.

    \b
    wanderer                       plays at the console; --dir moves its scores
    wanderer CONFIG NODE           answers one caller for a BBS
    wanderer --replay SCREEN_FILE  plays moves from standard input, and prints JSON
    """
    try:
        if config and node is not None:
            if stray:
                raise click.NoSuchOption(stray)
            if listing:
                _list(Scores(GameDir(folder or read_config(config, node).game_dir).data, screens))
            else:
                os.umask(0o007)
                line = answered(config, node, folder, drop, link)
                _door(line, link["local"], folder, screens, scoring)
        elif listing or stray:
            _list(Scores(folder or user_folder(), screens))
        elif config:
            raise click.UsageError("A door needs its node number after the config file.")
        else:
            _console(folder or user_folder(), screens, scoring)
    except _TROUBLES as error:
        sys.exit(_explained(error))


def _list(scores: Scores) -> None:
    text = "\n".join(map(plain, table(scores.top())))
    click.echo(text.encode(sys.stdout.encoding, "replace"))


def _console(folder: Path, screens: Path | None, scoring: Scoring) -> None:
    try:
        keys = Keys(os.environ.get("NEWKEYS") or USUAL_KEYS)
    except ValueError as error:
        sys.exit(str(error))
    setup = Setup(_screens(screens), Scores(folder, screens), keys, scoring, lingers=False)
    names = (tidied(os.environ.get(each, "")) for each in _NAMES)
    caller, link = console(next(filter(None, names), ""))
    caller = replace(caller, ansi=os.environ.get("TERM") != "dumb")
    _run(link, caller, True, lambda call: play_alone(call, caller, setup))


def _door(
    line: Line, at_console: bool, folder: Path | None, screens: Path | None, scoring: Scoring
) -> None:
    game = GameDir(folder or line.config.game_dir)
    # Nobody's score goes under another caller's name.
    caller = replace(line.caller, name="") if line.caller.misplaced else line.caller

    def dialog(call: Call) -> Dialog[None]:
        call.set_limits(limits_for(caller, read_settings(game), at_console))
        make_folder(game.data)
        make_file(game.data / FILE_NAME)  # so that it is the BBS's, whoever plays first
        setup = Setup(_screens(screens), Scores(game.data, screens), Keys(), scoring, lingers=True)
        yield from play_alone(call, caller, setup)

    _run(line.link, caller, at_console, dialog)


def _screens(folder: Path | None) -> dict[int, Path]:
    if found := screens_in(folder := folder or stock_folder()):
        return found
    raise FileError(f"{folder}: holds no screens. They are named screen.1, screen.2 and so on.")


def _run(
    link: Link, caller: Caller, at_console: bool, dialog: Callable[[Call], Dialog[None]]
) -> None:
    problem = None

    def reporting(call: Call) -> Dialog[None]:
        nonlocal problem
        try:
            yield from dialog(call)
        except _TROUBLES as error:
            problem = _explained(error)
            if not at_console:
                log.error("%s", problem)
            yield EndPaint()
            yield Say(Span(problem if at_console else apology(problem), Role.WARNING))

    with Call(link, caller, Limits(), ctrl_c_hangs_up=at_console) as call:
        call.ask_terminal(caller)
        ending = call.run(reporting(call))
        if (ending or problem) and not at_console:  # the hiscores have already paused
            call.linger()
    exit_with(problem, at_console)


def _explained(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return str(error)
