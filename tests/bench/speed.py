"""The figures of docs/speed.md. Linux only, since it reads /proc.

python -m tests.bench.speed [CASE...]
"""

import re
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path
from random import Random
from unittest.mock import patch

import click

from axefang.files.game_dir import stock_data
from axefang.files.post import PostFile
from axefang.files.world.build import start_game
from axefang.files.world.source import parse_world
from axefang.game.duels import ladder
from axefang.game.model.memory import MemoryArchive, MemoryStore
from axefang.game.model.settings import Settings
from axefang.game.model.world import World
from axefang.share.lifecycle import opened
from axefang.share.pulse_runner import Duty
from tests.bench.adding import measure_adding
from tests.bench.commands import measure_commands
from tests.bench.crowd import (
    Crowd,
    Node,
    QuietCrowd,
    name_of,
    processor_seconds,
    quick_hash,
    veteran,
)
from tests.bench.lively import LivelyCrowd
from tests.bench.releases import measure_crowds, measure_releases, resident_mb
from tests.bench.served import measure_page, measure_served
from tests.bench.triggers import measure_triggers
from tests.support.board import PASSWORD, Board

ECHO = "import os\nwhile os.read(0, 99): os.write(1, b'done')"
LAUNCHES = 25


@contextmanager
def new_board():
    with tempfile.TemporaryDirectory() as folder:
        board = Board(Path(folder))
        board.settings(idle_minutes=0, rules="classic")
        yield board


def spread(times):
    cuts = statistics.quantiles(times, n=100, method="inclusive")
    return f"p50 {cuts[49] * 1e3:.1f} ms, p99 {cuts[98] * 1e3:.1f} ms (n={len(times)})"


def processor_ticks():
    """In all, and those for which a virtual machine was kept waiting by its host."""
    ticks = [int(word) for word in Path("/proc/stat").read_text().split()[1:9]]
    return sum(ticks), ticks[-1]


def measure_crowd(board, count, per_room, seconds=30, kill_runner=False, in_step=False, kind=Crowd):
    def runner():
        with hub.reading():
            number = Duty.current().runner
        node = next(node for node in crowd.nodes if crowd.number_of(node) == number)
        spent[node] = crowd.processor_seconds(floor)[node]
        return node

    spent = {}
    # The hub stays open, since closing it waits for any save, and no reply is read meanwhile.
    with kind(board, count, per_room, in_step=in_step) as crowd, opened(board.game) as hub:
        floor = [crowd.start([sys.executable, "-c", ECHO], [("ping", "done")]) for _ in range(4)]
        crowd.drive(6, floor)
        before, spent_before = processor_ticks(), crowd.processor_seconds(floor)
        tally, echoes = crowd.drive(seconds, floor, runner if kill_runner else None)
        ticks, stolen = (now - then for now, then in zip(processor_ticks(), before, strict=True))
        spent |= crowd.processor_seconds(floor)
    each = (sum(spent.values()) - sum(spent_before.values())) / len(tally.replies)
    click.echo(f"  processor time for a command, over all nodes: {each * 1e3:.2f} ms")
    click.echo(f"  reply: {spread(tally.replies)}")
    if kind is not QuietCrowd:
        click.echo(f"  say to another screen: {spread(tally.says)}")
    click.echo(f"  bare echo process: {spread(echoes)}")
    click.echo(f"  processor time stolen by the host: {stolen / ticks:.1%}")
    click.echo(f"  tells lost: {tally.tells_lost} of {tally.tells_sent}")
    latest = max(tally.lateness) * 1e3
    click.echo(
        f"  rounds: latest {latest:.0f} ms, {tally.rounds_missed} missed of {len(tally.lateness)}"
    )


@contextmanager
def started(command):
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        yield Node(process, [])
        process.stdin.write(b"\n")


def seconds_until(node, words):
    start = time.perf_counter()
    while words not in node.buffer:
        node.read()
    return time.perf_counter() - start


