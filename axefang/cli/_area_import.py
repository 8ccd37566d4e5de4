import re
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from textwrap import fill

import click

from axefang.cli.common import (
    FILE_OR_FOLDER,
    FOLDER,
    dir_option,
    existing_game,
    json_option,
    print_json,
)
from axefang.files.diku._origins import is_world_name
from axefang.files.diku._planning import Choices
from axefang.files.diku._reading import read_paths
from axefang.files.diku._report import Report
from axefang.game.model.terms import GOD_LEVEL
from axefang.sysop._area_import import import_to_folder, import_to_game
from axefang.text import counted

_MOST_AREAS, _MOST_WARNINGS = 3, 2  # on the screen


def _levels(_: click.Context, __: click.Parameter, typed: str | None) -> tuple[int, int] | None:
    if typed is None:
        return None
    found = re.fullmatch(r"\s*([0-9]{1,2})(?:\s*-\s*([0-9]{1,2}))?\s*", typed)
    low, high = (int(found[1]), int(found[2] or found[1])) if found else (0, 0)
    if not 1 <= low <= high <= GOD_LEVEL:
        raise click.BadParameter(f"Give a range from 1 to {GOD_LEVEL}, lowest first, such as 5-12.")
    return low, high


def _world(_: click.Context, __: click.Parameter, typed: str | None) -> str:
    name = "-".join((typed or "").lower().split())
    if typed is not None and not is_world_name(name):
        raise click.BadParameter("Use up to 20 of a-z, 0-9, _ and -.")
    return name


@click.command("import-area")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=FILE_OR_FOLDER)
@click.option("--out", type=FOLDER, help="Write area files into this folder, and need no game.")
@click.option(
    "--world",
    metavar="NAME",
    callback=_world,
    help="Areas join up within it. Default: the dialect.",
)
@click.option("--levels", metavar="LOW-HIGH", callback=_levels, help="Scale the mobs onto these.")
@click.option("--entry", metavar="ROOM", type=int, help="The vnum where travellers arrive.")
@click.option("--open", "is_open", is_flag=True, help="Open the areas to mortals at once.")
@click.option("--dry-run", is_flag=True, help="Report, and change nothing.")
@json_option
@dir_option
def import_area(
    paths: tuple[Path, ...],
    out: Path | None,
    world: str,
    levels: tuple[int, int] | None,
    entry: int | None,
    is_open: bool,
    dry_run: bool,
    as_json: bool,
    folder: Path | None,
) -> None:
    """Add areas from Diku, Circle, tbaMUD, Merc, Envy, ROM or SMAUG, also while nodes run.

    PATH is an .are file, a folder with one zone's files, or a whole world's folder.
    """
    if out and folder:
        raise click.UsageError("Give --dir to add to a game or --out to write files, not both.")
    found, choices = read_paths(paths), Choices(world, levels, entry, is_open)
    if out:
        report = import_to_folder(out, found, choices, dry_run)
    else:
        with existing_game(folder) as hub:
            report = import_to_game(hub, found, choices, dry_run)
    if as_json:
        print_json(asdict(report))
        return
    for line in (*_what_came(report, dry_run), *_what_next(report, out, dry_run)):
        click.echo(
            fill(line, 79, subsequent_indent="  ", break_long_words=False, break_on_hyphens=False)
        )


def _tally(counts: dict[str, int]) -> str:
    return ", ".join(f"{topic} ({count:,})" for topic, count in counts.items())


def _what_came(report: Report, dry_run: bool) -> Iterator[str]:
    counts = {"area": len(report.areas), "room": report.rooms, "mob": report.mobs}
    counts |= {"object": report.objects, "shop": report.shops}
    sizes = ", ".join(counted(count, noun) for noun, count in counts.items())
    scripts = f", and {report.scripts_imported:,} of {report.scripts_attached:,} scripts in use"
    verb = "Would import" if dry_run else "Imported"
    yield f"{verb} {sizes}{scripts if report.scripts_attached else ''}."
    for area in report.areas if len(report.areas) <= _MOST_AREAS else ():
        state = ", updated" if area.key in report.updated else ""
        yield f"  {area.key}: {area.name}, levels {area.levels[0]}-{area.levels[1]}{state}"
    others = f"; {_tally(report.changed)}" if report.changed else ""
    yield f"Changed: levels, stats and prices are on this game's scale{others}."
    if report.left_out:
        yield f"Left out: {_tally(report.left_out)}."
    if report.kept:
        yield f"Edited in this game, and kept: {counted(len(report.kept), 'record')}."
    yield from (f"Warning: {each}" for each in report.warnings[:_MOST_WARNINGS])
    if (more := len(report.warnings) - _MOST_WARNINGS) > 0:
        yield f"And {counted(more, 'more warning')}."
    terms = " ".join(f"{game}: {terms}." for game, terms in report.licences.items())
    yield f"Licence terms. {terms} The login line and `credits` name the authors."


def _what_next(report: Report, out: Path | None, dry_run: bool) -> Iterator[str]:
    if dry_run:
        yield "Nothing is changed. For the full lists, add --json."
        return
    yield f"The full lists are in {report.report}"
    first = next((each for each in report.areas if each.entry), None)
    if out and report.backup:
        yield f"Files that you had edited are in {report.backup}"
    if out:
        yield f"Next: axefang build {out} --add"
    elif first and first.closed:
        yield f"Next, as a god: `goto {first.entry}` to look, and `buildarea` to open it."
    elif first:
        yield f"Players get there with: travel {first.key}"
