import pytest

from axefang.game.core import hooks
from axefang.game.fighting import combat
from axefang.game.mobs.toughness import toughen
from axefang.game.model.prototypes import Dice
from axefang.game.model.terms import Apply, Attack

MOBS = """
[mobs.troll]
name = "a troll"
level = 13
hp = 1000
named = false
acts = ["spec"]
behaviour = "regenerate"

[mobs.ox]
name = "an ox"
level = 13
hp = 1000
named = false
damage = "1d1"
thac0 = 14

[mobs.calf]
name = "a calf"
level = 3
hp = 30

[mobs.bull]
name = "the Bull"
level = 13
hp = 10000
named = true
"""


@pytest.fixture(params=["modern", "classic"])
def is_modern(request):
    return request.param == "modern"


@pytest.fixture
def town(build_town, is_modern):
    return build_town(MOBS, rules="modern" if is_modern else "classic")


def test_a_mob_above_the_first_levels_lasts_longer_and_hits_less_hard(town, is_modern):
    cast = town.mob("ox"), town.mob("calf"), town.player("Ann", level=13)
    ox, calf, ann = (each.body for each in cast)
    toughen(ox)
    toughen(calf)
    combat.wound(ann, 20, ox)
    assert (ox.hp, ann.max_hp - ann.hp) == ((2800, 12) if is_modern else (1000, 20))
    assert calf.hp == 30


def test_a_mob_that_outlived_an_upgrade_is_toughened_at_a_reset_and_only_once(town, is_modern):
    ox, summoned = town.mob("ox").body, town.mob("ox").body
    ox.room.area.spawned["ox"] = ox.id
    for _ in range(2):
        hooks.area_reset(ox.room.area)
    assert (ox.max_hp, summoned.max_hp) == (2800 if is_modern else 1000, 1000)


def test_a_named_foe_that_the_zone_file_loads_has_more_stamina(town, is_modern):
    cast = town.mob("bull"), town.mob("bull"), town.player("Ann", level=13)
    loaded, summoned, ann = (each.body for each in cast)
    toughen(loaded)
    for bull in (loaded, summoned):
        combat.wound(bull, 180, ann)
    assert (loaded.max_hp - loaded.hp, summoned.max_hp - summoned.hp) == (
        (100, 180) if is_modern else (180, 180)
    )


def test_the_best_armour_does_not_stop_nearly_every_blow(town, is_modern):
    cast = town.mob("ox"), town.player("Ann", "magic_user")
    ox, ann = (each.body for each in cast)
    ann.live.boosts.applies[Apply.ARMOR] = -200
    blow = hooks.Blow(Dice(), Attack.HIT)
    hooks.swinging(ox, ann, blow)
    assert blow.to_hit == (8 if is_modern else 0)


def test_an_idle_caster_works_cantrips_without_mana(town, is_modern):
    ox, ann = town.mob("ox"), town.player("Ann", "magic_user", level=13)
    ann.do("kill ox")
    town.rounds(5)
    assert (ox.body.hp < 940) == is_modern  # five blows of her hands come to 10 at most
    assert ann.body.mana == ann.body.max_mana


def test_toughening_does_not_speed_up_regeneration(town):
    cast = town.mob("troll"), town.player("Ann", level=13)
    troll, ann = (each.body for each in cast)
    toughen(troll)
    combat.engage(troll, ann)
    troll.hp = 100
    hooks.fight_turn(troll)
    assert troll.hp == 150
