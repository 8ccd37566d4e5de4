"""MSSP: what the crawler of a MUD list is told about the game."""

from contextlib import suppress

from axefang import __version__
from axefang.files.game_dir import GameDir
from axefang.share.locks import is_held
from axefang.share.paths import DataDir

_FIXED = {
    "NAME": "Axe & Fang",
    "CODEBASE": f"Axe & Fang {__version__}",
    "FAMILY": "DikuMUD",
    "GENRE": "Fantasy",
    "LANGUAGE": "English",
    "CRAWL DELAY": -1,  # the crawler's own choice
    "ANSI": 1,
    "UTF-8": 1,
    "GMCP": 1,
}


def server_status(game: GameDir, started: float) -> bytes:
    facts = _FIXED | {"PLAYERS": _busy_nodes(game), "UPTIME": int(started)}
    return "".join(f"\x01{name}\x02{value}" for name, value in facts.items()).encode()


def _busy_nodes(game: GameDir) -> int:
    """By their locks, a BBS's too. Opening the world could hold up every other arrival."""
    count = 0
    for lock in DataDir(game.data).locks.glob("NODE*"):
        with suppress(OSError):
            count += is_held(lock)
    return count
