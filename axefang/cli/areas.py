import json
from collections.abc import Iterator
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

import click

from axefang.cli.common import dir_option, existing_game, json_option, print_json
from axefang.node.editors import review
from axefang.text import counted


@click.command()
@click.argument(
    "action",
    type=click.Choice(["list", "review", "approve", "reject", "assign"], case_sensitive=False),
    default="list",
)
@click.argument("words", metavar="[AREA]...", nargs=-1)
@click.option("--yes", is_flag=True, help="Approve without showing the review and asking.")
@json_option
@dir_option
def areas(
    action: str, words: tuple[str, ...], yes: bool, as_json: bool, folder: Path | None
) -> None:
    """Review and open the areas that gods build.

    \b
    areas                      lists them, and what waits for you
    areas review AREA          shows a new area, or the changes to an open one
    areas approve AREA...      shows the same, asks, and opens or changes it
    areas reject AREA [WHY]    drops the changes, or the request to open
    areas assign AREA GOD      gives a god an area
    """
    if action != "list" and (not words or (action == "assign" and len(words) != 2)):
        raise click.UsageError(f"Name the area{', and the god' if action == 'assign' else ''}.")
    keys = list(dict.fromkeys(each.lower() for each in words))
    with existing_game(folder) as hub:
        if action == "list":
            (print_json if as_json else _print_list)(review.list_areas(hub))
        elif action == "assign":
            review.assign(hub, keys[0], words[1])
            click.echo(f"{keys[0]} now belongs to {words[1]}.")
        elif action == "reject":
            review.reject(hub, keys[0], " ".join(words[1:]))
            click.echo(f"Turned down {keys[0]}.")
        elif action == "review":
            entries = [entry for key in keys for entry in review.review(hub, key)]
            (print_json if as_json else _print_review)(entries)
        else:
            reviews = [review.review(hub, key) for key in keys]
            if not any(reviews):
                raise click.ClickException("Nothing there is waiting for approval.")
            if not yes:
                _print_review([entry for each in reviews for entry in each])
                click.confirm("Put this before mortals?", abort=True)
            review.approve(hub, keys, review.fingerprint(reviews))
            click.echo(f"Approved {', '.join(keys)}.")
            for key in (each for each in keys if review._is_cut_off(hub, each)):
                click.echo(f"No exit leads into {key} yet. In the game: dig DIRECTION to ROOM")


def _print_list(rows: list[dict[str, Any]]) -> None:
    for row in rows:
        state = "open" if row["open"] else "asks to be opened" if row["asked"] else "closed"
        waiting = f", {counted(row['changes'], 'change')} waiting" if row["changes"] else ""
        click.echo(f"{row['key']:<16}{row['name']}, by {row['builder']}: {state}{waiting}")
    if not rows:
        click.echo("No god owns an area.")
    elif any(row["asked"] or row["changes"] for row in rows):
        click.echo("To read one's changes, and then decide: axefang areas approve AREA")


def _print_review(entries: list[dict[str, Any]]) -> None:
    for entry in entries:
        click.echo(f"{entry['kind']} {entry['key']}")
        for name in (each for each in entry["after"] if each not in ("key", "number")):
            old = list(_outline(name, entry["before"][name])) if name in entry["before"] else []
            new = list(_outline(name, entry["after"][name]))
            for line in _marked(old, new):
                click.echo(f"  {line}")
    if not entries:
        click.echo("Nothing is waiting.")


def _marked(old: list[str], new: list[str]) -> Iterator[str]:
    for change, start, end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
        if change != "equal":
            yield from (f"- {line}" for line in old[start:end])
        yield from (f"{' ' if change == 'equal' else '+'} {it}" for it in new[new_start:new_end])


def _outline(name: str, value: object) -> Iterator[str]:
    """A line for each plain value, indented under what holds it."""
    label = name if name.isidentifier() or name.isdecimal() else _quoted(name)
    if isinstance(value, list) and any(isinstance(each, dict | list) for each in value):
        value = {str(number): each for number, each in enumerate(value, 1)}
    if isinstance(value, dict) and value:
        yield f"{label}:"
        yield from (f"  {line}" for inner in value.items() for line in _outline(*inner))
    else:
        yield f"{label}: {_quoted(value)}"


def _quoted(value: object) -> str:
    """So that a builder's text cannot pass for other lines, or steer the terminal."""
    text = json.dumps(value, ensure_ascii=False)
    return "".join(each if each.isprintable() else json.dumps(each)[1:-1] for each in text)
