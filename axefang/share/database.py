"""The SQLite side of MULTI.DAT."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from axefang.files.databases import uri_of
from axefang.game.model.world import Id

SCHEMA_VERSION = 4
RESTING_WAL_BYTES = 1 << 20  # it is cut back to this at a restart, and checkpointed past it

_SCHEMA = f"""
PRAGMA page_size = 1024;
PRAGMA user_version = {SCHEMA_VERSION};
CREATE TABLE meta (name TEXT PRIMARY KEY, value) WITHOUT ROWID;
CREATE TABLE entities (id PRIMARY KEY, data BLOB NOT NULL);
CREATE TABLE unsaved (id INTEGER PRIMARY KEY);
CREATE TABLE pending (serial INTEGER PRIMARY KEY AUTOINCREMENT, subject TEXT UNIQUE, data BLOB);
CREATE TABLE characters (
    folded TEXT PRIMARY KEY, name TEXT, number INTEGER, owner TEXT, level INTEGER,
    class TEXT, exp INTEGER, created INTEGER, last_seen INTEGER,
    misses INTEGER DEFAULT 0, last_miss REAL DEFAULT 0
) WITHOUT ROWID;
CREATE INDEX characters_by_owner ON characters (owner, last_seen, number);
CREATE INDEX characters_by_fame ON characters (level DESC, exp DESC, number);
"""


class Database:
    """One connection, which is also the rules' store."""

    def __init__(self, path: Path, create: bool = False) -> None:
        self._connection = sqlite3.connect(
            uri_of(path.absolute(), "rwc" if create else "rw"),
            uri=True,
            timeout=10,
            isolation_level=None,
            check_same_thread=False,
        )
        self.run = self._connection.execute
        self.run_many = self._connection.executemany
        self.close = self._connection.close
        try:
            # Before 3.51.3, a checkpoint that races a WAL restart can lose commits.
            # So only the holder of the save lock ever checkpoints.
            self.run("PRAGMA wal_autocheckpoint = 0")
            self.run(f"PRAGMA journal_size_limit = {RESTING_WAL_BYTES}")
            self.run(f"PRAGMA synchronous = {'OFF' if create else 'NORMAL'}")
            if create:
                self._connection.executescript(_SCHEMA)
        except sqlite3.Error:
            self.close()
            raise

    def value(self, query: str, *parameters: object) -> Any:
        """The first column of the first row, or None."""
        rows = self.run(query, parameters).fetchall()
        return rows[0][0] if rows else None

    def recall(self, name: str) -> Any:
        return self.value("SELECT value FROM meta WHERE name = ?", name)

    def remember(self, name: str, value: str | float) -> None:
        self.run("REPLACE INTO meta VALUES (?, ?)", (name, value))

    @contextmanager
    def atomically(self, writing: bool = True) -> Iterator[None]:
        self.run("BEGIN IMMEDIATE" if writing else "BEGIN")
        try:
            yield
            self.run("COMMIT")
        finally:
            if self._connection.in_transaction:
                self.run("ROLLBACK")

    def read(self, id: Id) -> bytes | None:
        row = self.run("SELECT data FROM entities WHERE id = ?", (id,)).fetchone()
        return row[0] if row else None

    def write(self, changes: dict[Id, bytes | None]) -> None:
        for id, data in changes.items():
            if data is None:
                self.run("DELETE FROM entities WHERE id = ?", (id,))
            else:
                self.run(
                    "INSERT INTO entities VALUES (?, ?)"
                    " ON CONFLICT (id) DO UPDATE SET data = excluded.data",
                    (id, data),
                )
