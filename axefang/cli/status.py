from pathlib import Path

import click

from axefang.cli._options import last_option
from axefang.cli.common import dir_option, existing_game, game_in, json_option, print_json
from axefang.cli.tables import print_table
from axefang.door.errors import printable
from axefang.files.closure import spoken
from axefang.node.editors import review
from axefang.sysop._game_copy import require_game
from axefang.sysop.status import game_status, list_backups, read_log, status_lines


@click.command()
@json_option
@dir_option
def status(as_json: bool, folder: Path | None) -> None:
    """Say whether the game is open, and what waits for you."""
    with existing_game(folder) as hub:
        areas = sum(bool(each["asked"] or each["changes"]) for each in review.list_areas(hub))
        report = game_status(hub) | {"areas": areas}
    if as_json:
        print_json(report)
    else:
        click.echo("\n".join(map(printable, status_lines(report))))


@click.command()
@click.option("--gods", is_flag=True, help="The gods' commands instead.")
@last_option
@json_option
@dir_option
def log(gods: bool, seconds: float | None, as_json: bool, folder: Path | None) -> None:
    """Print the log of calls, moderation and faults."""
    require_game(game := game_in(folder))
    rows = read_log(game, gods, seconds)
    if as_json:
        print_json(rows)
        return
    for row in rows:
        lines = "{when} {level} {text}".format_map(row).split("\n")
        click.echo("\n    ".join(map(printable, lines)))
    if not rows:
        click.echo("The log has no such lines.")


@click.command()
@json_option
@dir_option
def backups(as_json: bool, folder: Path | None) -> None:
    """List the backups in BACKUPS, and their age."""
    require_game(game := game_in(folder))
    rows = list_backups(game)
    if as_json:
        print_json(rows)
        return
    shown = [
        {"age": spoken(row["age_seconds"]), "bytes": f"{row['bytes']:,}", "archive": row["archive"]}
        for row in rows
    ]
    print_table(shown, otherwise="There are no backups yet. To make one: axefang backup")
