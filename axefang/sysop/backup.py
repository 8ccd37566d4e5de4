"""The whole game as one zip: taken during play, and put back when nobody plays."""

import logging
import os
import re
import sqlite3
import time
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from io import BytesIO
from itertools import count
from pathlib import Path

from axefang.files.build import refuse_1995_game
from axefang.files.disk import (
    LARGEST_FILE,
    is_device,
    locate,
    make_folder,
    move_file,
    remove_file,
    size_of,
    write_file,
)
from axefang.files.errors import Damaged, FileError
from axefang.files.players import PC_FILE
from axefang.files.records import MOBS, OBJECTS, ROOMS
from axefang.files.tree import GameDir
from axefang.share.hub import Hub
from axefang.share.lifecycle import closed_for_work
from axefang.share.locks import Lock, is_held
from axefang.share.paths import DataDir

log = logging.getLogger(__name__)

Contents = dict[str, bytes]  # by path within the game directory

LARGEST_GAME = 2**30
# Named one by one, because a game directory may also be the BBS's, with its drop files.
_FOLDERS = ("MOBS", "OBJS", "TEXT", "ZONES", "PLAYER", "DOCS", "DATA", "WORLD")
_TEXTS = re.compile(r"axefang\.toml|help|motd")
_WIRING = re.compile(r"[^/]+\.cfg|axe\.sh|door\.bat")  # restored only where it is missing
_PASSING = re.compile(
    r"data/(locks/.*|multi\.dat.*|world\.(sav|crc)|unfinished|.*-journal)|.*\.(tmp|zip)"
)
_ROOM_FILE = "world/world.mud"
_NEEDED = {
    _ROOM_FILE: ROOMS.fixed,
    "mobs/mob.mud": MOBS.fixed,
    "objs/obj.mud": OBJECTS.fixed,
    "text/rooms/rooms.mud": ROOMS.text,
    "text/mobs/mobs.mud": MOBS.text,
    "text/objs/objs.mud": OBJECTS.text,
    "player/pc.mud": PC_FILE,
}


def back_up(hub: Hub, out: Path | None = None) -> Path:
    """Save everyone and archive the game. `out` is a file, or a folder in place of BACKUPS."""
    if out is None or out.is_dir():
        out = unused_name(out or hub.game.backups, "axefang")
    elif out.exists() and not zipfile.is_zipfile(out):
        raise FileError(f"{out}: is there already, and is no zip file. Choose another name.")
    with hub.transaction(save=True):
        pass
    archive_files(hub, out)
    return out


def archive_files(hub: Hub, out: Path) -> None:
    """Saves wait only for the reading, not for the packing."""
    with hub.scribe.files_at_rest():
        contents = _read_files(hub.game)
    _write_archive(out, contents)


def restore(game: GameDir, archive: Path) -> Path | None:
    """Returns the backup of what was there. Cut short, it leaves a game that will not start."""
    contents = _read_archive(archive)
    refuse_1995_game(game)
    with ExitStack() as stack:
        try:
            stack.enter_context(closed_for_work(game))
        except FileError:  # a MULTI.DAT was left behind, in a game too damaged to take it up
            _set_live_world_aside(game)
            stack.enter_context(closed_for_work(game))
        _move_live_world(DataDir(game.data))
        before = None
        if present := _read_files(game):
            before = unused_name(game.backups, "before-restore")
            _write_archive(before, present)
        _put_back(game, contents, present)
    log.info("Restored from %s", archive)
    return before


def _belongs(name: str) -> bool:
    name = name.lower()
    if "/" not in name:
        return bool(_TEXTS.fullmatch(name) or _WIRING.fullmatch(name))
    return name.partition("/")[0].upper() in _FOLDERS and not _PASSING.fullmatch(name)


def game_files(game: GameDir) -> Iterator[Path]:
    """Every file that a backup holds."""
    paths = list(game.root.iterdir())
    for top in filter(Path.is_dir, (locate(game.root, name) for name in _FOLDERS)):
        for folder, _, names in os.walk(top, onerror=_raise, followlinks=True):
            paths += (Path(folder, name) for name in names)
    return (path for path in sorted(paths) if _belongs(_name(game, path)) and path.is_file())


def _raise(error: OSError) -> None:
    raise error


def _name(game: GameDir, path: Path) -> str:
    return path.relative_to(game.root).as_posix()


def _read_files(game: GameDir) -> Contents:
    return {_name(game, path): _content(path) for path in game_files(game)}


