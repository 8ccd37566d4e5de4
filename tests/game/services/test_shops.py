import pytest

from axefang.game.characters.effects import poison
from axefang.game.core.placement import create_item
from axefang.game.items.money import create_coins
from axefang.game.model.terms import Affect, ItemType, Shop
from axefang.game.services.shops import MOST_SECOND_HAND

GOODS = """
[rooms.shop]
name = "Shop"
lit = true
loads = [{ mob = "keeper", carries = [
  "dagger", "bread", "wand", "flask", "bag", "coins", "blade", { obj = "box", contents = ["coins"] }
] }]

[objects.bread]
name = "a loaf"
keywords = "bread"
type = "food"
wear = ["take"]
cost = 5

[objects.wand]
name = "a wand"
type = "wand"
flags = ["magic"]
wear = ["take", "hold"]
values = { level = 1, capacity = 4, charges = 4, spell = 32 }
cost = 80

[objects.flask]
name = "a flask"
type = "liquid_container"
wear = ["take"]
values = { capacity = 9, drinks = 1 }
cost = 21

[objects.bag]
name = "a bag"
type = "container"
wear = ["take"]
values = { capacity = 50 }
cost = 10

[objects.box]
name = "a box"
type = "container"
wear = ["take"]
values = { capacity = 50 }
cost = 2

[objects.coins]
name = "some coins"
type = "money"
wear = ["take"]
values = { coins = 500 }
cost = 1

[mobs.keeper]
name = "the keeper"
level = 20
acts = ["sentinel"]
"""

# A type that each kind buys, and one that it does not.
DEALS = {
    Shop.PUB: ("food", "weapon"),
    Shop.BLACKSMITH: ("weapon", "food"),
    Shop.GENERAL: ("key", "money"),
    Shop.BLACK_MARKET: ("treasure", "money"),
    Shop.MAGIC: ("wand", "armor"),
    Shop.ALCHEMIST: ("potion", "scroll"),
    Shop.INN: ("light", "boat"),
    Shop.HEALER: ("scroll", "weapon"),
    Shop.BOATMAN: ("boat", "potion"),
    Shop.STABLE: ("container", "wand"),
}


@pytest.fixture
def shopper(build_town):
    def enter(kind="general", gold=100, more="", **options):
        town = build_town(f'{GOODS}shop = "{kind}"\n{more}')
        ann = town.player("Ann", at="shop", **options)
        ann.body.gold = gold
        return ann

    return enter


@pytest.mark.parametrize("kind", Shop)
def test_every_kind_of_shop_buys_its_own_goods(shopper, kind):
    ann = shopper(kind)
    for name, type_ in zip(("wanted", "spurned"), DEALS[kind], strict=True):
        create_item("", ann.body, name=name, type=ItemType(type_), cost=100)
    ann.do("sell all")
    assert ann.inventory == ["spurned"]
    assert 140 <= ann.body.gold <= 150


@pytest.mark.parametrize("kind", Shop)
def test_no_loop_of_buying_and_selling_makes_gold(shopper, kind):
    ann = shopper(kind, gold=100_000)
    for number in range(1, 12):
        before = ann.body.gold
        ann.do(f"buy {number}")
        ann.do("get all box")
        ann.do("sell all")
        assert ann.body.gold <= before
    assert ann.body.gold < 100_000


def test_a_flask_bought_empty_and_sold_full_makes_no_gold(shopper):
    ann = shopper("pub", carrying="flask")
    ann.body.inventory[0].set_value("drinks", 0)
    ann.do("sell flask")
    before = ann.body.gold
    ann.do("buy 5")
    [flask] = ann.body.inventory
    assert flask.value("drinks") == 0
    flask.set_value("drinks", 9)
    ann.do("sell flask")
    assert ann.inventory == []
    assert ann.body.gold <= before


def test_the_list_says_what_things_do(shopper):
    shown = shopper().do("list")
    assert all(words in shown for words in ("40", "a dagger", "1d4", "magic missile x4"))


def test_a_shopper_can_tell_what_beats_the_gear_in_use(shopper):
    def marked():
        return [line.split()[3] for line in ann.do("list").splitlines() if " + 1d" in line]

    ann = shopper()
    assert marked() == ["dagger", "cursed"]
    ann.do("buy dagger"), ann.do("wield dagger")
    assert marked() == ["cursed"]
    assert ann.do("compare blade") == "A cursed blade looks better than a dagger."
    ann.do("buy blade"), ann.do("wield blade")
    assert "+" not in ann.do("list")


def test_a_screen_reader_is_told_in_words_what_beats_the_gear_in_use(shopper):
    ann = shopper()
    ann.body.player.display["view"] = "reader"
    assert "beats yours, 1d" in (shown := ann.do("list")) and "+" not in shown


