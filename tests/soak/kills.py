"""Kill real processes at random moments, and audit what is left: `python -m tests.soak.kills`."""

import argparse
import logging
import math
import sys
import time
import traceback
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random, randrange
from tempfile import TemporaryDirectory
from unittest.mock import patch

from axefang.share import hub
from tests.soak.clock import Clock
from tests.soak.earnings import Duels, Forge, Monster, Tales, Waits
from tests.soak.faults import SABOTAGES, leniency
from tests.soak.sysop import Import, Season
from tests.soak.trade import Trade
from tests.soak.victim import import_everything
from tests.soak.web import Web

# Each with its share of the kills.
PARTS = {
    "trade": (Trade, 35),
    "waits": (Waits, 10),
    "forge": (Forge, 10),
    "duels": (Duels, 11),
    "tales": (Tales, 11),
    "monster": (Monster, 10),
    "season": (Season, 5),
    "import": (Import, 5),
    "web": (Web, 3),
}


def soak(name, kills, *args):
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="axefang-kills-")))
        part = stack.enter_context(closing(PARTS[name][0](folder, *args)))
        for change in part.patches:
            stack.enter_context(patch.object(*change))
        try:
            while part.kills.total() < kills:
                part.play_round()
            part.audit()
            part.require_no_fault()
        except AssertionError as failure:
            finding = str(failure) or traceback.format_exc()
            sys.exit(f"FAILED after {part.kills.total()} kills in {name}: {finding}")
    return part


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of: {', '.join(PARTS)}")
    parser.add_argument("--kills", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=randrange(10**6))
    parser.add_argument("--sabotage", choices=SABOTAGES, help="take a protection from the nodes")
    parser.add_argument("--crowded", action="store_true", help="save as in a crowd")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"there is no part {unknown.pop()!r}")
    print(f"Seed {options.seed}", flush=True)
    leniency()
    if options.crowded:
        hub._MOST_SAVED_AT_ONCE = 0
    logging.lastResort.setLevel(logging.ERROR)  # an audit that recovers the world is no news
    import_everything()
    names, clock, total = options.parts or PARTS, Clock(), 0
    shares = sum(PARTS[name][1] for name in names)
    for name in names:
        started, kills = time.monotonic(), math.ceil(options.kills * PARTS[name][1] / shares)
        part = soak(name, kills, Random(options.seed), clock, options.sabotage)
        total += part.kills.total()
        print(
            f"{name}: {part.kills.total()} kills, {part.told} deeds told and {part.audits} audits"
            f" in {time.monotonic() - started:.0f} s"
        )
        for (activity, phase), count in sorted(part.kills.items()):
            print(f"{count:5}  {activity}: {phase}", flush=True)
    print(f"{total} kills: nothing lost, nothing doubled.")


if __name__ == "__main__":
    main()
