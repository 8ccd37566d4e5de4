from collections import Counter

import msgspec
import pytest

from axefang.game.core import hooks
from axefang.game.core.placement import destroy, equip, move
from axefang.game.fighting import combat
from axefang.game.fighting.comparing import is_upgrade
from axefang.game.fighting.death import die
from axefang.game.items.affixes import AFFIXES
from axefang.game.items.encumbrance import item_limit
from axefang.game.items.refitting import refit
from axefang.game.items.rolling import roll_item
from axefang.game.model.gear import Gear, Rarity, gear_of
from axefang.game.model.prototypes import Answer, Dice
from axefang.game.model.saved import SavedCharacter
from axefang.game.model.terms import Affect, Apply, Attack, ItemType, Slot, Wear
from axefang.game.players.login import leave
from axefang.game.services.forge import forge_price
from axefang.game.services.shops import offer

WORLD = """
[mobs.smith]
name = "the smith"
shop = "blacksmith"
gold = 100000

[mobs.boar]
name = "a boar of {great} size"
level = 10
build = "usual"

[mobs.tup]
name = "the Old Tup"
level = 10
build = "named"

[objects.greatcoat]
name = "a greatcoat"
type = "armor"
wear = ["take", "body"]
values = { armor = 8 }
applies = { hit = 50, move = -20 }

[quests.knives]
name = "Knives"
giver = "innkeeper"
offer = "Bring two."
thanks = "Good."
goals = [{ bring = "dagger", count = 2 }]
"""


@pytest.fixture
def town(build_town):
    return build_town(WORLD, rules="modern")


@pytest.fixture
def ann(town):
    return town.player("Ann", level=10, at="square")


def kill(town, player, key="boar", carrying=()):
    mob = town.mob(key).body
    for each in carrying:
        town.item(each, mob)
    die(mob, player.body)
    return town.room("square").items[-1]


def wield_with(player, *affixes):
    item = roll_item(10, player.body, wear=Wear.WIELD)
    refit(item, Gear(level=10, base_name="a sword", affixes=affixes))
    equip(player.body, item, Slot.WIELDED)
    return item


def test_most_corpses_hold_something_and_few_hold_gear(town, ann):
    ann.do("autoloot off")
    found = Counter()
    for _ in range(200):
        corpse = kill(town, ann)
        found.update([item.type for item in corpse.items] or [None])
        destroy(corpse)
    assert found[None] < 40
    assert 20 < found[ItemType.WEAPON] + found[ItemType.ARMOR] < 55


def test_a_named_foe_always_drops_something_famous(town, ann):
    ann.do("autoloot off")
    for _ in range(10):
        [item] = kill(town, ann, "tup").items
        assert gear_of(item).rarity.rank >= 2
    assert f"{item.name} ({gear_of(item).rarity})" in ann.do("look in corpse") + ann.do("loot all")


def test_nothing_drops_without_experience_or_under_classic_rules(town, ann, build_town):
    ann.do("autoloot off")
    mob = town.mob("tup").body
    mob.live.yields_exp = False
    die(mob, ann.body)
    assert town.room("square").items[-1].items == []
    classic = build_town(WORLD)
    bob = classic.player("Bob", at="square")
    assert kill(classic, bob, "tup").items == []
    assert "classic rules" in bob.do("forge")


def test_every_affix_and_rarity_is_rolled(ann):
    rolled = [gear_of(roll_item(n % 27, ann.body)) for n in range(1200)]
    assert {key for gear in rolled for key in gear.affixes} == set(AFFIXES)
    assert {(gear.rarity.rank, len(gear.affixes)) for gear in rolled} == {(n, n) for n in range(4)}


