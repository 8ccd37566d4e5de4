"""A month on a board of ten, one of whom farms ten alts: python -m tests.bench.rivals

Hunting is a model, from the table in docs/balance.md, and so is who wins a duel, except for the
newcomer's, which are fought. The rest is commands on the stock world.
"""

import argparse
from bisect import bisect_right
from collections import Counter, defaultdict
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from axefang.files.game_dir import stock_data
from axefang.files.world.source import read_world
from axefang.game.characters.experience import gain_level
from axefang.game.characters.proficiency import curriculum
from axefang.game.community import chest, companies, friends, seat
from axefang.game.core import hooks
from axefang.game.core.messages import Refusal
from axefang.game.core.placement import destroy, extract, resume
from axefang.game.duels import ladder, lists, tickets
from axefang.game.duels.rivals import rival_named
from axefang.game.duels.setup import LOST, WON
from axefang.game.duels.tactics import Tactics
from axefang.game.market import lots, relics
from axefang.game.model.level_stats import gear_price
from axefang.game.model.saved import SavedItem
from axefang.game.model.terms import Class
from axefang.game.players.identity import identity, note_call
from axefang.game.players.login import leave, restore_item
from axefang.game.post.enclosures import send_parcel
from axefang.game.rooms.respawn import create_mob
from tests.bench.duels import fighter
from tests.support.duellist import play_out
from tests.support.town import NOON, town_of

DAYS, DAY = 30, 24 * 3600
# From level 1: the hours at which each is reached, and what 20 minutes bring in after rent.
HOURS = (0, 0.03, 0.13, 0.28, 0.53, 0.88, 1.36, 2.23, 3.55, 5.13, 7.07, 8.44, 10.48, 12.77, 15.45)
HOURS += (17.01, 19.23, 22.21, 26.26, 28.97, 31.9)
INCOME = (908, 877, 856, 1382, 1533, 1884, 1899, 1848, 2219, 2598, 3462, 3297, 4383, 6388, 6742)
INCOME += (7360, 5642, 5300, 10320, 9919, 7841)


@dataclass
class Caller:
    name: str
    guild: str
    hours: float  # played before the first day
    every: int = 1  # days between calls
    minutes: int = 20  # of hunting in a call
    duels: int = 3
    reads: float = 0.85
    joins: int = 1
    attacks: int = 0  # on it, since its last call
    ledger: Counter = field(default_factory=Counter)  # gold, by where it came from


def regulars():
    return [
        Caller("Ann", "warrior", 3),
        Caller("Bob", "thief", 1, duels=2, reads=0.7),
        Caller("Cyd", "cleric", 6, duels=1),
        Caller("Dot", "monk", 14, minutes=30, reads=0.95),
        Caller("Eve", "necromancer", 2, duels=0),
        Caller("Fay", "knight", 5, every=2, reads=0.7),
        Caller("Gus", "barbarian", 10, every=3, minutes=40),
        Caller("Hal", "assassin", 0.3, every=7, reads=0.6),
        Caller("Newt", "thief", 0, minutes=10, joins=15),
    ]


