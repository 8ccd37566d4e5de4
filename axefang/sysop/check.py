"""Checks a whole game, or a world that is still TOML. It changes nothing."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from msgspec.structs import replace

from axefang.files.errors import FileError
from axefang.files.game_dir import GameDir, stock_data
from axefang.files.world._area_file import is_area_file, read_package
from axefang.files.world.export import _own_part
from axefang.files.world.library import DiskLibrary
from axefang.files.world.merge import extended, under_numbers
from axefang.files.world.source import KINDS, WorldSource, _unlisted, read_world
from axefang.share.lifecycle import opened
from axefang.sysop.file_checks import record_problems, side_problems
from axefang.sysop.problems import Problem, error, errors_from, unreadable, warning
from axefang.sysop.serve._settings import read_rules
from axefang.sysop.world_checks import GODS_ROOMS, world_problems


@dataclass
class Report:
    rooms: int = 0
    mobs: int = 0
    objects: int = 0
    problems: list[Problem] = field(default_factory=list)


def check_game(game: GameDir) -> Report:
    found = [*unreadable(lambda: read_rules(game)), *side_problems(game)]
    try:
        with opened(game) as hub:
            if (verdict := hub.database.value("PRAGMA quick_check(1)")) != "ok":
                cure = "Once everyone has left, delete it or WORLD.SAV."
                found.append(error(hub.data.live, f"It is damaged ({verdict}). {cure}"))
            with hub.scribe.files_at_rest():
                found += record_problems(game)
                world = whole_world(DiskLibrary(game))
            return _report(world, found)
    except FileError as problem:
        found += [*errors_from(problem), *(record_problems(game) if game.exists else ())]
        return Report(problems=_in_order(found))


def check_source(folder: Path) -> Report:
    try:
        if is_area_file(folder):
            return _check_area(folder)
        world = read_world(folder)
        return _report(world, [warning(*it.rsplit(": ", 1)) for it in _unlisted(folder, world)])
    except FileError as problem:
        return Report(problems=errors_from(problem))


def _in_stock_world(path: Path) -> tuple[WorldSource, WorldSource]:
    """The stock world with an area's file added, and that area alone."""
    stock = read_world(stock_data() / "world")
    part = read_package(path, stock).world
    host = _own_part(stock, [key for key in stock.areas if key not in part.areas])
    for section in KINDS:
        for key in part.section(section):
            host.section(section).pop(key, None)
    numbers = {name: {k: it.number for k, it in host.section(name).items()} for name in KINDS}
    used = {name: max([*numbers[name].values(), *GODS_ROOMS]) + 1 for name in KINDS}
    world = under_numbers(extended(host, part).after, numbers, used)
    world.landmarks = stock.landmarks
    return world, part


def _check_area(path: Path) -> Report:
    """As part of the stock world, and as walked from its own entry."""
    world, part = _in_stock_world(path)
    [area] = part.areas.values()
    entry = area.entry or next(iter(part.rooms), world.landmarks.start)
    world.landmarks = replace(world.landmarks, start=entry)
    world.areas[area.key] = replace(world.areas[area.key], closed=False)
    own = {key for section in (*KINDS, "quests") for key in part.section(section)}
    problems = [
        each
        for each in world_problems(world)
        if not own.isdisjoint(re.findall(r"[\w-]+:[\w-]+", each.where))
    ]
    return Report(len(part.rooms), len(part.mobs), len(part.objects), _in_order(problems))


def whole_world(library: DiskLibrary) -> WorldSource:
    """All that can be read."""
    return WorldSource(
        library.landmarks,
        {area.key: area for area in library.areas()},
        {room.key: room for room in library.rooms},
        {mob.key: mob for mob in library.mobs},
        {obj.key: obj for obj in library.objects},
        library.loads()[0],
    )


def _report(world: WorldSource, found: list[Problem]) -> Report:
    problems = _in_order([*found, *world_problems(world)])
    return Report(len(world.rooms), len(world.mobs), len(world.objects), problems)


def _in_order(problems: list[Problem]) -> list[Problem]:
    return sorted(dict.fromkeys(problems), key=lambda each: each.severity)
