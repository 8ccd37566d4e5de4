"""Kills in deeds that cost or pay gold. Each purse must match what the game's own records say."""

import re
from collections import Counter
from typing import ClassVar

from axefang.game.boast import sortie, week
from axefang.game.duels import ladder, records
from axefang.game.model.gear import gear_of
from axefang.game.model.level_stats import gear_price, purse
from axefang.game.model.room import Area
from axefang.game.model.saved import SavedItem
from axefang.game.players.identity import identity
from axefang.game.post.goods import sample
from axefang.game.post.parcels import waiting_for
from axefang.game.services import forge
from axefang.game.tales import tries
from axefang.game.triggers.state import area_flags
from axefang.game.triggers.waits import TriggerWaits
from axefang.node import private
from axefang.share.lifecycle import opened
from axefang.term.dialog import Say
from tests.soak.ledger import MORTALS, PURSE, make_game, require_sound
from tests.soak.rounds import OUTSIDE, Deed, Part
from tests.soak.trade import STAKE
from tests.support.duellist import gold_held
from tests.support.tale_bot import ATTENTIVE, TaleBot

LEVEL = 10
MOST_UNAUDITED = 3  # rounds


class Counts:
    """How often each thing has happened: at least as often as told, and at most as tried."""

    def __init__(self):
        self.told, self.tried = Counter(), Counter()

    def note(self, key, is_told):
        self.told[key] += bool(is_told)
        self.tried[key] += 1

    def check(self, key, found):
        told, tried = self.told[key], self.tried[key]
        assert told <= found <= tried, f"{key} is recorded {found} times: {told} to {tried} are due"
        self.told[key] = self.tried[key] = found


class Earnings(Part):
    """A subclass has `deed` and `read` for each turn, and `earned`, which checks the records."""

    turns = 2

    def __init__(self, *args):
        super().__init__(*args)
        self.counts, self._unaudited = Counts(), 0
        make_game(self.game, self.furnish, round_seconds=0.1, rent="free", exp_rate=0.1)

    def furnish(self, area):
        pass

    def play_round(self):
        self.log_in()
        for _ in range(self.turns):
            self.do(deeds := {name: self.deed(name) for name in self.living()})
            for name, deed in deeds.items():
                self.read(name, deed, self.nodes[name].screen)
        self.leave()
        self._unaudited += 1
        if self._unaudited >= MOST_UNAUDITED or self.dice.random() < 0.3:
            self.audit()

    def audit(self):
        self.audits, self._unaudited = self.audits + 1, 0
        with opened(self.game) as hub, hub.transaction():
            saves = {name: hub.roster.load(hub.roster.find(name)).saved for name in MORTALS}
            for name, earned in self.earned(saves).items():
                character = saves[name].character
                gold = character.gold + waiting_for(identity(character)).all_gold - PURSE
                assert gold == earned, f"{name} has gained {gold} gold, and is due {earned}"
                self.restock(saves[name])
                hub.roster.store(saves[name])
        require_sound(self.game)

    def restock(self, saved):
        pass


class Waits(Earnings):
    """A lever takes a fee, waits, and then gives a medal."""

    risks: ClassVar = Part.risks | {"waiting": (0.6, ["its start", "its end", "its end", OUTSIDE])}
    FEE = 10

    def furnish(self, area):
        before = [{"charge": self.FEE}, {"add": "begun", "of": "area"}, {"tell": "It creaks."}]
        after = [{"add": "ended", "of": "area"}, {"give": "medal"}]
        steps = [*before, {"wait": 1}, *after]
        area["rooms"]["inn"]["triggers"] = [{"on": "command", "words": ["pull"], "do": steps}]
        area["objects"]["medal"] = {"name": "a medal", "wear": ["take"]}
        area["area"]["respawn_minutes"] = 10**5  # a reset clears the counters

    def deed(self, name):
        return Deed("waiting", "pull\r", "You receive", seconds=0.2)

    def read(self, name, deed, screen):
        self.counts.note(f"{name}'s medal", "It creaks" in screen)

    def earned(self, saves):
        flags, waiting = area_flags("soak"), len(TriggerWaits.of(Area.named("soak")).rows)
        begun, ended = flags.get("begun", 0), flags.get("ended", 0)
        assert begun == ended + waiting, f"of {begun} waits, {ended} ended and {waiting} are left"
        medals = {name: [it.key for it in saves[name].items].count("soak:medal") for name in saves}
        for name in saves:
            self.counts.check(f"{name}'s medal", medals[name])
        self.counts = Counts()
        return {name: -self.FEE * medals[name] for name in saves}

    def restock(self, saved):
        saved.items, saved.character.gold = [], PURSE


