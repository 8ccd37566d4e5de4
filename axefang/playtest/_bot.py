"""One character, a keyboard and a simulated clock, in a private world on the real rules."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from random import Random

from msgspec.structs import replace

from axefang.files.world.source import WorldSource
from axefang.game import rules  # noqa: F401
from axefang.game.autoplay import ATTENTIVE, Autoplayer, Style
from axefang.game.characters.experience import EXPERIENCE
from axefang.game.core.clock import next_beat, seconds_busy
from axefang.game.model.character import Character, Player
from axefang.game.model.events import Message
from axefang.game.model.item import Item
from axefang.game.model.memory import MemoryArchive, MemoryStore
from axefang.game.model.room import Area
from axefang.game.model.settings import Settings
from axefang.game.model.terms import Class, Race, Sex
from axefang.game.model.world import World
from axefang.game.parsing.args import Args
from axefang.game.parsing.interpreter import perform
from axefang.game.players.creation import Choices, new_character, roll_abilities
from axefang.game.players.login import enter
from axefang.game.pulse import pulse
from axefang.game.rooms.respawn import install_plans
from axefang.playtest._atlas import Atlas
from axefang.text import plain

TYPING_SECONDS = 1.5
_WORDS_A_SECOND = 5
_DAY = 24 * 3600
_START = datetime(2030, 1, 7, 12).timestamp()


class Setback(Exception):
    """What the bot was doing cannot go on."""


class Died(Setback):
    pass


class Land:
    """A world as it starts, of which each bot plays a copy."""

    def __init__(self, source: WorldSource, settings: Settings | None = None) -> None:
        self.source = source
        self.settings = replace(settings or Settings(), godhood="earned")
        self.atlas = Atlas(source)
        self._store = MemoryStore()
        with self._world(self._store, Random(0)).bound() as first:
            install_plans(source.loads, [])
            first.run_deferred()
            first.flush()

    def copy(self, dice: Random) -> World:
        store = MemoryStore()
        store.data = dict(self._store.data)
        return self._world(store, dice)

    def _world(self, store: MemoryStore, dice: Random) -> World:
        return World(store, MemoryArchive(), self.source, self.settings, _START, dice)


@dataclass
class Ledger:
    """What happened at one level. Seconds and experience are by activity."""

    seconds: defaultdict[str, float] = field(default_factory=lambda: defaultdict(float))
    exp: Counter[str] = field(default_factory=Counter)
    spent: Counter[str] = field(default_factory=Counter)  # gold, by the command that took it
    resting: float = 0  # seconds, which also count toward their activity
    fighting: float = 0  # likewise
    earned: int = 0
    kills: int = 0


class Bot:
    """The whole run is one transaction. Use it inside `world.bound()`."""

    reads = False  # only a newcomer to the world takes time over its text
    keeps_level = False  # experience is counted, and then taken back

    def __init__(
        self, land: Land, class_: Class, seed: int = 1, level: int = 1, style: Style = ATTENTIVE
    ) -> None:
        self.source, self.atlas = land.source, land.atlas
        self.dice = Random(f"{class_} {seed}")
        self.world = land.copy(self.dice)
        self.autoplayer = Autoplayer(style, self.dice)
        self.activity = "other"
        self.ledgers: defaultdict[int, Ledger] = defaultdict(Ledger)
        self.played = 0.0  # seconds
        self.hurt = 0  # hit points lost
        self.deaths: list[str] = []  # the key of each killer, or else of the room
        self.lines: deque[str] = deque(maxlen=60)  # the last things typed and told
        self.reading = 0.0  # seconds
        self._rooms_read: set[str] = set()
        self._words = 0  # told since the last command
        self._typed_at = self.world.now
        with self.world.bound():
            abilities = roll_abilities(Race.HUMAN, class_, self.dice)
            choices = Choices("Bot", Race.HUMAN, class_, Sex.FEMALE, abilities)
            self.me = enter(new_character(choices, 0, "", level=level), 1)
        if style.long_warning:
            self.player.display["warning"] = "long"

    @property
    def player(self) -> Player:
        assert self.me.player
        return self.me.player

    @property
    def screen(self) -> str:
        return "\n".join(self.lines)

    @property
    def kills(self) -> int:
        return self.player.tallies.get("kills", 0)

    def do(self, line: str) -> bool:
        """Type a command, and read any talk or new room. Returns whether it was carried out."""
        self.get_ready()
        self._words = 0
        was_done, room = self._type(line), self.me.room_key
        words = self._words if line.startswith("talk ") else 0
        if room not in self._rooms_read and (proto := self.source.room(room)):
            self._rooms_read.add(room)
            words += len(proto.description.split())
        if self.reads and self.me.exists and not self.me.foe:
            self.reading += words / _WORDS_A_SECOND
            self.wait(words / _WORDS_A_SECOND)
        return was_done

    def _type(self, line: str) -> bool:
        self._typed_at = self.world.now
        self.lines.append(f"> {line}")
        with self._watching(line.partition(" ")[0]):
            return perform(self.me, line)

    def get_ready(self) -> None:
        """Typing goes on during the last command's delay."""
        self.wait(self._typed_at + TYPING_SECONDS - self.world.now)
        while seconds := seconds_busy(self.me):
            self.wait(seconds + 0.01)

    def wait(self, seconds: float) -> None:
        world, me = self.world, self.me
        end = world.now + seconds
        while world.now < end:
            beat, due = next_beat(), self.autoplayer.reply_due
            self._pass(max(world.now, min(end, beat, due or end)))
            if world.now == beat and me.exists:
                with self._watching("other"):
                    pulse(Area.named(me.live.area))
            if (due := self.autoplayer.reply_due) and due <= world.now:
                self._type(self.autoplayer.reply())

    def _pass(self, now: float) -> None:
        seconds, ledger = now - self.world.now, self.ledgers[self.me.level]
        self.world.now = now
        self.played += seconds
        ledger.seconds[self.activity] += seconds
        if self.me.live.foe_id is not None:
            ledger.fighting += seconds
        elif not self.me.awake:
            ledger.resting += seconds

    def wait_a_round(self) -> None:
        self.wait(next_beat() - self.world.now)

    def call_tomorrow(self) -> None:
        self.world.now += _DAY - (self.world.now - self.me.live.since) + self.dice.randrange(60)
        self.me = enter(self.world.departed.pop(), 1)
        self.world.flush()  # only stored things are remembered to have no triggers

    @contextmanager
    def busy_with(self, activity: str) -> Iterator[None]:
        before, self.activity = self.activity, activity
        try:
            yield
        finally:
            self.activity = before

    def word_for(self, thing: Character | Item, among: Iterable[Character | Item]) -> str:
        """What to type to pick out this thing, such as "2.rat"."""
        among = list(among)
        words = re.findall(r"[a-z]+", thing.keywords.casefold())
        for word in sorted(words, key=len, reverse=True):
            if thing in (fitting := Args(self.me, f"all.{word}").find(among)):  # type: ignore[type-var]
                return f"{fitting.index(thing) + 1}.{word}"
        raise Setback(f"cannot see {thing.name}")

    def act_on(
        self,
        verb: str,
        thing: Character | Item,
        among: Callable[[], Iterable[Character | Item]],
        rest: str = "",
    ) -> bool:
        self.get_ready()  # or the room may change between choosing the word and sending it
        return self.do(f"{verb} {self.word_for(thing, among())} {rest}".strip())

    def act_on_mob(self, verb: str, mob: Character, rest: str = "") -> bool:
        return self.act_on(verb, mob, lambda: self.me.room.people, rest)

    def act_on_item(self, verb: str, item: Item, rest: str = "") -> bool:
        return self.act_on(verb, item, lambda: self.me.inventory, rest)

    @contextmanager
    def _watching(self, cause: str) -> Iterator[None]:
        me, ledger = self.me, self.ledgers[self.me.level]
        hp, gold, exp, kills = me.hp, me.gold, me.exp, self.kills
        peril = foe.key if (foe := me.foe) else me.room_key
        yield
        self.world.run_deferred()
        for _, event in self.world.outbox:
            if isinstance(event, Message):
                self.lines.append(plain(event.text))
                self._words += self.lines[-1].count(" ") + 1
                self.autoplayer.read(self.lines[-1])
        self.world.outbox.clear()
        self.hurt += max(0, hp - me.hp)
        ledger.exp[self.activity] += max(0, me.exp - exp)
        if self.keeps_level:
            me.exp = EXPERIENCE[me.level]
        ledger.kills += self.kills - kills
        has_died = self.player.tallies.get("deaths", 0) > len(self.deaths)
        if not has_died and self.activity != "recovering":
            ledger.earned += max(0, me.gold - gold)
            ledger.spent[cause] += max(0, gold - me.gold)
        if has_died:
            self.deaths.append(peril)
            raise Died(f"killed by {peril}" if foe else f"died in {peril}")
