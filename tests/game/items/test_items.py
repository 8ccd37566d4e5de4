"""Every item type, special flag and wear flag has an effect that a player can observe."""

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from axefang.game.characters import effects
from axefang.game.core import hooks
from axefang.game.core.placement import create_item, place
from axefang.game.fighting import combat
from axefang.game.model.terms import Affect, Apply, ItemFlag, ItemType, Slot, Wear
from tests.support.things import WORKSHOP, make
from tests.support.town import proving_ground, town_of


@pytest.fixture
def town(build_town):
    return build_town(WORKSHOP)


@pytest.fixture
def ann(town):
    return town.player("Ann")


def harms_a_guard(town, ann, line, each_time=lambda: None):
    guard = town.mob("guard")
    for _ in range(12):
        each_time()
        ann.body.hp, ann.body.live.busy_until = ann.body.max_hp, 0
        ann.do(line)
    return guard.body.hp < guard.body.max_hp


def a_light(town, ann, kind):
    make(ann.body, kind, hours=5)
    place(ann.body, town.room("cave"))
    assert "Stalactites" not in ann.do("look")
    ann.do("hold thing")
    assert "Stalactites" in ann.do("look")


def heals_by(*lines, **values):
    def check(town, ann, kind):
        make(ann.body, kind, wear=["take", "hold"], level=10, spell=16, **values)
        bob = town.player("Bob")
        ann.body.hp = bob.body.hp = 1
        for line in lines:
            ann.do(line)
        assert ann.body.hp + bob.body.hp > 2

    return check


def a_weapon(town, ann, kind):
    make(ann.body, kind, wear=["take", "wield"], dice=50, sides=1)
    ann.do("wield thing")
    guard = town.mob("guard")
    while not combat.strike(ann.body, guard.body):
        pass
    assert guard.body.hp <= 450


def archery(town, ann, kind):
    make(ann.body, ItemType.FIRE_WEAPON, "a bow", wear=["take", "hold"], ammo=1)
    make(ann.body, ItemType.MISSILE, "a bolt", ammo=2)
    ann.do("hold bow")
    assert "nothing left that fits" in ann.do("shoot guard")
    assert harms_a_guard(
        town, ann, "shoot guard", lambda: make(ann.body, ItemType.MISSILE, ammo=1, dice=1, sides=4)
    )
    assert ann.inventory == ["a bolt"]


def merchandise(town, ann, kind):
    make(town.room("square"), kind, cost=100)
    town.mob("grocer")
    gold = ann.body.gold
    ann.do("get thing")
    ann.do("sell thing")
    assert ann.body.gold > gold


def armour_worth(gain):
    def check(town, ann, kind):
        make(ann.body, kind, wear=["take", "body"], armor=6)
        ann.do("wear thing")
        assert combat.armor_class(ann.body) == 100 - gain

    return check


def a_trap(town, ann, kind):
    make(ann.body, kind, charges=1, dice=3, sides=1)
    ann.do("arm thing")
    guard = town.mob("guard")
    hooks.arrived(guard.body)
    assert (guard.body.hp, ann.body.room.items) == (497, [])


def a_container(town, ann, kind):
    make(ann.body, kind, capacity=5)
    town.item("dagger", ann.body)
    assert ann.do("put dagger in thing") == "You put a dagger in a thing."
    assert ann.do("get dagger thing") == "You take a dagger from a thing."


def stationery(town, ann, kind):
    make(ann.body, ItemType.NOTE, "a note")
    assert ann.do("write note Back soon") == "You have no pen."
    make(ann.body, ItemType.PEN)
    ann.do("write note Back soon")
    assert ann.do("read note") == "A note reads:\nBack soon"


def a_vessel(town, ann, kind):
    make(ann.body, kind, capacity=2, drinks=1)
    ann.body.player.drink = 0
    ann.do("drink")
    assert ann.body.player.drink == 40
    assert "is empty" in ann.do("drink thing")


def a_key(town, ann, kind):
    place(ann.body, town.room("cave"))
    make(ann.body, ItemType.LIGHT, "a lamp", hours=-1)
    ann.do("hold lamp")
    ann.do("unlock down")
    assert "locked" in ann.do("down")
    make(ann.body, kind, lock=7)
    for line in ("unlock down", "open down", "down"):
        ann.do(line)
    assert ann.body.room.name == "Shore"


def food(town, ann, kind):
    make(ann.body, kind, hours=6)
    ann.body.player.food = 0
    ann.do("eat thing")
    assert (ann.body.player.food, ann.inventory) == (24, [])


