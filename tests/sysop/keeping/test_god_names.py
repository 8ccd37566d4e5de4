import pytest

from axefang.files.legacy.characters import convert_characters
from axefang.files.legacy.folder import OldFolder
from axefang.files.legacy.mending import Mender
from axefang.files.legacy.world import convert_world
from axefang.game.players.creation import objection_to_mortal_name
from tests.support import old_game

ADD = ("--race", "human", "--class", "warrior", "--password-stdin")


def test_look_alikes_count_and_honest_names_do_not():
    false = "Sysop SYSOP CoSysop Syssop Sys0p $ysop Sysop2 God Godd TheGod G0D G.o.d G\u00f6d God5"
    assert all(map(objection_to_mortal_name, [*false.split(), "G\u043ed"]))
    honest = "Godfrey Godiva Good Aesop Hyssop Gord Osgood"
    assert not any(map(objection_to_mortal_name, honest.split()))


@pytest.mark.parametrize("name", ["Sysop", "God"])
def test_only_a_god_is_added_under_the_name_and_it_stays_one(shell, name):
    assert "--level 25" in shell("players", "add", name, *ADD, input="sesame\n", status=1)
    shell("players", "add", name, *ADD, "--level", "25", input="sesame\n")
    assert "No mortal" in shell("players", "demote", name, "--level", "3", status=1)
    assert shell("players", "show", name, "--json")["level"] == 25


def test_an_import_renames_mortals_and_says_so(tmp_path):
    people = [("God", 1), ("Sys0p", 3), ("SysOp", 25), ("god", 1)]
    records = b"".join(old_game.player(name, "word", level) for name, level in people)
    root = old_game.write(tmp_path / "old", old_game.files() | {"PLAYER/PC.MUD": records})
    old, mender = OldFolder(root), Mender()
    veterans = convert_characters(old, convert_world(old, mender), mender)
    names = [each.saved.character.name for each in veterans]
    assert names == ["God", "Pretender2", "SysOp", "Pretender3"]
    assert "must now log in as Pretender2" in "\n".join(mender.notes)


def test_advance_makes_no_mortal_of_god(town):
    zeus, god = town.player("Zeus", level=25), town.player("God", level=25)
    god.body.player.sysop = False
    assert "No mortal" in zeus.do("advance god 3")
    assert god.body.level == 25
