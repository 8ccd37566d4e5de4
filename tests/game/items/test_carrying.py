import pytest

from axefang.game.core import hooks
from axefang.game.core.placement import place
from axefang.game.fighting.death import die
from axefang.game.items import capacity, encumbrance
from axefang.game.model.prototypes import Abilities
from axefang.game.model.terms import ItemType, Slot
from tests.support.things import WORKSHOP, make

CONTAINER = ItemType.CONTAINER


@pytest.fixture
def town(build_town):
    return build_town(WORKSHOP)


@pytest.fixture
def ann(town):
    ann = town.player("Ann")
    ann.body.gold = 100
    return ann


def names(holder):
    return [item.name for item in holder.items]


@pytest.mark.parametrize(
    ("line", "taken"),
    [
        ("get all.potion", ["a red potion", "a blue potion"]),
        ("get all potion", ["a red potion", "a blue potion"]),
        ("get 2.potion", ["a blue potion"]),
        ("pick up the blue potion", ["a blue potion"]),
        ("get leather bag", ["a leather bag"]),
        ("get sword from 2.bag", ["a long sword"]),
        ("get long sword leather bag", ["a long sword"]),
        ("GET ALL OUT OF BAG", ["a short sword"]),
        ("get all all.bag", ["a short sword", "a long sword"]),
        ("loot 2.bag", ["a long sword"]),
        ("get potion from nowhere", []),
    ],
)
def test_the_ways_of_asking_for_a_thing(town, ann, line, taken):
    square = town.room("square")
    make(square, name="a red potion")
    make(square, name="a blue potion")
    make(make(square, CONTAINER, "a cloth bag"), name="a short sword")
    make(make(square, CONTAINER, "a leather bag"), name="a long sword")
    ann.do(line)
    assert ann.inventory == taken


def test_gold_is_dropped_stowed_given_and_taken_without_loss(town, ann):
    bob = town.player("Bob")
    bob.body.gold = 0
    make(ann.body, CONTAINER, "a bag", capacity=5)
    assert ann.do("drop 30 gold") == "You drop 30 gold coins."
    ann.do("drop 20 coins")
    assert names(ann.body.room) == ["50 gold coins"]
    assert ann.do("give 10 coins bob") == "You give 10 gold coins to Bob."
    ann.do("give bob 5 gold")
    ann.do("put all gold in bag")
    assert (ann.body.gold, bob.body.gold, ann.inventory) == (0, 15, ["a bag"])
    assert ann.do("get 1 coin from bag") == "You take 1 gold coin from a bag."
    ann.do("get gold bag")
    ann.do("get 999 gold")
    assert (ann.body.gold, names(ann.body.room), ann.inventory) == (85, [], ["a bag"])


@pytest.mark.parametrize("amount", ["0", "-5", "101", "9999999999999", "1.5", ""])
def test_gold_that_one_does_not_have_stays_put(ann, amount):
    assert ann.do(f"drop {amount} gold")
    assert (ann.body.gold, names(ann.body.room)) == (100, [])


def test_weight_and_hands_limit_what_is_taken_or_given(town, ann):
    bob = town.player("Bob")
    make(bob.body, name="an anvil", weight=500)
    assert "cannot bear" in bob.do("give anvil ann")
    bob.do("drop anvil")
    for _ in range(30):
        make(town.room("square"))
    ann.do("get all")
    assert ann.inventory == ["a thing"] * encumbrance.item_limit(ann.body)


def test_a_container_keeps_to_its_capacity_lid_and_depth(ann):
    for name in ("a box", "a crate", "a sack", "a tin"):
        make(ann.body, CONTAINER, name, capacity=5)
    make(ann.body, CONTAINER, "a safe", capacity=5, latch=5)
    make(ann.body, name="a brick", weight=6)
    assert "no room" in ann.do("put brick box")
    assert "closed" in ann.do("put tin safe")
    assert "closed" in ann.do("get all safe")
    assert "inside itself" in ann.do("put box box")
    ann.do("put tin sack")
    ann.do("put sack box")
    assert "3 deep" in ann.do("put box crate")
    assert ann.inventory == ["a box", "a crate", "a safe", "a brick"]


def test_floors_and_containers_hold_only_so_many_things(ann):
    make(ann.body, CONTAINER, "a bag", capacity=5)
    for _ in range(170):
        make(ann.body)
    ann.do("put all bag")
    ann.do("drop all.thing")
    assert len(ann.body.inventory[0].items) == capacity.CONTAINER_LIMIT
    assert len(ann.body.room.items) == capacity.FLOOR_LIMIT