def money(town, ann, kind):
    make(town.room("square"), kind, coins=30)
    gold = ann.body.gold
    assert ann.do("get thing") == "You take 30 gold coins."
    assert (ann.body.gold, ann.inventory) == (gold + 30, [])


def a_boat(town, ann, kind):
    place(ann.body, town.room("shore"))
    ann.do("east")
    assert ann.body.room.name == "Shore"
    make(ann.body, kind)
    ann.do("east")
    assert ann.body.room.name == "Lake"


TYPES = {
    ItemType.UNDEFINED: merchandise,
    ItemType.LIGHT: a_light,
    ItemType.SCROLL: heals_by("recite thing"),
    ItemType.WAND: heals_by("hold thing", "use thing bob", capacity=1, charges=1),
    ItemType.STAFF: heals_by("hold thing", "use thing", capacity=1, charges=1),
    ItemType.WEAPON: a_weapon,
    ItemType.FIRE_WEAPON: archery,
    ItemType.MISSILE: archery,
    ItemType.TREASURE: merchandise,
    ItemType.ARMOR: armour_worth(18),
    ItemType.POTION: heals_by("quaff thing"),
    ItemType.WORN: armour_worth(6),
    ItemType.OTHER: merchandise,
    ItemType.TRASH: merchandise,
    ItemType.TRAP: a_trap,
    ItemType.CONTAINER: a_container,
    ItemType.NOTE: stationery,
    ItemType.LIQUID_CONTAINER: a_vessel,
    ItemType.KEY: a_key,
    ItemType.FOOD: food,
    ItemType.MONEY: money,
    ItemType.PEN: stationery,
    ItemType.BOAT: a_boat,
}


@pytest.mark.parametrize("kind", ItemType)
def test_every_item_type_works(town, ann, kind):
    TYPES[kind](town, ann, kind)


# Each of these says whether the effect was seen, so that it can be tried without the flag too.


def lights_a_cave(town, ann):
    place(ann.body, town.room("cave"))
    return "Stalactites" in ann.do("look")


def smothers_a_lamp(town, ann):
    make(ann.body, ItemType.LIGHT, "a lamp", hours=-1)
    ann.do("hold lamp")
    return not lights_a_cave(town, ann)


def spoils_sneaking(town, ann):
    bob = town.player("Bob")
    effects.bestow(ann.body, "sneak", 5, affects=[Affect.SNEAK])
    ann.do("north")
    return "Ann" in bob.heard()


def provokes(alignment):
    def seen(town, ann):
        guard = town.mob("guard")
        guard.body.alignment = alignment
        hooks.tick(ann.body, 1)
        return guard.body.foe is ann.body

    return seen


def vanishes_when_dropped(town, ann):
    ann.do("remove thing")
    ann.do("drop thing")
    return "thing" not in ann.do("look")


def shows_under_detect_magic(town, ann):
    ann.do("remove thing")
    plain = ann.do("inventory")
    effects.bestow(ann.body, "detect magic", 5, affects=[Affect.DETECT_MAGIC])
    return ann.do("inventory") != plain


def sticks(town, ann):
    town.player("Bob")
    town.mob("guard")
    make(ann.body, ItemType.CONTAINER, "a bag", capacity=9)
    for line in ("remove", "drop", "junk"):
        ann.do(f"{line} thing")
    for line in ("give thing bob", "put thing bag", "throw thing guard"):
        ann.do(line)
    return "a thing" in ann.inventory


def blesses(town, ann):
    return combat.armor_class(ann.body) < 100 and combat.hit_bonus(ann.body) > 0


def burns(alignment):
    def seen(town, ann):
        ann.do("remove thing")
        ann.body.alignment, ann.body.hp = alignment, ann.body.max_hp
        ann.do("wear thing")
        return ann.inventory == ["a thing"] and ann.body.hp < ann.body.max_hp

    return seen


FLAGS = {
    ItemFlag.GLOW: lights_a_cave,
    ItemFlag.HUM: spoils_sneaking,
    ItemFlag.DARK: smothers_a_lamp,
    ItemFlag.EVIL: provokes(1000),
    ItemFlag.GOOD: provokes(-1000),
    ItemFlag.INVISIBLE: vanishes_when_dropped,
    ItemFlag.MAGIC: shows_under_detect_magic,
    ItemFlag.NODROP: sticks,
    ItemFlag.NOREMOVE: lambda town, ann: "will not come off" in ann.do("remove thing"),
    ItemFlag.BLESS: blesses,
    ItemFlag.ANTI_EVIL: burns(-1000),
    ItemFlag.ANTI_GOOD: burns(1000),
    ItemFlag.ANTI_NEUTRAL: burns(0),
}