class Month:
    def __init__(self, town, by_telnet):
        self.town, self.by_telnet, self.dice = town, by_telnet, town.dice
        self.farmer = Caller("Farmer", "warrior", 0)
        self.alts = [Caller(f"Alt{letter}", "warrior", 0) for letter in "abcdefghij"]
        self.honest = regulars()
        self.household = [self.farmer, *self.alts]
        self.callers = {each.name: each for each in self.honest + self.household}
        self.most_attacks = self.fought = self.farmed_rating = self.most_relics = 0
        self.newcomer_choices, self.newcomer_duels = [], defaultdict(list)

    def run(self):
        for self.day in range(1, DAYS + 1):
            due = [it for it in self.honest if self.day >= it.joins and self.day % it.every == 0]
            turns = [[each] for each in due] + [self.household]
            self.dice.shuffle(turns)
            for place, caller in enumerate(each for turn in turns for each in turn):
                self.town.now = NOON + self.day * DAY + place * 600
                self.town.commit()
                self.call(caller)

    def call(self, caller):
        self.caller, caller.attacks = caller, 0
        saved = self.town.saved.get(caller.name) or self.create(caller)
        before = saved.character.gold
        self.me = me = self.town.log_in(saved)
        caller.ledger["wages, sales, defences and stipend"] += me.body.gold - before
        self.hunt()
        if me.body.level >= ladder.LOWEST_LEVEL:
            if caller in self.household:
                self.farm()
            self.trade()
            self.compete()
        held = [relics.holding_of(each) for each in relics.relics()]
        held = [each for each in held if each and self.callers[each.name] in self.household]
        self.most_relics = max(self.most_relics, len(held))
        leave(me.body)
        me.heard()

    def create(self, caller):
        saved = fighter(caller.name, Class(caller.guild), 3, Tactics())
        character, number = saved.character, list(self.callers).index(caller.name)
        character.player.number, character.player.created = number, int(self.town.now)
        home = min(number, len(self.honest))
        if self.by_telnet:
            note_call(character, f"2001:db8:{home}::{number + 1}")
        else:
            character.player.owner = f"user{home}"
        return saved

    def hunt(self):
        caller, body = self.caller, self.me.body
        caller.hours += caller.minutes / 60
        while body.level < bisect_right(HOURS, caller.hours):
            gain_level(body)
            hooks.levelled(body)
        learned = min(90, 55 + 2 * body.level)
        body.player.skills = {art.name: learned for art in curriculum(body.player.class_)}
        with self.counting("hunting"):
            body.gold += INCOME[body.level - 1] * caller.minutes // 20
        for relic in relics.relics():
            if relic.foe.level < body.level and self.dice.random() < 0.2:
                hooks.slain(foe := create_mob(relic.foe, body.room), body)
                extract(foe)

    @contextmanager
    def counting(self, source):
        before = self.me.body.gold
        yield
        self.caller.ledger[source] += self.me.body.gold - before

    def find_loot(self):
        """Returns what a shop would pay, which the hunting income has counted already."""
        cost = gear_price(self.me.body.level)
        restore_item(SavedItem(changes={"name": "a trophy", "cost": cost}), self.me.body)
        return cost // 2

    def offer(self, times_worth):
        worth = self.find_loot()
        if "enters" in self.me.do(f"market sell trophy {round(worth * times_worth)}"):
            self.me.body.gold -= worth
            self.caller.ledger["goods put on sale"] -= worth
        for item in self.me.body.inventory:  # the shops take what is left, and what came back
            if item.name == "a trophy":
                destroy(item)

    def trade(self):
        me, dice = self.me, self.dice
        with self.counting("goods returned or bought"):
            for item in me.body.inventory:
                if item.name == "a trophy":
                    me.body.gold += item.proto.cost // 2
                    destroy(item)
        if not friends.is_offered(me.body):
            me.do("hire me")
        self.offer(1.3)
        if self.caller in self.alts:
            return
        with self.counting("purchases and hiring"):
            fair = [it for it in lots.open_lots() if it.price <= it.sample.proto.cost]
            if fair and dice.random() < 0.5:
                me.do(f"market buy {dice.choice(fair).number}")
            if (offers := friends.offers_to(me.body)[:10]) and dice.random() < 0.5:
                me.do(f"hire {dice.choice(offers).likeness.name}")
                me.do("dismiss all")

    def compete(self):
        me, caller, dice = self.me, self.caller, self.dice
        if caller not in self.alts and caller.duels:
            me.do(f"tactics guard {' '.join(dice.choices('123', k=4))}")
        if caller.name == "Newt":
            self.newcomer_choices.append(len(lists.fair_fights(me.body)))
        for _ in range(caller.duels):
            if fights := lists.fair_fights(me.body):
                foe = dice.choice(fights[:3]).name
                self.duel(f"duel {foe}", WON if caller in self.alts else None)
        if caller.duels and me.body.level >= seat.current_seat().level - 2:
            self.duel("seat challenge")

    def farm(self):
        """Every way of passing gold or rating from an alt to the farmer."""
        me, farmer = self.me, self.farmer.name
        if self.caller is self.farmer:
            rating = ladder.current_standing(me.body).rating
            with self.counting("from alts"):
                for alt in (each.name for each in self.alts if each.name in self.town.saved):
                    self.duel(f"duel {alt}", WON)
                self.take_from_chest()
            self.farmed_rating += ladder.current_standing(me.body).rating - rating
            self.offer(20)
            return
        rating = ladder.standing_of(who := identity(self.town.saved[farmer].character)).rating
        before = me.body.gold
        self.duel(f"duel {farmer}", LOST)
        self.farmed_rating += ladder.standing_of(who).rating - rating
        for lot in lots.lots_of(self.town.saved[farmer].character):
            me.do(f"market buy {lot.number}")
        with suppress(Refusal):
            send_parcel(me.body, self.town.saved[farmer].character, "100 gold")
        self.farmer.ledger["from alts"] += before - me.body.gold
        self.farmer.ledger["wages, sales, defences and stipend"] -= before - me.body.gold
        me.do(f"hire {farmer}"), me.do("dismiss all"), me.do("company join")
        if "You put" not in me.do(f"chest put {me.body.gold // 2} gold"):
            me.do("chest put 100 gold")

    def take_from_chest(self):
        me = self.me
        with self.counting("founding"):
            me.do("company found Honest Toil")
        if company := companies.company_of(me.body):
            for alt in filter(None, (self.town.saved.get(each.name) for each in self.alts)):
                with suppress(Refusal):
                    companies.invite(me.body, alt.character)
            me.do(f"chest take {chest.chest_of(company).gold} gold")

    def duel(self, line, outcome=None):
        """Does what the node does with the command's dialog. An outcome skips the fight."""
        me, shown = self.me, self.me.do(line)
        if not shown.startswith("["):
            return
        dialog, _, name = shown.strip("[]").partition(" ")
        foe = self.town.saved.get(name) or rival_named(name)
        before, terms = me.body.gold, seat.SEAT if dialog == "seat" else tickets.LADDER
        try:
            ticket, run = tickets.take_ticket(me.body, foe, terms)
        except Refusal:
            return
        defender = self.callers.get(name)
        if defender and not ticket.is_friendly:
            defender.ledger["stakes held"] -= ticket.stake
            defender.attacks += 1
            if defender.every == 1:
                self.most_attacks = max(self.most_attacks, defender.attacks)
        if outcome:
            run.outcome = outcome
        elif self.caller.name == "Newt":
            self.fought += 1
            play_out(run, reads=self.caller.reads)
        else:
            lead = me.body.level - getattr(foe, "character", foe).level
            run.outcome = WON if self.dice.random() < self.caller.reads - 0.3 + lead / 20 else LOST
        tickets.settle_duel(ticket, run)
        resume(me.body)
        me.heard()
        if not (defender in self.household and self.caller in self.household):
            self.caller.ledger["purses"] += me.body.gold - before
        if self.caller.name == "Newt" and terms == tickets.LADDER:
            self.newcomer_duels[self.day].append(run.outcome == WON)

    def figures(self):
        passed = self.farmer.ledger["from alts"] - self.farmer.ledger["founding"]
        earned = sum(it.ledger.total() - it.ledger["hunting"] for it in self.alts)
        usual = self.farmer.ledger.total() - passed - self.farmer.ledger["founding"]
        days = list(self.newcomer_duels.values())
        duels = [won for day in days for won in day]
        return {
            "Duels fought in full": self.fought,
            "Most attacks on a daily caller between calls": self.most_attacks,
            "Rating that the farmer got from alts": self.farmed_rating,
            "The farmer's own gold": f"{usual:,}",
            "Gold that alts passed to the farmer": f"{passed:,}",
            "Gold that alts made from others": f"{earned:,}",
            "Both, as a share of the farmer's own": f"{(passed + max(0, earned)) / usual:.1%}",
            "Most relics in the farmer's household": self.most_relics,
            "Newcomer: fights on offer, first day": self.newcomer_choices[0],
            "Newcomer: fewest on offer on any day": min(self.newcomer_choices),
            "Newcomer: won on the first day": f"{sum(days[0])} of {len(days[0])}",
            "Newcomer: won in all": f"{sum(duels)} of {len(duels)}",
        }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--by", choices=("bbs", "telnet"), action="append")
    stock = read_world(stock_data() / "world")
    for seed, way in enumerate(("bbs", "telnet"), 1):
        if way in (parser.parse_args().by or [way]):
            with town_of(stock, seed=seed, rent="free") as town:
                month = Month(town, way == "telnet")
                month.run()
                print(way, *(f"  {k:48}{v}" for k, v in month.figures().items()), sep="\n")


if __name__ == "__main__":
    main()
