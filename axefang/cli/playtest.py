from dataclasses import asdict
from pathlib import Path
from typing import Any

import click
from msgspec.structs import replace

from axefang.cli._options import source_option
from axefang.cli.common import dir_option, existing_game, json_option, print_json
from axefang.cli.tables import print_table
from axefang.door.errors import printable
from axefang.files.world._area_file import is_area_file
from axefang.files.world.source import WorldSource, read_world
from axefang.game.model.settings import Settings
from axefang.game.model.terms import Class
from axefang.playtest._areas import HUNT_MINUTES, HUNTERS, AreaReport, try_area
from axefang.playtest._bot import Land
from axefang.playtest._targets import Results, try_targets
from axefang.share.errors import ShareError
from axefang.sysop.check import _in_stock_world, whole_world


@click.command("playtest")
@click.option("--area", metavar="KEY", help="Only this area. It may be closed.")
@click.option(
    "--targets",
    is_flag=True,
    help="Try every class against the game's balance targets instead. It takes minutes for each.",
)
@click.option(
    "--class",
    "classes",
    multiple=True,
    type=click.Choice([each.value for each in Class]),
    help="With --targets: only this class. It may be repeated.",
)
@source_option
@json_option
@dir_option
def _playtest(
    area: str | None,
    targets: bool,
    classes: tuple[str, ...],
    source: Path | None,
    as_json: bool,
    folder: Path | None,
) -> None:
    """Let bots play a copy of the world, and report its pace, deaths and unfinishable quests."""
    if targets and area is not None:
        raise click.UsageError("Give --area or --targets, not both.")
    if classes and not targets:
        raise click.UsageError("--class goes with --targets.")
    world, settings, own = _read(source, folder)
    if targets:
        _show_targets(try_targets(Land(world, settings), [*map(Class, classes or Class)]), as_json)
        return
    keys = own if area is None else [area.strip().lower()]
    for key in keys:
        if key not in world.areas:
            raise ShareError(printable(f"There is no area {key}. Try: {', '.join(world.areas)}"))
        world.areas[key] = replace(world.areas[key], closed=False)
    land = Land(world, settings)
    reports = (try_area(land, key) for key in keys)
    if as_json:
        print_json({"areas": list(map(asdict, reports))})
        return
    for report in reports:
        _show_area(report, world.areas[report.area].name)


def _read(source: Path | None, folder: Path | None) -> tuple[WorldSource, Settings, list[str]]:
    """The world and its settings, and the areas to try if none is named."""
    settings = Settings()
    if source and is_area_file(source):
        world, part = _in_stock_world(source)
        return world, settings, list(part.areas)
    if source:
        world = read_world(source)
    else:
        with existing_game(folder) as hub, hub.reading():
            world, settings = whole_world(hub.library), hub.settings
    return world, settings, [key for key, area in world.areas.items() if not area.closed]


def _show_area(report: AreaReport, name: str) -> None:
    click.echo(printable(f"{name} ({report.area})"))
    if report.pace:
        click.echo(
            f"\nHunting: {len(HUNTERS)} classes, {HUNT_MINUTES} minutes each."
            " Kills, gold and deaths are for an hour."
        )
    print_table(_rows(report.pace), "Nothing here can be hunted.")
    if report.deaths:
        causes = ", ".join(f"{key} ({count})" for key, count in report.deaths.items())
        click.echo(printable(f"Killed by or in: {causes}"))
    if report.foes:
        click.echo("\nNamed foes: per cent of fights won at the foe's level, with hirelings.")
        print_table(_rows(report.foes), "")
    click.echo()
    rows = [
        {"quest": each.key, "result": f"STUCK: {each.trouble}" if each.trouble else "finished"}
        for each in report.quests
    ]
    print_table(rows, "No quests.")
    click.echo()


def _show_targets(results: Results, as_json: bool) -> None:
    if as_json:
        print_json(asdict(results))
        return
    for table in (results.targets, results.classes, results.levels):
        print_table(_rows(table), "")
        click.echo()


def _rows(records: list[Any]) -> list[dict[str, Any]]:
    return [
        {name.replace("_", " "): "-" if it is None else it for name, it in asdict(each).items()}
        for each in records
    ]
