import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from axefang.cli._options import for_option, pass_dir_down
from axefang.cli.common import dir_option, existing_game, json_option, print_json
from axefang.cli.tables import print_table
from axefang.door.errors import printable
from axefang.game.parsing.durations import seconds_in, until_words
from axefang.sysop import moderation

_LAST_TIME = re.compile(r"\b(?:for (\S+(?: \S+)?)|(\d\S*(?: [a-z]+)?))$", re.IGNORECASE)


def _reason_options(command: Callable[..., None]) -> Callable[..., None]:
    """The reason may also be the last words of the line."""
    command = click.option("--reason", default="", help="Why. The caller is shown it.")(command)
    return click.argument("words", nargs=-1, metavar="[REASON]")(command)


def _reason(words: tuple[str, ...], reason: str, seconds: float | None) -> str:
    """A time without --for would become the reason for a ban that never ends."""
    start = 1 if words and words[0].casefold() == "for" else 0
    times = [" ".join(words[start : start + length]) for length in (2, 1)]
    if seconds is None and (last := _LAST_TIME.search(" ".join(words))):
        times.append(last[1] or last[2])
    for time in times:
        if seconds_in(time):
            raise click.UsageError(f'For a length of time, write: --for "{time}"')
    return " ".join([reason, *words]).strip()


@click.command()
@click.argument("name")
@_reason_options
@for_option
@click.option("--user", is_flag=True, help="Also its BBS user, under any character.")
@click.option("--address", is_flag=True, help="Also every character that calls from its address.")
@dir_option
def ban(
    name: str,
    words: tuple[str, ...],
    reason: str,
    seconds: float | None,
    user: bool,
    address: bool,
    folder: Path | None,
) -> None:
    """Keep a character out, and stop new ones from its last address."""
    with existing_game(folder) as hub:
        ban = moderation.ban_player(
            hub, name, _reason(words, reason, seconds), seconds, user, address
        )
        entry = hub.roster.find(ban.name)
    click.echo(f"{ban.name} is banned{until_words(ban.until) or ' for good'}.")
    if ban.alias:
        click.echo(printable(f"So is the BBS user {ban.alias}."))
    elif entry and entry.owner:
        more = "can still play other characters. To stop that, ban again with --user."
        click.echo(printable(f"The BBS user {entry.owner} {more}"))
    if ban.address:
        click.echo(f"So is the address {ban.address}.")
    elif home := ban.no_signups_from:
        click.echo(f"No new character can be made from {home}. To bar its others, add --address.")


@click.command()
@click.argument("name")
@dir_option
def unban(name: str, folder: Path | None) -> None:
    """Lift a character's ban, with its BBS user's and its address's."""
    with existing_game(folder) as hub:
        name = moderation.unban_player(hub, name)
    click.echo(f"{name} is no longer banned.")


@click.command()
@click.argument("name")
@_reason_options
@for_option
@dir_option
def mute(
    name: str, words: tuple[str, ...], reason: str, seconds: float | None, folder: Path | None
) -> None:
    """Stop a character's talk, mail and notices."""
    with existing_game(folder) as hub:
        name, mute = moderation.mute_player(hub, name, _reason(words, reason, seconds), seconds)
    click.echo(f"{name} is muted{until_words(mute.until) or ' for good'}.")


@click.command()
@click.argument("name")
@dir_option
def unmute(name: str, folder: Path | None) -> None:
    """Let a character talk again."""
    with existing_game(folder) as hub:
        name = moderation.unmute_player(hub, name)
    click.echo(f"{name} can talk again.")


@click.command()
@click.argument("name")
@_reason_options
@dir_option
def kick(name: str, words: tuple[str, ...], reason: str, folder: Path | None) -> None:
    """Save a character and end its call."""
    with existing_game(folder) as hub:
        name = moderation.kick_player(hub, name, " ".join([reason, *words]).strip())
    click.echo(f"{name} is saved and logged out.")


@click.command()
@click.argument("name")
@click.argument("new_name")
@dir_option
def rename(name: str, new_name: str, folder: Path | None) -> None:
    """Give a character a new name. Its mail, things and password go with it."""
    with existing_game(folder) as hub:
        name, new_name = moderation.rename_player(hub, name, new_name)
    click.echo(f"{name} is now {new_name}.")


@click.command()
@json_option
@dir_option
def waiting(as_json: bool, folder: Path | None) -> None:
    """List the new characters that wait for approval."""
    with existing_game(folder) as hub:
        rows = moderation.list_waiting(hub)
    if as_json:
        print_json(rows)
        return
    print_table(rows, otherwise="Nobody is waiting for approval.")
    if rows:
        click.echo("To let one in: axefang players approve NAME. To refuse: players delete NAME")


@click.command()
@click.argument("names", nargs=-1)
@click.option("--all", "everyone", is_flag=True, help="Everyone who waits.")
@dir_option
def approve(names: tuple[str, ...], everyone: bool, folder: Path | None) -> None:
    """Let new characters in, where signups = "approved"."""
    if bool(names) == everyone:
        raise click.UsageError("Give names or --all. For the list: axefang players waiting")
    with existing_game(folder) as hub:
        approved = moderation.approve_players(hub, names or None)
    click.echo(f"{', '.join(approved)} can now play." if approved else "Nobody is waiting.")


PLAYER_COMMANDS = (ban, unban, mute, unmute, kick, rename, waiting, approve)


@click.group(invoke_without_command=True)
@json_option
@dir_option
@click.pass_context
def bans(ctx: click.Context, as_json: bool, folder: Path | None) -> None:
    """List the bans, or add and lift those on addresses."""
    pass_dir_down(ctx, folder)
    if not ctx.invoked_subcommand:
        ctx.invoke(list_bans, as_json=as_json, folder=folder)


@bans.command("list")
@json_option
@dir_option
def list_bans(as_json: bool, folder: Path | None) -> None:
    """List the bans in force, on characters and on addresses."""
    with existing_game(folder) as hub:
        rows = moderation.list_bans(hub)
    if as_json:
        print_json(rows)
    else:
        print_table([*map(_ban_row, rows)], otherwise="Nobody is banned.")


def _ban_row(ban: dict[str, Any]) -> dict[str, Any]:
    signups = ban["no_signups_from"] and f"{ban['no_signups_from']} (signups)"
    return {
        "name": ban["name"],
        "user": ban["user"],
        "address": ban["address"] or signups,
        "until": ban["until"] or "for good",
        "by": ban["by"],
        "reason": ban["reason"],
    }


@bans.command("add")
@click.argument("address")
@_reason_options
@for_option
@dir_option
def add_ban(
    address: str, words: tuple[str, ...], reason: str, seconds: float | None, folder: Path | None
) -> None:
    """Ban an address, or a range such as 203.0.113.0/24 or 2001:db8::/48."""
    with existing_game(folder) as hub:
        added = moderation.ban_address(hub, address, _reason(words, reason, seconds), seconds)
    for each in added:
        click.echo(f"{each.address} is banned{until_words(each.until) or ' for good'}.")


@bans.command("lift")
@click.argument("address")
@dir_option
def lift_ban(address: str, folder: Path | None) -> None:
    """Lift the ban on an address or a range."""
    with existing_game(folder) as hub:
        lifted = moderation.lift_address(hub, address)
    for each in lifted:
        click.echo(f"The ban on {each} is lifted.")
