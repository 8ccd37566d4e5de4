"""Runs a scene on a world of its own, in steps. The same run always gives the same events."""

from collections import defaultdict, deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from random import Random
from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from axefang import __version__
from axefang.game.commit import settle
from axefang.game.core.hooks import load_rules
from axefang.game.core.messages import tell
from axefang.game.model.character import Character
from axefang.game.model.events import Event, Status
from axefang.game.model.memory import MemoryArchive, MemoryStore
from axefang.game.model.prototypes import Library
from axefang.game.model.room import Area
from axefang.game.model.ruleset import is_modern
from axefang.game.model.settings import Settings
from axefang.game.model.world import World, world
from axefang.game.parsing.aliases import Backlog
from axefang.game.parsing.interpreter import (
    Busy,
    Command,
    command_for,
    perform,
    plainly,
    split_command,
)
from axefang.game.private.dice import PortableDice
from axefang.game.pulse import areas_due, pulse

HERO_NODE = 1
STEPS_A_ROUND = 6
MOST_COMMANDS, _LONGEST_COMMAND = 3_000, 80  # which bound a stored run

_RECALLED_ROUNDS = 4
_FIRST_ROUND = 240_120  # noon, in game time
# These only show things. They are not recorded, and whatever they change is discarded.
_VIEWS = frozenset(
    "affects commands compare equipment examine exits help inventory look map score skills "  # noqa: SIM905
    "spells".split()
)


class Run(Struct, kw_only=True):
    """All that a replay needs."""

    seed: int
    setup: str  # the scene's snapshot, as JSON. Another release may not be able to read it
    release: str
    round_seconds: float
    modern: bool
    commands: list[tuple[int, str]] = []  # each with its step
    steps: int = 0
    outcome: str = ""

    @property
    def is_replayable(self) -> bool:
        return self.release == __version__


def new_run(setup: str, seed: int | None = None) -> Run:
    """In the shared world, whose pace and rules it takes."""
    return Run(
        seed=world().dice.getrandbits(48) if seed is None else seed,
        setup=setup,
        release=__version__,
        round_seconds=world().settings.round_seconds,
        modern=is_modern(),
    )


class Scene(Protocol):
    """What happens in a private world. It keeps ids, and uses only that world's dice and time."""

    library: Library
    words: frozenset[str]  # its own commands, which no delay holds up
    outcome: str  # set to end the run

    @property
    def wants_digit(self) -> bool:
        """Whether 1, 2 and 3 should act without Enter."""

    def begin(self) -> Character:
        """Fill the world, and return the hero, whose node is `HERO_NODE`."""

    def step(self, number: int) -> None:
        """After the world's own pulse. A round starts at each multiple of `STEPS_A_ROUND`."""

    def obey(self, word: str) -> bool:
        """One of `words`. False leaves it to the usual command of that name."""

    def objection_to(self, entry: Command) -> str | None: ...

    def review(self) -> None:
        """At the end of each step and command."""


