"""One side of `releases.measure_crowds`. It runs in either release's tree, with its crowd."""

import sys
import time

from tests.bench.crowd import Crowd
from tests.bench.speed import new_board, spread


def _used(crowd):
    """The older tree has no `processor_seconds`."""
    return sum(time.clock_gettime(~node.process.pid << 3 | 2) for node in crowd.nodes)


with new_board() as board, Crowd(board, int(sys.argv[1]), int(sys.argv[2])) as crowd:
    crowd.drive(6)
    sys.stdout.write("ready\n")
    sys.stdin.readline()
    before = _used(crowd)
    tally, _ = crowd.drive(30)
    each = (_used(crowd) - before) / len(tally.replies) * 1e3
    sys.stdout.write(
        f"{each:.2f} ms a command; reply {spread(tally.replies)}; say {spread(tally.says)}"
    )
