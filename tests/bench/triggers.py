"""What triggers cost the rules, in a room that has none and in one that has many.

python -m tests.bench.triggers
"""

import statistics
import time
from contextlib import ExitStack
from unittest.mock import patch

import click

from axefang.game.commit import settle
from axefang.game.core import hooks
from axefang.game.parsing.interpreter import perform
from tests.support.town import proving_ground, town_of

COMMANDS = ("look", "say hello", "drop cap", "get cap", "east", "west")
HOOKS = (hooks.attempting, hooks.came)
ROOM = """
[rooms.hall]
name = "Hall"
lit = true
exits.east = "porch"
%s
[rooms.porch]
name = "Porch"
lit = true
exits.west = "hall"
"""
TRIGGER = """
[[rooms.hall.triggers]]
on = "command"
words = ["pull/push lever"]
do = [{ echo = "Clunk." }]
"""


def crowded(town):
    players = [town.player(f"P{chr(97 + n)}", at="hall", carrying=["dagger"] * 9) for n in range(8)]
    town.item("cap", players[0].body)
    for _ in range(3):
        town.mob("guard", at="hall")
    town.commit()
    return players[0]


def microseconds(player, listening):
    """For one command with its commit, as the mean of COMMANDS."""
    town, spent = player.town, 0
    with ExitStack() as patches:
        for hook in () if listening else HOOKS:
            patches.enter_context(patch.object(hook, "_listeners", []))
        for line in COMMANDS:
            start = time.process_time()
            player.body.moves = 100
            assert perform(player.body, line)
            settle()
            spent += time.process_time() - start
            town.commit()
    town.events.clear()
    return spent / len(COMMANDS) * 1e6


def measure_triggers(_board=None):
    for title, count in (("no triggers", 0), ("ten triggers that do not fire", 10)):
        with town_of(proving_ground(ROOM % (TRIGGER * count))) as town:
            player = crowded(town)
            pairs = [[microseconds(player, on) for on in (True, False)] for _ in range(500)]
        on, off = map(statistics.median, zip(*pairs, strict=True))
        click.echo(f"  {title}: {on:.0f} us against {off:.0f} unhooked, {on / off:.2f} times")


if __name__ == "__main__":
    measure_triggers()