def test_what_is_in_use_is_not_sold_but_is_owned_up_to(shopper):
    ann = shopper()
    ann.do("buy dagger"), ann.do("wield dagger")
    assert ann.do("sell dagger") == "You are using that. First try: remove"


def test_use_does_the_usual_thing_with_what_is_no_wand(shopper):
    ann = shopper()
    ann.body.player.food = 0
    for thing in ("bread", "dagger", "bag"):
        ann.do(f"buy {thing}")
    assert "You eat a loaf" in ann.do("use bread")
    assert "You wield a dagger" in ann.do("use dagger")
    assert ann.do("use bag") == "You can think of no use for a bag. Try: examine"


def test_plain_stock_does_not_run_out(shopper):
    ann = shopper()
    assert ann.do("buy 10 bread") == "You buy a loaf (x10) for 50 gold."
    ann.do("buy 1")
    assert ann.inventory == ["a loaf"] * 10 + ["a dagger"]
    assert "cannot afford" in ann.do("buy 3 loafs")
    assert ann.body.gold == 0


def test_magic_stock_and_the_purse_come_back_with_the_respawn(shopper):
    ann = shopper(gold=1000, more="gold = 10")
    ann.town.rounds(1)
    ann.town.item("cap", ann.body)
    assert "cannot afford" in ann.do("sell cap")
    ann.do("buy 2 wand")
    assert ann.inventory.count("a wand") == 1
    assert "wand" not in ann.do("list")
    ann.town.wait(310)
    assert "wand" in ann.do("list")
    assert ann.body.room.people[0].gold == 10


def test_what_was_sold_is_on_sale_for_a_while(shopper):
    ann = shopper()
    for _ in range(MOST_SECOND_HAND + 5):
        ann.town.item("cap", ann.body)
    ann.do("sell all.cap")
    assert sum(i.key == "test:cap" for i in ann.body.room.people[0].inventory) == MOST_SECOND_HAND
    ann.do("buy cap")
    assert ann.inventory == ["a leather cap"]
    ann.town.now += 3600
    ann.town.rounds(1)
    assert "cap" not in ann.do("list")


def test_a_used_wand_is_worth_less(shopper):
    ann = shopper("magic", carrying="wand")
    assert "40 gold" in ann.do("value wand")
    ann.body.inventory[0].set_value("charges", 2)
    assert "30 gold" in ann.do("value wand")


def test_a_full_bag_and_a_cursed_blade_are_not_sold(shopper):
    ann = shopper(carrying=["bag", "blade"])
    create_coins(9, ann.body.inventory[0])
    ann.do("sell all")
    ann.do("sell blade")
    assert ann.do("sell bag") == "Empty a bag first."
    assert ann.inventory == ["a bag", "a cursed blade"]


def test_a_worthless_thing_is_junked_only_when_named(shopper):
    ann = shopper()
    create_item("", ann.body, name="a pebble")
    ann.do("sell all")
    assert ann.inventory == ["a pebble"]
    assert "throws it away" in ann.do("sell pebble")
    assert "throws it away" in ann.do("buy blade")
    assert (ann.inventory, ann.body.gold) == ([], 100)


def test_a_healer_charges_only_those_who_need_it(shopper):
    ann = shopper("healer")
    assert ann.do("buy healing") == "You have no need of that."
    ann.body.hp = 1
    poison(ann.body, 9)
    ann.do("buy heal")
    ann.do("buy antidote")
    assert (ann.body.health, ann.body.has(Affect.POISON), ann.body.gold) == (100, False, 91)


@pytest.mark.parametrize("words", ["", "0", "0 bread", "99", "999 bread", "-1", "{x}", "the", "s"])
@pytest.mark.parametrize("verb", ["buy", "sell", "value", "deposit", "withdraw", "hire", "dismiss"])
def test_odd_orders_are_answered_and_cost_nothing(shopper, verb, words):
    ann = shopper(gold=0, more="banker = true\nwage = 100")
    assert ann.do(f"{verb} {words}")
    assert (ann.body.gold, ann.body.player.bank, ann.inventory) == (0, 0, [])


def test_the_bank_keeps_what_is_deposited(shopper):
    ann = shopper(more="banker = true")
    ann.do("deposit all")
    ann.do("withdraw 30")
    assert "only 70" in ann.do("withdraw 71")
    assert ann.do("balance") == "You have 70 gold in the bank and 30 in your purse."
    assert ann.town.player("Bob").do("deposit 1") == "There is no banker here."


def test_a_word_that_the_list_shows_beats_a_hidden_keyword(shopper):
    ann = shopper()
    keeper = next(each for each in ann.body.room.people if each.key == "test:keeper")
    create_item("test:bread", keeper, name="some rye bread", cost=9)
    assert "rye bread" in ann.do("buy bread")
