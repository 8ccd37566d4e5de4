"""Replaces a game's files with a backup's."""

import errno
import os
import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path, PurePosixPath

from axefang.files.access import refuse_network_disk, refuse_unwritable
from axefang.files.disk import PRIVATE_MODE, make_folder, move_file, remove_file, write_file
from axefang.files.errors import FileError
from axefang.files.game_dir import GameDir
from axefang.share.errors import ShareError
from axefang.share.lifecycle import closed_for_work
from axefang.share.locks import Lock
from axefang.share.paths import DataDir
from axefang.sysop._backup_faults import NEEDED, ROOM_FILE
from axefang.sysop._backup_files import JOURNALS, Contents, is_machine_file, is_vital
from axefang.sysop._backup_zip import is_portable
from axefang.sysop._game_copy import refuse_pipes

_HOST_KEY = "data/ssh_host.key"  # A backup without one does not take it away.
_SHORT_NAME = 50  # letters, to which more can be added on any disk
_DISK_FAULTS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO)


@contextmanager
def alone_in(game: GameDir) -> Iterator[None]:
    """Keep everyone out, also of a game that is too damaged or too new to open."""
    refuse_unwritable(game)
    refuse_network_disk(game)
    data = DataDir(game.data)
    make_folder(data.locks)
    with ExitStack() as stack:
        try:
            refuse_pipes(game)
            stack.enter_context(closed_for_work(game))
        except (FileError, ShareError):
            stack.enter_context(stack.enter_context(closing(Lock(data.door_lock))))
            with closing(Lock(data.open_lock)) as presence:
                if not presence.acquire(wait=False):
                    raise
        yield


def put_back(game: GameDir, contents: Contents, present: Contents) -> list[str]:
    """`present` is what has been backed up. Returns notes on what did not go as it should.

    The rooms go first and come last: with other world files but no rooms, no node starts.
    """
    placer = _Placer(game, contents, present)
    placer.clear(game.room_file)
    if game.room_file.exists():
        remove_file(game.room_file)
    _end_live_world(game)
    for name in _surplus(game, contents, present):
        remove_file(game.root / name)
    make_folder(game.logs)
    for name in sorted(contents, key=_write_order):
        placer.place(name)
    return placer.notes


def _write_order(name: str) -> tuple[bool, bool, str]:
    return name.lower() == ROOM_FILE, name.lower() not in NEEDED, name


def _aside() -> str:
    return f".before-restore-{time.time_ns()}"


def _end_live_world(game: GameDir) -> None:
    """After a crash MULTI.DAT holds the newest copy of those who were playing, so it is kept."""
    data, aside = DataDir(game.data), _aside()
    for suffix in ("", "-wal"):
        if data.beside_live(suffix).exists():
            move_file(data.beside_live(suffix), data.beside_live(aside + suffix))
    # SQLite would replay a leftover journal into the restored database.
    journals = (data.folder / name for name in JOURNALS)
    for path in filter(Path.exists, (data.checksum, data.asleep, game.unfinished, *journals)):
        remove_file(path)


def _surplus(game: GameDir, contents: Contents, present: Contents) -> Iterator[str]:
    wanted = {_HOST_KEY, *(name.lower() for name in contents)}
    has_screens = any(name.startswith("screens/") for name in wanted)  # 2.1.0 left them out
    for name in present:
        if name.lower() in wanted or is_machine_file(name):
            continue
        # A linked folder may be the BBS's, so its files are left alone.
        linked = any((game.root / each).is_symlink() for each in Path(name).parents[:-1])
        ours = is_vital(name) or name.lower().startswith(("player/", "data/"))
        if (ours or not linked) and (has_screens or not name.lower().startswith("screens/")):
            yield name


class _Placer:
    def __init__(self, game: GameDir, contents: Contents, present: Contents) -> None:
        self.notes: list[str] = []
        self._root, self._contents, self._present = game.root, contents, present
        paths = {each for name in contents for each in (name, *map(str, _folders_of(name)))}
        self._spellings = Counter(each.lower() for each in paths)

    def place(self, name: str) -> None:
        data = self._contents[name]
        try:
            if (path := self._path_for(name)) is None:
                self.notes.append(f"{name} is not restored: this system cannot have that name.")
                return
            if not (is_machine_file(name) and os.path.lexists(path)):
                self.clear(path)
                if not (path.exists() and self._present.get(name) == data):
                    _write(path, data, PRIVATE_MODE if name.lower() == _HOST_KEY else None)
            is_ours = name.lower() == "axe.sh" and self._present.get(name, data) == data
            if is_ours and path.is_file() and not os.access(path, os.X_OK):
                path.chmod(0o770)
        except (OSError, UnicodeError) as error:
            if is_vital(name) or getattr(error, "errno", None) in _DISK_FAULTS:
                raise
            self.notes.append(f"{name} is not restored: {getattr(error, 'strerror', error)}.")

    def clear(self, path: Path) -> None:
        """Move aside whatever is in the way and has not been backed up."""
        name = path.relative_to(self._root).as_posix()
        blocked = [each for each in _folders_of(name) if not (self._root / each).is_dir()]
        if not (name in self._present and path.is_file()):
            blocked.append(PurePosixPath(name))
        for each in filter(lambda each: os.path.lexists(self._root / each), blocked):
            aside = each.with_name(each.name[:_SHORT_NAME] + _aside())
            move_file(self._root / each, self._root / aside)
            self.notes.append(f"{each} was in the way, and is now {aside}.")

    def _path_for(self, name: str) -> Path | None:
        """As the disk spells it, unless the backup has two names that differ only in case."""
        if sys.platform == "win32" and not is_portable(name):
            return None
        path = self._root
        for prefix in (*_folders_of(name), PurePosixPath(name)):
            twin = self._spellings[str(prefix).lower()] > 1
            spelt = _spelling_in(path, prefix.name)
            if twin and spelt != prefix.name and (path / prefix.name).exists():
                return None  # this disk treats the two names as one
            path /= prefix.name if twin else spelt
        return path


def _write(path: Path, data: bytes, mode: int | None) -> None:
    if len(path.name) > _SHORT_NAME:
        write_file(draft := path.with_name(".long.tmp"), data, mode)
        move_file(draft, path)
    else:
        write_file(path, data, mode)


def _spelling_in(folder: Path, name: str) -> str:
    """Also on a disk that ignores case, where `locate` answers with the name that it was given."""
    names = os.listdir(folder) if folder.is_dir() else []  # noqa: PTH208
    alike = [each for each in names if each.lower() == name.lower()]
    return name if name in alike else min(alike, default=name)


def _folders_of(name: str) -> list[PurePosixPath]:
    """The outermost first."""
    return list(reversed(PurePosixPath(name).parents[:-1]))
