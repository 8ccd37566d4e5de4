from collections import Counter
from dataclasses import asdict
from pathlib import Path

import click

from axefang.cli.common import (
    FILE_OR_FOLDER,
    dir_option,
    existing_game,
    game_in,
    json_option,
    print_json,
)
from axefang.cli.keeping import _game_to_read
from axefang.files.world.merge import NOUNS
from axefang.sysop._game_copy import readable
from axefang.sysop.worlds import (
    Changes,
    Summary,
    add_areas,
    build_world,
    export_world,
    remove_area,
    upgrade_game,
)

_OLD_GAME = "The game as it was"


@click.command()
@click.argument("out", type=FILE_OR_FOLDER)
@click.option(
    "--area", "areas", metavar="KEY", multiple=True, help="Only this area. May be repeated."
)
@json_option
@dir_option
def export(out: Path, areas: tuple[str, ...], as_json: bool, folder: Path | None) -> None:
    """Write the world as TOML, into the folder OUT.

    If OUT ends in .toml, write one area into that file.
    """
    with readable(_game_to_read(folder), near=out) as hub:
        summary = export_world(hub, out, [key.lower() for key in areas])
    _print_summary(summary, as_json, "Exported", f"to {out}", "What that replaced there")


@click.command()
@click.argument("src", type=FILE_OR_FOLDER)
@click.option("--add", is_flag=True, help="Add or update SRC's areas, also while nodes run.")
@click.option("--as", "as_key", metavar="KEY", default="", help="With --add: the area's key here.")
@json_option
@dir_option
def build(src: Path, add: bool, as_json: bool, folder: Path | None, as_key: str = "") -> None:
    """Make the world from the TOML in the folder SRC.

    With --add, SRC may also be one area's file. A game that is there is backed up first, and keeps
    its characters.
    """
    if as_key and not add:
        raise click.UsageError("--as goes with --add.")
    if add:
        with existing_game(folder) as hub:
            _print_changes(add_areas(hub, src, as_key.lower()), as_json)
    else:
        game = game_in(folder)
        _print_summary(build_world(src, game), as_json, "Built", f"in {game.root}")


@click.command()
@click.option("--dry-run", is_flag=True, help="List what would change, and change nothing.")
@json_option
@dir_option
def upgrade(dry_run: bool, as_json: bool, folder: Path | None) -> None:
    """Merge in this release's stock world, keeping the gods' edits."""
    with existing_game(folder) as hub:
        _print_changes(changes := upgrade_game(hub, dry_run), as_json, dry_run)
    if changes.backup and not as_json:
        click.echo("If axefang serve has run since before this release was installed, restart it.")


@click.command()
@click.argument("area")
@click.option("--dry-run", is_flag=True, help="List what would change, and change nothing.")
@json_option
@dir_option
def remove(area: str, dry_run: bool, as_json: bool, folder: Path | None) -> None:
    """Remove an area by its key, also while nodes run. Players keep what they own."""
    with existing_game(folder) as hub:
        _print_changes(remove_area(hub, area.lower(), dry_run), as_json, dry_run)


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}" + ("" if count == 1 or noun.endswith("s") else "s")


def _print_summary(
    summary: Summary, as_json: bool, verb: str, place: str, kept: str = _OLD_GAME
) -> None:
    if as_json:
        print_json(asdict(summary))
        return
    sizes = ", ".join(_counted(getattr(summary, name), noun) for name, noun in NOUNS.items())
    click.echo(f"{verb} {sizes} {place}.")
    _print_list("Note", summary.notes)
    _print_backup(summary.backup, kept)


def _print_changes(changes: Changes, as_json: bool, dry_run: bool = False) -> None:
    if as_json:
        print_json(asdict(changes))
        return
    for done, planned, entries, loads in (
        ("Added", "Would add", changes.added, changes.loads_added),
        ("Changed", "Would change", changes.changed, 0),
        ("Removed", "Would remove", changes.removed, changes.loads_removed),
    ):
        if counts := Counter(each.split()[0] for each in entries) + Counter(load=loads):
            sizes = ", ".join(_counted(count, noun) for noun, count in counts.items())
            click.echo(
                f"{planned if dry_run else done} {sizes}" + (":" if dry_run and entries else ".")
            )
        for entry in entries if dry_run else []:
            click.echo(f"  {entry}")
    if changes.is_empty:
        click.echo("The game is up to date.")
    _print_list("Edited in this game, and kept", changes.edited)
    _print_list("Both sides differ, and this game's version stands", changes.kept)
    _print_list("Note", changes.notes)
    _print_backup(changes.backup)


def _print_list(heading: str, lines: list[str]) -> None:
    if lines:
        click.echo("\n  ".join([f"{heading}:", *lines]))


def _print_backup(backup: str | None, kept: str = _OLD_GAME) -> None:
    if backup:
        click.echo(f"{kept} is in {backup}.")