class PrivateWorld:
    """Records into `run`. Use it outside the world lock.

    With `bare`, a command that is one of the scene's words is run and recorded by that name alone,
    however it was typed.
    """

    def __init__(
        self, run: Run, scene: Scene, aliases: dict[str, str] | None = None, bare: bool = False
    ) -> None:
        load_rules()
        self.run, self.scene, self._is_bare = run, scene, bare
        self._settings = Settings(
            round_seconds=run.round_seconds,
            rules="modern" if run.modern else "classic",
            player_killing="always",
            godhood="granted",
        )
        self._store, self._archive = MemoryStore(), MemoryArchive()
        self._dice = PortableDice(run.seed)
        self._events: defaultdict[int, list[Event]] = defaultdict(list)
        self._backlog = Backlog(self._perform)
        with self._transaction():
            hero = scene.begin()
            assert hero.player
            hero.player.aliases, self._hero_id = aliases or {}, hero.id

    @property
    def hero(self) -> Character:
        """Inside `reading`."""
        return Character.get(self._hero_id)

    @contextmanager
    def reading(self) -> Iterator[World]:
        """Changes are discarded, and the run's dice are not touched."""
        with self._world(Random(0)).bound() as view:
            yield view

    def take(self, node: int = HERO_NODE) -> list[Event]:
        return self._events.pop(node, [])

    def enter(self, line: str) -> None:
        """A line as typed. What a delay holds up is tried again at each step."""
        if (word := line.strip().casefold()) in self.scene.words:
            with suppress(Busy):
                self.play(word)
                return
        self._backlog.add(line)
        self._work_off()

    def advance(self) -> None:
        self.run.steps += 1
        with self._transaction():
            for key in areas_due():
                pulse(Area.named(key))
            self.scene.step(self.run.steps)
        self._work_off()

    def _work_off(self) -> None:
        if self._backlog and not self.scene.outcome:
            with suppress(Busy), self.showing():
                self._backlog.run_next(self.hero)

    def _perform(self, hero: Character, line: str) -> bool:
        """Inside `showing`. A command that counts gets a transaction of its own."""
        word, _ = split_command(plainly(hero, line))
        if word.casefold() in self.scene.words:
            return self.play(word.casefold())
        entry = command_for(word)
        if self._is_bare and entry and not entry.in_full and entry.name in self.scene.words:
            return self.play(entry.name)
        if entry is None or entry.name in _VIEWS:
            return perform(hero, line)
        if objection := self.scene.objection_to(entry):
            tell(hero, objection)
            return False
        if len(line) > _LONGEST_COMMAND:
            tell(hero, f"A command here is {_LONGEST_COMMAND} letters at most.")
            return False
        if len(self.run.commands) >= MOST_COMMANDS:
            tell(hero, f"You have given {MOST_COMMANDS:,} commands here, which is the limit.")
            return False
        return self.play(line)

    def play(self, line: str) -> bool:
        """A command as it is recorded. Raises `Busy`."""
        if self.scene.outcome or len(self.run.commands) >= MOST_COMMANDS:
            return False
        with self._transaction():
            is_done = line in self.scene.words and self.scene.obey(line)
            is_done = is_done or perform(self.hero, line)
        self.run.commands.append((self.run.steps, line))
        return is_done

    def _world(self, dice: Random) -> World:
        now = (_FIRST_ROUND + self.run.steps / STEPS_A_ROUND) * self.run.round_seconds
        now += 1e-6  # so that a step is never a rounding error short of its round
        return World(self._store, self._archive, self.scene.library, self._settings, now, dice)

    @contextmanager
    def showing(self) -> Iterator[None]:
        """As `reading`, but its messages are delivered."""
        with self.reading() as view:
            yield
        self._deliver(view)

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        with self._world(self._dice).bound() as private:
            yield
            private.run_deferred()
            self.scene.review()
            settle()
        self.run.outcome = self.scene.outcome
        self._deliver(private)

    def _deliver(self, private: World) -> None:
        for node, event in private.outbox:
            self._events[node].append(event)


def replay(run: Run, scene: Scene, node: int = HERO_NODE) -> Iterator[list[Event]]:
    """What `node` saw at each step, given a fresh scene made from the run's setup."""
    private = PrivateWorld(_unplayed(run), scene)
    for _ in _retraced(private, run):
        yield private.take(node)


def resumed(
    run: Run, scene: Scene, aliases: dict[str, str] | None = None, bare: bool = False
) -> PrivateWorld:
    """A world that has been played as far as the run goes, and records into a copy of it.

    The last few rounds' events are left to be shown again, as they may hold a warning.
    """
    private = PrivateWorld(_unplayed(run), scene, aliases, bare)
    for _ in _retraced(private, run):
        if private.run.steps < run.steps - _RECALLED_ROUNDS * STEPS_A_ROUND:
            events = private.take()
            private._events[HERO_NODE] += [it for it in events if isinstance(it, Status)][-1:]
    return private


def _unplayed(run: Run) -> Run:
    return replace(run, commands=[], steps=0, outcome="")


def _retraced(private: PrivateWorld, run: Run) -> Iterator[None]:
    """Yields after each step's commands."""
    commands = deque(run.commands)
    while True:
        while commands and commands[0][0] == private.run.steps:
            private.play(commands.popleft()[1])
        yield
        if private.run.steps >= run.steps or private.scene.outcome:
            return
        private.advance()
