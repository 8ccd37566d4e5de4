import sys
from pathlib import Path
from typing import Any

import click

from axefang.cli.common import dir_option, existing_game, game_in, json_option, print_json
from axefang.cli.moderation import PLAYER_COMMANDS
from axefang.cli.tables import print_table
from axefang.door.errors import printable
from axefang.game.model.terms import GOD_LEVEL, Class, Race, Term
from axefang.share.lifecycle import opened
from axefang.sysop.players import (
    add_player,
    delete_player,
    demote,
    describe_player,
    entry_for,
    give_item,
    list_players,
    promote,
    set_password,
)
from axefang.text import counted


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


@click.group(commands=PLAYER_COMMANDS)
def players() -> None:
    """List, ban, mute, rename and look after characters."""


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
        if value is not None or label == "node":
            shown = "not playing" if value is None else value
            click.echo(printable(f"{label.replace('_', ' '):<10}{shown}"))
    _print_items(items, depth=1)


@players.command("list")
@json_option
@dir_option
def list_(as_json: bool, folder: Path | None) -> None:
    """List every character."""
    with existing_game(folder) as hub:
        rows = list_players(hub)
    if as_json:
        print_json(rows)
    else:
        print_table(rows, otherwise="There are no characters yet.")


@players.command()
@click.argument("name")
@_password_option
@dir_option
def password(name: str, password_stdin: bool, folder: Path | None) -> None:
    """Give a character a new password."""
    name, new = _known(name, folder), _password(password_stdin)
    with existing_game(folder) as hub:
        set_password(hub, name, new)
    click.echo(f"{name} has a new password.")


@players.command("promote")
@click.argument("name")
@click.option("--sysop", is_flag=True, help="Grant every god command, not only the earned ones.")
@dir_option
def promote_(name: str, sysop: bool, folder: Path | None) -> None:
    """Make a character a god."""
    with existing_game(folder) as hub:
        name = promote(hub, name, sysop)
    click.echo(f"{name} is a god, with a sysop's powers." if sysop else f"{name} is a god.")


@players.command("demote")
@click.argument("name")
@click.option(
    "--level", type=click.IntRange(1, GOD_LEVEL - 1), default=GOD_LEVEL - 1, show_default=True
)
@dir_option
def demote_(name: str, level: int, folder: Path | None) -> None:
    """Make a god mortal, or lower a mortal's level."""
    with existing_game(folder) as hub:
        name = demote(hub, name, level)
    click.echo(f"{name} is a mortal of level {level}.")


@players.command()
@click.argument("name")
@click.option("--yes", "-y", is_flag=True, help="Do not ask.")
@dir_option
def delete(name: str, yes: bool, folder: Path | None) -> None:
    """Delete a character. Its files are set aside."""
    name = _known(name, folder)
    if not yes:
        click.confirm(f"Delete {name}?", abort=True)
    with existing_game(folder) as hub:
        aside = delete_player(hub, name)
    days = hub.settings.deleted_days
    term = f", for at least {counted(days, 'day')}" if days else ""
    click.echo(f"Deleted {name}. The files are in {aside}{term}.")


@players.command("give-item")
@click.argument("name")
@click.argument("item")
@dir_option
def give_item_(name: str, item: str, folder: Path | None) -> None:
    """Give a character an object, named by its number or key."""
    with existing_game(folder) as hub:
        name, item = give_item(hub, name, item)
    click.echo(f"Gave {name} {item}.")


def _known(name: str, folder: Path | None) -> str:
    """Check the name before prompting, so that the game is not held open during the prompt."""
    with existing_game(folder) as hub:
        return entry_for(hub, name).name


def _print_items(items: list[dict[str, Any]], depth: int) -> None:
    for item in items:
        click.echo("  " * depth + item["name"] + (f" ({item['slot']})" if item["slot"] else ""))
        _print_items(item["contents"], depth + 1)