def test_gear_survives_a_save_and_is_inert_under_classic_rules(town, ann, build_town):
    item = wield_with(ann, "damage", "leech", "from_a_later_release")
    proto, gear = item.proto, gear_of(item)
    assert item.name == "an overstated sword of the Neighbour"
    leave(ann.body)
    town.commit()
    saved = msgspec.json.decode(msgspec.json.encode(town.saved["Ann"]), type=SavedCharacter)
    body = build_town(WORLD).log_in(saved).body
    assert (body.worn(Slot.WIELDED).proto, gear_of(body.worn(Slot.WIELDED))) == (proto, gear)
    assert (body.bonus(Apply.DAMROLL), body.live.boosts.affixes) == (2, {})


@pytest.mark.parametrize(
    ("key", "dealt", "taken"),
    [
        ("underdog", 115, 100),
        ("finisher", 130, 100),
        ("cornered", 130, 100),
        ("opener", 100, 100),
        ("steady", 100, 80),
        ("stubborn", 100, 80),
        ("flanked", 100, 75),
    ],
)
def test_affixes_change_damage(town, key, dealt, taken):
    ann = town.player("Ann", level=9, at="square")
    wield_with(ann, key)
    boar = town.mob("boar").body
    ann.body.base_hp, ann.body.hp, boar.hp = 5000, 1000, 5
    out, back = hooks.Damage(100), hooks.Damage(100, "special")
    hooks.harming(boar, ann.body, out)
    hooks.harming(ann.body, boar, back)
    assert (round(out.amount), round(back.amount)) == (dealt, taken)


def test_the_gold_affix_does_not_multiply_what_a_mob_was_given(town, ann):
    wield_with(ann, "gold")
    ann.do("autoloot off")
    ann.body.gold = 100_000
    boar = town.mob("boar")
    purse = boar.body.gold
    ann.do("give 100000 gold to boar")
    die(boar.body, ann.body)
    assert ann.body.gold == 100_000 + purse + purse * AFFIXES["gold"].percent // 100


def test_affixes_that_act_on_blows(town, ann):
    wield_with(ann, "leech", "venom", "double", "evasion")
    boar, ann.body.hp = town.mob("boar").body, 1
    boar.base_hp = boar.hp = 10_000
    blows = [hooks.Blow(Dice(), Attack.HIT) for _ in range(80)]
    for blow in blows:
        combat.wound(boar, 10, ann.body)
        hooks.swinging(ann.body, boar, blow)
        hooks.swinging(boar, ann.body, blow)
    assert 30 < ann.body.hp < 65
    assert boar.has(Affect.POISON)
    assert 0 < sum(blow.times >= 2 for blow in blows) < 20
    assert any("evade" in blow.foiled for blow in blows)


@pytest.mark.parametrize("was_right", [True, False])
def test_affixes_reward_only_a_right_answer(town, ann, was_right):
    wield_with(ann, "vindicated", "inspired", "retort")
    boar, body = town.mob("boar").body, ann.body
    body.hp = body.mana = 1
    hooks.answered(body, boar, Answer.BRACE, was_right)
    assert [body.hp > 1, body.mana > 1, boar.hp < boar.max_hp] == [was_right] * 3


def test_gear_far_above_its_wearer_gives_a_share_until_grown_into(town):
    bob = town.player("Bob", carrying="greatcoat")
    assert "you get 24% of it, and all at level 20" in bob.do("wear greatcoat")
    assert (bob.body.bonus(Apply.HIT), bob.body.bonus(Apply.MOVE)) == (12, -20)
    equip(bob.body, roll_item(25, bob.body, wear=Wear.WIELD), Slot.WIELDED)
    blow = hooks.Blow(Dice(5, 5), Attack.HIT)
    hooks.swinging(bob.body, town.mob("boar").body, blow)
    assert blow.dice == Dice(5, 1)
    bob.body.level = 20
    hooks.levelled(bob.body)
    assert bob.body.bonus(Apply.HIT) == 50


def test_compare_and_wear_all_count_affixes(ann):
    better = wield_with(ann, "leech")
    wield_with(ann)
    assert is_upgrade(ann.body, better)
    assert "looks better than a sword" in ann.do("compare borrowing")
    assert "You wield a borrowing sword." in ann.do("wear all")


