"""The first process in wakes the world from WORLD.SAV, and the last one out saves it there."""

import logging
import os
import re
import sqlite3
import time
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from msgspec import DecodeError

from axefang import __version__
from axefang.files.access import nearest, refuse_network_disk, refuse_unwritable
from axefang.files.disk import hand_over, make_file, make_folder, move_file, write_file
from axefang.files.errors import FileError
from axefang.files.game_dir import GameDir
from axefang.files.journal import Journal
from axefang.files.post import is_damage
from axefang.files.settings import read_settings
from axefang.files.world._compacting import compact_texts
from axefang.files.world.build import create_game, refuse_1995_game
from axefang.files.world.library import world_stamp
from axefang.game.core import hooks
from axefang.game.model.room import realm
from axefang.game.model.settings import Settings
from axefang.game.model.world import world
from axefang.game.players.login import leave
from axefang.share.damage import DamageError, log_out, require_whole, skipping_faults
from axefang.share.database import SCHEMA_VERSION, Database
from axefang.share.errors import TROUBLES, ShareError, TransientError
from axefang.share.hub import Hub
from axefang.share.locks import Lock, holder_of, is_held
from axefang.share.paths import DataDir
from axefang.share.pending import Pending

log = logging.getLogger(__name__)

_SIDE_FILES = ("-wal", "-shm", "-journal")
_MOST_NAMED = 5
_MOST_FREE_PAGES = 4096  # a large import leaves more, and every launch would checksum them
_CHECKSUM_LINE = re.compile(rb"(\S{1,40}) (\d{1,9}) ([0-9a-f]{8})\n")  # release, schema, CRC


@contextmanager
def opened(game: GameDir, settings: Settings | None = None) -> Iterator[Hub]:
    """Join the live world, making the game first if there is none.

    `settings` are used in place of those in axefang.toml.
    """
    refuse_1995_game(game)
    data = _data_of(game)
    with closing(Lock(data.door_lock)) as door, closing(Lock(data.open_lock)) as presence:
        with door:
            hub = _open(game, data, _is_alone(presence), settings)
            presence.acquire(shared=True)
        try:
            with hub.sentry:
                yield hub
        finally:
            hub.scribe.stop()
            try:
                with hub.sentry:
                    hub.scribe.finish_writes()
            finally:
                with door:
                    presence.release()
                    _close(hub, last=_is_alone(presence))


@contextmanager
def closed_for_work(game: GameDir) -> Iterator[None]:
    """Keep everyone out while the game's files are replaced. The world is then built afresh."""
    data = _data_of(game)
    with closing(Lock(data.door_lock)) as door, closing(Lock(data.open_lock)) as presence, door:
        _refuse_if_in_use(data, presence)
        Journal.of(game).recover()
        if data.live.exists() and game.exists:
            _close(_open(game, data, first=True), last=True)
        yield
        for path in (data.checksum, data.asleep, data.live):
            path.unlink(missing_ok=True)


def _require_empty(game: GameDir) -> None:
    """Refuse now, as `closed_for_work` would later."""
    data = _data_of(game)
    with closing(Lock(data.door_lock)) as door, closing(Lock(data.open_lock)) as presence, door:
        _refuse_if_in_use(data, presence)


def _refuse_if_in_use(data: DataDir, presence: Lock) -> None:
    if _is_alone(presence):
        return
    held = (path.name.removeprefix("NODE") for path in data.locks.glob("NODE*") if is_held(path))
    cure = "Another axefang command has it open."
    if nodes := sorted(map(int, filter(str.isdecimal, held))):  # also callers who are logging in
        cure = (
            f"In use: node {', '.join(map(str, nodes))}. Leave any game at the console, and to"
            " hang up on callers: axefang close --in now"
        )
    raise ShareError(f"Nodes are running, and this needs an empty game. Nothing is changed. {cure}")


