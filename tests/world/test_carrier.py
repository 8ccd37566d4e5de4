import pytest
from msgspec.structs import replace

from axefang.game.model.level_stats import purse
from axefang.game.model.terms import RoomFlag
from axefang.game.rooms.movement import transport
from axefang.game.services.fast_travel import RECALL_MOVES, RECALL_SECONDS
from tests.support.town import proving_ground, town_of


def traveller(land, *rooms, name="Ann", level=12):
    player = land.player(name, level=level)
    for key in rooms:
        transport(player.body, land.room(key))
    return player


def line_of(screen, name):
    return next(line for line in screen.splitlines() if name in line)


def test_areas_marks_what_suits_and_what_is_unvisited(land):
    screen = traveller(land, "drool:entry", level=4).do("areas")
    assert line_of(screen, "The River Drool").split()[:2] == ["*", "2-6"]
    assert line_of(screen, "The Dwindles").split()[:2] == ["*+", "1-4"]
    assert line_of(screen, "Gotaway Marsh").split()[:2] == ["+", "8-12"]
    assert "Heavens" not in screen
    assert max(map(len, screen.splitlines())) <= 79


def test_a_closed_area_is_hidden_from_mortals(land, monkeypatch):
    ann, god = traveller(land, "drool:entry", "tooth:square"), land.player("Zed", level=25)
    monkeypatch.setitem(land.source.areas, "drool", replace(land.source.area("drool"), closed=True))
    assert "The River Drool" not in ann.do("areas")
    assert "No place" in ann.do("travel drool")
    assert "(closed)" in line_of(god.do("areas"), "The River Drool")


def test_a_place_must_be_found_on_foot_first(land):
    ann = land.player("Ann", at="tooth:water_gate")
    assert "on foot first" in ann.do("travel drool")
    ann.do("south")
    ann.do("travel tooth")
    assert ann.body.room_key == "tooth:square"
    ann.do("travel to the drool")
    assert (ann.body.room_key, ann.body.gold) == ("drool:entry", 100)


def test_the_fare_comes_from_the_purse_and_then_the_bank(land):
    ann = traveller(land, "haft:entry", "tooth:bank")
    ann.body.gold = 10
    assert "no credit" in ann.do("travel haft")
    ann.body.player.bank = 100
    ann.do("travel haft")
    assert ann.body.live.area == "haft"
    assert (ann.body.gold, ann.body.player.bank) == (0, 110 - purse(12))


def test_the_party_rides_on_its_leaders_fare(land):
    ann, bob = traveller(land, "moor:entry", "tooth:square"), traveller(land, name="Bob")
    cat = traveller(land, name="Cat")
    bob.do("follow ann")
    ann.do("party all")
    ann.do("travel moor")
    assert [each.body.live.area for each in (ann, bob, cat)] == ["moor", "moor", "tooth"]
    assert bob.body.gold == 100


def test_the_cart_does_not_stop_in_the_wilds_or_in_a_fight(land):
    ann = traveller(land, "fields:marrow_bed", level=4)
    assert "recall" in ann.do("travel tooth")
    ann.do("kill duchess")
    assert "fight" in ann.do("recall")
    assert ann.body.room_key == "fields:marrow_bed"


@pytest.mark.parametrize(
    ("rooms", "town"),
    [
        (["battle:entry"], "tooth"),
        (["haft:entry", "battle:entry"], "haft"),
        (["haft:entry", "oubliette:entry"], "haft"),
        (["haft:entry", "isles:entry"], "tooth"),
    ],
)
def test_recall_goes_to_the_nearest_known_town(land, rooms, town):
    ann = traveller(land, *rooms)
    ann.do("recall")
    assert ann.body.live.area == town


def test_recall_costs_moves_and_must_be_waited_for(land):
    ann = traveller(land, "fields:stile")
    ann.do("recall")
    assert ann.body.moves == ann.body.max_moves - RECALL_MOVES
    ann.do("east")
    assert "Try again in" in ann.do("recall")
    land.wait(RECALL_SECONDS + 1)
    ann.do("recall")
    assert ann.body.room_key == "tooth:square"


def test_recall_fails_where_magic_does(land):
    room = next(each for each in land.source.rooms.values() if RoomFlag.NO_MAGIC in each.flags)
    assert "No whistle" in land.player("Ann", at=room.key).do("recall")


def test_a_world_without_towns_recalls_to_its_start():
    with town_of(proving_ground()) as town:
        ann = town.player("Ann", at="pen")
        ann.do("recall")
        assert ann.body.room_key == "test:square"
