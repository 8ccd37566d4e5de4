"""Kill real nodes at random moments, and audit what is left: `python -m tests.soak.kills`."""

import argparse
import logging
import re
import sys
import time
import traceback
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random, randrange
from tempfile import TemporaryDirectory

from axefang.call.loop import Call
from axefang.files import passwords
from axefang.files.game_dir import GameDir
from axefang.game.duels import tickets
from axefang.game.market.lots import MOST_FROM_ONE
from axefang.game.model.level_stats import purse
from axefang.game.post import mail, notes
from tests.soak.escrow import COFFER, STALL
from tests.soak.faults import SABOTAGES
from tests.soak.ledger import CHEST, GOD, MORTALS, TOKENS, Ledger, make_game
from tests.soak.victim import Victim, import_everything
from tests.support.board import PASSWORD
from tests.support.stock import QUICK_SCRYPT

TURNS = 5  # of play in a round, between logging in and leaving
MOST_HELD = 7
STAKE = tickets.STAKE_PURSES * purse(10)
DRAFT = r"(?s:answer y or n.*?){4}"  # a killed god left one, and its question ate the four lines
MISSING = "nothing like that|[Nn]o such lot"
OUTSIDE = "any moment"  # a kill by the clock, with no fuse

# For each activity: how often it is fatal, and the phases in which the kill may come.
RISKS = {
    "logging in": (0.12, ["opening", "opening", "transaction", "transaction", OUTSIDE]),
    "trading": (0.14, ["transaction"] * 4 + [OUTSIDE]),
    "selling": (0.2, ["transaction"] * 4 + [OUTSIDE]),
    "buying": (0.2, ["transaction"] * 4 + [OUTSIDE]),
    "taking back": (0.2, ["transaction"] * 4 + [OUTSIDE]),
    "posting": (0.2, ["transaction"] * 4 + [OUTSIDE]),
    "storing": (0.2, ["transaction"] * 4 + [OUTSIDE]),
    "duelling": (0.5, ["transaction"] * 3 + ["save", OUTSIDE]),
    "looting": (0.14, ["transaction"] * 4 + [OUTSIDE]),
    "editing": (0.2, ["transaction", "transaction", "save", "save", OUTSIDE]),
    "renting": (0.8, ["transaction", "save", "save", OUTSIDE]),
    "leaving last": (0.8, ["closing"] * 5 + ["save"]),
}


@dataclass
class Deed:
    activity: str
    keys: str
    done: str  # what the screen says if it has happened
    record: Callable[[bool], None] = lambda told: None
    refused: str = r"(?!)"
    phase: str = "nowhere"
    fuse: int = 0


