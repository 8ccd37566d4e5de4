"""A change to the world happens whole, once, or not at all."""

import sqlite3
import subprocess
import sys
from collections import Counter
from contextlib import closing

import pytest
from click.testing import CliRunner
from msgspec import ValidationError
from msgspec.structs import replace

from axefang.cli import main
from axefang.files import journal
from axefang.files.errors import FileError
from axefang.files.game_dir import GameDir
from axefang.files.journal import Journal
from axefang.files.world.build import create_game
from axefang.files.world.library import DiskLibrary
from axefang.game.core.placement import create_item, disengage
from axefang.game.fighting.combat import engage
from axefang.game.guide.prompting import Pupils
from axefang.game.model.character import Character
from axefang.game.model.item import Item
from axefang.game.model.room import Area, Room
from axefang.game.rooms.respawn import respawn
from axefang.share import lifecycle
from axefang.share.lifecycle import opened
from axefang.share.pulse_runner import Duty
from axefang.share.roster import Roster
from axefang.sysop.worlds import build_world, upgrade_game
from tests.support.audit import check_containment, every
from tests.support.builders import Builder
from tests.support.small_stock import newer_stock, older_stock
from tests.support.systems import posix_only


@pytest.fixture
def game(tmp_path, monkeypatch):
    stock = older_stock(tmp_path / "older")
    monkeypatch.setattr("axefang.files.world.build.stock_data", lambda: stock)
    monkeypatch.setattr("os.fsync", lambda _: None)
    create_game(game := GameDir(tmp_path / "game"))
    return game


@pytest.fixture
def ann(game):
    with closing(Builder(game, "Ann", 1, sysop=True)) as god:
        yield god


def run(game, *words):
    return CliRunner().invoke(main, [*words, "--dir", str(game.root)], catch_exceptions=False)


