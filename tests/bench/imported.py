"""What a whole imported world costs: the import, then launch, login and replies. Linux only.

python -m tests.bench.imported FOLDER
"""

import json
import resource
import subprocess
import time

import click

from tests.bench.crowd import processor_seconds
from tests.bench.speed import compare, medians_ms, new_board, seconds_until, started
from tests.support.board import AXEFANG, PASSWORD

REPLIES = {"look": b"Exits", "say hello": b"You say", "inventory": b"gold coin"}
_REPEATS = 15


def import_world(board, folder):
    command = [*AXEFANG, "import-area", folder, "--open", "--json", "--dir", board.game.root]
    before, began = resource.getrusage(resource.RUSAGE_CHILDREN), time.monotonic()
    report = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    after, took = resource.getrusage(resource.RUSAGE_CHILDREN), time.monotonic() - began
    used = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    click.echo(
        f"  import of {report['rooms']:,} rooms and {report['scripts_imported']:,} scripts:"
        f" {used:.0f} s of CPU, {took:.0f} s in all, {after.ru_maxrss / 1024:.0f} MB"
    )


def time_call(board):
    """Processor time, then time on the clock, for the launch, the login and one reply."""

    def clocks():
        return processor_seconds(node.process.pid), time.perf_counter()

    began = 0, time.perf_counter()
    with started(board.command(1)) as node:
        seconds_until(node, b"Name:")
        launched = clocks()
        node.send(f"Ann\r{PASSWORD}", None)
        seconds_until(node, b"Exits")
        entered = clocks()
        for line, answer in REPLIES.items():  # the first of each may import a module
            node.ask(line, answer)
        ready = clocks()
        for line, answer in [*REPLIES.items()] * _REPEATS:
            node.ask(line, answer)
        done = clocks()
    spans = (began, launched, 1), (launched, entered, 1), (ready, done, len(REPLIES) * _REPEATS)
    return [(end[n] - start[n]) / count for n in (0, 1) for start, end, count in spans]


@click.command()
@click.argument("folder", type=click.Path(exists=True))
@click.option("--calls", default=25, help="To each game.")
def main(folder, calls):
    """The two games take turns, since the machine's pace drifts by more than they differ."""
    with new_board() as usual, new_board() as large:
        import_world(large, folder)
        for board in (usual, large):
            board.add("Ann")
        times = medians_ms([*time_call(usual), *time_call(large)] for _ in range(calls))
    clocks = ("processor time", "on the clock")
    names = [f"{what}, {clock}" for clock in clocks for what in ("launch", "login", "reply")]
    for index, name in enumerate(names):
        compare(name, *times[index :: len(names)])


if __name__ == "__main__":
    main()
