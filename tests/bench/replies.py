"""Reply times of real nodes, each sent about one command a second over pipes.

python -m tests.bench.replies [--nodes 64] [--per-room 8] [--seconds 30]
"""

import os
import random
import selectors
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import click

from axefang.files.passwords import hash_password
from axefang.game.creation import Choices, new_character
from axefang.game.model.prototypes import Abilities
from axefang.game.model.saved import SavedItem
from axefang.game.model.terms import Class, Race, Sex
from axefang.share.lifecycle import opened
from tests.support.board import PASSWORD, Board

ECHO = "import os\nwhile os.read(0, 99): os.write(1, b'done')"


class Player:
    def __init__(self, process, script):
        self.process, self.script = process, script
        self.turn = 0
        self.sent_at = self.awaited = None
        self.buffer = b""
        self.next_at = 0

    def send(self, line, awaited):
        self.buffer, self.awaited, self.sent_at = b"", awaited, time.perf_counter()
        os.write(self.process.stdin.fileno(), line + b"\r")

    def receive(self):
        """Returns the reply time, once the awaited words have come."""
        data = os.read(self.process.stdout.fileno(), 65536)
        assert data, f"a node ended: {self.buffer!r}"
        self.buffer += data
        if self.awaited and self.awaited in self.buffer:
            self.awaited = None
            return time.perf_counter() - self.sent_at
        return None


def name_of(number):
    return "Bot" + "".join(chr(ord("a") + int(digit)) for digit in f"{number:03}")


def populate(board, nodes, per_room):
    """Returns each player's round of commands, with the words that answer them."""
    scripts, password = [], hash_password(PASSWORD)
    with opened(board.game) as hub, hub.transaction():
        rooms = [room for room in hub.library.rooms if room.area == "tooth" and room.exits]
        for number in range(nodes):
            room = rooms[number // per_room % len(rooms)]
            choices = Choices(name_of(number), Race.HUMAN, Class.WARRIOR, Sex.MALE, Abilities())
            saved = new_character(choices, hub.roster.next_number(), password, level=20)
            saved.character.room_key = room.key
            saved.items.append(SavedItem("tooth:dagger"))
            hub.roster.store(saved)
            way = next(way for way, exit in room.exits.items() if not exit.flags)
            scripts.append(
                [
                    (b"look", b"Exits"),
                    (b"say well met", b"You say"),
                    (b"drop dagger", b"You drop"),
                    (b"get dagger", b"You take"),
                    (way.encode(), b"Exits"),
                    (way.opposite.encode(), b"Exits"),
                    (b"say and again", b"You say"),
                    (b"score", b"Mana"),
                ]
            )
    return scripts


def drive(players, seconds):
    """Returns the reply times of each player."""
    times = {player: [] for player in players}
    with selectors.DefaultSelector() as selector:
        for player in players:
            selector.register(player.process.stdout, selectors.EVENT_READ, player)
            player.next_at = time.perf_counter() + random.random()
        end = time.perf_counter() + seconds
        while (now := time.perf_counter()) < end:
            idle = [player for player in players if not player.awaited]
            soonest = min((player.next_at for player in idle), default=now + 0.1)
            for key, _ in selector.select(max(0, soonest - now)):
                if (took := key.data.receive()) is not None:
                    times[key.data].append(took)
            for player in idle:
                if player.next_at <= time.perf_counter():
                    player.send(*player.script[player.turn % len(player.script)])
                    player.turn += 1
                    player.next_at = player.sent_at + random.uniform(0.5, 1.5)
    return times


def report(label, times):
    cuts = statistics.quantiles(times, n=100, method="inclusive")
    click.echo(f"{label}: p50 {cuts[49] * 1e3:.1f} ms, p99 {cuts[98] * 1e3:.1f} ms, n={len(times)}")


@click.command()
@click.option("--nodes", default=64, type=click.IntRange(1, 250))
@click.option("--per-room", default=8)
@click.option("--seconds", default=30, type=click.IntRange(5, 1800))
def main(nodes, per_room, seconds):
    with tempfile.TemporaryDirectory() as folder, ExitStack() as processes:

        def start(command, script):
            process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
            processes.enter_context(process)
            return Player(process, script)

        board = Board(Path(folder))
        scripts = populate(board, nodes, per_room)
        players = []
        for first in range(0, nodes, 4):
            batch = range(first, min(nodes, first + 4))
            players += [start(board.command(number), scripts[number]) for number in batch]
            for number in batch:
                players[number].send(f"{name_of(number)}\r{PASSWORD}".encode(), b"Exits")
            for number in batch:
                while players[number].receive() is None:
                    pass
        echo = start([sys.executable, "-c", ECHO], [(b"ping", b"done")])
        drive([*players, echo], 2)
        times = drive([*players, echo], seconds)
        report("bare echo process", times.pop(echo))
        report(f"{nodes} nodes, {per_room} a room", [t for each in times.values() for t in each])
        if stuck := [p for p in players if p.awaited and time.perf_counter() - p.sent_at > 2]:
            raise click.ClickException(f"{len(stuck)} nodes never answered: {stuck[0].buffer!r}")


if __name__ == "__main__":
    main()
