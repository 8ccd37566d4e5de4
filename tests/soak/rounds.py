"""What every part of the kill soak does: log nodes in, give them deeds, and kill some."""

import re
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

from axefang.files.game_dir import GameDir
from tests.soak.ledger import MORTALS
from tests.soak.victim import AIMS, Victim, write_config
from tests.support.board import PASSWORD

OUTSIDE = "any moment"  # a kill by the clock, with no fuse
DRAFT = r"(?s:answer y or n.*?){4}"  # a killed god left one, and its question ate the four lines
_ENDLESS = 10**9
MISSING = "nothing like that|[Nn]o such lot"


@dataclass
class Deed:
    activity: str
    keys: str
    done: str  # the pattern on the screen if it has happened
    record: Callable[[bool], None] = lambda told: None
    refused: str = r"(?!)"
    seconds: float = 0.002  # the mean time to a kill by the clock
    phase: str = "nowhere"
    fuse: int = 0


class Part:
    """It has a game of its own, and a `play_round` and an `audit`."""

    # For each activity: how often it is fatal, and the phases in which the kill may come.
    risks: ClassVar = {
        "logging in": (0.03, ["opening", "transaction", OUTSIDE]),
        "renting": (0.05, ["transaction", "save"]),
        "leaving last": (0.05, ["closing"]),
    }
    patches = ()  # for all its nodes, as arguments to `patch.object`

    def __init__(self, folder, dice, clock, sabotage):
        self.dice, self.clock, self.sabotage = dice, clock, sabotage
        self.folder, self.game = folder, GameDir(folder / "game")
        self.kills = Counter()
        self.nodes = {}
        self.told = self.audits = 0
        self._config = write_config(folder)
        self._spans = defaultdict(lambda: 40.0)  # how long each phase is, learned as we go

    def close(self):
        for node in self.nodes.values():
            node.kill()

    def require_no_fault(self):
        log = "".join(path.read_text() for path in self.game.logs.glob("axefang.*"))
        assert "Traceback" not in log, f"a node logged a fault:\n{log[log.find('Traceback') :]}"

    def log_in(self, names=MORTALS):
        self.nodes = {}
        names = self.dice.sample(names, len(names))
        keys = {name: f"{name}\r{PASSWORD}\r" for name in names}
        self.do({name: Deed("logging in", keys[name], "< HP", seconds=0.05) for name in names})

    def leave(self, before_the_last=lambda: None):
        *others, last = self.living() or [None]
        self.do({name: Deed("renting", "rent\r", "Farewell") for name in others})
        if last:
            before_the_last()
            self.do({last: Deed("leaving last", "rent\r", "Farewell")})

    def living(self):
        return [name for name, node in self.nodes.items() if node.alive]

    def do(self, deeds):
        """All at once."""
        for name, deed in deeds.items():
            fuse = self.fuse_for(deed)
            if name in self.nodes:
                self.nodes[name].light(*fuse)
            else:
                arguments = [str(self._config), str(len(self.nodes) + 1)]
                self.nodes[name] = Victim(arguments, self.sabotage, fuse)
            self.nodes[name].send(deed.keys)
        for name, deed in deeds.items():
            self.kill_by_the_clock(self.nodes[name], deed)
        for name, deed in deeds.items():
            self.finish(self.nodes[name], deed)

    def fuse_for(self, deed):
        risk, phases = self.risks[deed.activity]
        if self.dice.random() < risk:
            deed.phase = self.dice.choice(phases)
        if deed.phase in ("nowhere", OUTSIDE):
            return "nowhere", 0
        if deed.phase in AIMS and (deed.activity, deed.phase) not in self._spans:
            deed.fuse = _ENDLESS  # to measure the phase
            return deed.phase, deed.fuse
        # An aimed fuse is more often short, since the save has most of the steps.
        share = self.dice.random() ** (2 if deed.phase in AIMS else 1)
        deed.fuse = 1 + int(share * self._spans[deed.activity, deed.phase])
        return deed.phase, deed.fuse

    def kill_by_the_clock(self, node, deed):
        if deed.phase == OUTSIDE:
            time.sleep(self.dice.expovariate(1 / deed.seconds))
            node.kill()

    def finish(self, node, deed):
        if deed.done == "Farewell":
            node.wait_for()
        node.wait_for(f"{deed.done}|{deed.refused}|{DRAFT}|{MISSING}")
        is_missing = re.search(MISSING, node.screen)
        assert not is_missing, f"a token is not where players were told:\n{node.screen}"
        if re.search(DRAFT, node.screen):
            node.send("n\r" + deed.keys.partition("\r")[2])
            node.wait_for(deed.done)
        if deed.phase == "save" or node.is_aimed:  # the save comes after the reply
            deadline = time.monotonic() + 0.1
            while node.alive and time.monotonic() < deadline:
                node.read(0.02)
        left = node.put_out()
        if deed.fuse and left <= 0:
            node.wait_for()
        if not re.search(deed.refused, node.screen):
            deed.record(is_told := bool(re.search(deed.done, node.screen)))
            self.told += is_told and deed.activity not in Part.risks
        key = deed.activity, deed.phase
        if node.status:
            assert deed.phase != "nowhere", f"a node died unbidden:\n{node.screen}"
            where = f"the save after {deed.phase}" if node.is_aimed and node.died_saving else ""
            self.kills[deed.activity, where or deed.phase] += 1
            self._spans[key] *= 1.03 if deed.phase in AIMS else 1.3
        elif left < deed.fuse:
            self._spans[key] = max(deed.fuse - left, self._spans.get(key, 0) * 0.7)
