"""What a save does to those who are already in the world, and what the builder is told of it."""

from contextlib import closing

import pytest

from axefang.files.game_dir import GameDir
from axefang.game.model.terms import Affect, Direction
from tests.support.builders import Builder


@pytest.fixture
def ann(tmp_path):
    """A sysop in the first room of a new area, which has a miller of level 1."""
    with closing(Builder(GameDir(tmp_path), "Ann", 1, sysop=True)) as ann:
        ann.type("buildarea new", "1", "The Mill", "6", "The Milling Floor", "7")
        ann.type("goto milling floor", "buildmob new", "name", "the miller", "H", "100", "save")
        yield ann


def mobs(god, read=lambda mob: mob.name):
    with god.hub.transaction():
        return [read(each) for each in god.visit.actor.room.people if not each.player]


@pytest.mark.parametrize(("load", "away"), [("zone add mob miller", "10"), ("mload miller", "")])
def test_a_living_mob_follows_its_record_and_keeps_its_wounds(ann, load, away):
    ann.type(load)
    mobs(ann, lambda mob: setattr(mob, "hp", 50))
    ann.type(f"goto {away or 'milling floor'}", "buildmob mill:miller", "name", "the baker")
    ann.type("Q", "9", "H", "400", "F", "sanctuary", "save", "goto milling floor")

    def read(mob):
        return mob.name, mob.level, mob.hp, mob.max_hp, mob.has(Affect.SANCTUARY)

    assert mobs(ann, read) == [("the baker", 9, 200, 400, True)]
    ann.type("undo")
    assert mobs(ann, read) == [("the miller", 1, 50, 100, False)]


def test_a_living_mob_is_as_tough_after_an_edit_as_a_new_one(ann, monkeypatch):
    def read(mob):
        return mob.max_hp, mob.live.marks.get("stamina")

    monkeypatch.setattr("axefang.game.mobs.exaggeration.PERCENT", 0)
    ann.type("buildmob miller", "name", "a miller", "Q", "13", "save", "zone add mob miller")
    assert mobs(ann, read) == [(280, None)]
    ann.type("buildmob miller", "9", "yes", "H", "1000", "save")
    assert mobs(ann, read) == [(1000, 180)]
    ann.type("buildmob miller", "Q", "2", "H", "20", "save")
    assert mobs(ann, read) == [(20, None)]


def test_what_is_worn_follows_its_record(ann):
    def most():
        with ann.hub.reading():
            return ann.visit.actor.max_hp

    ann.type("buildobj new", "name", "a flour cap", "", "wear flags", "take head", "save")
    ann.type("oload flour cap", "get cap", "wear cap")
    bare = most()
    ann.type("buildobj flour cap", "C", "hit", "20", "n", "save")
    assert most() == bare + 20
    ann.type("undo")
    assert most() == bare


def test_undo_takes_back_a_zone_command_and_no_earlier_save(ann):
    ann.type("mload miller", "zone add miller")
    assert "That makes 2 of it" in ann.type("zone add miller")
    ann.type("zone remove 2")
    assert "zone remove the miller" in ann.type("undo") and len(mobs(ann)) == 2
    assert ann.type("undo", "undo").count("zone add the miller") == 2
    assert mobs(ann) == [] and ann.library.mob("mill:miller").name == "the miller"


def test_undoing_a_mob_that_a_trigger_or_a_quest_names_asks_first(ann):
    ann.type("buildroom here", "triggers", "new command pull lever", "load miller", "", "", "save")
    assert "A trigger of room" in ann.type("undo 2", "n")
    ann.type("undo", "buildquest new", "A", "Errand", "B", "miller", "F", "Go.@", "", "G", "Ta.@")
    assert "Saved" in ann.type("", "I", "new", "visit", "10", "", "", "", "S")
    assert "The quest Errand names" in ann.type("undo 2")


def test_undoing_a_mob_that_still_loads_asks_first(ann):
    ann.type("zone add mob miller")
    assert "A load of room" in ann.type("undo 2")


def test_a_key_is_chosen_by_its_key_number_and_the_builder_sees_what_fits(ann):
    ann.type("buildobj new", "name", "a mill key", "", "B", "key")
    assert "fits no saved key" in ann.type("I", "new")
    ann.type("save")
    shown = ann.type("buildroom here", "6", "up", "y", "10", "y", "q", "brass")
    assert "No key has that name" in shown
    lock, name = shown.partition("Give its key number: ")[2].partition(";")[0].split(" ", 1)
    assert f"Key number {lock} fits {name}" in ann.type(lock)


def test_a_shopkeepers_gear_is_for_sale_unless_the_builder_says_otherwise(ann):
    ann.type("buildmob miller", "P", "general", "save", "buildroom here", "loads", "new", "mob")
    assert "Where [CARRIED]" in ann.type("miller", "new", "tooth:dagger")


def test_a_player_in_a_room_that_is_undone_is_told_why_it_moves(ann):
    ann.type(f"dig {Direction.UP} A Loft", "goto a loft")
    assert "unmake this place" in ann.type("undo")


def test_an_accent_need_not_be_typed(ann):
    ann.type("buildmob miller", "name", "an énorme rat", "save", "mload enorme")
    assert mobs(ann) == ["an énorme rat"]
    ann.type("buildmob enorme", "name", "un thé", "save", "purge THÉ")
    assert mobs(ann) == []
