from pathlib import Path
from typing import Any

import click

from axefang.cli._options import last_option, pass_dir_down
from axefang.cli.common import dir_option, existing_game, json_option, print_json
from axefang.door.errors import printable
from axefang.sysop import evidence
from axefang.text import counted

_all_option = click.option("--all", "closed_too", is_flag=True, help="Closed ones too.")


@click.group(invoke_without_command=True)
@_all_option
@json_option
@dir_option
@click.pass_context
def reports(ctx: click.Context, closed_too: bool, as_json: bool, folder: Path | None) -> None:
    """Read and close players' reports, typos, bugs and ideas."""
    pass_dir_down(ctx, folder)
    if not ctx.invoked_subcommand:
        ctx.invoke(list_reports, closed_too=closed_too, as_json=as_json, folder=folder)


@reports.command("list")
@_all_option
@json_option
@dir_option
def list_reports(closed_too: bool, as_json: bool, folder: Path | None) -> None:
    """Print the open reports and notes, with the lines that they quote."""
    with existing_game(folder) as hub:
        rows = evidence.list_reports(hub, closed_too)
    if as_json:
        print_json(rows)
        return
    for row in rows:
        click.echo("\n".join(map(printable, report_lines(row))) + "\n")
    if not rows:
        click.echo("There are no open reports.")
        return
    if any(row["about"] and not row["about_deleted"] for row in rows):
        click.echo("To keep someone out for a week: axefang players ban NAME --for 7d REASON")
        click.echo("For a caller from your BBS, add --user.")
    click.echo("When one is dealt with: axefang reports close NUMBER")


def report_lines(row: dict[str, Any]) -> list[str]:
    deed = f"reports {row['about']}" if row["about"] else f"files a note ({row['kind']})"
    deed += " (since deleted)" if row["about_deleted"] else ""
    state = " (closed)" if row["closed"] else ""
    lines = [f"{row['number']}. {row['when']}  {row['by']} {deed}, in {row['room']}{state}"]
    lines += [f'   "{row["words"]}"'] if row["words"] else []
    if row["about"]:
        lines.append(f"   The game delivered {counted(len(row['lines']), 'line')} from them.")
    lines += [f"   > {line['when'][5:]}  {line['text']}" for line in row["lines"]]
    return lines


@reports.command("close")
@click.argument("numbers", nargs=-1, type=click.IntRange(1))
@click.option("--all", "everything", is_flag=True, help="Every open one.")
@dir_option
def close_reports(numbers: tuple[int, ...], everything: bool, folder: Path | None) -> None:
    """Close reports and notes that have been dealt with."""
    if bool(numbers) == everything:
        raise click.UsageError("Give numbers or --all. For the list: axefang reports")
    with existing_game(folder) as hub:
        closed = evidence.close_reports(hub, numbers or None)
    click.echo(f"Closed {', '.join(map(str, closed))}." if closed else "There are no open reports.")


@click.command()
@click.argument("name", default="")
@last_option
@json_option
@dir_option
def chat(name: str, seconds: float | None, as_json: bool, folder: Path | None) -> None:
    """Print the chat log, or one character's part of it."""
    with existing_game(folder) as hub:
        rows, is_on = evidence.read_chat(hub.game, name, seconds), hub.settings.chat_log
    if as_json:
        print_json(rows)
        return
    for row in rows:
        click.echo(printable("{when} {name}: {words}".format_map(row)))
    if not is_on:
        click.echo("The chat log is off. To keep one: axefang settings chat_log true")
    elif not rows:
        click.echo("The chat log has no such lines.")
