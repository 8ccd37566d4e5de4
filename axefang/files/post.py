"""DATA/POST.DB: named key-value tables. It does not use WAL, so a copy of the file is complete.

Damage to it must not lift bans, so their table is also kept in DATA/POST.BAN.
"""

import logging
import sqlite3
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager

import msgspec

from axefang.files.disk import locate, make_file, read_bytes, write_file
from axefang.files.errors import BAD_JSON, Damaged, FileError
from axefang.files.framing import RESTORE, Format, seal, unseal
from axefang.files.game_dir import GameDir
from axefang.game.model.world import KeyRange

log = logging.getLogger(__name__)

VERSION = 1

_BANS, _BANS_FILE = "bans", Format("BANS")
_SCHEMA = f"""
BEGIN;
CREATE TABLE papers (shelf TEXT, key TEXT, data BLOB, PRIMARY KEY (shelf, key)) WITHOUT ROWID;
PRAGMA user_version = {VERSION};
COMMIT;
"""
_Paper = tuple[str, str, bytes | None]  # table, key and data, which is None to delete the record


class PostFile:
    def __init__(self, game: GameDir) -> None:
        self.path = locate(game.data, "POST.DB")
        self.bans_path = locate(game.data, "POST.BAN")

    def read(self, shelf: str, key: str | None = None) -> dict[str, bytes]:
        """One record, or the whole table. A damaged file loses its records, but play goes on."""
        papers = self._read(shelf) if key is None else self._read(shelf, "AND key = ?", key)
        if shelf == _BANS:
            papers |= {name: ban for name, ban in self._sound_bans().items() if key in (None, name)}
        return papers

    def read_range(self, shelf: str, keys: KeyRange) -> dict[str, bytes]:
        """One scan of the primary key, which stops at the limit."""
        if shelf == _BANS:
            return keys.select(self.read(shelf))
        where, bounds = "AND key >= ?", [keys.start]
        if keys.stop is not None:
            where, bounds = f"{where} AND key < ?", [keys.start, keys.stop]
        order, limit = "DESC" if keys.reverse else "ASC", -1 if keys.limit is None else keys.limit
        return self._read(shelf, f"{where} ORDER BY key {order} LIMIT ?", *bounds, limit)

    def keys(self) -> set[tuple[str, str]]:
        """Each record's table and key."""
        if not self.path.exists():
            return set()
        with self._connected() as (database, version):
            return set(database.execute("SELECT shelf, key FROM papers")) if version else set()

    def copied_bans(self) -> dict[str, bytes]:
        path = self.bans_path
        try:
            text = unseal(_BANS_FILE.body(path, read_bytes(path)))
            return msgspec.json.decode(text, type=dict[str, bytes])
        except FileNotFoundError:
            return {}
        except (Damaged, *BAD_JSON) as damage:
            cure = "Delete it, and it is made again from POST.DB."
            raise FileError(f"{path}: is damaged ({damage}). {cure}") from None

    def _sound_bans(self) -> dict[str, bytes]:
        try:
            return self.copied_bans()
        except FileError as error:
            log.error("%s", error)
            return {}

    def _read(self, shelf: str, clauses: str = "", *values: str | int) -> dict[str, bytes]:
        if not self.path.exists():
            return {}
        query = f"SELECT key, data FROM papers WHERE shelf = ? {clauses}"
        try:
            with self._connected() as (database, version):
                return dict(database.execute(query, (shelf, *values))) if version else {}
        except sqlite3.DatabaseError as error:
            if not is_damage(error):
                raise
            log.error("%s: is damaged (%s). %s", self.path, error, RESTORE)
            if shelf == _BANS and not self.bans_path.exists():
                log.error("The bans cannot be read, so anyone who was banned can log in.")
            return {}

    def write(self, shelf: str, key: str, data: bytes | None) -> None:
        """Durable and idempotent. The caller must lock out other writers."""
        self._write_all([(shelf, key, data)])

    def _write_all(self, papers: Sequence[_Paper]) -> None:
        try:
            self._write(papers)
        except sqlite3.DatabaseError as error:
            if not is_damage(error):
                raise
            aside = self.path.replace(self.path.with_name(f"POST.DB.damaged-{time.time_ns()}"))
            log.error("%s: is damaged (%s), and is kept as %s.", self.path, error, aside.name)
            self._write(papers)
        bans = {key: data for shelf, key, data in papers if shelf == _BANS}
        if bans or not self.bans_path.exists():
            self._copy_bans(self.read(_BANS) | bans)

    def _copy_bans(self, bans: Mapping[str, bytes | None]) -> None:
        text = msgspec.json.encode({name: ban for name, ban in bans.items() if ban is not None})
        write_file(self.bans_path, _BANS_FILE.header + seal(text))

    def _write(self, papers: Sequence[_Paper]) -> None:
        make_file(self.path)
        with self._connected() as (database, version):
            if not version:
                database.executescript(_SCHEMA)
            database.execute("BEGIN IMMEDIATE")
            for shelf, key, data in papers:
                if data is None:
                    database.execute("DELETE FROM papers WHERE shelf = ? AND key = ?", (shelf, key))
                else:
                    database.execute("REPLACE INTO papers VALUES (?, ?, ?)", (shelf, key, data))
            database.execute("COMMIT")

    @contextmanager
    def _connected(self) -> Iterator[tuple[sqlite3.Connection, int]]:
        with closing(sqlite3.connect(self.path, isolation_level=None)) as database:
            yield database, self.version_of(database)

    def version_of(self, database: sqlite3.Connection) -> int:
        """0 until the first write."""
        [(version,)] = database.execute("PRAGMA user_version")
        if version > VERSION:
            raise FileError(f"{self.path}: has format {version}. Upgrade Axe & Fang.")
        return int(version)


class PostReader(PostFile):
    """Keeps its connection until `close`, since opening one costs more than most reads."""

    _kept: tuple[sqlite3.Connection, int] | None = None

    @contextmanager
    def _connected(self) -> Iterator[tuple[sqlite3.Connection, int]]:
        if self._kept is None:
            self._kept = sqlite3.connect(self.path, check_same_thread=False), 0
        database, version = self._kept
        self._kept = database, version or self.version_of(database)
        yield self._kept

    def close(self) -> None:
        if self._kept:
            self._kept[0].close()
            self._kept = None


def is_damage(error: sqlite3.Error) -> bool:
    """A full disk or an I/O error says nothing about the file."""
    return error.sqlite_errorcode & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
