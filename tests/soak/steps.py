"""A shell command, forked so that it starts at once, with a fault at its nth step.

A step is anything that changes the disk: a file opened for writing, synced, renamed or removed, a
mode set on one that is in use, or a commit in SQLite. POSIX only.
"""

import gc
import mmap
import os
import resource
import signal
import sqlite3
import stat
import sys
import traceback
from contextlib import suppress

from axefang.cli import main
from axefang.share.lifecycle import opened

PATIENCE = 120
_CHANGES = {"os.rename", "os.rmdir", "os.truncate"}


def _kill():
    os.kill(os.getpid(), signal.SIGKILL)


def _fill_the_disk():
    """The kernel refuses every later write, SQLite's too. Files can be renamed and removed."""
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))


FAULTS = {"killed": _kill, "out of space": _fill_the_disk}


class Child:
    def __init__(self, work, keys=""):
        (keys_out, keys_in), (self._output, output) = os.pipe(), os.pipe()
        os.write(keys_in, keys.encode())
        os.close(keys_in)
        gc.freeze()
        self.pid = os.fork()
        if not self.pid:
            _be_child(work, keys_out, output)
        os.close(keys_out), os.close(output)

    def finish(self):
        with os.fdopen(self._output, errors="replace") as output:
            self.said = output.read()
        self.status = os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])
        return self


def _be_child(work, keys, output):
    status = 1
    try:
        os.dup2(keys, 0), os.dup2(output, 1), os.dup2(output, 2)
        sys.stdin = os.fdopen(0, closefd=False)
        sys.stdout = sys.stderr = os.fdopen(1, "w", buffering=1, closefd=False)
        signal.signal(signal.SIGALRM, signal.SIG_DFL)
        signal.alarm(PATIENCE)
        os.fsync = lambda _: None  # only a power cut could tell
        work()
        status = 0
    except SystemExit as exit:
        status = exit.code or 0
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(status)


class Command(Child):
    def __init__(self, words, keys="", fault=None, step=0):
        self._count = memoryview(mmap.mmap(-1, 4)).cast("i")
        self._fault, self._step = fault, step
        super().__init__(lambda: self._run(words), keys)

    @property
    def steps(self):
        return self._count[0]

    def _run(self, words):
        connect = sqlite3.connect

        def traced_connect(*args, **options):
            connection = connect(*args, **options)
            connection.set_trace_callback(self._note_statement)
            return connection

        sqlite3.connect, os.fsync = traced_connect, self._note_sync
        sys.dont_write_bytecode = True
        sys.addaudithook(self._note_event)
        main(list(map(str, words)), prog_name="axefang")

    def _note_statement(self, statement):
        if statement.startswith(("COMMIT", "PRAGMA journal_mode")):
            self._take_step()

    def _note_sync(self, descriptor):
        if stat.S_ISREG(os.fstat(descriptor).st_mode):
            self._take_step()

    def _note_event(self, event, args):
        if event in _CHANGES:
            self._take_step()
        elif event in ("os.remove", "os.chmod"):
            if os.path.isfile(args[0]) and not str(args[0]).endswith(".tmp"):  # noqa: PTH113
                self._take_step()
        elif event == "open" and args[1] and args[2] & (os.O_WRONLY | os.O_RDWR):
            self._take_step()  # without a mode it is os.open: a lock, or the same file again

    def _take_step(self):
        self._count[0] += 1
        if self._count[0] == self._step:
            FAULTS[self._fault]()


class Presence(Child):
    """Holds the world open, as a caller's node does."""

    def __init__(self, game):
        def stay():
            signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTERM])
            with opened(game):
                print(end=".", flush=True)
                signal.sigwait([signal.SIGTERM])

        super().__init__(stay)
        os.read(self._output, 1)

    def close(self):
        with suppress(ProcessLookupError):
            os.kill(self.pid, signal.SIGTERM)
        assert self.finish().status == 0, f"the node failed: {self.said}"