class Forge(Earnings):
    risks: ClassVar = Part.risks | {"forging": (0.35, ["the work"] * 4 + [OUTSIDE])}
    turns = 4
    HELMS = "helma", "helmb", "helmc", "helmd"

    def __init__(self, *args):
        super().__init__(*args)
        self.audit()  # which hands out the helms

    def furnish(self, area):
        area["mobs"]["smith"] = {"name": "the smith", "acts": ["sentinel"], "shop": "blacksmith"}
        area["rooms"]["inn"]["loads"].append({"mob": "smith"})
        for key in self.HELMS:
            area["objects"][key] = {"name": f"a {key}", "type": "armor", "wear": ["take", "head"]}

    def deed(self, name):
        """Each helm is rerolled at most once, since only its first affix leaves a count."""
        most = {"improve": forge.MOST_IMPROVED, "reroll": 1}
        jobs = [(job, helm) for job in most for helm in self.HELMS]
        job, helm = self.dice.choice(
            [it for it in jobs if self.counts.tried[name, *it] < most[it[0]]]
        )
        return Deed("forging", f"forge {job} {helm}\r", "It is now")

    def read(self, name, deed, screen):
        self.counts.note((name, *deed.keys.split()[1:]), deed.done in screen)

    def earned(self, saves):
        unit, spent = gear_price(LEVEL - forge.LEVELS_BELOW), dict.fromkeys(saves, 0)
        for name, saved in saves.items():
            gears = {item.key: gear_of(sample(item)) for item in saved.items}
            for helm in self.HELMS if self.audits > 1 else ():
                gear = gears.get(f"soak:{helm}")
                assert gear, f"{name} has lost {helm}"
                self.counts.check((name, "improve", helm), gear.improved)
                self.counts.check((name, "reroll", helm), gear.rarity.rank)
                steps = [forge.IMPROVE_PRICE * step for step in range(1, gear.improved + 1)]
                steps += [forge.REROLL_PRICE] * gear.rarity.rank
                spent[name] -= sum(round(unit * each) for each in steps)
        self.counts = Counts()
        return spent

    def restock(self, saved):
        saved.items = [SavedItem(f"soak:{key}") for key in self.HELMS]
        saved.character.gold = PURSE


class Duels(Earnings):
    """Fought to the end by the real loop, with no keys pressed, at ten times the speed."""

    risks: ClassVar = Part.risks | {
        "duelling": (0.6, ["the stakes", "the result", "the result", "the result", OUTSIDE])
    }
    patches = (records, "MOST_KEPT", 10**6), (private, "STEPS_A_ROUND", 60)

    def deed(self, name):
        foe = self.dice.choice([each for each in MORTALS if each != name])
        return Deed("duelling", f"duel {foe}\ry\r", "You stand at", seconds=0.1)

    def read(self, name, deed, screen):
        foe = deed.keys.split()[1]
        self.counts.note((name, foe, "fought"), "The Scorer holds" in screen)
        for result, other in (("beat", "lost to"), ("lost to", "beat")):
            if f"You {other} {foe}" not in screen:
                self.counts.note((name, foe, result), f"You {result} {foe}" in screen)

    def earned(self, saves):
        assert not gold_held(), "a ticket has outlived its call"
        found, wins, losses = Counter(), Counter(), Counter()
        for name, saved in saves.items():
            for record in records.records_of(identity(saved.character)):
                if record.is_attacker:
                    foe, won = record.result.defender, record.result.won
                    found.update([(name, foe, "fought"), (name, foe, "beat" if won else "lost to")])
                    wins[name if won else foe] += 1
                    losses[foe if won else name] += 1
        for key in {*found, *self.counts.tried}:
            self.counts.check(key, found[key])
        standings = [ladder.current_standing(each.character) for each in saves.values()]
        for it in standings:
            due = wins[it.name], losses[it.name]
            assert (it.wins, it.losses) == due, f"the ladder has {it}, and the records {due}"
        points = sum(each.rating - ladder.FIRST_RATING for each in standings)
        assert not points, f"the ratings have gained {points} points"
        return {name: STAKE * (wins[name] - losses[name]) for name in saves}


def _bot_plays(visit, tale, topic):
    yield Say("The bot begins.")
    TaleBot(tale, ATTENTIVE, visit.seat.node).play()


