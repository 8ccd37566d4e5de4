"""Each shell command that writes: killed or out of space at every step, and run twice at once.

python -m tests.soak.shell [--every N] [--rooms N] [CASE...]

Each run must end in the old state, the new one, or a refusal to start that names the cure. One that
reports success must end in the new one, and any other must get there when it is run again.
"""

import json
import os
import pkgutil
import re
import shutil
import signal
import zipfile
from collections import Counter
from contextlib import ExitStack, closing
from dataclasses import dataclass
from hashlib import sha256
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import click

import axefang
from axefang.files import passwords
from axefang.files.errors import FileError
from axefang.files.fields import plain
from axefang.files.game_dir import GameDir
from axefang.files.players import PlayerFiles
from axefang.files.world import build
from axefang.files.world.export import snapshot
from axefang.files.world.library import DiskLibrary
from axefang.files.world.source import KINDS, read_world
from axefang.files.world.stock import base_file, text_files
from axefang.game.careers.seasons import this_season
from axefang.game.core.hooks import load_rules
from axefang.game.core.placement import create_item
from axefang.game.model.character import Character
from axefang.game.model.item import Item
from axefang.game.model.room import Room
from axefang.game.post.honours import past_seasons
from axefang.game.post.mail import keep_letters, letters_of
from axefang.game.post.notes import write_note
from axefang.share.lifecycle import opened
from axefang.sysop import _building, worlds
from tests.soak.steps import FAULTS, Child, Command, Presence
from tests.support import old_game
from tests.support.audit import check_containment, every
from tests.support.small_stock import loose_area, newer_stock, older_stock
from tests.support.stock import QUICK_SCRYPT

OLD_PASSWORD, NEW_PASSWORD = "sesame", "barley"
CURE = re.compile(r"backup|[Rr]un |again|free space|Name a")
ADD = "players add {} --race human --class warrior --password-stdin --level {}"


@dataclass
class Case:
    line: str  # run in a copy of the yard, where `game` is the default game
    fresh: bool = False  # there is no game yet
    in_play: bool = False
    piecemeal: bool = False  # it makes several things, each of which is whole or absent


CASES = {
    "init": Case("init game", fresh=True, piecemeal=True),
    "init-rename": Case("init game --board Other"),
    "build": Case("build ../newer/world"),
    "build-new": Case("build ../newer/world", fresh=True),
    "add": Case("build ../fen --add"),
    "add-in-play": Case("build ../fen --add", in_play=True),
    "remove": Case("remove cave"),
    "remove-in-play": Case("remove cave", in_play=True),
    "upgrade": Case("upgrade"),
    "upgrade-in-play": Case("upgrade", in_play=True),
    "import": Case("import ../1995 --replace"),
    "import-new": Case("import ../1995", fresh=True),
    "export": Case("export out"),
    "export-new": Case("export out2"),
    "backup": Case("backup game.zip"),
    "restore": Case("restore ../other.zip"),
    "restore-new": Case("restore ../other.zip", fresh=True),
    "players-add": Case(ADD.format("Cyn", 3)),
    "players-password": Case("players password Ann --password-stdin"),
    "players-promote": Case("players promote Ann"),
    "players-demote": Case("players demote Bob --level 2"),
    "players-give-item": Case("players give-item Ann town:chest"),
    "players-delete": Case("players delete Ann --yes"),
    "players-delete-in-play": Case("players delete Ann --yes", in_play=True),
    "season-end": Case("season end --yes"),
    "season-end-in-play": Case("season end --yes", in_play=True),
    "map": Case("map map.svg"),
}


def _digest(thing):
    return sha256(thing if isinstance(thing, bytes) else repr(thing).encode()).hexdigest()[:12]


def _run(line, keys=OLD_PASSWORD):
    done = Command(line.split(), keys).finish()
    assert done.status == 0, f"{line}: {done.said}"


def _use_stock(folder):
    build.stock_data = _building.stock_data = worlds.stock_data = lambda: folder


