"""A node with faults put into it: `python -m tests.soak.faults FAULT,... CONFIG NODE`."""

import os
import resource
import signal
import sys
import threading
import time
from contextlib import nullcontext
from pathlib import Path

from axefang.call import wire
from axefang.cli import main
from axefang.game.community import chest
from axefang.game.core import hooks
from axefang.game.duels import tickets
from axefang.game.market import lots
from axefang.game.parsing.interpreter import command
from axefang.game.post import enclosures
from axefang.share import lifecycle, node_slot, watchdog
from axefang.share.database import Database
from axefang.share.roster import Roster

# Each takes away one protection, and the audit must notice.
SABOTAGES = {
    "save-alone": (Roster, "store_changed", lambda roster: None),
    "no-recovery": (lifecycle, "_is_sound", lambda path: False),
    "no-transactions": (Database, "atomically", lambda database, writing=True: nullcontext()),
    "lot-stays": (lots, "_remove", lambda lot: None),
    "seller-unpaid": (lots, "owe", lambda who, gold=0, items=None: None),
    "purse-kept": (tickets, "owe", lambda who, gold=0, items=None: None),
    "chest-copies": (chest, "destroy", lambda item: None),
    "parcel-lost": (enclosures, "dispatch", lambda who, parcel: None),
}


def fail(*_):
    raise RuntimeError("a planted fault")


def commands():
    @command("xstop")
    def stop(actor, args):
        """xstop: stop the process inside a transaction."""
        actor.gold += 1
        os.kill(os.getpid(), signal.SIGSTOP)

    @command("xhang")
    def hang(actor, args):
        """xhang: never finish."""
        actor.gold = 0
        threading.Event().wait()

    @command("xraise")
    def raise_(actor, args):
        """xraise: fail half way."""
        actor.gold = 0
        fail()

    @command("xspoil")
    def spoil(actor, args):
        """xspoil: leave a value that could not be read back."""
        actor.gold = 0.5

    @command("xfill")
    def fill(actor, args):
        """xfill: from now on no file can be written to."""
        actor.gold = 0
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))


def impatience():
    watchdog.LONGEST_HOLD_SECONDS = watchdog.LONG_WAIT_SECONDS = 2


def clock():
    """It is wrong by the seconds in the file `skew`, beside the node config."""
    true_time, skew = time.time, Path(sys.argv[2]).with_name("skew")
    time.time = lambda: true_time() + float(skew.read_text())
    node_slot.MESSAGE_SECONDS = 0.5


FAULTS = {
    "commands": commands,
    "impatience": impatience,
    "clock": clock,
    "short-queue": lambda: setattr(wire, "MOST_UNSENT_BYTES", 2000),
    "leaving": lambda: hooks.leaving.listen(fail),
    "entered": lambda: hooks.entered.listen(fail),
    "woke": lambda: hooks.woke.listen(fail),
    "stir": lambda: hooks.tick.listen(fail),
}

if __name__ == "__main__":
    for name in sys.argv[1].split(","):
        FAULTS[name]()
    main(sys.argv[2:], prog_name="axefang")