@pytest.mark.parametrize("flagged", [True, False])
@pytest.mark.parametrize("flag", ItemFlag)
def test_every_special_flag_makes_a_difference(town, ann, flag, flagged):
    make(ann.body, wear=["take", "head", "throw"], flags=[flag] * flagged)
    ann.do("wear thing")
    assert FLAGS[flag](town, ann) == flagged


def goes_on(*slots):
    def seen(town, ann):
        ann.do("wear all")
        return set(ann.body.worn_ids) == set(slots)

    return seen


def comes_back_up(town, ann):
    ann.do("drop all")
    ann.do("get all")
    return bool(ann.inventory)


def flies(town, ann):
    town.mob("guard")
    ann.do("throw thing at guard")
    return bool(ann.body.room.items) and ann.body.foe is not None


WEARS = {
    Wear.TAKE: comes_back_up,
    Wear.FINGER: goes_on(Slot.LEFT_FINGER, Slot.RIGHT_FINGER),
    Wear.NECK: goes_on(Slot.NECK, Slot.THROAT),
    Wear.BODY: goes_on(Slot.BODY),
    Wear.HEAD: goes_on(Slot.HEAD),
    Wear.LEGS: goes_on(Slot.LEGS),
    Wear.FEET: goes_on(Slot.FEET),
    Wear.HANDS: goes_on(Slot.HANDS),
    Wear.ARMS: goes_on(Slot.ARMS),
    Wear.SHIELD: goes_on(Slot.SHIELD),
    Wear.ABOUT: goes_on(Slot.ABOUT),
    Wear.WAIST: goes_on(Slot.WAIST),
    Wear.WRIST: goes_on(Slot.LEFT_WRIST, Slot.RIGHT_WRIST),
    Wear.WIELD: goes_on(Slot.WIELDED),
    Wear.HOLD: goes_on(Slot.HELD),
    Wear.THROW: flies,
}


@pytest.mark.parametrize("flagged", [True, False])
@pytest.mark.parametrize("wear", Wear)
def test_every_wear_flag_makes_a_difference(town, ann, wear, flagged):
    for _ in range(3):
        make(ann.body, wear=[wear] * flagged)
    assert WEARS[wear](town, ann) == flagged


_POOLS = st.sampled_from([Apply.HIT, Apply.MANA, Apply.MOVE])
_GEAR = st.fixed_dictionaries(
    {
        "type": st.sampled_from([ItemType.ARMOR, ItemType.WORN, ItemType.LIGHT, ItemType.WEAPON]),
        "wear": st.lists(st.sampled_from(Wear), min_size=1, max_size=3),
        "applies": st.dictionaries(_POOLS | st.sampled_from(Apply), st.integers(-200, 200)),
        "affects": st.lists(st.sampled_from(Affect), max_size=2),
        "flags": st.lists(st.sampled_from([ItemFlag.BLESS, ItemFlag.NODROP]), max_size=2),
    }
)
_CHANGES = st.tuples(st.sampled_from(["wear", "wear", "hold", "remove"]), st.integers(0, 3))


@seed(1995)
@settings(max_examples=80, deadline=None, database=None)
@given(st.lists(_GEAR, min_size=4, max_size=4), st.lists(_CHANGES, max_size=12), st.integers(0, 9))
def test_wearing_and_removing_in_any_order_leaves_a_character_as_before(gear, changes, hurt):
    with town_of(proving_ground()) as town:
        ann = town.player("Ann")
        ann.body.hp -= hurt
        for number, fields in enumerate(gear):
            create_item("", ann.body, name=f"thing{number}", values=[5, 1, 5, 0], **fields)
        before = _figures(ann.body)
        for verb, number in changes:
            ann.do(f"{verb} thing{number}")
            body = ann.body
            assert 0 < body.hp <= body.max_hp
            assert body.mana <= body.max_mana and body.moves <= body.max_moves
        ann.do("remove all")
        assert _figures(ann.body) == before


def _figures(body):
    figures = {name: repr(getattr(body, name)) for name in body.__struct_fields__}
    return figures | {"item_ids": sorted(body.item_ids), "live": repr(body.live.boosts)}