def test_the_newest_corpse_is_looted_first(town, ann):
    for key in ("dagger", "cap"):
        goat = town.mob("goat")
        town.item(key, goat.body)
        die(goat.body, ann.body)
    ann.do("get all corpse")
    assert ann.inventory == ["a leather cap"]
    ann.do("loot all")
    assert ann.inventory == ["a leather cap", "a dagger"]


def test_only_its_owner_empties_a_corpse_and_is_dressed_again_whatever_the_weight(town):
    ann, bob = (town.player(name, level=6, carrying="cap") for name in ("Ann", "Bob"))
    ann.do("wear cap")
    make(ann.body, name="an anvil", weight=900)
    gold = ann.body.gold
    die(ann.body, ann.body)
    die(bob.body, bob.body)
    assert "Only Ann" in bob.do("get all corpse of ann")
    ann.do("get all corpse")
    assert (ann.inventory, ann.body.gold) == (["an anvil"], gold)
    assert ann.body.worn(Slot.HEAD).name == "a leather cap"
    assert (names(ann.body.room), ann.body.live.corpse_ids) == (["the corpse of Bob"], [])


def test_an_owned_thing_goes_to_nobody_else(town, ann):
    bob = town.player("Bob")
    make(ann.body, owner="Ann")
    ann.do("give thing bob")
    ann.do("drop thing")
    bob.do("get thing")
    ann.do("get thing")
    assert (ann.inventory, bob.inventory) == (["a thing"], [])


def test_a_keeper_takes_no_gifts(town, ann):
    town.mob("grocer")
    make(ann.body)
    ann.do("give thing grocer")
    ann.do("give 5 gold grocer")
    assert (ann.inventory, ann.body.gold) == (["a thing"], 100)


def test_junk_spares_everything_at_once_and_full_containers(ann):
    make(make(ann.body, CONTAINER, "a bag"))
    make(ann.body)
    for line in ("junk all", "junk bag", "junk thing"):
        ann.do(line)
    assert ann.inventory == ["a bag"]


def test_a_heavy_weapon_needs_strength(town, ann):
    ogre = town.player("Og", "barbarian", "ogre")
    ogre.body.abilities = Abilities(strength=22)
    for each in (ann, ogre):
        make(each.body, ItemType.WEAPON, wear=["take", "wield"], weight=25)
        each.do("wield thing")
    assert (ann.inventory, ogre.inventory) == (["a thing"], [])


def test_gear_falls_off_as_alignment_drifts_and_never_kills(ann):
    make(ann.body, wear=["take", "head"], flags=["anti_evil"])
    ann.do("wear thing")
    ann.body.alignment, ann.body.hp = -500, 1
    hooks.hour(ann.body)
    assert (ann.inventory, ann.body.room.name) == (["a thing"], "Square")


def test_changing_gear_does_not_heal(town, ann):
    town.item("cap", ann.body)
    ann.body.hp = 3
    for line in ("wear cap", "remove cap") * 3:
        ann.do(line)
    assert ann.body.hp == 3


def test_equip_with_an_item_puts_it_on(town, ann):
    town.item("dagger", ann.body)
    assert ann.do("equip dagger") == "You wield a dagger."
    assert "a dagger" in ann.do("equip")


def test_compare_defaults_to_what_is_in_use(town, ann):
    for key in ("dagger", "blade", "cap"):
        town.item(key, ann.body)
    ann.do("wield dagger")
    assert ann.do("compare blade") == "A cursed blade looks better than a dagger."
    assert ann.do("compare dagger with blade") == "A dagger looks worse than a cursed blade."
    assert ann.do("compare cap blade") == "Those are not two of a kind."


@pytest.mark.parametrize(("room", "hours"), [("square", 2), ("cave", -1)])
def test_a_light_lasts_where_it_is_not_needed_or_is_endless(town, ann, room, hours):
    make(ann.body, ItemType.LIGHT, hours=hours)
    ann.do("hold thing")
    place(ann.body, town.room(room))
    town.rounds(40)
    assert ann.body.worn(Slot.LIGHT).value("hours") == hours


def test_a_light_warns_and_goes_out_in_the_dark(town, ann):
    make(ann.body, ItemType.LIGHT, hours=5)
    ann.do("hold thing")
    place(ann.body, town.room("cave"))
    town.rounds(70)
    heard = ann.heard()
    assert heard.index("burning low") < heard.index("goes out")
    assert "Stalactites" not in ann.do("look")