@contextmanager
def sole_change(game: GameDir) -> Iterator[None]:
    """Wait for any other shell command that changes the world. Read the world only after this."""
    data = DataDir(game.data)
    with ExitStack() as stack:
        if os.access(nearest(data.locks), os.W_OK):  # on a read-only disk there can be no other
            make_folder(data.locks)
            stack.enter_context(stack.enter_context(closing(Lock(data.change_lock))))
        yield


def _data_of(game: GameDir) -> DataDir:
    refuse_unwritable(game)
    refuse_network_disk(game)
    data = DataDir(game.data)
    make_folder(data.locks)
    return data


def _is_alone(presence: Lock) -> bool:
    if alone := presence.acquire(wait=False):
        presence.release()
    return alone


def _open(game: GameDir, data: DataDir, first: bool, settings: Settings | None = None) -> Hub:
    if first:
        Journal.of(game).recover()
        if not game.exists:
            create_game(game)
    settings = settings or read_settings(game)
    if not first:
        require_whole(data)
        return _join(Hub(game, data, settings), first)
    _ensure_live_file(data)
    try:
        return _join(Hub(game, data, settings), first)
    except Exception as error:
        if _is_from_outside(error):
            raise
        log.error("The world cannot be woken", exc_info=error)
        fault = error
    damaged = _is_damage(fault, data)
    _salvage(Hub(game, data, settings))
    if not damaged:
        raise FileError(
            f"{data.live}: is sound and is kept, but a fault in Axe & Fang keeps it from waking"
            f" ({type(fault).__name__}). Please report it, with LOGS/axefang.log. To play"
            " meanwhile, move that file away: what lies on floors is then lost."
        ) from fault
    _set_aside(data)
    _ensure_live_file(data)
    return _join(Hub(game, data, settings), first)


def _is_from_outside(error: Exception) -> bool:
    """A full disk or a bad file is no reason to give up the live world."""
    return isinstance(error, TROUBLES) and not isinstance(error, DamageError)


def _is_damage(error: Exception, data: DataDir) -> bool:
    """Only unreadable data is damage. Anything else is a bug, and no reason to discard it."""
    if isinstance(error, sqlite3.Error):
        return hasattr(error, "sqlite_errorcode") and is_damage(error)
    if isinstance(error, DecodeError):  # `Sentry` checks entities, but not pending writes
        with closing(Database(data.live)) as database:
            try:
                Pending(database).under("")
            except DecodeError:
                return True
    return isinstance(error, DamageError)


def _salvage(hub: Hub) -> None:
    """Save all characters or none, so that a traded item cannot be duplicated."""
    with closing(hub), closing(hub.scribe):
        try:
            try:
                with hub.transaction(save=True):
                    pass
            finally:
                hub.scribe.finish_writes()
        except Exception as error:
            if _is_from_outside(error):
                raise
            log.error("Those who were playing go back to their last save: %s", error)


def _join(hub: Hub, first: bool) -> Hub:
    with ExitStack() as on_failure:
        on_failure.callback(_close, hub, last=False)
        if first:
            _wake(hub)
            for suffix in _SIDE_FILES:  # SQLite gives them this user's own group
                hand_over(hub.data.beside_live(suffix))
        elif (release := hub.database.recall("release")) != __version__:
            raise TransientError(
                f"Nodes of release {release} are in this game, and this is {__version__}."
                f" Try again when they have all left.{_nodes_named(hub.data)}"
            )
        on_failure.pop_all()
    return hub


def _nodes_named(data: DataDir) -> str:
    """So that the sysop can hang them up: no command of this release can reach them."""
    held = sorted(filter(is_held, data.locks.glob("NODE*")))
    nodes = [f"{each.name.removeprefix('NODE')} (process {holder_of(each)})" for each in held]
    more = " and more" if nodes[_MOST_NAMED:] else ""
    return f" Still on: node {', '.join(nodes[:_MOST_NAMED])}{more}." if nodes else ""


