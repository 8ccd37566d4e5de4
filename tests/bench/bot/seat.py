"""A caller's seat: one character, a keyboard and a simulated clock, on the real rules."""

import re
from collections import deque
from contextlib import contextmanager
from random import Random

from axefang.game import rules  # noqa: F401
from axefang.game.core.clock import next_beat, seconds_busy
from axefang.game.model.events import Message
from axefang.game.model.memory import MemoryArchive, MemoryStore
from axefang.game.model.room import Area
from axefang.game.model.settings import Settings
from axefang.game.model.terms import Race, Sex
from axefang.game.model.world import World
from axefang.game.parsing.args import Args
from axefang.game.parsing.interpreter import perform
from axefang.game.players.creation import Choices, new_character, roll_abilities
from axefang.game.players.login import enter
from axefang.game.pulse import pulse
from axefang.game.rooms.respawn import install_plans
from axefang.text import plain
from tests.support.town import NOON

TYPING_SECONDS = 1.5
DAY = 24 * 3600


class Setback(Exception):
    """What the bot was doing cannot go on."""


class Died(Setback):
    pass


class Seat:
    """The whole run is one transaction. Only `do` changes the game; all else merely reads it."""

    def __init__(self, source, class_, seed=1, level=1):
        self.source = source
        self.dice = Random(f"{class_} {seed}")
        self.world = World(MemoryStore(), MemoryArchive(), source, Settings(), NOON, self.dice)
        self.played = 0.0  # seconds
        self.hurt = 0  # hit points lost
        self.earned = 0  # gold
        self.deaths = 0
        self._screen = deque(maxlen=60)
        self._typed_at = NOON
        with self.world.bound():
            install_plans(source.loads, [])
            abilities = roll_abilities(Race.HUMAN, class_, self.dice)
            choices = Choices("Bot", Race.HUMAN, class_, Sex.FEMALE, abilities)
            self.me = enter(new_character(choices, 0, "", level=level), 1)

    @property
    def screen(self):
        """The last things typed and told."""
        shown = (plain(each.text) if isinstance(each, Message) else each for each in self._screen)
        return "\n".join(each for each in shown if isinstance(each, str))

    def do(self, line):
        """Type a command. Returns whether it was carried out."""
        self.get_ready()
        self._typed_at = self.world.now
        self._screen.append(f"> {line}")
        with self._watching():
            return perform(self.me, line)

    def get_ready(self):
        """Typing goes on during the last command's delay."""
        self.wait(self._typed_at + TYPING_SECONDS - self.world.now)
        while seconds := seconds_busy(self.me):
            self.wait(seconds + 0.01)

    def wait(self, seconds):
        world = self.world
        end = world.now + seconds
        while world.now < end:
            beat = next_beat()
            now = min(end, beat)
            self.played += now - world.now
            world.now = now
            if now == beat:
                with self._watching():
                    pulse(Area.named(self.me.live.area))

    def wait_a_round(self):
        self.wait(next_beat() - self.world.now)

    def call_tomorrow(self):
        self.world.now += DAY - (self.world.now - self.me.live.since) + self.dice.randrange(60)
        self.me = enter(self.world.departed.pop(), 1)

    def word_for(self, thing, among):
        """What to type to pick out this thing, such as "2.rat"."""
        among = list(among)
        for word in reversed(re.findall(r"[a-z]{3,}", thing.keywords.casefold())):
            if thing in (fitting := Args(self.me, f"all.{word}").find(among)):
                return f"{fitting.index(thing) + 1}.{word}"
        raise Setback(f"cannot see {thing.name}")

    def act_on(self, verb, thing, among):
        self.get_ready()  # or the room may change between choosing the word and sending it
        return self.do(f"{verb} {self.word_for(thing, among())}")

    def act_on_mob(self, verb, mob):
        return self.act_on(verb, mob, lambda: self.me.room.people)

    def act_on_item(self, verb, item):
        return self.act_on(verb, item, lambda: self.me.inventory)

    @contextmanager
    def _watching(self):
        me = self.me
        hp, gold, had_corpse = me.hp, me.gold, me.live.corpse_ids
        yield
        self._screen += [event for _, event in self.world.outbox]
        self.world.outbox.clear()
        self.hurt += max(0, hp - me.hp)
        if not had_corpse:
            self.earned += max(0, me.gold - gold)
        if me.player.tallies.get("deaths", 0) > self.deaths:
            self.deaths += 1
            raise Died
