"""Imports a 1995 game into a game directory."""

import os
import shutil
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from string import ascii_uppercase

from axefang.files.disk import locate, make_folder, read_text, sync_folder, write_file
from axefang.files.errors import FileError
from axefang.files.game_dir import GameDir, has_magic, stock_data
from axefang.files.journal import Journal
from axefang.files.legacy.characters import Veteran, convert_characters
from axefang.files.legacy.folder import OldFolder
from axefang.files.legacy.mending import Mender
from axefang.files.legacy.world import convert_world
from axefang.files.passwords import hash_password
from axefang.files.players import PC_FILE, PlayerFiles
from axefang.files.settings import settings_text
from axefang.files.world.build import write_world
from axefang.files.world.library import DiskLibrary
from axefang.files.world.source import WorldSource
from axefang.game.model.settings import Settings
from axefang.share.lifecycle import closed_for_work
from axefang.share.paths import DataDir

Progress = Callable[[int, int], None]  # passwords hashed, and how many there are

MOST_THREADS = 8
_WORK = ".importing"
# All that an import replaces, besides DATA.
_PARTS = ("OBJS", "MOBS", "TEXT", "ZONES", "PLAYER", "HELP", "MOTD", "DOCS/HELP_TAB", "WORLD")


@dataclass(frozen=True)
class Report:
    rooms: int
    mobs: int
    objects: int
    characters: int
    items: int
    missing: list[str]
    mended: list[str]
    zone_problems: list[str]
    backup: str | None


def import_game(
    source: Path, game: GameDir, replace: bool = False, progress: Progress = lambda *_: None
) -> Report:
    old, mender = OldFolder(source), Mender()
    _require_old_game(old)
    _require_room(game, source, replace)
    world = convert_world(old, mender)
    veterans = convert_characters(old, world, mender)
    _hash_passwords(veterans, progress)
    with closed_for_work(game):
        _require_room(game, source, replace)  # a caller may have started a game meanwhile
        work = game.root / _WORK
        shutil.rmtree(work, ignore_errors=True)
        try:
            new = GameDir(work / "new")
            _write_game(new, old, world, veterans)
            problems = DiskLibrary(new).loads()[1]
            backup = _back_up(game, work / "backup")
            _move_in(new, game)
        finally:
            shutil.rmtree(work, ignore_errors=True)
    return Report(
        rooms=len(world.rooms),
        mobs=len(world.mobs),
        objects=len(world.objects),
        characters=len(veterans),
        items=sum(len(each.saved.items) for each in veterans),
        missing=old.missing(),
        mended=mender.notes,
        zone_problems=[each.removeprefix(f"{work / 'new' / 'ZONES'}{os.sep}") for each in problems],
        backup=str(backup) if backup else None,
    )


def _require_old_game(old: OldFolder) -> None:
    if not (rooms := old.find("WORLD.MUD")):
        raise FileError(
            f"{old.root}: holds no 1995 game. Name the folder with WORLD.MUD or WORLD/WORLD.MUD."
        )
    if has_magic(rooms):
        raise FileError(f"{old.root}: is not a 1995 game, and needs no import. Play it with --dir.")


def _require_room(game: GameDir, source: Path, replace: bool) -> None:
    source = source.resolve()
    places = (game.data, game.root / _WORK, *_parts(game), *_files_of(game))
    written = [path.resolve() for path in places]
    if any(path.is_relative_to(source) or source.is_relative_to(path) for path in written):
        raise FileError(
            f"{game.root}: overlaps the 1995 game, which is never changed."
            " Give the new game a folder outside it, with --dir."
        )
    if not replace and any(_files_of(game)):
        raise FileError(
            f"{game.root}: already holds a game. Choose another folder with --dir,"
            " or add --replace to back that game up and replace it."
        )


def _hash_passwords(veterans: list[Veteran], progress: Progress) -> None:
    with ThreadPoolExecutor(min(MOST_THREADS, os.cpu_count() or 1)) as pool:
        hashes = pool.map(hash_password, [each.password for each in veterans])
        for done, (veteran, hashed) in enumerate(zip(veterans, hashes, strict=True), 1):
            assert veteran.saved.character.player
            veteran.saved.character.player.password = hashed
            progress(done, len(veterans))


def _write_game(new: GameDir, old: OldFolder, world: WorldSource, veterans: list[Veteran]) -> None:
    write_world(new, world)
    if zone_file := old.find("ZONE.MUD"):
        write_file(new.zone_file, read_text(zone_file).encode())
    for path in (new.help, new.motd, new.help_table):
        text = old.find(path.name) or locate(stock_data(), "text", path.name)
        write_file(path, text.read_bytes())
    write_file(new.pc_file, PC_FILE.header)
    for veteran in veterans:
        PlayerFiles(new).write(veteran.saved)


def _parts(game: GameDir) -> list[Path]:
    return [locate(game.root, *part.split("/")) for part in _PARTS]


def _data_of(game: GameDir) -> list[Path]:
    return [path for path in game.data.glob("*") if path != DataDir(game.data).locks]


def _files_of(game: GameDir) -> Iterator[Path]:
    """Every file that an import would replace. The drafts of one that was killed do not count."""
    for part in (*_parts(game), *_data_of(game)):
        walk = os.walk(part, followlinks=True)
        paths = [part, *(Path(folder, name) for folder, _, names in walk for name in names)]
        yield from (path for path in paths if path.is_file() and path.suffix != ".tmp")


def _back_up(game: GameDir, draft: Path) -> Path | None:
    """A whole game directory, which gets its name only when it is complete."""
    if not (files := list(_files_of(game))):
        return None
    for path in (*files, *filter(Path.exists, [game.settings])):
        write_file(draft / path.relative_to(game.root), path.read_bytes())
    folder, name = game.backups, time.strftime("before-import-%Y%m%d-%H%M%S")
    places = (folder / (name if n == 1 else f"{name}-{n}") for n in count(1))
    backup = next(place for place in places if not place.exists())
    _move(draft, backup)
    return backup


def _move_in(new: GameDir, game: GameDir) -> None:
    for folder in (game.logs, *(locate(game.players, letter) for letter in ascii_uppercase)):
        make_folder(folder)
    files: dict[Path, bytes | None] = dict.fromkeys(_files_of(game))
    for path in _files_of(new):
        files[locate(game.root, *path.relative_to(new.root).parts)] = path.read_bytes()
    if not game.settings.exists():
        files[game.settings] = settings_text(Settings()).encode()
    Journal.of(game).replace(files, last=game.room_file)


def _move(path: Path, place: Path) -> None:
    make_folder(place.parent)
    shutil.move(path, place)
    for folder in (place.parent, path.parent):
        sync_folder(folder)
