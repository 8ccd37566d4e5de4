"""Kills while items and gold change hands: directly, and through each kind of escrow."""

import shutil
from collections import Counter
from functools import partial
from typing import ClassVar

from axefang.game.duels import tickets
from axefang.game.market.lots import MOST_FROM_ONE
from axefang.game.model.level_stats import purse
from tests.soak.escrow import COFFER, STALL
from tests.soak.ledger import CHEST, GOD, MORTALS, TOKENS, Ledger, make_game
from tests.soak.rounds import OUTSIDE, Deed, Part

TURNS = 5  # of play in a round, between logging in and leaving
MOST_HELD = 7
STAKE = tickets.STAKE_PURSES * purse(10)


class Trade(Part):
    risks: ClassVar = {
        "logging in": (0.12, ["opening", "opening", "transaction", "transaction", OUTSIDE]),
        "trading": (0.14, ["transaction"] * 4 + [OUTSIDE]),
        "selling": (0.2, ["transaction"] * 4 + [OUTSIDE]),
        "buying": (0.2, ["transaction"] * 4 + [OUTSIDE]),
        "taking back": (0.2, ["transaction"] * 4 + [OUTSIDE]),
        "posting": (0.2, ["transaction"] * 4 + [OUTSIDE]),
        "storing": (0.2, ["transaction"] * 4 + [OUTSIDE]),
        "forfeiting": (0.5, ["transaction"] * 3 + ["save", OUTSIDE]),
        "looting": (0.14, ["transaction"] * 4 + [OUTSIDE]),
        "editing": (0.2, ["transaction", "transaction", "save", "save", OUTSIDE]),
        "renting": (0.8, ["transaction", "save", "save", OUTSIDE]),
        "leaving last": (0.8, ["closing"] * 5 + ["save"]),
    }
    forfeits = 0.08  # the share of deeds that are duels, each cut short by a kill

    def __init__(self, *args):
        super().__init__(*args)
        self._editions = 0
        self.start_afresh()

    def start_afresh(self):
        shutil.rmtree(self.game.root, ignore_errors=True)
        make_game(self.game)
        self.ledger = Ledger(self.game)

    def play_round(self):
        """Some rounds end with no audit, so that nodes do the recovering, and die in it."""
        self.log_in([*MORTALS, GOD])
        for _ in range(TURNS):
            self.do(self.turn())
        self.leave(lambda: self.dice.random() < 0.4 and self.audit())
        if self.dice.random() < 0.3:
            self.audit()

    def audit(self):
        self.audits += 1
        self.ledger.audit()

    def turn(self):
        free = [token for token in TOKENS if len(self.ledger.places[token]) == 1]
        return {name: self._choose(name, free) for name in self.living()}

    def finish(self, node, deed):
        super().finish(node, deed)
        if deed.activity == "forfeiting" and node.alive:
            node.kill()
            self.kills["forfeiting", "the ring"] += 1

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
        if self.dice.random() < self.forfeits:
            record = partial(ledger.paid, name, friend, STAKE)
            return Deed("forfeiting", f"duel {friend}\ry\r", "The Scorer holds", record)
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
