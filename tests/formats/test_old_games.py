"""A game of each format version, as that version wrote it, opens whole."""

import shutil
from pathlib import Path

import pytest

from axefang.files.game_dir import GameDir
from axefang.files.help_table import read_help_table
from axefang.files.layouts import VERSION
from axefang.files.passwords import password_matches
from axefang.files.world.stock import base_file, read_base
from axefang.game.commands.building import drafts_of
from axefang.game.model.item import Item
from axefang.game.model.prototypes import Dice, Goal
from axefang.game.model.room import Room
from axefang.game.model.terms import Affect, Apply, Direction, DoorNoun, ExitFlag, Slot
from axefang.game.players.login import enter
from axefang.game.post.boards import boards
from axefang.game.post.mail import letters_of
from axefang.game.rooms.exploration import recalls
from axefang.share.database import SCHEMA_VERSION
from axefang.share.lifecycle import opened
from axefang.share.node_slot import seated
from axefang.sysop.check import check_game


@pytest.fixture(params=range(1, VERSION + 1))
def game(request, tmp_path):
    kept = Path(__file__).parent / f"version-{request.param}"
    return GameDir(shutil.copytree(kept, tmp_path / "game"))


@pytest.fixture
def hub(game):
    with opened(game) as hub, hub.transaction():
        yield hub


def log_in(hub, name):
    loaded = hub.roster.load(hub.roster.find(name))
    assert loaded.notices == []
    return enter(loaded.saved, 1)


def tree(items):
    return [(item.name, tree(item.items)) if item.items else item.name for item in items]


def test_check_finds_nothing_damaged(game):
    report = check_game(game)
    assert (report.rooms, report.mobs, report.objects) == (3, 2, 4)
    assert [each for each in report.problems if each.severity == "error"] == []


def test_the_settings_texts_and_upgrade_base_are_read(hub):
    assert hub.settings.rent == "free"
    assert [topic.names for topic in read_help_table(hub.game.help_table)] == [("mill",)]
    assert read_base(base_file(hub.game)).world.rooms["mill:chapel"].name == "Chapel"


def test_the_world_has_its_door_loads_quest_and_edit(hub):
    yard, cellar = Room.at("mill:yard"), Room.at("mill:cellar")
    grate = yard.proto.exits[Direction.DOWN]
    assert (grate.to, grate.noun, grate.lock) == ("mill:cellar", DoorNoun.GRATE, 3)
    assert grate.flags == {ExitFlag.ISDOOR, ExitFlag.CLOSED, ExitFlag.LOCKED}
    assert yard.proto.description == "Flour dusts the cobbles."
    assert yard.proto.details == {"wheel": "It turns."}
    assert Room.at("mill:chapel").name == "Chapel of Ease"
    assert hub.library.area("mill").quests["rats"].goals == (Goal(kill="mill:rat", count=2),)
    log_in(hub, "Hilda")
    miller = next(each for each in yard.people if not each.player)
    assert (miller.proto.damage, miller.proto.talk) == (Dice(2, 4, 1), {"hello": "Mind the wheel."})
    assert miller.worn(Slot.WIELDED).proto.applies == {Apply.HITROLL: 1, Apply.DAMROLL: 2}
    assert [each.name for each in cellar.people] == ["a rat", "a rat"]
    assert tree(cellar.items) == [("a sack", ["a jet ring"])]


def test_the_mortal_has_his_gear_spell_and_corpse(hub):
    osric = log_in(hub, "Osric")
    assert (osric.level, osric.room_key) == (6, "mill:chapel")
    assert osric.worn(Slot.WIELDED).name == "a notched flail"
    assert tree(osric.inventory) == [("a sack", [("a sack", ["a jet ring"])])]
    assert osric.inventory[0].items[0].items[0].proto.cost == 9
    assert osric.effect("owl sight").applies == {Apply.WIS: 2}
    assert osric.has(Affect.SANCTUARY)
    (corpse,) = map(Item.get, osric.live.corpse_ids)
    assert (corpse.holder, corpse.proto.owner) == (Room.at("mill:chapel"), "Osric")
    assert tree(corpse.items[:2]) == ["an iron key", ("a sack", ["a jet ring"])]
    assert (corpse.items[2].name, corpse.items[2].proto.cost) == ("77 gold coins", 77)


def test_the_mortal_has_his_password_aliases_quest_map_and_mail(hub):
    osric = log_in(hub, "Osric")
    assert password_matches("millstone", osric.player.password)
    assert osric.player.aliases == {"k": "kill rat"}
    assert osric.player.quests == {"mill:rats": [1]}
    assert recalls(osric.player, "mill:cellar")
    (letter,) = letters_of(osric)
    assert (letter.author, letter.unread) == ("Hilda", True)
    assert letter.lines == ["Welcome to the caf\u00e9."]


def test_the_god_has_her_notice_and_draft(hub):
    hilda = log_in(hub, "Hilda")
    assert hilda.is_god and hilda.player.sysop
    assert hilda.worn(Slot.WIELDED).name == "a flail"
    assert hilda.player.aliases == {"home": "goto 0"}
    assert not recalls(hilda.player, "mill:cellar")
    (notice,) = boards().seen_by(hilda, "general")
    assert (notice.author, notice.lines) == ("Hilda", ["Flour for sale."])
    draft = drafts_of(hilda).get("buildroom")
    assert (draft.key, draft.fields["name"]) == ("mill:cellar", "Wine Cellar")
    assert draft.lines == ["Casks line the walls."]


ASLEEP, KILLED = ("WORLD.SAV", "WORLD.CRC"), ("MULTI.DAT",)


def game_left_by(release, names, folder):
    here = Path(__file__).parent
    game = GameDir(shutil.copytree(here / "version-1", folder / "game"))
    for name in names:
        shutil.copy(here / f"live-{release}" / name, game.data)
    return game


@pytest.mark.parametrize(
    ("release", "names"), [("2.0.0", ASLEEP), ("2.0.0", KILLED), ("2.1.0", ASLEEP)]
)
def test_an_older_live_world_wakes_whole_whether_it_slept_or_was_killed(tmp_path, release, names):
    game = game_left_by(release, names, tmp_path)
    with opened(game) as hub, seated(hub, 1), hub.transaction():
        assert "a lost glove" in tree(Room.at("mill:chapel").items)
        assert (log_in(hub, "Osric").gold == 4321) == ("MULTI.DAT" in names)  # not yet saved
        assert hub.database.value("PRAGMA user_version") == SCHEMA_VERSION


@pytest.mark.parametrize(
    ("line", "wakes"),
    [
        ("2.9.7 4 {crc}\n", True),  # as text, 2.9 would sort after 2.10
        ("2.10.0 4 {crc}\n", True),
        ("2.10.1 4 {crc}\n", False),
        ("2.1.0 999 {crc}\n", False),
        ("2.1.0 4 00000000\n", False),
        ("2.1.0 4", False),
        ("", False),
    ],
)
def test_a_sleeping_world_wakes_unless_it_is_newer_or_damaged(tmp_path, monkeypatch, line, wakes):
    monkeypatch.setattr("axefang.share.lifecycle.__version__", "2.10.0")
    game = game_left_by("2.1.0", ASLEEP, tmp_path)
    checksum = game.data / "WORLD.CRC"
    checksum.write_bytes(line.format(crc=checksum.read_text().split()[-1]).encode())
    with opened(game) as hub, hub.reading():
        assert ("a lost glove" in tree(Room.at("mill:chapel").items)) == wakes
