"""Whom a name means when it fits several, and that gods never guess."""

import pytest

from axefang.game.fighting.combat import engage
from axefang.game.model.terms import ItemType
from axefang.game.services.hirelings import hirelings_of
from tests.support.things import WORKSHOP, make

FOLK = """
[mobs.slug]
name = "a slug"
hp = 5000
acts = ["sentinel"]

[mobs.catcher]
name = "the slug catcher"
hp = 5000
acts = ["sentinel"]

[mobs.sounding]
name = "a stray sounding"
keywords = "seven"

[mobs.hob]
name = "Old Hob"
wage = 1
"""


@pytest.fixture
def town(build_town):
    return build_town(WORKSHOP + FOLK)


@pytest.fixture
def god(town):
    god = town.player("Zed", level=25)
    god.body.player.sysop = True
    return god


@pytest.mark.parametrize("namesake", ["Slug", "Slu"])
@pytest.mark.parametrize(
    ("class_", "verb"),
    [
        ("warrior", "kill"),
        ("warrior", "hit"),
        ("warrior", "kick"),
        ("magic_user", "cast magic missile"),
    ],
)
def test_harm_passes_over_a_player_of_that_name(town, namesake, class_, verb):
    town.player(namesake)
    ann, slug = town.player("Ann", class_, level=20), town.mob("slug")
    ann.body.player.skills |= {"kick": 100, "magic missile": 100}
    assert "gods stay" not in ann.do(f"{verb} {namesake}")
    assert ann.body.foe is slug.body


def test_a_player_is_meant_when_nobody_else_is(town):
    town.player("Slug")
    assert "gods stay" in town.player("Ann").do("kill slug")


def test_a_slug_comes_before_its_catcher_and_a_free_one_before_anothers(town):
    ann, bob = town.player("Ann"), town.player("Bob")
    _, first, second = town.mob("catcher"), town.mob("slug"), town.mob("slug")
    bob.do("kill slug")
    ann.do("kill the slugs")
    assert (bob.body.foe, ann.body.foe) == (first.body, second.body)


def test_a_name_means_the_foe_and_a_number_counts_the_room(town):
    ann, first, second = town.player("Ann"), town.mob("slug"), town.mob("slug")
    engage(ann.body, second.body)
    assert ann.do("kill slug") == "You are doing your best already."
    ann.do("kill 1.slug")
    assert ann.body.foe is first.body


@pytest.mark.parametrize("line", ["give cap slug", "follow slug", "cast armor slug"])
def test_kindness_passes_over_a_monster_of_that_name(town, line):
    town.mob("slug")
    ann = town.player("Ann", "cleric", level=20, carrying="cap")
    ann.body.player.skills["armor"] = 100
    player = town.player("Slug")
    ann.do(line)
    assert "you" in player.heard().casefold()


def test_ones_own_hireling_comes_before_its_twins(town):
    town.mob("hob")
    bob, ann = town.player("Bob"), town.player("Ann", carrying="cap")
    bob.do("hire hob")
    ann.do("hire hob")
    assert ann.do("give cap hob") == "You give a leather cap to Old Hob."
    ann.do("order old hob to put on the cap")
    assert hirelings_of(ann.body)[0].worn_ids
    assert "a leather cap" in ann.do("look hob")
    assert "not an order" in ann.do("order hob take 5 gold from the bank")


def test_an_item_is_the_one_that_the_verb_suits(town):
    ann = town.player("Ann")
    make(ann.body, name="an iron pot")
    make(ann.body, ItemType.WEAPON, "an iron bar", wear=["take", "wield"])
    make(ann.body.room, name="a stone bench", wear=[])
    make(ann.body.room, name="a stone")
    assert ann.do("wield iron") == "You wield an iron bar."
    assert ann.do("get stone") == "You take a stone."


@pytest.mark.parametrize(
    "line", ["set sev gold 5", "force sev north", "purge sev", "kill sev", "purge stray cat"]
)
def test_a_god_acts_on_no_part_of_a_name(town, god, line):
    mob = town.mob("sounding")
    god.do(line)
    assert (mob.body.gold, mob.body.room) == (0, god.body.room)


def test_a_god_is_asked_which_of_several(town, god):
    near, far = town.mob("slug", at="temple"), town.mob("slug", at="yard")
    asked = god.do("set slug gold 5")
    assert f"#{near.id} for a slug (Temple), #{far.id} for a slug (Yard)" in asked
    god.do(f"set #{far.id} gold 5")
    assert (near.body.gold, far.body.gold) == (0, 5)


def test_a_name_in_full_is_no_guess(town, god):
    catcher, slug = town.mob("catcher"), town.mob("slug")
    god.do("purge slug")
    assert catcher.body and not slug.body


def test_a_count_is_not_taken_for_a_record(god):
    assert god.do("oload 1 bread").endswith("[seek record object|oload|1 bread]")
