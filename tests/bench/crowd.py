"""A crowd of real nodes on pipes, each sent about one command a second in the default view."""

import heapq
import itertools
import os
import random
import re
import selectors
import subprocess
import time
from contextlib import ExitStack
from dataclasses import dataclass, field
from string import ascii_uppercase
from unittest.mock import patch

from axefang.files.passwords import hash_password
from axefang.game.model.prototypes import Abilities
from axefang.game.model.room import Room
from axefang.game.model.saved import SavedItem
from axefang.game.model.terms import Class, Direction, Race, Sex, Shop
from axefang.game.players.creation import Choices, new_character
from axefang.game.rooms.respawn import create_mob
from axefang.share.lifecycle import opened
from tests.support.board import PASSWORD, pell
from tests.support.stock import QUICK_SCRYPT

ROUND_SECONDS = 3
_HEARD = re.compile(rb"(says|tells you), 'x(\d+)x'")


def processor_seconds(pid):
    """Of every thread. Unlike `getrusage`, it can be read while the process runs."""
    return time.clock_gettime(~pid << 3 | 2)  # the clock that clock_getcpuclockid(3) gives


def name_of(number):
    letters = "".join(chr(ord("a") + int(digit)) for digit in f"{number:05}")
    return f"{ascii_uppercase[number % 26]}ot{letters}"


def quick_hash():
    with patch("axefang.files.passwords._COST", QUICK_SCRYPT):
        return hash_password(PASSWORD)


def veteran(number, record, password_hash):
    choices = Choices(name_of(number), Race.HUMAN, Class.WARRIOR, Sex.MALE, Abilities())
    saved = new_character(choices, record, password_hash, level=20)
    saved.character.hp = saved.character.base_hp = 60_000
    saved.character.gold = 10_000_000
    return saved


def _script(room, number, mate, last):
    """Commands, each with a pattern for its answer. The first in each room fights throughout."""
    talk = [
        ("say x{}x", "You say"),
        (f"tell {name_of((number + 1) % last)} x{{}}x", "You tell|is on"),
    ]
    things = [
        ("look", "Exits"),
        ("drop dagger", "You drop|You have nothing|no room|floor"),
        ("get dagger", "You take|You see no|no hand|cannot"),
        (f"give dagger {name_of(mate or 0)}", "You give|You have no|You see no|no hand|already"),
    ]
    if mate is None:
        return [*talk, *things[:3]]
    way = next(
        way for way, exit in room.exits.items() if exit.to.startswith("tooth:") and not exit.flags
    )
    return [*talk, *things, (way, "Exits"), (way.opposite, "Exits"), talk[0]]


def _begun_anywhere(script):
    """But not on the way back from a walk."""
    steps = [at for at, (line, _) in enumerate(script) if isinstance(line, Direction)]
    at = random.choice([at for at in range(len(script)) if at not in steps[1:]])
    return script[at:] + script[:at]


@dataclass
class Tally:
    replies: list = field(default_factory=list)
    says: list = field(default_factory=list)  # from Enter to another node's screen
    lateness: list = field(default_factory=list)  # of each combat round on each fighter's screen
    rounds_missed: int = 0
    tells_sent: int = 0
    tells_lost: int = 0


class Node:
    def __init__(self, process, script, fights=False):
        self.process, self.fights = process, fights
        self.script = itertools.cycle([(line, re.compile(to.encode())) for line, to in script])
        self.awaited = self.sent_at = self.last_beat = None
        self.buffer = b""

    def send(self, line, awaited):
        self.buffer, self.awaited, self.sent_at = b"", awaited, time.perf_counter()
        os.write(self.process.stdin.fileno(), line.encode() + b"\r")

    def read(self):
        data = os.read(self.process.stdout.fileno(), 65536)
        assert data, f"a node ended with {self.process.wait()}: {self.buffer[-500:]!r}"
        self.buffer = self.buffer[-4000:] + data
        if b"\x1b[6n" in data:  # as a CP437 terminal of 80x24 answers
            places = [b"24;80"] * (b"H\x1b[6n" in data) + [b"24;4"] * (b"\x1b[6n\r\x1b[K" in data)
            os.write(self.process.stdin.fileno(), b"".join(b"\x1b[%bR" % each for each in places))
        return data

    def ask(self, line, answer):
        self.send(line, None)
        while answer not in self.buffer:
            self.read()


