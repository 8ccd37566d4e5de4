"""What a busy board's callers, its god and its sysop do in a day."""

from collections import Counter
from itertools import product

from axefang.door import Caller
from axefang.game.characters.experience import award, largest_award
from axefang.game.core.placement import create_item, place
from axefang.game.duels.ring import Ring
from axefang.game.fighting.combat import strike
from axefang.game.fighting.death import die
from axefang.game.model.room import Room
from axefang.game.model.terms import GOD_LEVEL, Class, ItemType, Race
from axefang.game.moderation.reports import close_report, open_reports
from axefang.node import private
from axefang.sysop.players import add_player, delete_player
from tests.soak.instant_call import InstantCall
from tests.support.board import PASSWORD
from tests.support.sorties import PUB
from tests.support.tale_bot import ATTENTIVE, TaleBot

DEEDS_A_CALL = 2
BLOWS_A_SORTIE = 3
EDITS_A_CALL = 12
HIGHEST_LEVEL = 22
GOD, VETERAN = "Odin", "Ann"  # who never leave
WORDS = "I was there and saw it, and it was a good deal larger than they now say it was"

_WARES = ItemType.WEAPON, ItemType.ARMOR, ItemType.POTION
_NAMES = ["".join(each).title() + "n" for each in product(*["bdgklmrstv", "aeiou"] * 2)]


