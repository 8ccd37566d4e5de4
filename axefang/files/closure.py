"""The notice that the game is closed. Nodes compare it with the clock, so nothing has to run."""

import logging
import math
import time
from functools import lru_cache
from pathlib import Path

from msgspec import Struct, json

from axefang.files.disk import read_bytes, remove_file, write_file
from axefang.files.errors import BAD_JSON
from axefang.files.game_dir import GameDir
from axefang.text import counted

_log = logging.getLogger(__name__)


class Closure(Struct, frozen=True):
    starts: float
    ends: float | None  # None: until `axefang open`
    reason: str = ""

    def notice(self, now: float) -> str:
        why = f": {self.reason.rstrip('.')}" if self.reason else " for maintenance"
        if now < self.starts:
            span = f" It reopens {spoken(self.ends - self.starts)} later." if self.ends else ""
            return f"In {spoken(self.starts - now)}, the game closes{why}.{span}"
        when = f"in {spoken(self.ends - now)}" if self.ends else "later"
        return f"The game is closed{why}. Please call again {when}."


def spoken(seconds: float) -> str:
    for noun, size, least in (("day", 86400, 2), ("hour", 3600, 2), ("minute", 60, 0.95)):
        if seconds >= size * least:
            return counted(math.ceil(seconds / size - 0.05), noun)
    return counted(math.ceil(seconds), "second")


@lru_cache(maxsize=1)  # every node looks at each poll
def _path(game: GameDir) -> Path:
    """Among the locks, which are neither backed up nor restored."""
    return game.data / "LOCKS" / "CLOSED"


def read_closure(game: GameDir) -> Closure | None:
    """One that is in force or to come."""
    try:
        closure = json.decode(read_bytes(_path(game)), type=Closure)
    except (FileNotFoundError, NotADirectoryError, PermissionError):
        return None
    except BAD_JSON:
        _log.error("%s is damaged, so the game is open.", _path(game))
        remove_file(_path(game))
        return None
    return closure if closure.ends is None or time.time() < closure.ends else None


def write_closure(game: GameDir, closure: Closure | None) -> None:
    if closure:
        write_file(_path(game), json.encode(closure))
    else:
        remove_file(_path(game))