class Crowd(ExitStack):
    own_round = re.compile(rb"You (?:miss|slash) a pell")

    def __init__(self, board, count, per_room, litter=False, in_step=False):
        super().__init__()
        self.board, self.nodes = board, []
        self._sent, self._tokens = {}, itertools.count()
        self._plan = self._populate(count, per_room, litter, in_step)

    def __enter__(self):
        for first in range(0, len(self._plan), 4):
            numbers = range(len(self._plan))[first : first + 4]
            batch = [self.start(self.board.command(each), *self._plan[each]) for each in numbers]
            for number, node in zip(numbers, batch, strict=True):
                node.ask(f"{name_of(number)}\r{PASSWORD}", b"Exits")
        for node in self.nodes:
            if node.fights:
                node.ask("kill pell", b"pell")
        return self

    def start(self, command, script, fights=False):
        process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.enter_context(process)
        self.nodes.append(Node(process, script, fights))
        return self.nodes[-1]

    def _populate(self, count, per_room, litter, in_step):
        plan, password_hash = [], quick_hash()
        with opened(self.board.game) as hub, hub.transaction():
            town = [room for room in hub.library.rooms if room.area == "tooth"]
            rooms = [
                r
                for r in town
                if any(e.to.startswith("tooth:") and not e.flags for e in r.exits.values())
            ]
            store = next(
                r for r in town if any(p.proto.shop is Shop.GENERAL for p in Room.at(r.key).people)
            )
            for number in range(count):
                group, place = divmod(number, per_room)
                room = rooms[group % len(rooms)]
                mate = group * per_room + (place + 1) % per_room if place else None
                script = _script(room, number, mate if mate is None else mate % count, count)
                if not in_step:
                    script = _begun_anywhere(script)
                script = self.vary(script, number, place)
                if litter and place == 1:
                    room, script = store, [("buy torch", "."), ("drop all", ".")]
                saved = veteran(number, hub.roster.next_number(), password_hash)
                saved.character.room_key = room.key
                saved.items.append(SavedItem("tooth:dagger"))
                hub.roster.store(saved)
                if not place:
                    self.furnish(Room.at(room.key))
                plan.append((script, not place))
        return plan

    def vary(self, script, number, place):
        return script

    def furnish(self, room):
        create_mob(pell(65_000), room)

    def overhear(self, node, data):
        pass

    def processor_seconds(self, apart=()):
        return {n: processor_seconds(n.process.pid) for n in self.nodes if n not in apart}

    def kill(self, node):
        node.process.kill()
        self.nodes.remove(node)

    def drive(self, seconds, apart=(), halfway=None):
        """Returns the crowd's tally, and the reply times of the nodes that are `apart`."""
        tally, own_times, unheard = Tally(), [], set()
        start = time.perf_counter()
        turns = [(start + random.random(), index, node) for index, node in enumerate(self.nodes)]
        heapq.heapify(turns)
        with selectors.DefaultSelector() as selector:
            for node in self.nodes:
                node.last_beat = None
                selector.register(node.process.stdout, selectors.EVENT_READ, node)
            # The last seconds only listen, so that what is on its way is not taken for lost.
            while (now := time.perf_counter()) < start + seconds + self._grace():
                if halfway and now > start + seconds / 2:
                    victim, halfway = halfway(), None
                    selector.unregister(victim.process.stdout)
                    self.kill(victim)
                for key, _ in selector.select(max(0, turns[0][0] - now)):
                    replies = own_times if key.data in apart else tally.replies
                    self._hear(key.data, tally, replies, unheard)
                while turns[0][0] <= time.perf_counter():
                    due, index, node = turns[0]
                    heapq.heapreplace(turns, (due + random.uniform(0.5, 1.5), index, node))
                    if not node.awaited and now < start + seconds and node in self.nodes:
                        self._speak(node, tally, unheard)
        stuck = [node for node in self.nodes if node.awaited]
        assert not stuck, f"no answer fitted {stuck[0].awaited}: {stuck[0].buffer[-600:]!r}"
        alive = {name_of(self.number_of(node)) for node in self.nodes if node not in apart}
        tally.tells_lost = sum(self._sent[token][1] in alive for token in unheard)
        return tally, own_times

    def _grace(self):
        return 60 if any(node.awaited for node in self.nodes) else 3

    def number_of(self, node):
        return int(node.process.args[-1])

    def _speak(self, node, tally, unheard):
        line, awaited = next(node.script)
        token = next(self._tokens)
        node.send(line.format(token), awaited)
        if "{}" in line:
            self._sent[token] = node.sent_at, line.split()[1]
        if line.startswith("tell"):
            tally.tells_sent += 1
            unheard.add(token)

    def _hear(self, node, tally, replies, unheard):
        data, now = node.read(), time.perf_counter()
        self.overhear(node, data)
        if node.awaited and node.awaited.search(node.buffer):
            node.awaited = None
            replies.append(now - node.sent_at)
        for verb, token in _HEARD.findall(data):
            unheard.discard(int(token))
            if verb == b"says":
                tally.says.append(now - self._sent[int(token)][0])
        if node.fights and self.own_round.search(data):
            beat, late = divmod(time.time(), ROUND_SECONDS)
            if node.last_beat is not None and beat > node.last_beat:
                tally.lateness.append(late)
                tally.rounds_missed += int(beat - node.last_beat - 1)
            node.last_beat = beat


class QuietCrowd(Crowd):
    """The least that a command can cost: this one changes nothing, and nobody else sees it."""

    def vary(self, script, number, place):
        return [("wimpy", "fight to the end")]
