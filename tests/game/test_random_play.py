"""Several characters type anything at all, and the world must stay whole."""

from unittest.mock import patch

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from axefang.game.magic.book import SPELLS
from axefang.game.model.character import Character
from axefang.game.model.room import Area
from axefang.game.model.terms import ItemType
from axefang.game.parsing.interpreter import Rank, commands_for
from axefang.game.players.hangup import drop_line
from tests.support.audit import check_containment, every, gold_in_play
from tests.support.things import WORKSHOP, make
from tests.support.town import Town, proving_ground

FAIR = """
[mobs.clerk]
name = "a clerk"
banker = true
acts = ["sentinel"]

[mobs.bravo]
name = "a bravo"
wage = 5
level = 5
acts = ["sentinel"]

[mobs.magpie]
name = "a magpie"
level = 8
hp = 60
gold = 40
acts = ["scavenger", "spec", "wimpy"]
behaviour = "thief"

[mobs.witch]
name = "a witch"
level = 18
hp = 200
mana = 200
damage = "3d8"
acts = ["aggressive", "spec"]
behaviour = "necromancer"
"""
KIT = {
    "bag": (ItemType.CONTAINER, {"capacity": 50, "latch": 1, "cost": 20}),
    "box": (ItemType.CONTAINER, {"capacity": 50, "rent": 500}),
    "bow": (ItemType.FIRE_WEAPON, {"dice": 1, "sides": 6, "wear": ["take", "hold"]}),
    "arrow": (ItemType.MISSILE, {"dice": 1, "sides": 6, "wear": ["take", "throw"]}),
    "potion": (ItemType.POTION, {"level": 9, "spell": 2}),
    "wand": (ItemType.WAND, {"level": 20, "capacity": 9, "charges": 9, "spell": 26, "cost": 90}),
    "skin": (ItemType.LIQUID_CONTAINER, {"capacity": 5, "drinks": 3}),
    "snare": (ItemType.TRAP, {"charges": 2, "dice": 9, "sides": 9}),
    "purse": (ItemType.MONEY, {"coins": 7}),
}
CAST = {"Ann": "necromancer", "Bob": "thief", "Cy": "knight", "Di": "cleric"}

PEOPLE = ["ann", "bob", "cy", "di", "boar", "magpie", "witch", "grocer", "bravo", "goat", "me"]
THINGS = [*KIT, "dagger", "cap", "corpse", "2.corpse", "all", "all.dagger", "5 gold", "1"]
WORDS = st.sampled_from([*PEOPLE, *THINGS, "north", "east", "on", "door", "0", "-3", "9" * 30])
ODD = st.text(max_size=6).filter(str.isprintable)
COMMANDS = st.sampled_from([each.name for each in commands_for(Rank.MORTAL)])
WHO = st.sampled_from(list(CAST))


class RandomPlay(RuleBasedStateMachine):
    town = None
    no_finds = patch("axefang.game.mobs.drops.CURIO_PERCENT", 0)

    @initialize(seed=st.integers(0, 999))
    def gather(self, seed):
        town = self.town = Town(proving_ground(WORKSHOP + FAIR), seed, player_killing="always")
        self.no_finds.start()
        town.rounds(1)
        self.players = {}
        for name, class_ in CAST.items():
            player = town.player(name, class_, level=20, carrying=["dagger", "cap"])
            for word, (kind, fields) in KIT.items():
                make(player.body, kind, f"a {word}", **fields)
            self.players[name] = player
        for key in ("clerk", "bravo", "magpie", "grocer", "boar", "boar"):
            town.mob(key)
        town.mob("witch", at="yard")
        town.rounds(1)
        self.gold = gold_in_play(town.store.data)

    def teardown(self):
        if self.town:
            self.no_finds.stop()
            self.town.close()

    def type(self, name, line):
        self.hold_off_respawn()
        player = self.players[name]
        if player.body.live.busy_until > self.town.now:
            self.town.wait(player.body.live.busy_until - self.town.now + 0.01)
            player.body.live.busy_until = 0
        assert player.do(line), f"{line!r} got no answer"
        self.come_back(name)

    def come_back(self, name):
        if self.players[name].body is None:
            self.players[name] = self.town.log_in(self.town.saved[name])

    def hold_off_respawn(self):
        """It is a lawful source of gold, as rolled drops are."""
        Area.named("test").respawn_due = self.town.now + 290

    @rule(name=WHO, command=COMMANDS, words=st.lists(WORDS | ODD, max_size=3))
    def anything(self, name, command, words):
        self.type(name, " ".join([command, *words]))

    @rule(
        name=WHO,
        verb=st.sampled_from(
            ["get", "drop", "give", "put", "sell", "buy", "steal", "wear", "throw"]
        ),
        thing=st.sampled_from(THINGS),
        other=st.sampled_from(["", "bag", "box", "corpse", *PEOPLE]),
    )
    def handle(self, name, verb, thing, other):
        self.type(name, f"{verb} {thing} {other}")

    @rule(name=st.sampled_from(["Ann", "Di"]), spell=st.sampled_from(sorted(SPELLS)), word=WORDS)
    def cast(self, name, spell, word):
        self.players[name].body.mana = 150
        self.type(name, f"cast '{spell}' {word}")

    @rule(
        name=WHO,
        verb=st.sampled_from(["kill", "follow", "party", "hire"]),
        other=st.sampled_from(PEOPLE),
    )
    def meet(self, name, verb, other):
        self.type(name, f"{verb} {other}")

    @rule(rounds=st.integers(1, 12))
    def wait(self, rounds):
        self.hold_off_respawn()
        self.town.rounds(rounds)

    @rule(name=WHO, days=st.integers(0, 1))
    def hang_up_and_call_back(self, name, days):
        drop_line(self.players[name].body)
        self.town.now += days * 86_400
        self.town.commit()
        self.come_back(name)

    @invariant()
    def nothing_is_in_two_places_and_no_gold_comes_from_nowhere(self):
        self.town.commit()
        ids = list(self.town.store.data)
        check_containment(ids)
        assert all(each.gold >= 0 for each in every(ids, Character))
        gold = gold_in_play(ids)
        assert gold <= self.gold
        self.gold = gold


TestRandomPlay = RandomPlay.TestCase
TestRandomPlay.settings = settings(
    max_examples=60,
    stateful_step_count=60,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
