"""Sectors, room flags and travel."""

import pytest

from axefang.game.characters.effects import bestow
from axefang.game.characters.parties import bind
from axefang.game.core.placement import create_item, equip, place
from axefang.game.model.character import Bond
from axefang.game.model.terms import Affect, Direction, Position, RoomFlag, Sector, Slot
from axefang.game.rooms.movement import open_ways, transport


def pair(sector="city", flags=(), near="city"):
    return f"""
    [rooms.near]
    name = "Near"
    sector = "{near}"
    lit = true
    exits.north = "far"
    [rooms.far]
    name = "Far"
    sector = "{sector}"
    flags = {[str(flag) for flag in flags]}
    exits.south = "near"
    """


def until_night(town):
    town.wait(11 * 30)


def boat_for(player):
    create_item("", player.body, name="a coracle", type="boat")


# The cost of a step within it, what those left behind read, and whether night darkens it.
SECTORS = {
    Sector.INSIDE: (1, "leaves", False),
    Sector.CITY: (1, "leaves", True),
    Sector.FIELD: (2, "leaves", True),
    Sector.FOREST: (3, "leaves", True),
    Sector.HILLS: (4, "trudges", True),
    Sector.MOUNTAIN: (6, "climbs", True),
    Sector.SHALLOW_WATER: (4, "wades", True),
    Sector.DEEP_WATER: (2, "paddles", True),
}


@pytest.mark.parametrize("sector", Sector)
def test_every_sector_has_its_own_effect(build_town, sector):
    assert list(SECTORS.values()).count(SECTORS[sector]) == 1
    cost, verb, darkens = SECTORS[sector]
    town = build_town(pair(sector, near=sector))
    ann, bob = town.player("Ann", at="near"), town.player("Bob", at="near")
    boat_for(ann)
    ann.do("north")
    assert ann.body.max_moves - ann.body.moves == cost
    assert f"Ann {verb} north." in bob.heard()
    until_night(town)
    assert ("too dark" in ann.do("look")) == darkens


def is_dark(town, ann):
    return "too dark" in ann.do("look")


def kills(town, ann):
    place(ann.body, town.room("near"))
    ann.do("north"), ann.do("north")
    return ann.body.room_key == "test:temple"


def bars_mobs(town, ann):
    return not open_ways(town.mob("guard", at="near").body)


def has_no_sky(town, ann):
    return "can't see the sky" in ann.do("weather")


def fight(town, ann, opted_in):
    bob = town.player("Bob", at="far", level=10)
    ann.body.player.fights_players = bob.body.player.fights_players = opted_in
    ann.do("kill bob")
    return bob.body.foe is not None


def stops_fights_with_mobs(town, ann):
    guard = town.mob("guard", at="far")
    ann.do("kill guard")
    return guard.body.foe is None


def stops_spells(town, ann):
    mana = ann.body.mana
    ann.do("cast armor")
    return ann.body.mana == mana


def keeps_out(town, name):
    other = town.player(name, at="near")
    other.do("north")
    return other.body.room_key == "test:near"


ROOM_FLAGS = {
    RoomFlag.DARK: is_dark,
    RoomFlag.DEATH: kills,
    RoomFlag.NO_MOB: bars_mobs,
    RoomFlag.INDOORS: has_no_sky,
    RoomFlag.LAWFUL: lambda town, ann: not fight(town, ann, opted_in=True),
    RoomFlag.NEUTRAL: stops_fights_with_mobs,
    RoomFlag.CHAOTIC: lambda town, ann: fight(town, ann, opted_in=False),
    RoomFlag.NO_MAGIC: stops_spells,
    RoomFlag.TUNNEL: lambda town, ann: keeps_out(town, "Bob"),
    RoomFlag.PRIVATE: lambda town, ann: not keeps_out(town, "Bob") and keeps_out(town, "Cid"),
}


@pytest.mark.parametrize("is_set", [True, False])
@pytest.mark.parametrize("flag", RoomFlag)
def test_every_room_flag_has_an_effect(build_town, flag, is_set):
    town = build_town(pair(flags=[flag] if is_set else []))
    assert ROOM_FLAGS[flag](town, town.player("Ann", "cleric", level=10, at="far")) == is_set