class Tales(Earnings):
    """A bot inside the node plays the tale. Some days have several calls, and so second tries."""

    risks: ClassVar = Part.risks | {
        "in the tale": (0.75, ["the try", "the prize", "the prize", "the prize", OUTSIDE])
    }
    patches = ((private, "play", _bot_plays),)
    turns = 1

    def __init__(self, *args):
        super().__init__(*args)
        self._scores, self._prizes = {}, {}  # by name and day

    def play_round(self):
        self.clock.go_to(self.clock.day + (self.dice.random() < 0.6))
        super().play_round()

    def deed(self, name):
        return Deed("in the tale", "tale\ry\r", r"You scored [\d,]+(, in practice)?\.", seconds=0.1)

    def read(self, name, deed, screen):
        key = name, self.clock.day
        self.counts.note(key, "The bot begins" in screen and "this is practice" not in screen)
        if score := re.search(r"You scored ([\d,]+)\.", screen):
            assert key not in self._scores, f"{name} has had two tries in a day"
            self._scores[key] = int(score[1].replace(",", ""))

    def earned(self, saves):
        for key in list(self.counts.tried):
            name, day = key
            if (ago := self.clock.day - day) <= MOST_UNAUDITED:
                held = tries.tries_on(tries.today() - ago).get(f"user {name.casefold()}")
                self.counts.check(key, held.sittings if held else 0)
                score = held.score if held and held.is_over else 0
                assert self._scores.get(key, score) == score, f"{name}'s score is lost: {held}"
                prize = purse(LEVEL) * score // tries.POINTS_A_PURSE
                self._prizes[key] = min(prize, tries.MOST_PURSES * purse(LEVEL))
        return {name: sum(n for it, n in self._prizes.items() if it[0] == name) for name in saves}


class Monster(Earnings):
    """Short sorties from Saturday, when wounds count double, so that a monster falls every week."""

    risks: ClassVar = Part.risks | {
        "in a sortie": (0.95, ["going in", "a wound", "a wound", *["the pay"] * 6, OUTSIDE])
    }
    patches = (sortie, "MOVES", 1), (week, "_USUAL_SORTIE", 4)
    turns = 1
    SATURDAY, SUNDAY = 5, 6

    def __init__(self, *args):
        super().__init__(*args)
        self._inches, self._paid, self._fallen = Counter(), Counter(), 0
        self._next_week()

    def _next_week(self):
        """After a week with no fighting, the monster is small."""
        self.clock.go_to((self.clock.day // 7 + 2) * 7 + self.SATURDAY)
        self.counts, self._inches, self._pay = Counts(), Counter(), Counter()
        self._is_slain = False

    def furnish(self, area):
        area["mobs"]["landlord"] = {"name": "the landlord", "acts": ["sentinel"], "shop": "pub"}
        area["rooms"]["inn"]["loads"].append({"mob": "landlord"})

    def play_round(self):
        super().play_round()
        if self.clock.day % 7 != self.SUNDAY:
            self.clock.go_to(self.clock.day + 1)
            return
        self.audit()
        self._paid += self._pay
        self._fallen += self._is_slain
        self._next_week()

    def deed(self, name):
        return Deed("in a sortie", "sortie\r", "You took .* off", refused="is none of", seconds=0.3)

    def read(self, name, deed, screen):
        self.counts.note(f"{name}'s sortie", "You unbar" in screen)
        if took := re.search(r"You took (?:(\d+) f\w+ )?(?:(\d+) inch\w* )?off", screen):
            self._inches[name] += 12 * int(took[1] or 0) + int(took[2] or 0)

    def earned(self, saves):
        now = week.this_week()
        self._is_slain = bool(now.slain_day)
        assert now.wounds == sum(it.inches for it in now.ranking), "the wounds do not add up"
        assert self._is_slain == (not now.left), f"it has {now.left} inches left"
        trophies = min(self._fallen + self._is_slain, week._MOST_TROPHIES)
        assert len(now.trophies) == trophies, f"{len(now.trophies)} trophies, and not {trophies}"
        for name, saved in saves.items():
            fighter = now.fighters.get(identity(saved.character))
            inches, gold = (fighter.inches, fighter.gold) if fighter else (0, 0)
            assert inches >= self._inches[name], f"{name} was told of more than {inches} inches"
            self.counts.check(f"{name}'s sortie", gold / (sortie.PURSES * purse(LEVEL)))
            self._pay[name] = gold if inches and self._is_slain else 0
        return {name: self._paid[name] + self._pay[name] for name in saves}