class Regulars:
    """Each day one leaves for good, and a newcomer calls."""

    def __init__(self, library, clock, dice, calls_a_day):
        self.done = Counter()  # the deeds that the game took
        self.deleted = []  # identities
        self._clock, self._dice, self._calls_a_day = clock, dice, calls_a_day
        self._unused = dice.sample(_NAMES, len(_NAMES))
        self.names = [VETERAN, *(self._unused.pop() for _ in range(calls_a_day * 3 // 2 - 1))]
        self._left = {}  # each name, by the day
        self._bouts = {}
        self._lairs = sorted({each.room for each in library.loads()[0] if each.mob})
        self._wares = [it.key for it in library.objects if it.type in _WARES and it.cost > 10]
        private.play = self._play_privately

    def live_a_day(self, hub, absence):
        day, dice = self._clock.day, self._dice
        hub.dice.seed(dice.random())
        if day % 7 == 0:
            self._bouts.clear()
        if not day:
            add_player(hub, GOD, Race.HUMAN, Class.WARRIOR, GOD_LEVEL, PASSWORD)
            # A higher level has more to look up at login, whatever the board's age.
            add_player(hub, VETERAN, Race.HUMAN, Class.WARRIOR, HIGHEST_LEVEL, PASSWORD)
        self._left[day] = self.names.pop(dice.randrange(1, len(self.names)))
        self.names.append(self._unused.pop())
        callers = [VETERAN, *dice.sample(self.names[1:-1], self._calls_a_day - 2), self.names[-1]]
        for name in callers:
            self._clock.skip(20 * 60)
            self._call(hub, name)
        if day % 3 == 0:
            self._build(hub)
        with hub.transaction():
            for report in open_reports():
                close_report(report.number)
            hub.mailbox.prune()
        if (name := self._left.pop(day - absence, None)) and (entry := hub.roster.find(name)):
            delete_player(hub, name)
            self.deleted.append(f"{entry.number}.{entry.created}")

    def _call(self, hub, name):
        number = _NAMES.index(name) if name != VETERAN else len(_NAMES)
        caller = Caller(name, name, format="door32", address=f"10.0.{number // 200}.{number % 200}")
        creation = ["y", "", "n", PASSWORD] * (not hub.roster.find(name))
        call = InstantCall(hub, self._clock, caller, name, *creation, PASSWORD)
        self.done["calls"] += 1
        self.done["new characters"] += bool(creation)
        self._hunt(call)
        deeds = (self._write, self._trade, self._duel, self._tale, self._pub, self._join)
        for deed in self._dice.sample(deeds, DEEDS_A_CALL):
            deed(call, self._dice.choice([each for each in self.names if each != name]))
        call.hang_up()

    def _try(self, call, what, line, sign, *answers):
        is_done = sign in call.do(line, *answers)
        self.done[what] += is_done
        return is_done

    def _hunt(self, call):
        """It is put in a room, and a mob there dies. Fights would cost hours."""
        with call.hub.transaction():
            hero = call.visit.actor
            place(hero, Room.at(self._dice.choice(self._lairs)))
            mobs = [each for each in hero.room.people if not (each.player or each.live.bond)]
            if mobs and hero.level < HIGHEST_LEVEL:
                die(mobs[0], hero)
                award(hero, largest_award(hero))
            hero.gold += 300 * hero.level
            if len(hero.item_ids) < 8:
                create_item(self._dice.choice(self._wares), hero)
        if self._dice.random() < 0.1:
            call.do(f"drop {self._ware(call)}")
            call.wait(1)
        with call.hub.transaction():
            place(hero := call.visit.actor, Room.at(PUB))
            hero.hp, hero.live.foe_id = hero.max_hp, None

    def _ware(self, call):
        with call.hub.reading():
            names = [each.name for each in call.visit.actor.inventory if each.proto.cost]
        return self._dice.choice(names or ["nothing"]).split()[-1]

    def _write(self, call, other):
        call.do(f"mail {self._dice.randint(1, 18)}")
        call.do("mail read")
        self._try(call, "letters", f"mail {other} {WORDS}", "is in the post")
        self._try(call, "notices", f"post {self._dice.choice(['', 'trade'])} {WORDS}", "You pin")
        call.do(f"gossip {WORDS}")
        if self._dice.random() < 0.3:
            self._try(call, "reports", f"report {other} {WORDS}", "is filed")
            call.do(f"idea {WORDS}")

    def _trade(self, call, other):
        self._try(call, "lots", f"market sell {self._ware(call)} 50", "The clerk enters")
        newest = self.done["lots"] - self._dice.randrange(20)
        self._try(call, "purchases", f"market buy {newest}", "You buy")
        self._try(call, "parcels", f"parcel {other} {self._ware(call)} and 9 gold", "in the post")

    def _duel(self, call, other):
        line = f"duel {other}" if self._dice.random() < 0.9 else "seat challenge"
        self._try(call, "duels", line, "You stand at")

    def _tale(self, call, _):
        self._try(call, "tales", "tale", "You scored")

    def _pub(self, call, _):
        self._try(call, "boasts", f"boast {self._dice.randint(1, 4)} {WORDS[:50]}", "repeats it")
        if self._try(call, "sorties", "sortie", "unbar"):
            with call.hub.transaction():
                hero = call.visit.actor
                for _ in range(BLOWS_A_SORTIE if hero.foe else 0):
                    strike(hero, hero.foe)
            call.do("sortie stop")

    def _join(self, call, other):
        self._try(call, "companies joined", "company join", "You sign")
        if self._dice.random() < 0.2:
            self._try(call, "companies founded", f"company found {other}s", "company invite")
        for line in (f"company invite {other}", f"csay {WORDS}", "chest put 9 gold", "hire me"):
            call.do(line)
        call.do(self._dice.choice([f"hire {other}", "donate 50 1", f"motto {WORDS[:30]}"]))

    def _build(self, hub):
        call = InstantCall(hub, self._clock, Caller(GOD), GOD, PASSWORD)
        for _ in range(EDITS_A_CALL):
            with hub.reading():
                proto = hub.library.obj(self._dice.choice(self._wares))
            name = f"{self._dice.choice(_NAMES)}'s {proto.name.split()[-1]}"
            answers = "a", name, name.split()[-1], "j"
            self._try(call, "edits", f"buildobj {proto.number}", "Saved:", *answers)
        call.hang_up()

    def _play_privately(self, visit, bout, topic=""):
        """The week's first duel and first tale are played out, and the rest end as those did."""
        kind = type(bout.scene)
        if kind not in self._bouts:
            if kind is not Ring:
                TaleBot(bout, ATTENTIVE).play()
            while not bout.run.outcome:
                bout.advance()
            self._bouts[kind] = bout
        first = self._bouts[kind]
        bout.run.commands, bout.run.steps = first.run.commands, first.run.steps
        bout.run.outcome = first.run.outcome
        if kind is not Ring:
            vars(bout.scene).update(vars(first.scene))
        yield from ()