class Soak:
    def __init__(self, folder, seed, sabotage):
        self.dice = Random(seed)
        self.kills = Counter()
        self.nodes = {}
        self._folder, self._sabotage = folder, sabotage
        self._spans = defaultdict(lambda: 40.0)  # how long each phase is, learned as we go
        self._editions = 0
        game = GameDir(folder / "game")
        make_game(game, folder / "source")
        self.ledger = Ledger(game)
        (folder / "node.cfg").write_text("drop\n0\nSoak\nSysop\n0\n0\n0\n0\ndir = game\n")
        (folder / "drop").mkdir()
        drop = (0, -1, 38400, "Soak", 7, "Real Name", "Caller", 10, 60, 0, 1)
        (folder / "drop" / "door32.sys").write_text("".join(f"{line}\n" for line in drop))

    def play_round(self):
        """Some rounds end with no audit, so that nodes do the recovering, and die in it."""
        names = self.dice.sample([*MORTALS, GOD], len(MORTALS) + 1)
        self.nodes = {}
        self._do({name: Deed("logging in", f"{name}\r{PASSWORD}\r", "< HP") for name in names})
        for _ in range(TURNS):
            free = [token for token in TOKENS if len(self.ledger.places[token]) == 1]
            self._do({name: self._choose(name, free) for name in self._living()})
        *others, last = self._living() or [None]
        self._do({name: Deed("renting", "rent\r", "Farewell") for name in others})
        if last and self.dice.random() < 0.4:
            self.ledger.audit()
        if last:
            self._do({last: Deed("leaving last", "rent\r", "Farewell")})
        if self.dice.random() < 0.3:
            self.ledger.audit()

    def _living(self):
        return [name for name, node in self.nodes.items() if node.alive]

    def _choose(self, name, free):
        """No two deeds of one turn touch one token, so the ledger need not know their order."""
        ledger = self.ledger
        if name == GOD:
            self._editions += 1
            title = f"a plaque of edition {self._editions}"
            keys = f"buildobj {ledger.plaque}\ra\r{title}\rplaque\rj\r"
            return Deed("editing", keys, "Saved:", partial(ledger.renamed, title))
        friend = self.dice.choice([each for each in MORTALS if each != name])
        held = Counter(place for places in ledger.places.values() for place in places)
        absent = "nobody like that"
        if self.dice.random() < 0.5 and (deed := self._deal(name, friend, free, held)):
            return deed
        if self.dice.random() < 0.08:
            record = partial(ledger.paid, name, friend, STAKE)
            return Deed("duelling", f"duel {friend}\ry\r", "The Scorer holds", record)
        if self.dice.random() < 0.1:
            verb, *sides = self.dice.choice([("put", name, None), ("take", None, name)])
            amount = self.dice.randint(1, 999)
            record = partial(ledger.paid, *sides, amount)
            return Deed("storing", f"chest {verb} {amount} gold\r", f"You {verb}", record)
        moves = [
            (token, activity, keys.format(token), done, place)
            for source, activity, keys, done, place in (
                (name, "trading", f"give {{}} {friend}\r", "You give", friend),
                (name, "looting", "put {} chest\r", "You put", CHEST),
                (CHEST, "looting", "get {} chest\r", "You take", name),
            )
            for token in free
            if ledger.places[token] == {source} and (place == CHEST or held[place] < MOST_HELD)
        ]
        if not moves or self.dice.random() < 0.25:
            amount = self.dice.randint(1, 999)
            record = partial(ledger.paid, name, friend, amount)
            return Deed("trading", f"give {amount} gold {friend}\r", "You give", record, absent)
        token, activity, keys, done, place = self.dice.choice(moves)
        free.remove(token)
        return Deed(activity, keys, done, partial(ledger.moved, token, place), absent)

    def _deal(self, name, friend, free, held):
        """A deed that goes through escrow, so the other party's node may be dead."""
        ledger, stall = self.ledger, STALL.format(name)
        sellers = {STALL.format(each): each for each in MORTALS}
        deals = []
        for token in free:
            [place] = ledger.places[token]
            if place == name:
                deals += [(token, "posting")] * (held[friend] < MOST_HELD)
                deals += [(token, "selling")] * (held[stall] < MOST_FROM_ONE)
                deals.append((token, "storing"))
            elif place == COFFER and held[name] < MOST_HELD:
                deals.append((token, "storing"))
            elif place in sellers and held[name] < MOST_HELD:
                deals += [(token, "taking back" if place == stall else "buying")] * 2
        if not deals:
            return None
        token, activity = self.dice.choice(deals)
        free.remove(token)
        [place], amount = ledger.places[token], self.dice.randint(1, 999)
        if activity == "posting":
            keys, done = f"parcel {friend} {token} and {amount} gold", "is in the post"
            record = partial(ledger.sent, token, name, friend, amount)
        elif activity == "selling":
            ledger.prices[token] = amount
            keys, done = f"market sell {token} {amount}", "The clerk enters"
            record = partial(ledger.moved, token, stall)
        elif activity == "storing":
            verb, to = ("put", COFFER) if place == name else ("take", name)
            keys, done = f"chest {verb} {token}", f"You {verb}"
            record = partial(ledger.moved, token, to)
        elif activity == "buying":
            keys, done = f"market buy {token}", "You buy"
            record = partial(ledger.bought, token, name, sellers[place])
        else:
            keys, done = f"market take {token}", "You take back"
            record = partial(ledger.moved, token, name)
        return Deed(activity, keys + "\r", done, record)

    def _do(self, deeds):
        """All at once."""
        for name, deed in deeds.items():
            self._begin(name, deed)
        for name, deed in deeds.items():
            if deed.phase == OUTSIDE:
                time.sleep(self.dice.expovariate(20 if deed.activity == "logging in" else 500))
                self.nodes[name].kill()
        for name, deed in deeds.items():
            self._finish(self.nodes[name], deed)

    def _begin(self, name, deed):
        risk, phases = RISKS[deed.activity]
        fuse = "nowhere", 0
        if self.dice.random() < risk:
            deed.phase = self.dice.choice(phases)
            if deed.phase != OUTSIDE:
                deed.fuse = 1 + int(self.dice.random() * self._spans[deed.activity, deed.phase])
                fuse = deed.phase, deed.fuse
        if name in self.nodes:
            self.nodes[name].light(*fuse)
        else:
            arguments = [str(self._folder / "node.cfg"), str(len(self.nodes) + 1)]
            self.nodes[name] = Victim(arguments, self._sabotage, fuse)
        self.nodes[name].send(deed.keys)

    def _finish(self, node, deed):
        if deed.done == "Farewell":
            node.wait_for()
        node.wait_for(f"{deed.done}|{deed.refused}|{DRAFT}|{MISSING}")
        is_missing = re.search(MISSING, node.screen)
        assert not is_missing, f"a token is not where players were told:\n{node.screen}"
        if re.search(DRAFT, node.screen):
            node.send("n\r" + deed.keys.partition("\r")[2])
            node.wait_for(deed.done)
        if deed.phase == "save":  # which comes after the reply
            deadline = time.monotonic() + 0.1
            while node.alive and time.monotonic() < deadline:
                node.read(0.02)
        left = node.put_out()
        if deed.fuse and left <= 0:
            node.wait_for()
        if not re.search(deed.refused, node.screen):
            deed.record(deed.done in node.screen)
        key = deed.activity, deed.phase
        if node.status:
            assert deed.phase != "nowhere", f"a node died unbidden:\n{node.screen}"
            self.kills[key] += 1
            self._spans[key] *= 1.3
        elif deed.fuse:
            self._spans[key] = max(deed.fuse - left, self._spans[key] * 0.7)
        if deed.activity == "duelling" and node.alive:
            node.kill()
            self.kills["duelling", "in the ring"] += 1


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=randrange(10**6))
    parser.add_argument("--sabotage", choices=SABOTAGES, help="take a protection from the nodes")
    options = parser.parse_args()
    print(f"Seed {options.seed}", flush=True)
    passwords._COST = QUICK_SCRYPT
    notes.MOST_AN_HOUR = mail.MOST_KEPT = mail.MOST_UNREAD_FROM_ONE = 10**6  # parcels are letters
    tickets.objection_to_duel = lambda mine, theirs: None  # no daily ration
    tickets._use_owners_ration = lambda owner: True
    Call.linger = lambda call, seconds=0: None  # nobody reads the farewell
    logging.lastResort.setLevel(logging.ERROR)  # an audit that recovers the world is no news
    import_everything()
    started = time.monotonic()
    with TemporaryDirectory(prefix="axefang-kills-") as folder:
        soak = Soak(Path(folder), options.seed, options.sabotage)
        try:
            while soak.kills.total() < options.kills:
                soak.play_round()
            soak.ledger.audit()
            log = (soak.ledger.game.logs / "axefang.log").read_text()
            assert "Traceback" not in log, f"a node logged a fault:\n{log[log.find('Traceback') :]}"
        except AssertionError as failure:
            finding = str(failure) or traceback.format_exc()
            sys.exit(f"FAILED after {soak.kills.total()} kills: {finding}")
        finally:
            for node in soak.nodes.values():
                node.kill()
    for (activity, phase), count in sorted(soak.kills.items()):
        print(f"{count:5}  {activity}: {phase}")
    print(
        f"{soak.kills.total()} kills, {soak.ledger.told} deeds told and {soak.ledger.audits} audits"
        f" in {time.monotonic() - started:.0f} s: nothing lost, nothing doubled."
    )


if __name__ == "__main__":
    main()
