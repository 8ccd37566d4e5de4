import pytest

from axefang.game.fighting.combat import wound
from axefang.game.model.terms import ItemType, Slot
from axefang.game.players.hangup import drop_line
from tests.support.things import WORKSHOP, make

HEALER = '[mobs.nurse]\nname = "a nurse"\nshop = "healer"\nacts = ["sentinel"]\n'


@pytest.fixture
def town(build_town):
    return build_town(WORKSHOP + HEALER)


def cursed(player, name="a grim axe", wear=("wield", "throw"), **fields):
    flags = ["noremove"]
    make(player.body, ItemType.WEAPON, name, wear=["take", *wear], flags=flags, sides=1, **fields)
    player.do(f"wear {name}")
    return player


def wears(player, name="a grim axe"):
    return name in [each.name for each in player.body.equipment.values()]


def call_again(player, days=0):
    drop_line(player.body)
    player.town.now += days * 86_400
    player.town.commit()
    return player.town.log_in(player.town.saved["Ann"])


def test_it_cannot_be_removed_swapped_or_thrown(town):
    ann = cursed(town.player("Ann", level=9, carrying=["dagger", "cap"]))
    town.mob("boar")
    ann.do("wear cap")
    for line in ("remove axe", "wield dagger", "throw axe boar", "remove all"):
        assert "will not come off" in ann.do(line), line
    assert not wears(ann, "a leather cap")
    for line in ("wear all", "drop axe", "junk axe", "give axe boar"):
        ann.do(line)
    assert wears(ann) and ann.body.worn(Slot.HELD) is None


def test_a_new_ring_takes_the_finger_that_is_not_cursed(town):
    ann = cursed(town.player("Ann"), "a grim ring", ["finger"])
    for name in ("a tin ring", "a jet ring"):
        make(ann.body, name=name, wear=["take", "finger"])
        ann.do(f"wear {name}")
    assert wears(ann, "a grim ring") and wears(ann, "a jet ring")


def test_it_cannot_be_disarmed_or_stolen(town):
    boar = town.mob("boar")
    cursed(boar)
    ann = town.player("Ann", level=20, carrying="dagger")
    ann.body.player.skills["disarm"] = 100
    ann.do("wield dagger")
    assert "will not leave" in ann.do("disarm boar")
    bob = town.player("Bob", "thief", level=20)
    bob.body.player.skills["steal"] = 100
    assert "nothing like that loose" in bob.do("steal axe boar")


def test_a_healer_or_the_spell_lifts_the_curse_for_good(town):
    town.mob("nurse")
    ann, bob = cursed(town.player("Ann", level=9)), cursed(town.player("Bob", "cleric", level=25))
    assert "loses its grip" in ann.do("buy absolution")
    assert "loses its grip" in bob.do("cast 'remove curse' axe")
    for player in (call_again(ann), bob):
        player.do("remove axe"), player.do("wield axe")
        assert "stop using" in player.do("remove axe")


def test_death_takes_it_off_and_looting_the_corpse_does_not_put_it_back_on(town):
    ann = cursed(town.player("Ann", level=9))
    wound(ann.body, 9999, town.mob("boar").body)
    ann.do("get all corpse")
    assert "a grim axe" in ann.inventory


@pytest.mark.parametrize("rent", ["daily", "1995"])
def test_an_inn_cannot_take_it(build_town, rent):
    ann = cursed(build_town(WORKSHOP, rent=rent).player("Ann", level=9), rent=5000)
    assert wears(call_again(ann, days=2))


@pytest.mark.parametrize(("level", "freed"), [(4, True), (5, False)])
def test_a_newcomers_next_call_lifts_the_curse(town, level, freed):
    ann = call_again(cursed(town.player("Ann", level=level)))
    assert ("stop using" in ann.do("remove axe")) == freed


@pytest.mark.parametrize("affect", ["paralysis", "hold", "blind"])
def test_what_would_keep_one_from_a_healer_comes_off(town, affect):
    ann = cursed(town.player("Ann", level=9), affects=[affect])
    ann.do("remove axe")
    assert not wears(ann)