def _ensure_live_file(data: DataDir) -> None:
    """See that there is a MULTI.DAT: one left by a crash, the sleeping world, or a new one."""
    if data.live.exists():
        if _is_sound(data.live):
            log.warning("MULTI.DAT was left behind, so a node died: recovering")
            return
        _set_aside(data)
    data.damage_mark.unlink(missing_ok=True)
    for suffix in _SIDE_FILES:
        data.beside_live(suffix).unlink(missing_ok=True)
    if not _can_wake(data):
        log.info("No usable WORLD.SAV: building the world from the zone file")
        data.checksum.unlink(missing_ok=True)
        data.asleep.unlink(missing_ok=True)
        make_file(data.asleep)
        Database(data.asleep, create=True).close()
    move_file(data.asleep, data.live)


def _set_aside(data: DataDir) -> None:
    aside = f".damaged-{int(time.time())}"
    log.error("MULTI.DAT is damaged: set aside as MULTI.DAT%s", aside)
    for suffix in ("", *_SIDE_FILES):  # the file first: without its WAL it would look intact
        with suppress(FileNotFoundError):
            move_file(data.beside_live(suffix), data.beside_live(aside + suffix))


def _is_sound(path: Path) -> bool:
    try:
        with closing(Database(path)) as database:
            version = database.value("PRAGMA user_version")
            if version > SCHEMA_VERSION:
                raise ShareError(f"{path} was left by a newer release. Run that release once.")
            return bool(version and database.value("PRAGMA quick_check") == "ok")
    except sqlite3.Error as error:
        if is_damage(error):
            return False
        raise


def _can_wake(data: DataDir) -> bool:
    """Whether WORLD.SAV is intact, and was written by this release or an older one."""
    if not (data.asleep.exists() and data.checksum.exists()):
        return False
    if not (line := _CHECKSUM_LINE.fullmatch(data.checksum.read_bytes())):
        return False
    release, schema, crc = line.groups()
    return (
        _release_order(release) <= _release_order(__version__.encode())
        and int(schema) <= SCHEMA_VERSION
        and int(crc, 16) == _crc(data.asleep)
    )


def _release_order(release: bytes) -> list[int]:
    return [int(number) for number in re.findall(rb"\d+", release)[:3]]


def _crc(path: Path) -> int:
    return zlib.crc32(path.read_bytes())


def _wake(hub: Hub) -> None:
    if hub.data.damage_mark.exists():
        raise DamageError
    _log_everyone_out(hub)
    stamp = world_stamp(hub.game)
    with hub.transaction():
        hub.database.remember("release", __version__)
        hub.roster.reindex()
        if hub.database.recall("world") != stamp:
            for problem in hub.workshop.reload_zones():
                log.warning("%s", problem)
            hub.database.remember("world", stamp)
            hub.workshop.take_stock(stamp)
            with skipping_faults("the world woke"):
                hooks.woke(realm())


def _log_everyone_out(hub: Hub) -> None:
    with hub.transaction(save=True):
        for player in realm().players:
            log_out(player, leave)
        world().outbox.clear()
        hub.mailbox.start_afresh()
        hub.database.run(f"PRAGMA user_version = {SCHEMA_VERSION}")  # only those tables differ
        hub.database.write({"duty": None})
    hub.scribe.finish_writes()


def _compact_if_edited(hub: Hub) -> None:
    if hub.database.recall("world") != world_stamp(hub.game):
        try:
            compact_texts(hub.game)
        except (FileError, OSError) as error:
            log.warning("The files in TEXT stay at their size: %s", error)


def _close(hub: Hub, last: bool) -> None:
    """If any step fails, MULTI.DAT stays, and the next one in finishes the job."""
    data = hub.data
    last = last and not data.damage_mark.exists()
    with closing(hub):
        with closing(hub.scribe):
            if last:
                _log_everyone_out(hub)
        if not (last and data.live.exists()):
            return
        hub.roster.mark_indexed()
        _compact_if_edited(hub)
        if hub.database.value("PRAGMA journal_mode = DELETE") != "delete":
            return
        if hub.database.value("PRAGMA freelist_count") > _MOST_FREE_PAGES:
            hub.database.run("VACUUM")
    write_file(data.checksum, f"{__version__} {SCHEMA_VERSION} {_crc(data.live):08x}\n".encode())
    move_file(data.live, data.asleep)
