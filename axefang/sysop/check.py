"""Looks a whole game over, or a world that is still TOML. It changes nothing."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from axefang.files.errors import FileError
from axefang.files.framing import RESTORE
from axefang.files.library import DiskLibrary
from axefang.files.players import PlayerFiles
from axefang.files.source import WorldSource, read_world
from axefang.files.tree import GameDir
from axefang.share.lifecycle import opened
from axefang.sysop.problems import Problem, error, error_from
from axefang.sysop.world_checks import named, world_problems


@dataclass
class Report:
    rooms: int = 0
    mobs: int = 0
    objects: int = 0
    problems: list[Problem] = field(default_factory=list)


def check_game(game: GameDir) -> Report:
    try:
        with opened(game) as hub:
            with hub.scribe.files_at_rest():
                library = DiskLibrary(game)
                world = whole_world(library)
                found = [*_damage(game, library), *map(error_from, library.loads()[1])]
                found += [error(*fault) for fault in PlayerFiles(game).faults()]
            return _report(world, found)
    except FileError as problem:
        return Report(problems=[error_from(problem)])


def check_source(folder: Path) -> Report:
    try:
        return _report(read_world(folder), [])
    except FileError as problem:
        return Report(problems=[error_from(problem)])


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
    problems = sorted([*found, *world_problems(world)], key=lambda each: each.severity)
    return Report(len(world.rooms), len(world.mobs), len(world.objects), problems)


def _damage(game: GameDir, library: DiskLibrary) -> Iterator[Problem]:
    for path, noun, faults in (
        (game.room_file, "room", library.rooms.faults()),
        (game.mob_file, "mob", library.mobs.faults()),
        (game.object_file, "object", library.objects.faults()),
    ):
        for number, fault in faults.items():
            yield error(f"{path}, {noun} {number}", f"It is damaged: {fault}. {RESTORE}")
    yield from map(error_from, library.area_faults.values())
    for room, way, number in library.lost_exits():
        yield error(named(room), f"Its exit {way} leads to room {number}, which is not there.")
