import sys
from pathlib import Path
from typing import Any

import click

from axefang.cli.common import dir_option, existing_game, game_in, json_option, print_json
from axefang.game.model.terms import GOD_LEVEL, Class, Race, Term
from axefang.share.lifecycle import opened
from axefang.sysop.players import add_player, describe_player


class _TermChoice(click.Choice[Term]):
    """Takes "half elf", "Half-Elf" and "half_elf" alike."""

    def normalize_choice(self, choice: object, ctx: click.Context | None) -> str:
        return str(choice).casefold().replace(" ", "-").replace("_", "-")


_password_option = click.option(
    "--password-stdin", is_flag=True, help="Read the password from standard input."
)


def _password(from_stdin: bool) -> str:
    if from_stdin:
        return sys.stdin.readline().rstrip("\r\n")
    return str(click.prompt("Password", hide_input=True, confirmation_prompt=True))


@click.group()
def players() -> None:
    """Look after characters, also while nodes run."""


@players.command()
@click.argument("name")
@click.option("--race", type=_TermChoice(Race), required=True)
@click.option("--class", "class_", type=_TermChoice(Class), required=True)
@click.option("--level", type=click.IntRange(1, GOD_LEVEL), default=1, help="25 makes a god.")
@_password_option
@dir_option
def add(
    name: str, race: Race, class_: Class, level: int, password_stdin: bool, folder: Path | None
) -> None:
    """Make a character."""
    password = _password(password_stdin)
    with opened(game_in(folder)) as hub:
        name = add_player(hub, name, race, class_, level, password)
    click.echo(f"Added {name}, a level {level} {race.label} {class_.label}.")


@players.command()
@click.argument("name")
@json_option
@dir_option
def show(name: str, as_json: bool, folder: Path | None) -> None:
    """Show a character and its items."""
    with existing_game(folder) as hub:
        report = describe_player(hub, name)
    if as_json:
        print_json(report)
        return
    items = report.pop("items")
    for label, value in report.items():
        click.echo(f"{label:<7}{'not playing' if value is None else value}")
    _print_items(items, depth=1)


def _print_items(items: list[dict[str, Any]], depth: int) -> None:
    for item in items:
        click.echo("  " * depth + item["name"] + (f" ({item['slot']})" if item["slot"] else ""))
        _print_items(item["contents"], depth + 1)