def prepare(root, rooms):
    """The yard that each run gets a copy of, and what the commands read."""
    passwords._COST = QUICK_SCRYPT
    for module in pkgutil.walk_packages(axefang.__path__, "axefang."):
        if module.name.startswith("axefang.cli."):
            import_module(module.name)
    load_rules()
    newer = newer_stock(root / "newer", rooms)
    loose_area(root / "fen", rooms)
    old_game.write(root / "1995", old_game.files())
    (root / "yard").mkdir()
    os.chdir(root / "yard")
    _use_stock(newer)
    for line in (ADD.format("Dee", 2), "backup ../other.zip", "export out", "map map.svg"):
        _run(line)
    shutil.rmtree("game")
    _use_stock(older_stock(root / "older"))
    for line in ("init game", ADD.format("Ann", 5), ADD.format("Bob", 25)):
        _run(line)
    _run("players give-item Ann cave:peat")  # which the newer world lacks
    with opened(GameDir(Path("game").absolute())) as hub, hub.transaction():
        create_item("town:club", Room.at("town:yard")).expires = None
        ann = hub.roster.load(hub.roster.find("Ann")).saved.character
        keep_letters(ann, [write_note(ann, 1, ["Buy peat."])])
    _use_stock(newer)


def _game_state(game):
    """As the next caller finds it."""
    who = Command(["who"]).finish()
    if who.status:
        assert "Traceback" not in who.said, who.said
        try:
            build.refuse_other_games(game)
            assert not game.exists, who.said
        except FileError as refusal:
            return {"refusal": f"{who.said} {refusal}"}
        return {}
    with opened(game) as hub, hub.reading():
        library = DiskLibrary(game)
        world = snapshot(game, library)
        ids = [id for (id,) in hub.database.run("SELECT id FROM entities")]
        check_containment(ids)
        texts = [*text_files(game).values(), game.settings, game.zone_file, base_file(game)]
        return {
            **{name: _digest(plain(world.section(name))) for name in ("areas", *KINDS)},
            **{path.name: _digest(path.read_bytes()) for path in texts if path.exists()},
            "landmarks": repr(world.landmarks),
            "damage": [library.table_of(kind).faults() for kind in KINDS.values()],
            "player faults": [fault for _, fault in PlayerFiles(game).faults()],
            "characters": [_character(hub, entry) for entry in hub.roster.entries()],
            "seasons": [this_season().number, len(past_seasons())],
            "on file": sorted(entry.name for entry in PlayerFiles(game).roster()),
            "live": sorted(each.key for kind in (Character, Item) for each in every(ids, kind)),
            "set aside": [path.name for path in game.data.glob("*.damaged-*")],
        }


def _character(hub, entry):
    saved, hashed = hub.roster.load(entry).saved, hub.roster.password_hash(entry)
    known = [it for it in (OLD_PASSWORD, NEW_PASSWORD) if passwords.password_matches(it, hashed)]
    letters = len(letters_of(saved.character))
    return [entry.name, saved.character.level, known, [item.key for item in saved.items], letters]


def _export_state(folder):
    try:
        read_world(folder)
    except FileError:
        if not any(folder.glob("[!.]*")):
            return None
        return {"refusal": Command(["build", folder, "--dir", "scratch"]).finish().said}
    return {path.name: _digest(path.read_bytes()) for path in folder.glob("[!.]*")}


def _state():
    game = GameDir(Path("game").absolute())
    state = {"game": _game_state(game), **{it: _export_state(Path(it)) for it in ("out", "out2")}}
    for path in map(Path, ("map.svg", "game/node.cfg", "game/axe.sh", "game/DOOR.BAT")):
        if path.exists():
            state[path.name] = [_digest(path.read_bytes()), os.access(path, os.X_OK)]
    for path in Path().rglob("*.zip"):
        with zipfile.ZipFile(path) as archive:
            assert archive.testzip() is None, f"{path} is damaged"
            if path.name == "game.zip":
                state[path.name] = sorted(archive.namelist())
    return state


def state():
    looked = Child(lambda: print(json.dumps(_state()))).finish()
    assert looked.status == 0, f"the game cannot be read: {looked.said}"
    return json.loads(looked.said.splitlines()[-1])


def _differences(found, wanted):
    if not (isinstance(found, dict) and isinstance(wanted, dict)):
        return [] if found == wanted else [f"{found!r:.300} for {wanted!r:.300}"]
    return [
        f"{name}: {each}"
        for name in found | wanted
        for each in _differences(found.get(name), wanted.get(name))
    ]


