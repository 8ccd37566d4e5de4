"""Hiscores and the screen reached. SQLite keeps them safe from concurrent writers and kills."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_data_path

from axefang.text import Role, Span, Text, styled

FILE_NAME = "WANDERER.DB"
MOST_ENTRIES = 15
LONGEST_NAME = 19

_PATIENCE_SECONDS = 30
_TABLES = (
    "CREATE TABLE IF NOT EXISTS scores (serial INTEGER PRIMARY KEY, collection, owner,"
    " score, screen, name, cause, assisted, UNIQUE (collection, owner))",
    "CREATE TABLE IF NOT EXISTS progress (collection, owner, screen,"
    " PRIMARY KEY (collection, owner))",
)


class ScoresError(Exception):
    """One line, with the fix."""


class Entry(NamedTuple):
    score: int
    screen: int
    name: str
    cause: str
    assisted: bool = False


def user_folder() -> Path:
    if chosen := os.environ.get("WANDERER_DIR"):
        return Path(chosen)
    return user_data_path("wanderer", appauthor=False)


def tidied(name: str) -> str:
    return "".join(filter(str.isprintable, name)).strip()


class Scores:
    """The scores of one collection of screens. Players are identified by case-folded name."""

    def __init__(self, folder: Path, screens: Path | None = None) -> None:
        self._path = folder / FILE_NAME
        self._collection = os.fsencode(screens.resolve()) if screens else b""

    def top(self) -> list[Entry]:
        rows = self._read(
            "SELECT score, screen, name, cause, assisted FROM scores WHERE collection = ?"
            f" ORDER BY score DESC, screen DESC, serial LIMIT {MOST_ENTRIES}"
        )
        return [Entry._make(row) for row in rows]

    def reached(self, name: str) -> int:
        query = "SELECT screen FROM progress WHERE collection = ? AND owner = ?"
        return next((screen for (screen,) in self._read(query, _owner(name))), 0)

    def reach(self, name: str, screen: int) -> None:
        with self._writing() as database:
            database.execute(
                "INSERT INTO progress VALUES (?, ?, ?) ON CONFLICT (collection, owner)"
                " DO UPDATE SET screen = max(screen, excluded.screen)",
                (self._collection, _owner(name), screen),
            )

    def record(self, entry: Entry) -> None:
        """Store it if it is that player's best. In a tie, an unassisted score wins."""
        whose = (self._collection, _owner(entry.name))
        with self._writing() as database:
            best = database.execute(
                "SELECT score, screen, NOT assisted FROM scores WHERE collection = ? AND owner = ?",
                whose,
            ).fetchone()
            if best is None or (entry.score, entry.screen, not entry.assisted) > best:
                database.execute(
                    "REPLACE INTO scores VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
                    (*whose, *entry._replace(name=tidied(entry.name)[:LONGEST_NAME])),
                )

    def _read(self, query: str, *values: str) -> list[sqlite3.Row]:
        with self._opened(create=False) as database:
            if not database.execute("SELECT 1 FROM sqlite_master").fetchone():
                return []
            return database.execute(query, (self._collection, *values)).fetchall()

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with self._opened(create=True) as database, database:
            database.execute("BEGIN IMMEDIATE")
            for table in _TABLES:
                database.execute(table)
            yield database

    @contextmanager
    def _opened(self, create: bool) -> Iterator[sqlite3.Connection]:
        try:
            if create:  # SQLite would leave out the group's permission to write
                self._path.parent.mkdir(parents=True, exist_ok=True)
                if not self._path.exists():
                    self._path.touch()
            path = self._path if self._path.exists() else ":memory:"
            connection = sqlite3.connect(path, timeout=_PATIENCE_SECONDS, isolation_level=None)
            with closing(connection) as opened:
                yield opened
        except (OSError, sqlite3.OperationalError) as error:
            reason = getattr(error, "strerror", None) or error
            cure = "Check its permissions and free space."
            raise ScoresError(f"{self._path}: {reason}. {cure}") from error
        except sqlite3.DatabaseError as error:
            cure = "Restore it from a backup, or move it away to start afresh."
            raise ScoresError(f"{self._path}: {error}. {cure}") from error


def _owner(name: str) -> str:
    return tidied(name).casefold()


def table(entries: list[Entry]) -> list[Text]:
    if not entries:
        return [styled("There are no hiscores yet.")]
    heading = f"{'':2} {'Score':>6}  Screen  {'Name':{LONGEST_NAME}}  Ended by"
    lines = [styled("Wanderer hiscores", role=Role.TITLE), styled(heading, role=Role.LABEL)]
    lines += (
        styled(
            Span(f"{rank:2} ", Role.DIM),
            Span(f"{entry.score:6}{'*' if entry.assisted else ' '} ", Role.VALUE),
            f"{entry.screen:6}  ",
            Span(f"{entry.name:{LONGEST_NAME}}  ", Role.PLAYER),
            entry.cause,
        )
        for rank, entry in enumerate(entries, 1)
    )
    if any(entry.assisted for entry in entries):
        lines.append(styled("* with undo or restart", role=Role.DIM))
    return lines
