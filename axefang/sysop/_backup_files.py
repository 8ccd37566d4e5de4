"""Which files of a game directory a backup holds, and why it leaves out each of the rest."""

import os
import re
import sqlite3
import stat
from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, field
from pathlib import Path

from axefang.files.disk import LARGEST_FILE, MEGABYTE, locate, read_bytes
from axefang.files.errors import FileError
from axefang.files.game_dir import GameDir

Contents = dict[str, bytes]  # by path within the game directory

LARGEST_GAME = 2**30
JOURNALS = ("MULTI.DAT-journal", "POST.DB-journal", "WANDERER.DB-journal", "FILES-journal")
PIPE = "a pipe or a device"

# Named one by one, because a game directory may also be the BBS's, with its drop files.
_FOLDERS = ("MOBS", "OBJS", "TEXT", "ZONES", "PLAYER", "DOCS", "DATA", "WORLD", "SCREENS")
_TEXTS = re.compile(r"axefang\.toml|help|motd")
_MACHINE_FILE = re.compile(r"[^/]+\.cfg|axe\.sh|door\.bat")
_TRANSIENT = re.compile(
    r"data/(locks(/.*)?|multi\.dat(-wal|-shm)?|world\.(sav|crc)|unfinished)"
    rf"|data/({'|'.join(map(re.escape, JOURNALS)).lower()})|(.*/)?\.[^/]*\.tmp",
    re.DOTALL,
)
_SPARE = re.compile(r"data/(multi\.dat.*|.*-journal)|.*\.(tmp|zip)", re.DOTALL)
_VITAL = re.compile(
    r"axefang\.toml|(world|mobs|objs|text/(rooms|mobs|objs))/(world|rooms|mobs?|objs?)\.mud"
    r"|zones/([\w-]+\.(toml|added\.gz)|zone\.mud|stock\.gz)|data/(post\.(db|ban)|wanderer\.db)"
    r"|player/(pc\.mud|(./)?[a-z_]+\.\d+(\.(sheet|record|waiting))?(\.old)?)"
)


def belongs(name: str) -> bool:
    name = name.lower()
    if "/" not in name:
        return bool(_TEXTS.fullmatch(name) or _MACHINE_FILE.fullmatch(name))
    is_skipped = _TRANSIENT.fullmatch(name) or _SPARE.fullmatch(name)
    return name.partition("/")[0].upper() in _FOLDERS and not is_skipped


def is_machine_file(name: str) -> bool:
    """Whether it is a node config or a launch script."""
    return bool(_MACHINE_FILE.fullmatch(name.lower()))


def is_vital(name: str) -> bool:
    """Whether the game requires this file."""
    return bool(_VITAL.fullmatch(name.lower()))


@dataclass
class Survey:
    """Names are within the game directory. A folder's ends in a slash."""

    game: GameDir
    sizes: dict[str, int] = field(default_factory=dict)  # of the files that are held
    left_out: dict[str, str] = field(default_factory=dict)  # each with its reason
    errors: list[OSError] = field(default_factory=list)  # from unreadable folders

    @classmethod
    def of(cls, game: GameDir) -> "Survey":
        survey = cls(game)
        folders = {locate(game.root, name) for name in _FOLDERS}
        for path in sorted(game.root.iterdir()):
            if path in folders or belongs(path.name):
                survey._add(path, ())
            elif path != game.backups and not _TRANSIENT.fullmatch(path.name.lower()):
                output = path.name.upper() in ("LOGS", "BULLETINS")
                survey._leave(path, "not needed for a restore" if output else "no part of the game")
        survey._trim()
        return survey

    def read(self) -> Contents:
        """A file that turns out to be unreadable joins those that are left out."""
        contents = {}
        for name in sorted(self.sizes):
            try:
                contents[name] = _content(self.game.root / name)
            except (OSError, FileError) as error:
                self.left_out[name] = _unreadable(error)
        return contents

    def lost(self) -> Iterator[str]:
        """The required files that had to be left out."""
        for name, reason in self.left_out.items():
            if is_vital(name) or re.fullmatch(r"(data|player(/.)?)/?", name.lower()):
                yield f"{name}: is left out: {reason}."

    def _add(self, path: Path, above: tuple[Path, ...]) -> None:
        """`above` holds the resolved path of each parent folder."""
        name = self._name(path)
        if _TRANSIENT.fullmatch(name.lower()):
            return
        try:
            status = path.stat()
            if stat.S_ISDIR(status.st_mode):
                self._add_folder(path, above)
            elif not stat.S_ISREG(status.st_mode):
                self._leave(path, PIPE)
            elif not belongs(name):
                self._leave(path, "an archive or a spare file")
            elif status.st_size > LARGEST_FILE:
                self._leave(path, f"over {LARGEST_FILE // MEGABYTE} MB")
            elif path.is_symlink() and not is_vital(name) and self._is_live(path.resolve()):
                self._leave(path, "a link back into the game")
            else:
                self.sizes[name] = status.st_size
        except OSError as error:
            if os.path.islink(path) and not os.path.exists(path):  # noqa: PTH110, PTH114
                self._leave(path, "a link that leads nowhere")
            elif not isinstance(error, FileNotFoundError):
                self._leave(path, _unreadable(error))
                self.errors.append(error)

    def _add_folder(self, path: Path, above: tuple[Path, ...]) -> None:
        real = path.resolve()
        if above and path.is_symlink() and self._leads_back(real, above):
            self._leave(path, "a link back into the game")
        elif not above and is_machine_file(path.name):
            self._leave(path, "no part of the game")
        else:
            for each in sorted(path.iterdir()):
                self._add(each, (*above, real))

    def _leads_back(self, real: Path, above: tuple[Path, ...]) -> bool:
        """Whether a link leads into a loop, or to files that the game holds under another path."""
        root = self.game.root
        others = {Path(os.path.realpath(locate(root, name))) for name in (*_FOLDERS, "BACKUPS")}
        loops = any(each.is_relative_to(real) for each in (root.resolve(), *above))
        return loops or any(map(real.is_relative_to, others - {above[0]}))

    def _is_live(self, real: Path) -> bool:
        """Reading MULTI.DAT would drop SQLite's locks on it."""
        return real.parent == self.game.data.resolve() and not belongs(f"data/{real.name}")

    def _trim(self) -> None:
        """Fit the restore size limit, by leaving out the largest of the sysop's files."""
        excess = sum(self.sizes.values()) - LARGEST_GAME
        for name in sorted(self.sizes, key=self.sizes.__getitem__, reverse=True):
            if excess > 0 and not is_vital(name):
                excess -= self.sizes.pop(name)
                self.left_out[name] = "too much for a backup of 1 GB"

    def _leave(self, path: Path, reason: str) -> None:
        self.left_out[self._name(path) + "/" * os.path.isdir(path)] = reason  # noqa: PTH112

    def _name(self, path: Path) -> str:
        return path.relative_to(self.game.root).as_posix()


def _unreadable(error: Exception) -> str:
    return f"unreadable ({getattr(error, 'strerror', None) or error})"


def _content(path: Path) -> bytes:
    """Wanderer writes its scores without the save lock, so SQLite's own lock keeps it off."""
    with ExitStack() as stack:
        if path.name.upper() == "WANDERER.DB":
            with suppress(sqlite3.DatabaseError):  # a damaged one is copied as it is
                database = stack.enter_context(closing(sqlite3.connect(path, timeout=30)))
                database.execute("BEGIN")
                database.execute("SELECT 1 FROM sqlite_master").fetchall()
        return read_bytes(path)
