"""One process's connection to the shared world, and its transactions."""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib import import_module
from random import Random

from axefang.files.game_dir import GameDir
from axefang.files.log import CHAT_LOG, append_line
from axefang.files.players import PlayerFiles
from axefang.files.post import PostReader
from axefang.files.world.library import DiskLibrary
from axefang.game.commit import settle
from axefang.game.core.hooks import load_rules
from axefang.game.model.settings import Settings
from axefang.game.model.world import World
from axefang.share.archive import PostArchive
from axefang.share.damage import Sentry
from axefang.share.database import Database
from axefang.share.disk_writer import DiskWriter
from axefang.share.locks import Lock
from axefang.share.mailbox import Mailbox
from axefang.share.paths import DataDir
from axefang.share.pending import Pending
from axefang.share.roster import Roster
from axefang.share.watchdog import Watchdog
from axefang.share.world_edits import WorldEdits

_MOST_SAVED_AT_ONCE = 32  # characters, each of which holds the world lock for a quarter of a ms


class Hub:
    """Get one from `lifecycle.opened`."""

    def __init__(self, game: GameDir, data: DataDir, settings: Settings) -> None:
        self.game = game
        self.data = data
        self.settings = settings
        self.database = Database(data.live)
        try:
            self.database.value("PRAGMA journal_mode = WAL")
            self._pending = Pending(self.database)
            self._post = PostReader(game)  # closed after each use, so the file can be replaced
            self._archive = PostArchive(self._post, self._pending)
            self.workshop = WorldEdits(game, self.database, self._pending)
            self.roster = Roster(self.database, PlayerFiles(game), self._pending)
            self.mailbox = Mailbox(self.database)
            self.scribe = DiskWriter(game, data)
        except BaseException:
            self.database.close()  # or Windows could not move MULTI.DAT aside
            raise
        self.sentry = Sentry(data, self._read_everything)
        self.dice = Random()
        self._world_lock = Lock(data.world_lock)
        self.watchdog = Watchdog(self._world_lock)

    @property
    def library(self) -> DiskLibrary:
        """As of the latest transaction or reading."""
        return self.workshop.library

    @contextmanager
    def transaction(self, save: bool = False, ring: bool = True) -> Iterator[World]:
        """Change the world atomically. With `save`, players go to their files too.

        Without `ring`, the caller must notify the nodes that have events, by `mailbox.ring`.
        Inside one: no terminal I/O, hashing, sleeping or fsync, and no scan of the whole world.
        """
        with (
            self.sentry,
            closing(self._post),
            self.watchdog.holding(),
            self.database.atomically(),
            self._world().bound() as world,
        ):
            self.mailbox.collect()  # deliver earlier events before this transaction's
            yield world
            if changed := settle():
                self.roster.note_changed(changed)
            for saved in world.departed:
                self.roster.store(saved)
            if save or self._pending.has_grown or self._saves_held_writes():
                self.roster.store_changed()
            rings = self.mailbox.post(world.outbox)
        self._pending._has_held_more = False
        self.mailbox.deliver(world.outbox, rings)
        if ring:
            self.mailbox.ring()
        for line in world.chat:
            append_line(self.game, CHAT_LOG, line)
        if self._pending.has_grown:
            self._pending.has_grown = False
            self.scribe.nudge()

    @contextmanager
    def reading(self) -> Iterator[World]:
        """A read-only snapshot of the world, which blocks nobody. Changes are discarded."""
        with (
            self.sentry,
            closing(self._post),
            self.database.atomically(writing=False),
            self._world().bound() as world,
        ):
            yield world

    def archive_keys(self) -> set[tuple[str, str]]:
        """Each record's table and key. Use it inside a transaction or a reading."""
        return self._archive.keys()

    def _saves_held_writes(self) -> bool:
        """In a crowd, a node leaves the archive's writes for the runner, who saves many at once."""
        if not self._pending._has_held_more:
            return False
        return self.mailbox.node is None or self.roster._count_unwritten() <= _MOST_SAVED_AT_ONCE

    def _world(self) -> World:
        self.workshop.catch_up()
        return World(
            self.database,
            self._archive,
            self.library,
            self.settings,
            time.time(),
            self.dice,
            self.workshop.inert,
        )

    def _read_everything(self) -> None:
        # An entity whose class is not imported yet would look like damage.
        load_rules()
        import_module("axefang.share.pulse_runner")
        with self.database.atomically(writing=False):
            world = self._world()
            for (id,) in self.database.run("SELECT id FROM entities").fetchall():
                world.find(id)

    def close(self) -> None:
        self.watchdog.stop()
        self.mailbox.close()
        self._post.close()
        self.database.close()
        self._world_lock.close()