def rewrite(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def census(game):
    with opened(game) as hub, hub.reading():
        ids = [id for (id,) in hub.database.run("SELECT id FROM entities")]
        check_containment(ids)
        return Counter(each.key for kind in (Character, Item) for each in every(ids, kind))


@posix_only("fork")
def test_a_sample_of_the_shell_soak():
    cases = ["build", "upgrade-in-play", "export", "players-delete"]
    command = [sys.executable, "-m", "tests.soak.shell", "--every", "22", "--pairs", "1", *cases]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    assert all(outcome in done.stdout for outcome in ("old", "new", "pairs"))


def test_a_build_that_is_cut_short_is_finished_by_whoever_comes_next(game, tmp_path, monkeypatch):
    def move_then_die(draft, path, move=journal.move_file):
        move(draft, path)
        if path.name == "OBJS.MUD":
            raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(journal, "move_file", move_then_die)
        build_world(newer_stock(tmp_path / "newer") / "world", game)
    assert not game.exists  # to a reader that knows nothing of the journal
    moved = GameDir(game.root.rename(tmp_path / "moved"))
    assert run(moved, "who").exit_code == 0
    library = DiskLibrary(moved)
    assert library.room("town:square").name == "Plaza"
    assert library.obj("cave:peat") and not library.objects.faults()
    assert not list(moved.root.rglob("*.tmp"))


@pytest.mark.parametrize("text", ["", '{"written": [], "removed": ["../mine"], "last": "HELP"}'])
def test_a_damaged_journal_is_named_and_not_obeyed(game, text):
    (mine := game.root.parent / "mine").touch()
    (game.root / ".HELP.new.tmp").touch()
    (game.data / "FILES-journal").write_text(text)
    with pytest.raises(FileError, match="FILES-journal: is damaged"):
        Journal.of(game).recover()
    assert mine.exists()


@pytest.mark.parametrize(
    "mistake",
    [
        lambda text: text.replace("M 0 0", "N 0 0"),
        lambda text: text.replace("M 0 0", "M 0 1"),
        lambda text: text.replace("M 0 0", "M 1 0"),
        lambda text: text.replace("O 1 0", "O 1 1"),
        lambda text: text[: text.index("M 1 1")],
        lambda text: "",
    ],
    ids=["no command", "wrong room", "wrong mob", "object astray", "shortened", "emptied"],
)
def test_a_mistake_in_the_zone_file_that_is_put_right_doubles_nothing(game, mistake):
    before, text = census(game), game.zone_file.read_text()
    assert mistake(text) != text
    for each in (mistake(text), text):
        game.zone_file.write_text(each + " " * (each != text))  # a size of its own, for the stamp
        run(game, "check")
    with opened(game) as hub, hub.transaction():
        assert len(Room.at("town:square").people) == 1
        respawn(Area.named("town"))
    assert census(game) == before


def test_a_mob_in_a_fight_outlasts_its_line_and_is_not_doubled(game, ann):
    text, before = game.zone_file.read_text(), census(game)
    with ann.hub.transaction():
        beadle = Room.at("town:square").people[0]
        engage(beadle, ann.visit.actor)
    for each in ("$", text, "$"):
        game.zone_file.write_text(each)
        ann.type("zone reload")
        assert census(game)["town:beadle"] == before["town:beadle"] == 1
    with ann.hub.transaction():
        disengage(Character.get(beadle.id))
        respawn(Area.named("town"))
    assert census(game)["town:beadle"] == 0


def test_a_room_that_joins_another_area_doubles_nothing(game):
    before = census(game)
    with opened(game) as hub, hub.transaction():
        hub.workshop.save(replace(hub.library.room("town:yard"), area="cave"))
        hub.workshop.reload_zones()
    assert census(game) == before


@pytest.mark.parametrize("while_open", [False, True])
def test_a_hand_edit_outlives_buildarea(game, ann, while_open):
    ann.type("buildarea here", "2", "First.", "7")
    ann.hub.scribe.finish_writes()
    if while_open:
        ann.type("buildarea here")
    rewrite(game.area_file("town"), '"Here"', '"By the gate"')
    keys = ["2", "Second.", "7", "y"] if while_open else ["buildarea here", "2", "Second.", "7"]
    assert "Saved" in ann.type(*keys)
    ann.hub.scribe.finish_writes()
    town = DiskLibrary(game).area("town")
    assert (town.directions, town.summary) == ("By the gate", "Second.")


def test_a_hand_edit_of_the_index_outlives_a_new_area(game, ann):
    assert ann.library.landmarks.morgue == "town:square"  # which her node now remembers
    rewrite(game.world_toml, 'morgue = "town:square"', 'morgue = "town:yard"')
    assert "Saved" in ann.type("buildarea new", "1", "Fen", "7")
    ann.hub.scribe.finish_writes()
    assert DiskLibrary(game).landmarks.morgue == "town:yard"


def test_an_area_file_with_a_mistake_is_not_saved_over(game, ann):
    ann.type("buildarea here", "2", "Mine.")
    rewrite(game.area_file("town"), '"Here"', '"Half typed')
    assert "cannot be read" in ann.type("7")
    ann.hub.scribe.finish_writes()
    assert "Half typed" in game.area_file("town").read_text()


@pytest.mark.parametrize("when", ["never", "before the save", "before it is written"])
def test_a_hand_edit_that_a_save_cannot_take_up_is_kept_as_a_copy(game, ann, when):
    if when == "before the save":
        rewrite(game.area_file("town"), "[area]", "[area]  # mine")
    ann.type("buildarea here", "2", "First.", "7", "buildarea here", "2", "Second.", "7")
    if when == "before it is written":
        rewrite(game.area_file("town"), '"Here"', '"mine"')
    ann.hub.scribe.finish_writes()
    copies = [path.read_text() for path in game.backups.glob("edited-*-town.toml")]
    assert ["mine" in each for each in copies] == [True] * (when != "never")


def test_an_upgrade_that_fails_late_leaves_no_record_behind(game, tmp_path, monkeypatch):
    stock = newer_stock(tmp_path / "newer", rooms=45)
    with opened(game) as hub:
        monkeypatch.setattr(hub.workshop, "reload_zones", lambda: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            upgrade_game(hub, stock=stock)
    assert len(DiskLibrary(game).rooms) == 3


@pytest.mark.parametrize("fault", [KeyError, ValidationError, sqlite3.ProgrammingError])
def test_a_fault_of_ours_while_the_world_wakes_sets_nothing_aside(game, monkeypatch, fault):
    with opened(game) as hub, hub.transaction():
        create_item("town:club", Room.at("town:yard"))
    before = census(game)

    def fail(_):
        raise fault("planted")

    with monkeypatch.context() as patch:
        patch.setattr(Roster, "reindex", fail)
        refused = run(game, "who")
    assert refused.exit_code == 1 and "a fault in Axe & Fang" in refused.output
    assert "planted" in (game.logs / "axefang.log").read_text()
    assert not list(game.data.glob("*damaged*"))
    assert census(game) == before


def test_a_pending_write_that_cannot_be_read_is_damage(game, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(lifecycle, "_close", lambda hub, last: (hub.scribe.close(), hub.close()))
        with opened(game):
            pass
    with closing(sqlite3.connect(game.data / "MULTI.DAT")) as database, database:
        database.execute("INSERT INTO pending (subject, data) VALUES ('character:0', x'c1')")
    assert run(game, "who").exit_code == 0
    assert list(game.data.glob("MULTI.DAT.damaged-*"))


def test_an_entity_of_a_rule_that_is_not_loaded_yet_is_no_damage(game):
    with opened(game) as hub, hub.transaction() as world:
        world.keep(Pupils.sole("pupils"))
        world.keep(Duty.sole("a duty"))
    fresh_process = """
import msgspec
from axefang.cli import main
from axefang.share.roster import Roster
Roster.reindex = lambda _: msgspec.convert("planted", int)
main()
"""
    command = [sys.executable, "-c", fresh_process, "who", "--dir", game.root]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert "a fault in Axe & Fang" in done.stderr
    assert not list(game.data.glob("*damaged*"))
