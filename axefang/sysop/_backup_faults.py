"""Whether a game is fit to be kept as a good backup, and whether a newer release wrote it."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

from axefang.files import post
from axefang.files.databases import uri_of
from axefang.files.errors import Damaged, FileError
from axefang.files.framing import RESTORE, Format
from axefang.files.game_dir import GameDir
from axefang.files.players import PC_FILE, PlayerFiles
from axefang.files.world._added import read_added
from axefang.files.world.library import DiskLibrary
from axefang.files.world.records import MOBS, OBJECTS, ROOMS
from axefang.files.world.stock import base_file, read_base
from axefang.share.database import SCHEMA_VERSION
from axefang.share.errors import explained
from axefang.share.paths import DataDir
from axefang.sysop._backup_files import Contents, is_vital
from axefang.sysop.file_checks import _post, _scores
from axefang.sysop.problems import caught

ROOM_FILE = "world/world.mud"
NEEDED = {
    ROOM_FILE: ROOMS.fixed,
    "mobs/mob.mud": MOBS.fixed,
    "objs/obj.mud": OBJECTS.fixed,
    "text/rooms/rooms.mud": ROOMS.text,
    "text/mobs/mobs.mud": MOBS.text,
    "text/objs/objs.mud": OBJECTS.text,
    "player/pc.mud": PC_FILE,
}
_SQLITE, _USER_VERSION = b"SQLite format 3\0", slice(60, 64)


def lacks(contents: Contents) -> str | None:
    """What these files lack to make a game."""
    # Of names that differ only in case, the game takes the first.
    folded = {name.lower(): contents[name] for name in sorted(contents, reverse=True)}
    for name in (*NEEDED, "zones/world.toml"):
        if name not in folded:
            return f"has no {name.upper()}"
    for name, form in NEEDED.items():
        try:
            form.body(Path(name), folded[name])
        except (Damaged, FileError) as damage:
            return f"its {name.upper()} is damaged ({damage})"
    return None


def newer_file(contents: Contents) -> str | None:
    """The name of a file whose format is newer than this release reads."""
    for name in filter(is_vital, contents):
        data = contents[name]
        is_post = name.lower() == "data/post.db" and data.startswith(_SQLITE)
        if is_post and int.from_bytes(data[_USER_VERSION], "big") > post.VERSION:
            return name
        try:
            with suppress(Damaged):  # a header of any kind tells its version
                Format("NONE").body(Path(name), data)
        except FileError:
            return name
    return None


def has_newer_live_world(game: GameDir) -> bool:
    live = DataDir(game.data).live
    if live.is_file():
        address = uri_of(live.absolute(), "ro")
        with suppress(sqlite3.Error), closing(sqlite3.connect(address, uri=True)) as database:
            return bool(database.execute("PRAGMA user_version").fetchone()[0] > SCHEMA_VERSION)
    return False


def damage_in(game: GameDir) -> list[str]:
    """A line for each damaged file. The caller keeps writers out."""
    found: list[str] = []
    for faults in (_world_faults, _player_faults, _database_faults):
        try:
            found.extend(faults(game))
        except (FileError, OSError) as error:
            found.append(explained(error))
    return [brief(game, each) for each in found]


def brief(game: GameDir, fault: str) -> str:
    return fault.replace(f"{game.root}{os.sep}", "").removesuffix(RESTORE).rstrip()


def _world_faults(game: GameDir) -> Iterator[str]:
    library = DiskLibrary(game)
    for path, noun, numbers in (
        (game.room_file, "room", {*library.rooms.faults(), *(n for *_, n in library.lost_exits())}),
        (game.mob_file, "mob", set(library.mobs.faults())),
        (game.object_file, "object", set(library.objects.faults())),
    ):
        if numbers:
            more = f", as are {len(numbers) - 1} more" if len(numbers) > 1 else ""
            yield f"{path}: {noun} {min(numbers)} is damaged{more}."
    library.areas()
    yield from library.area_faults.values()
    if not game.zone_file.exists():
        yield f"{game.zone_file}: is missing."
    read_base(base_file(game))
    read_added(game.zones)


def _player_faults(game: GameDir) -> Iterator[str]:
    PC_FILE.check(game.pc_file)
    return (f"{path}: {fault}" for path, fault in PlayerFiles(game).faults())


def _database_faults(game: GameDir) -> Iterator[str]:
    archive = post.PostFile(game).path
    if archive.is_file() and not archive.stat().st_size:
        yield f"{archive}: is empty."
    for check in (_post, _scores):
        yield from (f"{each.where}: {each.message}" for each in caught(check(game)))
    # The first write after damage starts a new POST.DB, which is valid but lacks the old records.
    for path in sorted(game.data.glob("POST.DB.damaged-*")):
        yield f"{path}: holds mail and bans that were lost. To go on without them, move it away."
