"""Checks a whole game, or a world that is still TOML. It changes nothing."""

from dataclasses import dataclass, field
from pathlib import Path

from axefang.files.errors import FileError
from axefang.files.game_dir import GameDir
from axefang.files.world.library import DiskLibrary
from axefang.files.world.source import WorldSource, read_world
from axefang.share.lifecycle import opened
from axefang.sysop.file_checks import record_problems, side_problems
from axefang.sysop.problems import Problem, error, errors_from, unreadable
from axefang.sysop.serve.server import read_rules
from axefang.sysop.world_checks import world_problems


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
        return _report(read_world(folder), [])
    except FileError as problem:
        return Report(problems=errors_from(problem))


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
