import logging
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from axefang.cli._options import source_option
from axefang.cli.common import (
    dir_option,
    existing_game,
    game_in,
    json_option,
    print_json,
)
from axefang.cli.play import door_options
from axefang.door import LinkChoice
from axefang.door.errors import printable
from axefang.files.disk import read_bytes, write_file
from axefang.files.game_dir import GameDir, stock_data
from axefang.files.world._area_file import is_area_file, read_package
from axefang.files.world.build import refuse_1995_game
from axefang.files.world.source import read_world
from axefang.share.errors import ShareError
from axefang.sysop.check import check_game, check_source, whole_world
from axefang.sysop.doctor import diagnose
from axefang.sysop.map import draw_map
from axefang.sysop.problems import Problem
from axefang.text import counted


@click.command()
@source_option
@json_option
@dir_option
def check(source: Path | None, as_json: bool, folder: Path | None) -> None:
    """Look for damage and builders' mistakes. The exit status is 1 if there are errors."""
    if source:
        report = check_source(source)
    elif (game := game_in(folder)).exists or game.zones.exists():
        report = check_game(game)
    else:
        refuse_1995_game(GameDir(folder or Path.cwd()))
        raise ShareError(f"{game.root} holds no game. Name one with --dir, or TOML with --source.")
    counts = counted(report.rooms, "room"), counted(report.mobs, "mob")
    summary = [", ".join([*counts, counted(report.objects, "object")]) + "."]
    _conclude(asdict(report) if as_json else None, summary if report.rooms else [], report.problems)


@click.command("map")
@click.argument("out", type=click.File("w", lazy=True), default="-")
@click.option("--zone", type=click.IntRange(0), help="Only the rooms with this zone number.")
@click.option("--area", metavar="KEY", help="Only this area.")
@source_option
@dir_option
def map_(
    out: Any, zone: int | None, area: str | None, source: Path | None, folder: Path | None
) -> None:
    """Draw the world as an SVG, in OUT or on standard output."""
    if zone is not None and area is not None:
        raise click.UsageError("Give --zone or --area, not both.")
    if (old := Path(out.name)).is_file() and read_bytes(old, 0, 4) not in (b"<svg", b""):
        raise ShareError(f"{old}: is there already, and is no map. Choose another name.")
    if source:
        world = (
            read_package(source, read_world(stock_data() / "world")).world
            if is_area_file(source)
            else read_world(source)
        )
    else:
        with existing_game(folder) as hub, hub.reading():
            world = whole_world(hub.library)
    picture = draw_map(world, zone, area and area.lower())
    if out.name in ("-", "<stdout>") or (old.exists() and not old.is_file()):
        out.write(picture)
    else:
        write_file(old, picture.encode())  # whole, or the earlier map stays


@click.command()
@door_options
@json_option
def doctor(
    config: Path, node: int, folder: Path | None, drop: Path | None, as_json: bool, **link: Any
) -> None:
    """Check a node's set-up, and say what to change. Give it the door's own arguments."""
    logging.basicConfig(handlers=[logging.NullHandler()], force=True)  # it writes nothing
    report = diagnose(config, node, LinkChoice(**link), drop, folder)
    lines = [f"{part.capitalize():<13}{state}" for part, state in report.found.items()]
    _conclude(asdict(report) if as_json else None, lines, report.problems)


def _conclude(data: dict[str, Any] | None, lines: list[str], problems: list[Problem]) -> None:
    errors = sum(each.severity == "error" for each in problems)
    if data is not None:
        print_json(data)
    else:
        found = [f"{each.severity}: {each.where}: {each.message}" for each in problems]
        tally = f"{counted(errors, 'error')}, {counted(len(problems) - errors, 'warning')}."
        for line in (*lines, *found, tally if problems else "No problems."):
            click.echo(printable(line))
    if errors:
        sys.exit(1)
