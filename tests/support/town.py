"""The real rules on a store in memory, with a seeded clock and dice."""

from collections import defaultdict
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from random import Random

from axefang.files.rivals import load_rivals
from axefang.files.world.source import parse_world
from axefang.game import rules  # noqa: F401
from axefang.game.commit import settle
from axefang.game.core.placement import create_item, place
from axefang.game.model.character import Character
from axefang.game.model.events import Open, Status
from axefang.game.model.memory import MemoryArchive, MemoryStore
from axefang.game.model.prototypes import Abilities
from axefang.game.model.room import Area, Room
from axefang.game.model.settings import Settings
from axefang.game.model.terms import Class, Race, Sex
from axefang.game.model.world import World
from axefang.game.parsing.interpreter import Busy, perform
from axefang.game.players.creation import Choices, new_character
from axefang.game.players.login import enter
from axefang.game.pulse import areas_due, pulse
from axefang.game.rooms.respawn import create_mob, install_plans
from axefang.node.screens.views import lay_out
from axefang.term.dialog import Display, Page
from axefang.text import plain

load_rivals()

NOON = 1_800_000_000 + 12 * 30


@cache
def proving_ground(extra=""):
    """The test world, with more TOML added to its one area."""
    folder = Path(__file__).parent / "world"
    texts = {path.name: path.read_text() for path in folder.glob("*.toml")}
    return parse_world(texts | {"test.toml": texts["test.toml"] + "\n" + extra})


class Town:
    """Everything between two commands is one open transaction, so tests can poke at entities.

    Entities are read afresh after each command: go through `ann.body`, do not keep it.
    """

    def __init__(self, source, seed=1, **settings):
        self.source = source
        self.settings = Settings(**settings)
        self.store = MemoryStore()
        self.archive = MemoryArchive()
        self.dice = Random(seed)
        self.now = NOON
        self.events = defaultdict(list)
        self.saved = {}  # by name, as each last left the world
        self._nodes = 0
        self._inert = set()
        self._begin()
        install_plans(source.loads, [])
        self.commit()

    def _begin(self):
        self.world = World(
            self.store, self.archive, self.source, self.settings, self.now, self.dice, self._inert
        )
        self._binding = self.world.bound()
        self._binding.__enter__()

    def close(self):
        self._binding.__exit__(None, None, None)

    def commit(self):
        """Ends the transaction, and starts one at `self.now`."""
        settle()
        for node, event in self.world.outbox:
            self.events[node].append(event)
        self.saved |= {each.character.name: each for each in self.world.departed}
        self.close()
        self._begin()

    def wait(self, seconds):
        end = self.now + seconds
        while self.now < end:
            self.now = min(end, self.now + self.settings.round_seconds)
            self.commit()
            for key in areas_due():
                pulse(Area.named(key))
        self.commit()

    def rounds(self, count):
        self.wait(count * self.settings.round_seconds)

    def room(self, key):
        return Room.at(_full(key))

    def player(self, name, class_="warrior", race="human", level=1, at=None, carrying=()):
        choices = Choices(name, Race(race), Class(class_), Sex.FEMALE, Abilities())
        saved = new_character(choices, self._nodes, "", level=level)
        saved.character.gold = 100
        player = self.log_in(saved)
        if at:
            place(player.body, self.room(at))
        for key in [carrying] if isinstance(carrying, str) else carrying:
            create_item(_full(key), player.body)
        player.heard()
        return player

    def log_in(self, saved):
        self._nodes += 1
        return Puppet(self, enter(saved, self._nodes).id, self._nodes)

    def mob(self, key, at="square"):
        return Puppet(self, create_mob(self.source.mob(_full(key)), self.room(at)).id, None)

    def item(self, key, holder):
        return create_item(_full(key), holder)


class Puppet:
    def __init__(self, town, id, node):
        self.town, self.id, self.node = town, id, node

    @property
    def body(self):
        """None once it is dead or gone."""
        return Character.find(self.id)

    @property
    def inventory(self):
        return [item.name for item in self.body.inventory]

    def do(self, line):
        """Run a command, and return what it showed."""
        self.heard()
        try:
            perform(self.body, line)
        except Busy as busy:
            self.town.wait(busy.seconds)
            self.town.wait(0.01)
            perform(self.body, line)
        return self.heard()

    def heard(self):
        """What has been shown since last asked."""
        self.town.commit()
        lines = []
        for event in self.town.events.pop(self.node, []):
            if isinstance(event, Open):
                if event.dialog != "screen":  # art
                    lines.append(f"[{event.dialog} {event.argument}]")
            elif not isinstance(event, Status):
                for step in lay_out(event, Display(automap=False)):
                    lines += map(plain, step.lines if isinstance(step, Page) else [step.words])
        return "\n".join(lines)


def _full(key):
    return key if ":" in key else f"test:{key}"


@contextmanager
def town_of(source, **options):
    town = Town(source, **options)
    try:
        yield town
    finally:
        town.close()
