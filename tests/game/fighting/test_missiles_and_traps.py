import pytest

from axefang.game.characters import effects
from axefang.game.core import hooks
from axefang.game.core.placement import place
from axefang.game.model.terms import Affect, ItemType, Position
from tests.support.things import WORKSHOP, make

TRAPPED = """
[objects.snare]
name = "a snare"
type = "trap"
wear = ["take"]
values = { charges = 2, dice = 3, sides = 1, poisoned = 1 }

[objects.chest]
name = "a chest"
type = "container"
values = { capacity = 50 }

[rooms.hall]
name = "Hall"
lit = true
loads = [{ obj = "snare" }]

[rooms.vault]
name = "Vault"
lit = true
loads = [{ obj = "chest", contents = ["snare", "dagger"] }]
"""


@pytest.fixture
def town(build_town):
    return build_town(WORKSHOP + TRAPPED)


@pytest.fixture
def ann(town):
    ann = town.player("Ann")
    make(ann.body, ItemType.FIRE_WEAPON, "a bow", wear=["take", "wield"], ammo=1, dice=1, sides=4)
    quiver = make(ann.body, ItemType.CONTAINER, "a quiver", capacity=9)
    for _ in range(8):
        make(quiver, ItemType.MISSILE, "an arrow", ammo=1, dice=1, sides=4)
    ann.do("wield bow")
    return ann


@pytest.mark.parametrize("line", ["shoot north boar", "shoot boar north", "shoot n at the boar"])
def test_a_mob_shot_from_next_door_comes_for_the_shooter(town, ann, line):
    boar = town.mob("boar", at="temple")
    ann.do(line)
    assert boar.body.foe is ann.body
    assert [item.name for item in town.room("temple").items] == ["an arrow"]


def test_a_mob_felled_from_next_door_stays_down(town, ann):
    boar = town.mob("boar", at="temple")
    boar.body.hp, boar.body.position = 2, Position.SLEEPING
    ann.do("shoot north boar")
    assert ann.body.foe is None


@pytest.mark.parametrize(
    ("key", "shooter", "target", "held"),
    [
        ("guard", "square", "temple", False),  # a sentinel
        ("boar", "inn", "square", False),  # barred to mobs
        ("boar", "square", "temple", True),
    ],
)
def test_a_mob_that_cannot_come_takes_cover(town, ann, key, shooter, target, held):
    place(ann.body, town.room(shooter))
    mob = town.mob(key, at=target)
    if held:
        effects.bestow(mob.body, "hold", 9, affects=[Affect.HOLD])
    exp = ann.body.exp
    for _ in range(8):
        ann.body.live.busy_until = 0
        assert "cover" in ann.do(f"shoot north {key}")
    assert (mob.body.hp, ann.body.exp) == (500, exp)


def test_nothing_is_shot_at_those_under_truce_or_through_walls(town, ann):
    town.player("Bob", at="temple")
    for line in ("shoot north bob", "shoot south innkeeper", "shoot up bob", "shoot me", "shoot"):
        ann.do(line)
    assert len(ann.body.inventory[0].items) == 8


def test_a_wielded_thing_can_be_thrown_and_picked_up_again(town):
    ann = town.player("Ann")
    make(ann.body, ItemType.WEAPON, "an axe", wear=["take", "wield", "throw"], dice=1, sides=6)
    town.mob("boar")
    ann.do("wield axe")
    ann.do("throw axe boar")
    assert ann.body.belongings == []
    assert ann.do("get axe") == "You take an axe."


def test_a_builders_trap_springs_on_players_until_its_charges_are_spent(town):
    ann, boar = town.player("Ann", at="hall"), town.mob("boar", at="hall")
    assert "defuse" in ann.do("get snare")
    hooks.arrived(boar.body)
    for _ in range(3):
        hooks.arrived(ann.body)
    assert (ann.body.max_hp - ann.body.hp, boar.body.hp) == (6, 500)
    assert ann.body.has(Affect.POISON)


def test_sneaking_avoids_some_traps(town):
    ann = town.player("Ann", at="hall")
    town.room("hall").items[0].set_value("charges", 30)
    for _ in range(20):
        effects.bestow(ann.body, "sneak", 9, affects=[Affect.SNEAK])
        ann.body.hp = ann.body.max_hp
        hooks.arrived(ann.body)
    assert 10 < town.room("hall").items[0].value("charges") < 30


def test_a_trap_in_a_chest_springs_on_the_taker_unless_defused(town):
    ann = town.player("Ann", at="vault")
    ann.do("get dagger chest")
    assert (ann.inventory, ann.body.max_hp - ann.body.hp) == ([], 3)
    town.room("vault").items[0].items[0].set_value("charges", 99)
    while "falls to pieces" not in ann.do("defuse"):
        ann.body.hp = ann.body.max_hp
    ann.do("get all chest")
    assert ann.inventory == ["a dagger"]


@pytest.mark.parametrize(
    ("line", "rule", "springs"),
    [("arm", "always", True), ("arm", "never", False), ("drop", "always", False)],
)
def test_a_players_trap_keeps_the_truce(build_town, line, rule, springs):
    town = build_town(WORKSHOP + TRAPPED, player_killing=rule)
    ann, bob = town.player("Ann", level=10, carrying="snare"), town.player("Bob", level=10)
    ann.do(f"{line} snare")
    for each in (ann, bob):
        each.do("north")
        each.do("south")
    assert (ann.body.has(Affect.POISON), bob.body.has(Affect.POISON)) == (False, springs)
