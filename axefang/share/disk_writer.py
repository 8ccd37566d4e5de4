"""Pending writes and checkpoints, done off the game thread because they wait for the disk."""

import logging
import os
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from axefang.files.game_dir import GameDir
from axefang.share import pending
from axefang.share.database import RESTING_WAL_BYTES, Database
from axefang.share.locks import Lock
from axefang.share.paths import DataDir

log = logging.getLogger(__name__)

SYNC_SECONDS = 5
LONGEST_WAL_FRAMES = 2000
# Saving a crowd takes a core for seconds, so past the first few writes it rests between them.
BRISK_WRITES, REST_PER_WORK = 16, 4

_LATEST_SERIAL = "SELECT seq FROM sqlite_sequence WHERE name = 'pending'"
_QUEUED = f"FROM pending WHERE NOT {pending._IS_HELD}"


class DiskWriter:
    def __init__(self, game: GameDir, data: DataDir) -> None:
        self._on_duty = False
        self._game = game
        self._wal = data.wal
        self._database = Database(data.live)
        self._save_lock = Lock(data.save_lock)
        self._world_lock = Lock(data.world_lock)
        self._synced_at = self._saves = None
        self._turn = threading.Lock()  # file locks do not exclude threads that share them
        self._nudged = threading.Event()
        self._stopping = False
        self._thread = threading.Thread(target=self._work, name="scribe", daemon=True)

    @property
    def on_duty(self) -> bool:
        """Whether this node is the one that checkpoints. The others' threads sleep until nudged."""
        return self._on_duty

    @on_duty.setter
    def on_duty(self, on_duty: bool) -> None:
        was, self._on_duty = self._on_duty, on_duty
        if on_duty and not was:
            self.nudge()

    def start(self) -> None:
        self._thread.start()

    def nudge(self) -> None:
        self._nudged.set()

    def stop(self) -> None:
        self._stopping = True
        self.nudge()
        if self._thread.is_alive():
            self._thread.join()

    def close(self) -> None:
        self._database.close()
        self._save_lock.close()
        self._world_lock.close()

    def finish_writes(self, gently: bool = False) -> None:
        with self._turn:
            if self._database.value(f"SELECT 1 {_QUEUED} LIMIT 1"):
                with self._save_lock:
                    self._carry_out_writes(gently)

    @contextmanager
    def files_at_rest(self) -> Iterator[None]:
        """Pause saving, so that the game's files are consistent and unchanging. Play goes on."""
        with self._turn, self._save_lock:
            self._carry_out_writes()
            yield

    def _carry_out_writes(self, gently: bool = False) -> None:
        """One that fails stays pending, and the rest go on."""
        writes = self._database.run(f"SELECT serial, data {_QUEUED} ORDER BY 1").fetchall()
        if not writes:
            return
        self._sync_wal()
        done, failure = [], None
        for serials, carry_out in pending._batches(writes):
            began = time.thread_time()
            try:
                carry_out(self._game)
                done += [(serial,) for serial in serials]
            except Exception as error:
                failure = error
            if gently and len(done) > BRISK_WRITES and self._is_unhurried(writes[-1][0]):
                time.sleep(REST_PER_WORK * (time.thread_time() - began))
        with self._writing():
            self._database.run_many("DELETE FROM pending WHERE serial = ?", done)
        if failure:
            raise failure

    def _is_unhurried(self, last_serial: int) -> bool:
        """False once a newer write is queued: its node may be waiting for the save lock to exit."""
        try:
            newest = self._database.value(f"SELECT max(serial) {_QUEUED}")
            return not self._stopping and newest == last_serial
        except sqlite3.Error:
            return False

    def _sync_wal(self) -> None:
        """After a power cut, the files must never be ahead of MULTI.DAT."""
        with suppress(FileNotFoundError), self._wal.open("r+b") as wal:
            os.fsync(wal.fileno())

    def _make_durable(self) -> None:
        """Syncing the WAL is enough, and writes far less than a checkpoint does."""
        version = self._database.value("PRAGMA data_version")
        if version == self._synced_at:
            return
        self._synced_at = version
        saves = self._database.value(_LATEST_SERIAL)
        if saves != self._saves or self._wal.stat().st_size > RESTING_WAL_BYTES:
            self._saves = saves
            self._checkpoint()
        self._sync_wal()

    def _checkpoint(self) -> None:
        with self._save_lock:
            # A commit of our own first, so that no writer can restart the WAL under the checkpoint.
            with self._writing():
                self._database.remember(
                    "checkpoints", (self._database.recall("checkpoints") or 0) + 1
                )
            frames = self._database.run("PRAGMA wal_checkpoint(PASSIVE)").fetchall()[0][1]
            if frames > LONGEST_WAL_FRAMES:
                with self._world_lock:  # the WAL restarts only if nobody wrote meanwhile
                    self._database.run("PRAGMA wal_checkpoint(PASSIVE)").fetchall()

    @contextmanager
    def _writing(self) -> Iterator[None]:
        with self._world_lock, self._database.atomically():
            yield

    def _work(self) -> None:
        complaint = ""
        while True:
            nudged = self._nudged.wait(SYNC_SECONDS if self.on_duty else None)
            self._nudged.clear()
            if self._stopping:
                return
            try:
                if self.on_duty:
                    with self._turn:
                        self._make_durable()
                if nudged or self.on_duty:
                    self.finish_writes(gently=True)
            except Exception as error:
                if str(error) != complaint:
                    log.exception("Saving failed, and will be tried again")
                complaint = str(error)
