import pytest

from axefang.game.characters.effects import bestow
from axefang.game.characters.experience import EXPERIENCE, award, level_span, make_god
from axefang.game.characters.parties import follow
from axefang.game.fighting.combat import strike, wound
from axefang.game.fighting.death import die
from axefang.game.model.item import Item
from axefang.game.model.terms import Affect, Apply, ItemType
from axefang.game.players.hangup import drop_line


def perish(player):
    die(player.body, player.body)
    return player.heard()


def corpses(town):
    morgue = town.room(town.source.landmarks.morgue)
    return [item for item in morgue.items if item.type is ItemType.CONTAINER]


def test_death_is_free_below_level_five(town):
    ann = town.player("Ann", level=4, carrying="dagger")
    ann.body.exp += 500
    before = ann.body.exp, ann.body.gold, ann.inventory
    assert "death is free" in perish(ann)
    assert (ann.body.exp, ann.body.gold, ann.inventory) == before
    assert (ann.body.room_key, corpses(town)) == (town.source.landmarks.morgue, [])


@pytest.mark.parametrize(("earned", "kept"), [(10_000, 8_450), (100, 0)])
def test_death_costs_at_most_a_tenth_of_a_level_and_never_a_level(town, earned, kept):
    ann = town.player("Ann", level=5)
    ann.body.exp += earned
    perish(ann)
    assert (ann.body.level, ann.body.exp) == (5, EXPERIENCE[5] + kept)
    assert ann.body.player.tallies["deaths"] == 1


def test_one_corpse_waits_for_its_owner_through_deaths_days_and_calls(town):
    ann = town.player("Ann", level=5, carrying="dagger")
    gold = ann.body.gold
    assert "get all corpse" in perish(ann)
    assert (ann.body.belongings, ann.body.gold) == ([], 0)
    town.item("blade", ann.body)
    perish(ann)
    town.now += 3 * 24 * 3600
    town.rounds(11)
    assert len(corpses(town)) == 1
    drop_line(ann.body)
    town.commit()
    assert corpses(town) == []
    ann = town.log_in(town.saved["Ann"])
    bob = town.player("Bob", at=ann.body.room_key)
    bob.do("get all corpse")
    ann.do("get all corpse")
    assert {"a dagger", "a cursed blade"} <= {item.name for item in ann.body.belongings}
    assert ann.body.gold >= gold - 2  # a night's rent


def test_death_ends_hostile_effects_only(town):
    ann = town.player("Ann")
    bestow(ann.body, "armor", 9, {Apply.ARMOR: -20})
    bestow(ann.body, "weaken", 9, {Apply.STR: -2})
    bestow(ann.body, "blind", 9, affects=[Affect.BLIND])
    perish(ann)
    assert [each.name for each in ann.body.effects] == ["armor"]


def test_a_mobs_corpse_rots_with_what_is_in_it(town):
    ann, guard = town.player("Ann"), town.mob("guard")
    dagger = town.item("dagger", guard.body).id
    die(guard.body, ann.body)
    town.wait(6 * 60)
    assert (ann.body.room.items, Item.find(dagger)) == ([], None)


def test_gold_stays_on_a_mob_slain_from_afar(town):
    ann, goat = town.player("Ann"), town.mob("goat", at="yard")
    gold = ann.body.gold
    wound(goat.body, 99, ann.body)
    assert (ann.body.gold, ann.body.exp) == (gold, 1 + 8 + 100)
    assert [item.type for item in town.room("yard").items[0].items] == [ItemType.MONEY]


def test_a_kill_is_tallied_and_moves_alignment(town):
    ann, goat = town.player("Ann"), town.mob("goat")
    goat.body.alignment = -1000
    die(goat.body, ann.body)
    assert (ann.body.alignment, ann.body.player.tallies["kills"]) == (40, 1)


def test_experience_from_damage_stops_at_a_mobs_hit_points(town):
    ann, guard = town.player("Ann", level=10), town.mob("guard")
    for _ in range(5):
        wound(guard.body, 400, ann.body)
        guard.body.hp = guard.body.max_hp
    assert ann.body.exp == EXPERIENCE[10] + 500


def test_players_and_mobs_marked_barren_yield_nothing(town):
    ann, bob, goat = town.player("Ann"), town.player("Bob", level=9), town.mob("goat")
    goat.body.live.yields_exp = False
    for victim in (bob, goat):
        wound(victim.body, 5, ann.body)
        wound(victim.body, 999, ann.body)
    assert (goat.body, bob.body.player.tallies["deaths"], ann.body.exp) == (None, 1, 1)


@pytest.mark.parametrize("level", [1, 25])
def test_a_protected_mob_takes_no_harm_by_any_path(town, level):
    ann, keeper = town.player("Ann", level=level), town.mob("innkeeper")
    exp = ann.body.exp
    ann.do("kill innkeeper")
    strike(ann.body, keeper.body)
    wound(keeper.body, 9999, ann.body)
    wound(keeper.body, 9999, None)
    die(keeper.body, ann.body)
    assert (keeper.body.hp, keeper.body.foe, ann.body.foe, ann.body.exp) == (300, None, None, exp)


@pytest.mark.parametrize("level", range(1, 25))
def test_one_award_is_capped(town, level):
    ann = town.player("Ann", level=level).body
    award(ann, 10**9)
    assert (ann.level, ann.exp) == (level, EXPERIENCE[level] + max(750, level_span(ann) // 4))


def test_a_rested_bonus_adds_half_until_it_is_spent(town):
    ann = town.player("Ann")
    ann.body.player.rested_exp = 70
    gains = []
    for _ in range(3):
        before = ann.body.exp
        die(town.mob("goat").body, ann.body)
        gains.append(ann.body.exp - before)
    assert gains == [150, 120, 100]


def test_a_weak_partner_gains_nothing_from_what_is_beneath_the_strong_one(town):
    ann, bob = town.player("Ann", level=20), town.player("Bob")
    follow(bob.body, ann.body)
    bob.body.live.in_party = True
    die(town.mob("goat").body, bob.body)
    assert bob.body.exp == 1


def test_level_twenty_five_makes_a_god_but_no_sysop(town):
    ann, bob = town.player("Ann", level=24), town.player("Bob", at="pen")
    ann.body.exp = EXPERIENCE[25] - 1
    award(ann.body, 5)
    body = ann.body
    assert (body.is_god, body.player.sysop) == (True, False)
    assert (body.hp, body.mana, body.moves) == (1200, 1200, 1200)
    assert "Ann is now a god" in bob.heard()


def test_granted_godhood_waits_for_the_sysop(build_town):
    ann = build_town(godhood="granted").player("Ann", level=24)
    ann.body.exp = EXPERIENCE[25] - 1
    award(ann.body, 5)
    award(ann.body, 5)
    assert (ann.heard().count("sysop"), ann.body.level) == (1, 24)
    make_god(ann.body)
    assert ann.body.is_god