def test_an_item_answers_to_the_whole_name_that_is_shown(ann):
    wield_with(ann, "leech", "accuracy")
    second = wield_with(ann, "leech", "strength")
    third = wield_with(ann, "leech", "dexterity")
    wield_with(ann)
    assert third.name == "a borrowing sword of the Quick Excuse"
    assert ann.do(f"compare {third.name}").startswith("A borrowing sword of the Quick Excuse looks")
    assert f"{second.name}." in ann.do(f"compare {third.name} {second.name}")


def test_a_weapon_earns_a_name_and_remembers_a_few_owners(town, ann):
    id = wield_with(ann).id
    for _ in range(3):
        kill(town, ann, "tup")
    assert "It is now called Tup's " in ann.heard()
    assert ann.body.bonus(Apply.DAMROLL) == 1
    for name in ("Bea", "Cy", "Di", "Ed", "Flo", "Gus"):
        heir = town.player(name, level=10, at="square")
        equip(heir.body, town.world.find(id), Slot.WIELDED)
        kill(town, heir)
    shown = heir.do("examine tup's")
    assert "Ann, Di, Ed, Flo, Gus" in shown
    assert "9, notably the Old Tup" in shown


def test_a_party_takes_turns_and_a_quest_item_goes_to_who_needs_it(town, ann):
    bob = town.player("Bob", level=10, at="square")
    bob.body.live.leader_id, bob.body.live.in_party = ann.id, True
    ann.body.live.follower_ids.append(bob.id)
    bob.body.player.quests["test:knives"] = [0]
    kill(town, ann, carrying=["cap"] * 4 + ["dagger"] * 2)
    keys = [Counter(item.key for item in each.body.inventory) for each in (ann, bob)]
    assert [(each["test:cap"], each["test:dagger"]) for each in keys] == [(2, 0), (2, 2)]


def test_automatic_looting_says_what_it_leaves(town, ann):
    while len(ann.body.item_ids) < item_limit(ann.body):
        town.item("cap", ann.body)
    assert "test:cap" in [item.key for item in kill(town, ann, carrying=["cap"]).items]
    assert "It stays in the corpse." in ann.heard()


def test_the_forge_improves_five_times_and_never_pays(town, ann):
    smith, item = town.mob("smith"), wield_with(ann)
    worth, price = offer(smith.body, item), forge_price(item)
    assert ann.do("forge improve sword") == f"That costs {price} gold, and you have 100."
    ann.body.gold = 20_000
    for _ in range(5):
        ann.do("forge improve sword")
    assert "as good as it can" in ann.do("forge improve sword")
    assert (ann.body.gold, smith.body.gold) == (20_000 - 15 * price, 100_000)
    item = ann.body.worn(Slot.WIELDED)
    assert (item.name, ann.body.bonus(Apply.HITROLL)) == ("a sword +5", 5)
    assert offer(smith.body, item) == worth
    move(item, ann.body)
    assert "You keep a sword +5" in ann.do("sell all")


def test_rerolls_leave_a_builders_bonuses_and_nothing_of_earlier_rolls(town, ann):
    town.mob("smith")
    town.item("greatcoat", ann.body)
    ann.body.gold = 10**7
    for _ in range(30):
        assert "It is now a greatcoat:" in ann.do("forge reroll greatcoat")
    [coat] = [item for item in ann.body.inventory if item.key == "test:greatcoat"]
    assert gear_of(coat).rarity is not Rarity.COMMON
    refit(coat, Gear())
    assert coat.proto.applies == {Apply.HIT: 50, Apply.MOVE: -20}


def test_a_beginners_gear_is_no_cheap_way_to_the_forge(town, ann):
    bob = town.player("Bob")
    prices = [forge_price(roll_item(1, each.body, wear=Wear.FINGER)) for each in (bob, ann)]
    assert prices == [70, 210]


def test_the_forge_asks_more_at_the_last_levels(ann):
    prices = [forge_price(roll_item(level, ann.body, wear=Wear.FINGER)) for level in (14, 24)]
    assert prices == [770, 10971]
