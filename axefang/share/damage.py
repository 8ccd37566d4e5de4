"""Tells a damaged live world from a bug in a rule, and logs characters out after either."""

import logging
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from msgspec import DecodeError

from axefang.files.disk import make_file
from axefang.files.post import is_damage
from axefang.game.core.messages import send
from axefang.game.core.placement import extract
from axefang.game.model.character import Character
from axefang.game.model.events import Departure
from axefang.game.model.world import world
from axefang.game.players.login import snapshot
from axefang.share.errors import TROUBLES, TransientError
from axefang.share.paths import DataDir

log = logging.getLogger(__name__)

_CURE = "so play must stop. Call again in a moment."


class DamageError(TransientError):
    def __init__(self) -> None:
        super().__init__(f"The live world, MULTI.DAT, is damaged, {_CURE}")


def require_whole(data: DataDir) -> None:
    """Raise if the open world is marked damaged. It is rebuilt once every node has left."""
    for path in (data.live, data.wal, data.wal_index):
        if not path.exists():
            raise TransientError(f"The live world's {path.name} has been deleted, {_CURE}")
    if data.damage_mark.exists():
        raise DamageError


class Sentry:
    """Turns an error caused by damage into a marker file that makes every node exit."""

    def __init__(self, data: DataDir, read_everything: Callable[[], None]) -> None:
        self._mark = data.damage_mark
        self._read_everything = read_everything

    def __enter__(self) -> None:
        pass

    def __exit__(self, _kind: object, error: BaseException | None, _trace: object) -> None:
        if error and self._comes_of_damage(error):
            log.error("MULTI.DAT cannot be read: %s", error)
            with suppress(OSError):
                make_file(self._mark)
            raise DamageError from error

    def _comes_of_damage(self, error: BaseException) -> bool:
        if isinstance(error, DecodeError):  # a rule that stores a wrong type raises this too
            try:
                self._read_everything()
            except (DecodeError, sqlite3.Error) as second:
                return isinstance(second, DecodeError) or self._comes_of_damage(second)
        if isinstance(error, sqlite3.Error) and hasattr(error, "sqlite_errorcode"):
            return is_damage(error)
        return False


@contextmanager
def skipping_faults(occasion: str) -> Iterator[None]:
    """Log a rule's exception and continue. Changes made before it are kept."""
    try:
        yield
    except (*TROUBLES, sqlite3.Error, DecodeError):
        raise
    except Exception:
        log.exception("A rule failed as %s, and is skipped", occasion)


def log_out(player: Character, by_the_rules: Callable[[Character], None]) -> None:
    with skipping_faults(f"{player.name!r} left"):
        by_the_rules(player)
    if player.exists:
        send(player, Departure())
        world().departed.append(snapshot(player))
        extract(player)
