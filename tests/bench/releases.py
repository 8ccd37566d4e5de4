"""Launch, login, memory and a crowd, against an older release's. Linux only, since it reads /proc.

python -m tests.bench.releases [COMMIT_OR_FOLDER] [--calls N]
"""

import compileall
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import click

from tests.bench.crowd import Node, processor_seconds
from tests.support.board import AXEFANG, PASSWORD

RELEASED = "af2feaa"  # 2.1.0
CALLS = 25

_ROOT = Path(__file__).parents[2]
_DROP_FILE = "0\r\n-1\r\n38400\r\nTest\r\n7\r\nReal Name\r\nCaller\r\n10\r\n60\r\n1\r\n1\r\n"
_CONFIG = ".\n0\nTest Board\nThe Sysop\n0\n0\n0\n0\ndir = game\n"


def resident_mb(pid):
    return int(re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024


class _Release:
    """A source tree, with the game that its own `init` makes and one character."""

    def __init__(self, tree, folder):
        compileall.compile_dir(tree / "axefang", quiet=1)
        folder.mkdir()
        (folder / "node.cfg").write_text(_CONFIG)
        (folder / "door32.sys").write_text(_DROP_FILE)
        self._where = {"cwd": folder, "env": os.environ | {"PYTHONPATH": str(tree)}}
        self.version = self._run("--version").split()[-1]
        self._run("init", "game")
        self._run("players add Ann --race human --class warrior --password-stdin")

    def _run(self, *words):
        command = [*AXEFANG, *" ".join(words).split()]
        return subprocess.check_output(command, input=PASSWORD, text=True, **self._where)

    def call(self, reads_title):
        """Into a sleeping world. Returns each figure by name."""
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        start = time.perf_counter()
        with subprocess.Popen([*AXEFANG, "node.cfg", "1"], **pipes, **self._where) as process:
            node, pid = Node(process, []), process.pid
            while b"Name:" not in node.buffer:
                node.read()
            launched, launch_cpu = time.perf_counter(), processor_seconds(pid)
            if reads_title:
                _await_rest(pid)
            typed, typed_cpu = time.perf_counter(), processor_seconds(pid)
            node.ask(f"Ann\r{PASSWORD}", b"Exits")
            login = "password to the first room" + (", after a pause" if reads_title else "")
            figures = {
                "launch to the first screen, ms": (launched - start) * 1e3,
                "  processor time, ms": launch_cpu * 1e3,
                f"{login}, ms": (time.perf_counter() - typed) * 1e3,
                f"  processor time{' after a pause' * reads_title} for that, ms": (
                    (processor_seconds(pid) - typed_cpu) * 1e3
                ),
            }
            node.ask("look", b"Exits")
            _await_rest(pid)
            return figures | {"resident after login, MB": resident_mb(pid)}


def _await_rest(pid):
    before = 0
    while (used := processor_seconds(pid)) > before + 0.001:
        before = used
        time.sleep(0.1)


def _tree_of(older, folder):
    if Path(older).is_dir():
        return Path(older).absolute()
    folder.mkdir()
    archive = subprocess.check_output(["git", "archive", older], cwd=_ROOT)
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    return folder


def measure_releases(older=RELEASED, calls=CALLS):
    """The two take turns, since the machine's pace drifts by more than they differ."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        old = _Release(_tree_of(older, folder / "tree"), folder / "old")
        new = _Release(_ROOT, folder / "new")
        figures = {}
        for release in (old, new):
            release.call(reads_title=False)  # builds the world, and makes the day's backup
        for turn in range(2 * calls):
            for release in (old, new):
                for what, figure in release.call(reads_title=turn % 2).items():
                    figures.setdefault(what, {old: [], new: []})[release].append(figure)
    click.echo(f"  {new.version} against {old.version}")
    for what, taken in figures.items():
        then, now = statistics.median(taken[old]), statistics.median(taken[new])
        click.echo(f"  {what}: {now:.1f} against {then:.1f}, {now / then:.2f} times")


def measure_crowds(older=RELEASED, count=32):
    """Both crowds run at once, so that the machine's drift falls on both."""
    with tempfile.TemporaryDirectory() as name:
        trees = {older: _tree_of(older, Path(name) / "tree"), "this release": _ROOT}
        compileall.compile_dir(trees[older] / "axefang", quiet=1)
        for per_room in (8, count):
            sides = {label: _start_crowd(tree, count, per_room) for label, tree in trees.items()}
            for side in sides.values():
                assert side.stdout.readline() == "ready\n"
            for side in sides.values():
                side.stdin.close()
            for label, side in sides.items():
                with side:
                    click.echo(f"  {per_room} to a room, {label}: {side.stdout.read()}")


def _start_crowd(tree, count, per_room):
    script = Path(__file__).with_name("_one_crowd.py")
    return subprocess.Popen(
        [sys.executable, "-uP", script, str(count), str(per_room)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        cwd=tree,
        env=os.environ | {"PYTHONPATH": str(tree)},
    )


@click.command()
@click.argument("older", default=RELEASED)
@click.option("--calls", default=CALLS, help="Of each release, with a pause and without.")
def main(older, calls):
    measure_releases(older, calls)


if __name__ == "__main__":
    main()
