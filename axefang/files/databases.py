"""Helpers shared by all the game's SQLite files."""

import os
import sqlite3
from pathlib import PurePath
from urllib.parse import quote


def uri_of(path: PurePath, mode: str) -> str:
    """For an absolute path. `as_uri` makes a UNC path's server a host, which SQLite rejects."""
    spelt = quote(os.fsencode(path.as_posix()), safe="/:")
    return f"file://{'' if spelt.startswith('/') else '/'}{spelt}?mode={mode}"


def damage_in(database: sqlite3.Connection) -> str | None:
    """Run SQLite's integrity check, which reads every page."""
    [(verdict,)] = database.execute("PRAGMA integrity_check(1)")
    return None if verdict == "ok" else str(verdict).splitlines()[-1]