def _content(path: Path) -> bytes:
    """Wanderer writes its scores without the save lock, so SQLite must take that copy."""
    if path.name.upper() == "WANDERER.DB":
        with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(path)) as database:
            database.execute("BEGIN")
            database.execute("SELECT 1 FROM sqlite_master").fetchall()
            return database.serialize()
    return path.read_bytes()


def unused_name(folder: Path, label: str, suffix: str = ".zip") -> Path:
    stem = f"{label}-{time.strftime('%Y-%m-%d-%H%M%S')}"
    paths = (folder / (stem + (f"-{n}" if n > 1 else "") + suffix) for n in count(1))
    return next(path for path in paths if not path.exists())


def _write_archive(out: Path, contents: Contents) -> None:
    packed = BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in contents.items():
            archive.writestr(name, data)
    with suppress(FileNotFoundError, PermissionError):  # a replaced file keeps its mode
        out.chmod(out.stat().st_mode & 0o770)
    write_file(out, packed.getvalue())
    log.info("Backed up to %s", out)


def _read_archive(path: Path) -> Contents:
    def refusal(fault: str) -> FileError:
        return FileError(f"{path}: {fault}. Nothing is changed. Choose another backup.")

    try:
        if size_of(path) > LARGEST_GAME:
            raise refusal("holds more than any game does")
        with zipfile.ZipFile(path) as archive:
            members = [each for each in archive.infolist() if not each.is_dir()]
            for name in (each.filename for each in members):
                if not (_is_plain(name) and _belongs(name)):
                    raise refusal(f"holds {name!r}, which is no part of a game")
            sizes = [each.file_size for each in members]
            if sum(sizes) > LARGEST_GAME or max(sizes, default=0) > LARGEST_FILE:
                raise refusal("holds more than any game does")
            contents = {each.filename: _unpacked(archive, each) for each in members}
    except FileNotFoundError:
        raise refusal("there is no such file") from None
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise refusal(f"is not a whole zip file ({error})") from None
    folded = {name.lower(): data for name, data in contents.items()}
    for name in (*_NEEDED, "zones/world.toml"):
        if name not in folded:
            raise refusal(f"has no {name.upper()}")
    for name, form in _NEEDED.items():
        try:
            form.body(path / name.upper(), folded[name])
        except Damaged as damage:
            raise refusal(f"its {name.upper()} is damaged ({damage})") from None
    return contents


def _unpacked(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    """No more than its stated size, which may be a lie. zipfile cannot hold other methods to it."""
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile("it is not packed with deflate")
    if member.header_offset < 0:
        raise zipfile.BadZipFile("its start is missing")
    with archive.open(member) as file:
        return file.read(member.file_size)


def _is_plain(name: str) -> bool:
    """Whether it stays inside the game directory, on every system."""
    return all(
        part.strip(". ") and not re.search(r"[\\:\0]", part) and not is_device(part.split(".")[0])
        for part in name.split("/")
    )


def _set_live_world_aside(game: GameDir) -> None:
    data = DataDir(game.data)
    with closing(Lock(data.door_lock)) as door, door:
        if not is_held(data.open_lock):
            _move_live_world(data)


def _move_live_world(data: DataDir) -> None:
    """After a crash it holds the newest copy of those who were playing, so it is kept."""
    aside = f".before-restore-{time.time_ns()}"
    for suffix in ("", "-wal"):
        if data.beside_live(suffix).exists():
            move_file(data.beside_live(suffix), data.beside_live(aside + suffix))


def _put_back(game: GameDir, contents: Contents, present: Contents) -> None:
    """The rooms go first and come last: with other world files but no rooms, no node starts."""
    wanted = {name.lower() for name in contents}
    if game.room_file.exists():
        remove_file(game.room_file)
    for name in present:
        if name.lower() not in wanted and not _WIRING.fullmatch(name.lower()):
            remove_file(game.root / name)
    game.unfinished.unlink(missing_ok=True)
    make_folder(game.logs)
    for name in sorted(contents, key=_turn):
        path = locate(game.root, *name.split("/"))
        if path.exists() and (
            _WIRING.fullmatch(name.lower()) or present.get(name) == contents[name]
        ):
            continue
        write_file(path, contents[name])
        if path.suffix == ".sh":
            path.chmod(0o770)


def _turn(name: str) -> tuple[bool, bool]:
    return name.lower() == _ROOM_FILE, name.lower() not in _NEEDED