class Trials:
    def __init__(self, root, case):
        self._root, self._case = root, case
        with self._yard():
            self.old = state()
        with self._yard():
            first = self._start().finish()
            assert first.status == 0, first.said
            self.steps, self.new = first.steps, state()
            self._start().finish()
            self.after_two = state()
        assert "refusal" not in json.dumps([self.old, self.new]), (self.old, self.new)
        assert self.old != self.new, "the command changes nothing that is looked at"

    def with_fault(self, fault, step):
        with self._yard():
            done = self._start(fault, step).finish()
            assert done.status in (0, 1, -signal.SIGKILL), f"status {done.status}: {done.said}"
            assert "Traceback" not in done.said, done.said
            assert done.status != 1 or CURE.search(done.said), f"no cure in: {done.said}"
            outcome = self._outcome(state())
            if outcome != "new":
                assert done.status, f"it reported success, and the state is {outcome}"
                again = self._start().finish()
                assert again.status == 0, f"run again: {again.said}"
                self._require(state(), self.new, "run again")
            return outcome

    def twice_at_once(self):
        with self._yard():
            both = [each.finish() for each in (self._start(), self._start())]
            for each in both:
                assert each.status in (0, 1) and "Traceback" not in each.said, each.said
            successes = sum(each.status == 0 for each in both)
            wanted = [self.old, self.new, self.after_two][successes]
            self._require(state(), wanted, f"{successes} succeeded")
            return "pairs"

    def _outcome(self, found):
        if found in (self.old, self.new):
            return "new" if found == self.new else "old"
        parts = [part for part in found.values() if isinstance(part, dict)]
        if refusals := [part["refusal"] for part in parts if "refusal" in part]:
            assert all(map(CURE.search, refusals)), f"no cure in: {refusals}"
            return "refused"
        whole = all(found.get(it) in (self.old.get(it), self.new[it]) for it in self.new)
        nearer = min(self.old, self.new, key=lambda each: len(_differences(found, each)))
        assert whole and self._case.piecemeal, f"a mix: {_differences(found, nearer)}"
        return "in part"

    def _require(self, found, wanted, when):
        assert found == wanted, f"{when}: {_differences(found, wanted)}"

    def _start(self, fault=None, step=0):
        return Command(self._case.line.split(), NEW_PASSWORD, fault, step)

    def _yard(self):
        os.chdir(self._root)
        shutil.rmtree("run", ignore_errors=True)
        shutil.copytree("yard", "run", ignore=lambda *_: ["game"] * self._case.fresh)
        os.chdir("run")
        stack = ExitStack()
        if self._case.in_play:
            stack.enter_context(closing(Presence(GameDir(Path("game").absolute()))))
        return stack


def soak(root, name, every_nth, pairs):
    """Returns how often each outcome came, and what went wrong."""
    trials, tally, failures = Trials(root, CASES[name]), Counter(), []
    steps = range(1 + every_nth // 2, trials.steps + 1, every_nth)
    for fault, step in [(it, n) for it in FAULTS for n in steps] + [(None, 0)] * pairs:
        try:
            tally[trials.with_fault(fault, step) if fault else trials.twice_at_once()] += 1
        except AssertionError as failure:
            tally["FAILED"] += 1
            failures.append(f"{f'{fault} at step {step}' if fault else 'twice at once'}: {failure}")
    click.echo(f"{name}: {trials.steps} steps; {_listed(tally)}")
    for failure in failures[:2] + failures[2:][-1:]:
        click.echo(f"  {failure}")
    return tally


def _listed(tally):
    return ", ".join(f"{count} {outcome}" for outcome, count in sorted(tally.items()))


@click.command()
@click.argument("names", metavar="[CASE]...", nargs=-1, type=click.Choice(list(CASES)))
@click.option("--every", "every_nth", default=1, type=click.IntRange(1), help="Only each nth step.")
@click.option("--pairs", default=10, type=click.IntRange(0, 1000), help="Runs of two at once.")
@click.option("--rooms", default=3, type=click.IntRange(1, 1000), help="In each new area.")
def main(names, every_nth, pairs, rooms):
    with TemporaryDirectory(prefix="axefang-soak-") as folder:
        prepare(root := Path(folder).resolve(), rooms)
        tally = sum((soak(root, name, every_nth, pairs) for name in names or CASES), Counter())
        os.chdir(root.parent)
    click.echo(f"{tally.total()} runs: {_listed(tally)}")
    if tally["FAILED"]:
        raise click.ClickException("FAILED")


if __name__ == "__main__":
    main()
