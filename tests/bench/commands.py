"""The processor time of every mortal's command, in a real node. Linux only.

python -m tests.bench.commands [--calls N] [--shown N]
"""

import tempfile
import time
from pathlib import Path
from unittest.mock import patch

import click

from axefang.game.core.hooks import load_rules
from axefang.game.parsing.interpreter import Rank, commands_for
from tests.support.board import Board
from tests.support.stock import QUICK_SCRYPT

TARGET_MS = 5
CALLS = 3
SHOWN = 12

_CHARACTERS = {"Ann": (1, "warrior"), "Bea": (12, "cleric"), "Cat": (24, "thief")}
_LEAVES = {"quit", "rent"}
# What does more with words after it. Every command is also typed alone.
_LINES = """
    help score; help fireball; help newbie; help zzz; zzz; smile; say hello; look me; look north
    areas tooth; finger Dot; mail Dot hello; tell Dot hello; skills; deeds all; talents all
    news all; tale table; tale week; monster trophies; market sword; post hello; board 1
    remove all; drop all; get all; wear all; sizeup pell; examine pell; talk pell; track pell
    stand; north; list; talk; south; east; list; west; south; list; north; west; list; east
    cast armor; kill pell; flee
"""


def _script():
    load_rules()
    alone = [entry.name for entry in commands_for(Rank.MORTAL) if entry.name not in _LEAVES]
    walks = ("north", "east", "south", "west", "up", "down")
    lines = [each.strip() for row in _LINES.strip().split("\n") for each in row.split(";")]
    return [each for each in alone if each not in walks] + lines


def _is_waiting(pid):
    return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] == "S"


def _used(pid):
    """By the game thread. Saves are written by another, for which no caller waits."""
    return int(Path(f"/proc/{pid}/schedstat").read_text().split()[0]) / 1e6


def _spent_on(terminal, line):
    """From the keys until the node has answered and sleeps again, in milliseconds."""
    pid, shown = terminal.process.pid, len(terminal.raw)
    before = _used(pid)
    terminal.send(f"{line}\r")
    terminal.until(lambda: len(terminal.raw) > shown)
    last = None
    while (used := _used(pid)) != last or not _is_waiting(pid):
        last = used
        terminal.pump(0.005)
    return used - before


def _is_at_prompt(terminal):
    return terminal.cursor_line == ">" and terminal.bar


def _time_call(board, name, script):
    """Each line's first and second use. A line that opens a dialog is left by hanging up."""
    times, terminal = {}, None
    for place, line in enumerate(script):
        for use in ("first", "again"):
            if not terminal:
                terminal = board.pipes(1).log_in(name)
                time.sleep(0.2)
            times[place, use] = _spent_on(terminal, line)
            if "More" in terminal.cursor_line:
                _spent_on(terminal, "q")
            if not _is_at_prompt(terminal):
                terminal.hang_up()
                terminal.process.wait()
                terminal = None
            if not terminal or line in ("north", "east", "south", "west", "flee"):
                break
        if terminal and line in ("sleep", "rest", "sit", "meditate"):
            _spent_on(terminal, "wake" if line == "sleep" else "")
            _spent_on(terminal, "stand")
    return times


def measure_commands(calls=CALLS, shown=SHOWN):
    """The least of each over the calls, since a pulse or a save may fall on any one."""
    script, slowest = _script(), {}
    for name, (level, class_) in _CHARACTERS.items():
        runs = []
        for _ in range(calls):
            with tempfile.TemporaryDirectory() as folder:
                board = Board(Path(folder))
                board.settings(deeds=True)  # as in a new game
                with patch("axefang.files.passwords._COST", QUICK_SCRYPT):
                    board.add(name, level, class_)
                    board.add("Dot")
                board.pin_mob(1000)
                try:
                    runs.append(_time_call(board, name, script))
                finally:
                    board.close()
        for place, use in runs[0]:
            least = min(run[place, use] for run in runs if (place, use) in run)
            key = script[place], use
            slowest[key] = max(slowest.get(key, (0, 0)), (least, level))
    for use, title in {"first": "at its first use in a call", "again": "typed again"}.items():
        rows = sorted((*found, line) for (line, when), found in slowest.items() if when == use)
        over = sum(ms > TARGET_MS for ms, _, _ in rows)
        median = rows[len(rows) // 2][0]
        click.echo(f"  {title}: median {median:.1f} ms, {over} of {len(rows)} over {TARGET_MS} ms")
        for ms, level, line in rows[: -shown - 1 : -1]:
            click.echo(f"    {ms:5.1f} ms  {line} (level {level})")


@click.command()
@click.option("--calls", default=CALLS, help="For each character.")
@click.option("--shown", default=SHOWN, help="How many of the slowest to list.")
def main(calls, shown):
    measure_commands(calls, shown)


if __name__ == "__main__":
    main()