def time_call(board):
    """Into a sleeping world, as on a board with one caller at a time."""
    with started(board.command(1)) as node:
        launch = seconds_until(node, b"Name:")
        node.send(f"Ann\r{PASSWORD}", None)
        return launch, seconds_until(node, b"Exits")


def medians_ms(rows):
    return [statistics.median(column) * 1e3 for column in zip(*rows, strict=True)]


def measure_idle(board, seconds=90):
    def used():
        written = re.search(r"\nwrite_bytes: (\d+)", Path(f"/proc/{pid}/io").read_text())[1]
        return processor_seconds(pid), int(written)

    board.add("Ann")
    with started(board.command(1)) as node:
        pid = node.process.pid
        node.ask(f"Ann\r{PASSWORD}\rlook", b"Exits")
        time.sleep(12)
        before = used()
        time.sleep(seconds)
        cpu, written = (after - earlier for after, earlier in zip(used(), before, strict=True))
        click.echo(f"  resident: {resident_mb(pid):.1f} MB")
    click.echo(
        f"  idle: {cpu / seconds:.2%} of a core, {written * 3600 / seconds / 1e6:.1f} MB an hour"
    )


def enlarge(board, times=10, characters=10_000):
    texts = {path.name: path.read_text() for path in (stock_data() / "world").glob("*.toml")}
    areas = [name.removesuffix(".toml") for name in texts if name != "world.toml"]
    copies = [f"{area}{copy}" for copy in range(1, times) for area in areas]
    for name in copies:
        text = texts[f"{name[:-1]}.toml"]
        texts[f"{name}.toml"] = re.sub(rf'"({"|".join(areas)}):', rf'"\g<1>{name[-1]}:', text)
    more = "".join(f', "{name}"' for name in copies)
    texts["world.toml"] = re.sub(
        r'(?s)(areas = \[.*?"),?\s*\]', rf"\1{more}]", texts["world.toml"], count=1
    )
    board.remove_game()
    with patch("os.fsync"):
        start_game(board.game, parse_world(texts), None)
        with opened(board.game) as hub, hub.transaction():
            password_hash = quick_hash()
            for number in range(1000, 1000 + characters):
                hub.roster.store(veteran(number, hub.roster.next_number(), password_hash))
            assert hub.roster.find(name_of(999 + characters))
    rank(board, characters)
    board.settings(idle_minutes=0, rules="classic")


def rank(board, characters):
    """Put them on the ladder. Straight into POST.DB, since a pending write for each is slow."""
    archive = MemoryArchive()
    with World(MemoryStore(), archive, None, Settings(), time.time(), Random(1)).bound():
        for number in range(1000, 1000 + characters):
            facts = {"name": name_of(number), "level": 20, "guild": "warrior", "owner": "user x"}
            rating = 1500 + number % 1000  # above the written rivals, so both pages are as long
            ladder.keep(ladder.Standing(who=f"{number}.0", rating=rating, wins=1, **facts))
    post = PostFile(board.game)
    post.write("duel levels", "", None)  # which creates the file
    with closing(sqlite3.connect(post.path)) as database, database:
        for shelf in ("duel standings", "duel ratings", "duel levels"):
            rows = [(shelf, *row) for row in archive.read_all(shelf).items()]
            database.executemany("REPLACE INTO papers VALUES (?, ?, ?)", rows)


def time_lookups(board, repeats=20):
    """Processor time for a login, a `ladder` and a `finger` of someone who is on file."""

    def spent(line, answer, times):
        before = processor_seconds(node.process.pid)
        for _ in range(times):
            node.send(line, None)
            while answer not in node.buffer:
                if b"-- More" in node.read() and answer not in node.buffer:
                    node.send("", None)
        return (processor_seconds(node.process.pid) - before) / times

    with started(board.command(1)) as node:
        seconds_until(node, b"Name:")
        login = spent(f"Ann\r{PASSWORD}", b"Exits", 1)
        asks = [("ladder", b"game's own"), ("finger Bob", b"Last call")]
        for line, answer in asks:  # the first of each imports its module
            spent(line, answer, 1)
        return [login, *(spent(line, answer, repeats) for line, answer in asks)]


