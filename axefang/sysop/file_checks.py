"""Reads every file of a game, for `check` and `doctor`. It writes nothing."""

import sqlite3
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

import msgspec

from axefang.files.databases import damage_in, uri_of
from axefang.files.disk import LARGEST_TEXT, locate, read_bytes, read_text, size_of
from axefang.files.errors import BAD_JSON, FileError
from axefang.files.framing import RESTORE
from axefang.files.game_dir import GameDir
from axefang.files.players import PlayerFiles
from axefang.files.post import PostFile, is_damage
from axefang.files.proofreader import Proofreader
from axefang.files.world._added import read_added
from axefang.files.world.library import DiskLibrary
from axefang.files.world.source import parse_area
from axefang.files.world.stock import base_file, read_base
from axefang.game.model.archive import RECORD_TYPES
from axefang.share.paths import DataDir
from axefang.sysop.problems import (
    Problem,
    caught,
    error,
    error_from,
    errors_from,
    unreadable,
    warning,
)
from axefang.sysop.world_checks import named

_LARGEST_SCREEN = 64 * 1024


def side_problems(game: GameDir) -> Iterator[Problem]:
    """Problems in files that need no lock to read. Opening the world may move these aside."""
    for check in (_post, _scores, _texts, _sleeping_world, _latest_backup):
        yield from caught(check(game))
    yield from unreadable(lambda: PostFile(game).copied_bans())
    yield from unreadable(lambda: read_base(base_file(game)))
    yield from unreadable(lambda: read_added(game.zones))
    for path in sorted(game.data.glob("POST.DB.damaged-*")):
        yield warning(
            path,
            "POST.DB was damaged and set aside as this, with its mail and notices. Restore a"
            " backup. Or see that `ban` lists everyone that it should, and delete this file.",
        )


def record_problems(game: GameDir) -> Iterator[Problem]:
    """Problems in world and player files. Hold the save lock, or a save looks like damage."""
    yield from caught(_world(game))
    yield from caught(error(*fault) for fault in PlayerFiles(game).faults())


def _world(game: GameDir) -> Iterator[Problem]:
    library = DiskLibrary(game)
    for path, noun, table in (
        (game.room_file, "room", library.rooms),
        (game.mob_file, "mob", library.mobs),
        (game.object_file, "object", library.objects),
    ):
        for number, fault in table.faults().items():
            yield error(f"{path}, {noun} {number}", f"It is damaged: {fault}. {RESTORE}")
    for room, way, number in library.lost_exits():
        yield error(named(room), f"Its exit {way} leads to room {number}, which is not there.")
    yield from map(error_from, library.loads()[1])
    library.areas()
    for key, fault in library.area_faults.items():
        yield from list(_area(game.area_file(key), key)) or [error_from(fault)]


def _area(path: Path, key: str) -> Iterator[Problem]:
    try:
        with suppress(OSError), Proofreader() as reader:
            if (document := reader.document(read_text(path), path)) is not None:
                reader.salvaged(path, document, partial(parse_area, key))
    except FileError as mistakes:
        yield from errors_from(mistakes)


def _post(game: GameDir) -> Iterator[Problem]:
    post = PostFile(game)
    cure = f"{RESTORE} Or move it away, and lose its mail and notices."
    if post.path.exists():
        yield from _database(post.path, cure, lambda database: _post_problems(post, database))
    elif post.bans_path.exists():
        yield warning(post.path, f"It is missing, with its mail and notices. {RESTORE}")


def _post_problems(post: PostFile, database: sqlite3.Connection) -> str | None:
    if not post.version_of(database):
        return "it has been emptied" if post.bans_path.exists() else None
    database.text_factory = bytes
    for shelf, data in database.execute("SELECT shelf, data FROM papers").fetchall():
        try:
            table = str(shelf, "utf-8", "replace").partition("/")[0]
            msgspec.json.decode(data, type=RECORD_TYPES.get(table, object))
        except (*BAD_JSON, TypeError):
            return f"a paper in {repr(shelf).removeprefix('b')} cannot be read"
    return None


def _scores(game: GameDir) -> Iterator[Problem]:
    if (path := locate(game.data, "WANDERER.DB")).exists():
        yield from _database(path, f"{RESTORE} Or move it away, and lose its hiscores.")


def _database(
    path: Path, cure: str, look: Callable[[sqlite3.Connection], str | None] = lambda _: None
) -> Iterator[Problem]:
    size_of(path)
    try:
        with closing(sqlite3.connect(uri_of(path.absolute(), "ro"), uri=True)) as database:
            damage = damage_in(database) or look(database)
    except UnicodeDecodeError:  # in SQLite's message, which quotes the file
        damage = "its table cannot be read"
    except sqlite3.Error as fault:
        code = getattr(fault, "sqlite_errorcode", sqlite3.SQLITE_ERROR)
        if code == sqlite3.SQLITE_READONLY_ROLLBACK:  # left by a kill; the next reader rolls back
            return
        if code != sqlite3.SQLITE_ERROR and not is_damage(fault):
            yield error(path, f"It cannot be read ({fault}). Check its permissions and its disk.")
            return
        damage = str(fault)
    if damage:
        yield error(path, f"It is damaged ({damage}). {cure}")


def _texts(game: GameDir) -> Iterator[Problem]:
    screens = sorted(locate(game.root, "SCREENS").glob("*.[aA][nNsS][sScC]"))
    limits = dict.fromkeys([game.help, game.motd, *screens], _LARGEST_SCREEN)
    for path, most in (limits | {game.help_table: LARGEST_TEXT}).items():
        if path.exists():  # the sysop may do without any of them
            yield from unreadable(partial(read_bytes, path, most=most))


def _sleeping_world(game: GameDir) -> Iterator[Problem]:
    data = DataDir(game.data)
    if data.damage_mark.exists():
        cure = "The live world is damaged. Once everyone has left, the next call mends it."
        yield warning(data.live, cure)
    with suppress(FileNotFoundError):
        crc = f"{zlib.crc32(read_bytes(data.asleep)):08x}".encode()
        if crc not in read_bytes(data.checksum).split():
            cost = "The world starts afresh, and what lay on its floors is lost. Check the disk."
            yield warning(data.asleep, f"It does not match {data.checksum.name}. {cost}")


def _latest_backup(game: GameDir) -> Iterator[Problem]:
    with suppress(FileNotFoundError):  # the day's first call is clearing old ones away
        archives = filter(Path.is_file, game.backups.glob("*.zip"))
        latest = max(archives, key=lambda path: path.stat().st_mtime, default=None)
        if latest and not _unpacks(latest):
            yield warning(latest, "The latest backup is damaged. Run: axefang backup")


def _unpacks(path: Path) -> bool:
    with path.open("rb") as file:
        try:
            return zipfile.ZipFile(file).testzip() is None
        except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
            return False
