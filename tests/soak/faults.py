"""A node with faults put into it: `python -m tests.soak.faults FAULT,... CONFIG NODE`."""

import os
import resource
import signal
import sys
import threading
import time
from contextlib import nullcontext
from copy import deepcopy
from functools import partial
from pathlib import Path

from axefang.call import wire
from axefang.call.loop import Call
from axefang.cli import main
from axefang.files import passwords
from axefang.game.boast import sortie, week
from axefang.game.careers import seasons
from axefang.game.community import chest
from axefang.game.core import hooks
from axefang.game.duels import tickets
from axefang.game.market import lots
from axefang.game.model.world import world
from axefang.game.parsing.interpreter import command
from axefang.game.post import enclosures, mail, notes
from axefang.game.services import forge
from axefang.game.tales import tries
from axefang.game.triggers import engine, waits
from axefang.share import lifecycle, node_slot, watchdog
from axefang.share.database import Database
from axefang.share.roster import Roster
from axefang.share.world_edits import WorldEdits
from tests.support.stock import QUICK_SCRYPT


def commit_before(owner, name):
    """Cuts a transaction in two. That does harm only if a kill falls in the second half."""
    function = getattr(owner, name)

    def late(*args, **options):
        world().flush()  # `settle` would run deferred work too, which does harm with no kill
        world()._store.run("COMMIT")
        world()._store.run("BEGIN IMMEDIATE")
        return function(*args, **options)

    return owner, name, late


def keep_waiting(area, take_due=engine.take_due):
    rows = waits.TriggerWaits.of(area).rows
    runs = take_due(area)
    waits.TriggerWaits.of(area).rows = deepcopy(rows)
    return runs


# Each takes away one protection, and the audit must notice.
SABOTAGES = {
    "save-alone": (Roster, "store_changed", lambda roster: roster._pending._queue_held()),
    "no-recovery": (lifecycle, "_is_sound", lambda path: False),
    "no-transactions": (Database, "atomically", lambda database, writing=True: nullcontext()),
    "lot-stays": (lots, "_remove", lambda lot: None),
    "seller-unpaid": (lots, "owe", lambda who, gold=0, items=None: None),
    "purse-kept": (tickets, "owe", lambda who, gold=0, items=None: None),
    "chest-copies": (chest, "destroy", lambda item: None),
    "parcel-lost": (enclosures, "dispatch", lambda who, parcel: None),
    "wait-stays": (engine, "take_due", keep_waiting),
    "wait-unpaid": (engine, "take_owed", lambda player: []),
    "forge-split": commit_before(forge, "refit"),
    "duel-split": commit_before(tickets, "_pay"),
    "tale-split": commit_before(tries, "owe"),
    "try-unused": (tries, "try_today", lambda character: None),
    "monster-split": commit_before(week, "save"),
    "wound-lost": (sortie, "wound", lambda week, who, effort: effort),
    "season-split": commit_before(seasons, "begin_next"),
    "import-split": commit_before(WorldEdits, "save_area"),
    "nodes-stay": (Call, "_backlog_until", property(lambda call: None, lambda call, at: None)),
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


def leniency():
    """The kill soak does more in a minute than the game allows in a day."""
    passwords._COST = QUICK_SCRYPT
    notes.MOST_AN_HOUR = mail.MOST_KEPT = mail.MOST_UNREAD_FROM_ONE = 10**6  # parcels are letters
    tickets.objection_to_duel = lambda mine, theirs: None
    tickets._use_owners_ration = lambda owner: True
    Call.linger = lambda call, seconds=0: None  # nobody reads the farewell


FAULTS = {
    "leniency": leniency,
    **{name: partial(setattr, *change) for name, change in SABOTAGES.items()},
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