def measure_lookups(usual, large):
    rank(usual, 20)  # a full page of the ladder
    for board in (usual, large):
        board.add("Bob")
    times = medians_ms([*time_lookups(usual), *time_lookups(large)] for _ in range(7))
    for index, what in enumerate(("login", "ladder", "finger")):
        compare(f"{what}, processor time", *times[index::3])


def measure_large(large):
    """The two games take turns, since the machine's pace drifts by more than they differ."""
    enlarge(large)
    with new_board() as usual:
        for board in (usual, large):
            board.add("Ann")
        measure_lookups(usual, large)
        calls = medians_ms([*time_call(usual), *time_call(large)] for _ in range(LAUNCHES))
        compare("launch", *calls[0::2])
        compare("login", *calls[1::2])
        with Crowd(usual, 64, 8) as one, Crowd(large, 64, 8) as other:
            replies = {one: [], other: []}
            for crowd in replies:
                crowd.drive(6)
            for crowd in [*replies] * 4:
                replies[crowd] += crowd.drive(9)[0].replies
    cuts = [statistics.quantiles(each, n=100, method="inclusive") for each in replies.values()]
    for percent in (50, 99):
        compare(f"reply at 64 nodes, p{percent}", *(each[percent - 1] * 1e3 for each in cuts))


def compare(what, usual, large):
    click.echo(f"  {what}: {large:.1f} ms against {usual:.1f}, {large / usual:.2f} times")


CASES = {
    "64": ("64 nodes, 8 to a room", lambda board: measure_crowd(board, 64, 8)),
    "quiet": (
        "The same 64, with a command that does next to nothing",
        lambda board: measure_crowd(board, 64, 8, kind=QuietCrowd),
    ),
    "32": ("32 nodes in one room", lambda board: measure_crowd(board, 32, 32)),
    "160": (
        "160 nodes, 8 to a room; the pulse's runner is killed halfway",
        lambda board: measure_crowd(board, 160, 8, kill_runner=True),
    ),
    "250": (
        "250 nodes, 8 to a room; the pulse's runner is killed halfway",
        lambda board: measure_crowd(board, 250, 8, kill_runner=True),
    ),
    "in-step": (
        "The same 250, all giving the same commands in the same order",
        lambda board: measure_crowd(board, 250, 8, kill_runner=True, in_step=True),
    ),
    "lively-64": (
        "64 nodes that also meet moves and triggers, duel and trade",
        lambda board: measure_crowd(board, 64, 8, kind=LivelyCrowd),
    ),
    "lively-250": (
        "250 such nodes; the pulse's runner is killed halfway",
        lambda board: measure_crowd(board, 250, 8, kill_runner=True, kind=LivelyCrowd),
    ),
    "web": ("64 callers through serve, by Telnet and by the page's protocol", measure_served),
    "page": ("The page in Chromium", measure_page),
    "launch": ("Launch, login and memory, against the last release", lambda _: measure_releases()),
    "crowds": ("32 nodes of this release and 32 of the last, at once", lambda _: measure_crowds()),
    "commands": ("Every mortal's command, by processor time", lambda _: measure_commands()),
    "triggers": ("The rules' processor time for a command", measure_triggers),
    "idle": ("One node, idle in the square", measure_idle),
    "add": ("build --add of one large area", measure_adding),
    "large": ("Ten times the world, and 10,000 characters", measure_large),
}


@click.command()
@click.argument("cases", nargs=-1, type=click.Choice(list(CASES)))
def main(cases):
    for name in cases or CASES:
        title, measure = CASES[name]
        click.echo(title)
        with new_board() as board:
            measure(board)


if __name__ == "__main__":
    main()
