import pytest

from axefang.game.commands.writing import NOTE_LINES
from axefang.game.items.liquids import LIQUIDS
from axefang.game.model.terms import Affect, ItemType
from tests.support.things import WORKSHOP, make

VESSEL = ItemType.LIQUID_CONTAINER


@pytest.fixture
def town(build_town):
    return build_town(WORKSHOP)


@pytest.fixture
def ann(town):
    ann = town.player("Ann")
    ann.body.player.food = ann.body.player.drink = 50
    return ann


@pytest.mark.parametrize("number", range(16))
def test_every_liquid_does_something(ann, number):
    make(ann.body, VESSEL, drinks=1, liquid=number)
    assert LIQUIDS[number].name in ann.do("drink")
    player = ann.body.player
    assert (player.food, player.drink, player.drunk) != (50, 50, 0)


@pytest.mark.parametrize("number", [-1, 16, 999])
def test_an_unknown_liquid_is_water(ann, number):
    make(ann.body, VESSEL, drinks=2, liquid=number)
    assert ann.do("drink water") == "You drink water from a thing."


@pytest.mark.parametrize(
    ("verb", "kind", "values"), [("eat", ItemType.FOOD, {}), ("drink", VESSEL, {"drinks": 1})]
)
def test_poison_is_swallowed_with_its_meal(ann, verb, kind, values):
    make(ann.body, kind, poisoned=1, **values)
    ann.do(verb)
    assert ann.body.has(Affect.POISON)


def test_a_full_stomach_wastes_no_food(ann):
    for _ in range(2):
        make(ann.body, ItemType.FOOD, hours=24)
        ann.do("eat")
    assert (ann.body.player.food, ann.inventory) == (100, ["a thing"])


def test_an_ogre_eats_all_but_cursed_and_owned_things(town):
    ogre = town.player("Og", "barbarian", "ogre", carrying=["dagger", "blade"])
    ann = town.player("Ann", carrying="dagger")
    make(ogre.body, owner="Og")
    for eater in (ogre, ann):
        eater.body.player.food = 0
        for name in ("dagger", "blade", "thing"):
            eater.do(f"eat {name}")
    assert (ogre.inventory, ann.inventory) == (["a cursed blade", "a thing"], ["a dagger"])
    assert ogre.body.player.food > 0


def test_filling_and_pouring(town, ann):
    make(town.room("square"), VESSEL, "a fountain", wear=[])
    make(ann.body, VESSEL, "a skin", capacity=5, drinks=3, liquid=1, poisoned=1)
    make(ann.body, VESSEL, "a cup", capacity=2)
    assert "There is beer" in ann.do("fill skin")
    ann.do("pour skin into cup")
    assert [each.proto.values for each in ann.body.inventory] == [(5, 1, 1, 1), (2, 2, 1, 1)]
    ann.do("pour skin out")
    ann.do("fill skin from fountain")
    assert ann.body.inventory[0].proto.values == (5, 5, 0, 0)
    assert ann.do("drink") == "You drink water from a fountain."


def test_reading_falls_back_on_descriptions_and_details(ann):
    make(ann.body, description="It is stamped 91.")
    assert ann.do("read thing") == "It is stamped 91."
    assert ann.do("read the sign") == "It says KEEP OFF."


def test_a_note_is_bounded_and_stays_text(ann):
    make(ann.body, ItemType.NOTE, "a note")
    make(ann.body, ItemType.PEN)
    ann.do("write on note note {actor} \x1b[2J%s")
    assert "no room" in ann.do("write note " + "x" * 900)
    for _ in range(30):
        ann.do("write note more")
    lines = ann.do("read note").splitlines()[1:]
    assert (lines[0], len(lines)) == ("note {actor} [2J%s", NOTE_LINES)