def test_deep_water_needs_a_boat_or_a_spell_but_strands_nobody(build_town):
    ann = build_town(pair("deep_water")).player("Ann", at="near")
    assert "boat" in ann.do("north")
    bestow(ann.body, "water walk", 1)
    assert "Far" in ann.do("north")
    ann.body.effects = []
    assert "Near" in ann.do("south")


def test_gods_walk_free_mobs_pay_and_the_overloaded_pay_double(town):
    god, ann = town.player("Zed", level=25, at="yard"), town.player("Ann", at="yard")
    guard = town.mob("guard", at="yard")
    create_item("", ann.body, name="an anvil", weight=900)
    for walker, cost in (god, 0), (guard, 2), (ann, 4):
        walker.do("east")
        assert walker.body.max_moves - walker.body.moves == cost


def test_the_tired_are_told_to_rest(town):
    ann = town.player("Ann")
    ann.body.moves = 0
    assert "rest" in ann.do("north")
    assert ann.body.room_key == "test:square"


def test_followers_arrive_before_the_leader_looks_round(town):
    ann, bob, cid = (town.player(name) for name in ("Ann", "Bob", "Cid"))
    bob.do("follow ann"), cid.do("follow ann"), cid.do("rest")
    seen = ann.do("north")
    assert "Bob is standing here" in seen
    assert "You follow Ann north." in bob.heard()
    assert cid.body.room_key == "test:square"


def test_a_bound_mob_goes_wherever_its_master_does(town):
    ann, goat = town.player("Ann"), town.mob("goat")
    bind(goat.body, ann.body, Bond.HIRED)
    assert "serving you" in ann.do("south")
    transport(ann.body, town.room("elsewhere:lost"))
    assert goat.body.room_key == "elsewhere:lost"
    assert open_ways(goat.body) == []
    ann.do("down")
    assert goat.body.room_key == "test:square"


def test_a_party_shares_a_tunnel(build_town):
    town = build_town(pair(flags=["tunnel"]))
    ann, bob = town.player("Ann", at="near"), town.player("Bob", at="near")
    bob.do("follow ann")
    bob.body.live.in_party = True
    ann.do("north")
    assert bob.body.room_key == "test:far"


def test_nobody_meets_certain_death_unwarned(build_town):
    town = build_town(pair(flags=["death"]))
    ann, bob = town.player("Ann", at="near"), town.player("Bob", at="near")
    bob.do("follow ann")
    assert open_ways(ann.body) == []
    assert "certain death" in ann.do("north")
    assert ann.body.room_key == "test:near"
    ann.do("north")
    assert (ann.body.room_key, bob.body.room_key) == ("test:temple", "test:near")


@pytest.mark.parametrize("affect", [Affect.HOLD, Affect.PARALYSIS])
def test_the_held_cannot_walk_or_flee(town, affect):
    ann = town.player("Ann")
    assert Direction.NORTH in open_ways(ann.body)
    bestow(ann.body, "bonds", 5, affects=[affect])
    ann.do("north")
    assert (ann.body.room_key, open_ways(ann.body)) == ("test:square", [])


def test_sneaking_is_silent_until_something_hums(town):
    ann, bob = town.player("Ann"), town.player("Bob")
    bestow(ann.body, "sneak", 5, affects=[Affect.SNEAK])
    ann.do("north"), ann.do("south")
    assert bob.heard() == ""
    equip(ann.body, create_item("", ann.body, name="a top", flags=["hum"]), Slot.HELD)
    ann.do("north")
    assert bob.heard() == "Ann leaves north."


def test_walking_ends_hiding_and_resting(town):
    ann = town.player("Ann")
    ann.do("rest")
    bestow(ann.body, "hide", 5, affects=[Affect.HIDE])
    assert "Temple" in ann.do("go north")
    assert ann.body.position is Position.STANDING
    assert not ann.body.has(Affect.HIDE)
