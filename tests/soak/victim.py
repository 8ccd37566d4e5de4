"""An ordinary node, forked so that it starts at once, with a fuse that can be lit from outside.

The parts of a node's life that matter last microseconds, so a kill by the clock would seldom land
in one. A fuse counts the calls to SQLite and the system within one phase, and then sends SIGKILL.
An aimed fuse starts at a deed's own function, and burns through its transaction and the next save.
"""

import gc
import io
import mmap
import os
import pkgutil
import re
import select
import signal
import sqlite3
import sys
import time
import traceback
from contextlib import contextmanager, suppress
from functools import partial
from importlib import import_module

import axefang
from axefang.cli import main
from axefang.share import lifecycle
from axefang.share.disk_writer import DiskWriter
from axefang.share.hub import Hub
from tests.soak.faults import SABOTAGES
from tests.support.board import PATIENCE

AIMS = {
    "its start": "game.triggers.engine:suspend",
    "its end": "game.triggers.engine:take_due",
    "the work": "game.commands.forging:_work",
    "the stakes": "game.duels.tickets:take_ticket",
    "the result": "game.duels.tickets:settle_duel",
    "the try": "game.tales.tries:take_ticket",
    "the prize": "game.tales.tries:settle_try",
    "going in": "game.boast.sortie:enlist",
    "a wound": "game.boast.sortie:wound",
    "the pay": "game.boast.week:_fall",
    "the reset": "sysop.seasons:_start_afresh",
    "the merge": "share.world_edits:WorldEdits.save_all",
}
PHASES = ["nowhere", "opening", "transaction", "save", "closing", *AIMS]
_PHASE, _LEFT, _AIMED, _SAVING = range(4)
_USED = ("game.", "node.", "cli.play", "cli.seasons", "cli._area_import", "sysop.serve.web.")


def import_everything():
    """Once here, and not in every child."""
    for module in pkgutil.walk_packages(axefang.__path__, "axefang."):
        if module.name.removeprefix("axefang.").startswith(_USED):
            import_module(module.name)


class Victim:
    def __init__(self, arguments, sabotage=None, fuse=("nowhere", 0)):
        self._fuse = memoryview(mmap.mmap(-1, 16)).cast("i")
        self.light(*fuse)
        self.status = None
        self.screen = ""
        (keys, self._keys), (self._output, output) = os.pipe(), os.pipe()
        gc.freeze()
        self.pid = os.fork()
        if not self.pid:
            self._be_node(arguments, sabotage, keys, output)
        os.close(keys), os.close(output)

    def light(self, phase, length):
        self._fuse[_AIMED] = False
        self._fuse[_LEFT], self._fuse[_PHASE] = length, PHASES.index(phase)

    def put_out(self):
        """Returns how much of the fuse was left."""
        self._fuse[_PHASE] = 0
        return self._fuse[_LEFT]

    @property
    def alive(self):
        return self.status is None

    @property
    def is_aimed(self):
        """Whether an aimed fuse has begun to burn."""
        return bool(self._fuse[_AIMED])

    @property
    def died_saving(self):
        return bool(self._fuse[_SAVING])

    def send(self, keys):
        self.screen = ""
        if self.alive:  # it may have been killed just as it asked a question
            with suppress(BrokenPipeError):
                os.write(self._keys, keys.encode())

    def read(self, seconds):
        if self.alive and select.select([self._output], [], [], seconds)[0]:
            data = os.read(self._output, 65536)
            self.screen += data.decode("cp437")
            if not data:
                self.status = os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])
                os.close(self._keys), os.close(self._output)
                assert self.status in (0, -signal.SIGKILL), f"a node failed:\n{self.screen}"

    def wait_for(self, pattern=r"(?!)"):
        """Until the pattern is on the screen, or the node has ended."""
        deadline = time.monotonic() + PATIENCE
        while self.alive and not re.search(pattern, self.screen):
            assert time.monotonic() < deadline, f"{pattern} never came:\n{self.screen}"
            self.read(1)

    def kill(self):
        if self.alive:
            os.kill(self.pid, signal.SIGKILL)
            self.wait_for()

    def _be_node(self, arguments, sabotage, keys, output):
        status = 1
        try:
            os.dup2(keys, 0), os.dup2(output, 1), os.dup2(output, 2)
            os.closerange(3, 1024)
            if sabotage:
                setattr(*SABOTAGES[sabotage])
            self._lay_fuse()
            main(arguments, prog_name="axefang")
        except SystemExit as exit:
            status = exit.code or 0
        except BaseException:
            traceback.print_exc()
        finally:
            os._exit(status)

    def _lay_fuse(self):
        transaction = Hub.transaction

        @contextmanager
        def fused_transaction(*args, **kwargs):
            with self._burning("transaction"), transaction(*args, **kwargs) as world:
                yield world

        Hub.transaction = fused_transaction
        DiskWriter._carry_out_writes = self._burning("save")(DiskWriter._carry_out_writes)
        lifecycle._open = self._burning("opening")(lifecycle._open)
        lifecycle._close = self._burning("closing")(lifecycle._close)
        for phase, target in AIMS.items():
            self._aim(phase, *re.fullmatch(r"(.*)[:.](\w+)", target).groups())

    def _aim(self, phase, owner, name):
        function = getattr(owner := pkgutil.resolve_name(f"axefang.{owner}"), name)

        def aimed(*args):
            if PHASES[self._fuse[_PHASE]] == phase:
                self._fuse[_AIMED] = True
                sys.setprofile(partial(self._burn, False))
            return function(*args)

        setattr(owner, name, aimed)

    @contextmanager
    def _burning(self, phase):
        if lit := PHASES[self._fuse[_PHASE]] == phase or (phase == "save" and self.is_aimed):
            sys.setprofile(partial(self._burn, phase == "save"))
        try:
            yield
        finally:
            if lit or self.is_aimed:
                sys.setprofile(None)

    def _burn(self, is_saving, frame, event, function):
        if event == "c_return" and self._fuse[_PHASE] and _reaches_outside(function):
            self._fuse[_LEFT] -= 1
            if self._fuse[_LEFT] <= 0:
                self._fuse[_SAVING] = is_saving
                os.kill(os.getpid(), signal.SIGKILL)


def _reaches_outside(function):
    if isinstance(function.__self__, (sqlite3.Connection, io.IOBase)):
        return True
    return function.__name__ in ("open", "fsync", "replace", "unlink", "flock", "sendto")


def write_config(folder):
    """For nodes of the game in `folder / "game"`."""
    (folder / "drop").mkdir(exist_ok=True)
    drop = (0, -1, 38400, "Soak", 7, "Real Name", "Caller", 10, 60, 0, 1)
    (folder / "drop" / "door32.sys").write_text("".join(f"{line}\n" for line in drop))
    (folder / "node.cfg").write_text("drop\n0\nSoak\nSysop\n0\n0\n0\n0\ndir = game\n")
    return folder / "node.cfg"
