"""DATA/POST.DB: papers on named shelves. It does not use WAL, so a copy of the file is whole."""

import logging
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager

from axefang.files.disk import locate, make_file
from axefang.files.errors import FileError
from axefang.files.framing import RESTORE
from axefang.files.tree import GameDir

log = logging.getLogger(__name__)

VERSION = 1

_SCHEMA = f"""
BEGIN;
CREATE TABLE papers (shelf TEXT, key TEXT, data BLOB, PRIMARY KEY (shelf, key)) WITHOUT ROWID;
PRAGMA user_version = {VERSION};
COMMIT;
"""


class PostFile:
    def __init__(self, game: GameDir) -> None:
        self.path = locate(game.data, "POST.DB")

    def read(self, shelf: str, key: str | None = None) -> dict[str, bytes]:
        """One paper, or the whole shelf. A damaged file costs its papers, not the game."""
        if not self.path.exists():
            return {}
        query = "SELECT key, data FROM papers WHERE shelf = ?1"
        query, values = (query, [shelf]) if key is None else (f"{query} AND key = ?2", [shelf, key])
        try:
            with self._connected() as (database, version):
                return dict(database.execute(query, values)) if version else {}
        except sqlite3.DatabaseError as error:
            if not is_damage(error):
                raise
            log.error("%s: is damaged (%s). %s", self.path, error, RESTORE)
            return {}

    def write(self, shelf: str, key: str, data: bytes | None) -> None:
        """Durable, and harmless to repeat. The caller keeps other writers out."""
        try:
            self._write(shelf, key, data)
        except sqlite3.DatabaseError as error:
            if not is_damage(error):
                raise
            aside = self.path.replace(self.path.with_name(f"POST.DB.damaged-{time.time_ns()}"))
            log.error("%s: is damaged (%s), and is kept as %s.", self.path, error, aside.name)
            self._write(shelf, key, data)

    def _write(self, shelf: str, key: str, data: bytes | None) -> None:
        make_file(self.path)
        with self._connected() as (database, version):
            if not version:
                database.executescript(_SCHEMA)
            if data is None:
                database.execute("DELETE FROM papers WHERE shelf = ? AND key = ?", (shelf, key))
            else:
                database.execute("REPLACE INTO papers VALUES (?, ?, ?)", (shelf, key, data))

    @contextmanager
    def _connected(self) -> Iterator[tuple[sqlite3.Connection, int]]:
        with closing(sqlite3.connect(self.path, isolation_level=None)) as database:
            [(version,)] = database.execute("PRAGMA user_version")
            if version > VERSION:
                raise FileError(f"{self.path}: has format {version}. Upgrade Axe & Fang.")
            yield database, version


def is_damage(error: sqlite3.Error) -> bool:
    """A full disk or an I/O error says nothing about the file."""
    return error.sqlite_errorcode & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
