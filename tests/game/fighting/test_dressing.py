"""`wear all`."""

import pytest

from axefang.game.model.terms import ItemType
from tests.support.things import WORKSHOP, make


@pytest.fixture
def ann(build_town):
    return build_town(WORKSHOP).player("Ann")


def armour(ann, name, armor, place="body", **fields):
    make(ann.body, ItemType.ARMOR, name, armor=armor, wear=["take", place], **fields)


def worn(ann):
    return {item.name for item in ann.body.equipment.values()}


def test_the_best_replaces_the_worse_once(ann):
    armour(ann, "a jerkin", 1)
    ann.do("wear all")
    armour(ann, "a hauberk", 3)
    armour(ann, "a breastplate", 5)
    assert ann.do("wear all") == "You stop using a jerkin.\nYou wear a breastplate on your body."
    assert ann.do("wear all") == "You have nothing more to put on."


def test_the_worse_of_two_rings_goes(ann):
    armour(ann, "a gold ring", 3, "finger")
    armour(ann, "a tin ring", 1, "finger")
    ann.do("wear all")
    armour(ann, "a silver ring", 2, "finger")
    ann.do("wear all")
    assert worn(ann) == {"a gold ring", "a silver ring"}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ({"affects": ["sanctuary"]}, {}),
        ({"applies": {"str": 2}}, {}),
        ({}, {"affects": ["paralysis"]}),
        ({}, {"applies": {"saving_spell": 5}}),
    ],
)
def test_a_trade_is_left_to_the_player(ann, old, new):
    armour(ann, "a robe", 1, **old)
    ann.do("wear all")
    armour(ann, "a breastplate", 5, **new)
    assert "You keep a robe" in ann.do("wear all")
    assert worn(ann) == {"a robe"}


def test_a_better_weapon_is_wielded_unless_it_is_too_heavy(ann):
    for name, sides, weight in (("a twig", 2, 1), ("a sword", 8, 5), ("a mast", 20, 90)):
        wear = ["take", "wield", "hold"]
        make(ann.body, ItemType.WEAPON, name, dice=1, sides=sides, weight=weight, wear=wear)
        ann.do("wear all")
    assert worn(ann) == {"a sword"}


def test_a_wand_is_held_and_potions_and_the_like_are_not(ann):
    for kind in ("potion", "scroll", "food", "liquid_container", "note", "pen", "key", "container"):
        make(ann.body, ItemType(kind), wear=["take", "hold"])
    assert ann.do("wear all") == "You have nothing more to put on."
    make(ann.body, ItemType.OTHER, "a soap", wear=["take", "hold"])
    make(ann.body, ItemType.WAND, "a wand", wear=["take", "hold"])
    assert ann.do("wear all") == "You hold a wand."
