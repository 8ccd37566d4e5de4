"""Options that several of the sysop's commands take."""

from pathlib import Path

import click

from axefang.cli.common import FILE_OR_FOLDER
from axefang.game.parsing.durations import seconds_in

_FOR_GOOD = ("good", "ever", "forever", "for good", "for ever", "permanent")


def _seconds(_: click.Context, __: click.Parameter, typed: str | None) -> float | None:
    if typed is None or typed.strip().casefold() in _FOR_GOOD:
        return None
    if (seconds := seconds_in(typed)) is None:
        raise click.BadParameter(
            f"{typed!r} is no length of time up to ten years. Try 30m, 12h, 7d, 2w or '3 months'."
        )
    return seconds


for_option = click.option(
    "--for",
    "seconds",
    metavar="TIME",
    callback=_seconds,
    help="How long, such as 12h, 7d or 2w. Default: for good.",
)
last_option = click.option(
    "--last", "seconds", metavar="TIME", callback=_seconds, help="Such as 12h or 2d."
)
source_option = click.option(
    "--source",
    type=FILE_OR_FOLDER,
    help="A folder of world TOML or an area's file, in place of a game.",
)


def pass_dir_down(ctx: click.Context, folder: Path | None) -> None:
    """So that --dir may come before the subcommand or after it."""
    ctx.default_map = {ctx.invoked_subcommand or "": {"folder": folder}}
