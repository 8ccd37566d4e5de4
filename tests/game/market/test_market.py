import pytest

from axefang.game.core.messages import Refusal
from axefang.game.core.placement import create_item
from axefang.game.fighting.death import die
from axefang.game.gods.bans import BANS, Ban
from axefang.game.items.encumbrance import item_limit
from axefang.game.market import lots
from axefang.game.model.settings import Settings
from axefang.game.players.identity import identity, on_delete, on_rename
from axefang.game.players.login import leave
from axefang.game.post import news, suggestions
from axefang.game.post.digest import MOST_ROWS, digest
from axefang.game.post.enclosures import send_parcel
from axefang.game.post.parcels import happenings_of, report, waiting_for
from axefang.text import plain

DAY = 24 * 3600


@pytest.fixture
def ann(town):
    return town.player("Ann", level=8, carrying=["dagger", "cap"])


@pytest.fixture
def bob(town):
    return town.player("Bob", level=8)


def away(town, player):
    name = player.body.name
    leave(player.body)
    town.commit()
    return town.saved[name]


def later(town, days):
    town.now += days * DAY
    town.commit()


def count(player, name="a dagger"):
    return player.inventory.count(name)


def fill_hands(player):
    while len(player.body.item_ids) < item_limit(player.body):
        create_item("", player.body, name="a pebble", keywords="pebble")


def test_a_sale_pays_an_absent_seller_less_the_fee(town, ann, bob):
    ann.body.inventory[-2].alter(name="a fine dagger")
    assert "you get 57 of the 60 gold" in ann.do("market sell dagger for 60 gold")
    saved = away(town, ann)
    assert "a fine dagger" in bob.do("market daggers") and "nothing" in bob.do("market cap")
    assert "You buy a fine dagger from Ann" in bob.do("market buy 1")
    assert "No such lot" in bob.do("market buy 1")
    assert (bob.body.gold, count(bob, "a fine dagger")) == (40, 1)
    assert "Bob bought a fine dagger" in str(digest(saved.character, 80))
    assert town.log_in(saved).body.gold == 157


def test_the_list_marks_upgrades_and_searches_by_kind(ann, bob):
    ann.do("market sell cap 30"), ann.do("market sell dagger 30")
    assert "+ a leather cap (armour 3" in bob.do("market better")
    assert "dagger" not in bob.do("market head") and "cap" not in bob.do("market weapon")
    assert "2 lots fit" in bob.do("market buy ann")
    assert "Ann asks 30" in bob.do("market 2")


@pytest.mark.parametrize(
    "words", ["", "dagger", "dagger -5", "dagger 0", "dagger 401", "dagger 1.5", "for 5", "blade 5"]
)
def test_a_bad_offer_loses_nothing(town, ann, words):
    town.item("blade", ann.body)
    before = ann.inventory
    assert ann.do(f"market sell {words}")
    assert ann.inventory == before and not lots.all_lots()


def test_a_stall_is_bounded(town, ann):
    for _ in range(6):
        town.item("dagger", ann.body)
        said = ann.do("market sell dagger 30")
    assert "is full" in said and len(lots.all_lots()) == lots.MOST_FROM_ONE


def test_only_the_seller_takes_back_and_only_with_a_free_hand(ann, bob):
    ann.do("market sell dagger 30")
    assert "no such lot" in bob.do("market take 1")
    fill_hands(ann), fill_hands(bob)
    assert "could not carry" in ann.do("market take 1")
    assert "could not carry" in bob.do("market buy 1") and bob.body.gold == 100
    ann.do("drop pebble")
    assert "You take back a dagger" in ann.do("market take back 1")


@pytest.mark.parametrize("days", [8, 400, -30])
def test_what_does_not_sell_returns_once(town, ann, bob, days):
    ann.do("market sell dagger 30")
    saved = away(town, ann)
    later(town, days)
    assert "nothing to show" in bob.do("market")
    assert count(town.log_in(saved)) == 1 and not lots.all_lots()


def test_a_closed_market_returns_its_lots(town, ann):
    ann.do("market sell dagger 30")
    town.settings = Settings(market=False, rules="classic")
    assert count(town.log_in(away(town, ann))) == 1


@pytest.mark.parametrize("place", ["pack", "market", "carrier"])
def test_rent_is_the_same_wherever_goods_are(town, place):
    ann = town.player("Ann", level=8, carrying="dagger")
    if place != "pack":
        ann.do("market sell dagger 30")
    if place == "carrier":
        fill_hands(ann)
    saved = away(town, ann)
    for days in (8 if place == "carrier" else 2, 0, 2):
        later(town, days)
        saved = away(town, town.log_in(saved))
    assert saved.character.gold == 100 - 2 * 2


def test_the_bill_shows_a_stall_whose_first_day_is_free(town, ann):
    ann.do("market sell dagger 30")
    assert "at market cost 2 gold" in ann.do("bill")
    assert town.log_in(away(town, ann)).body.gold == 100


def test_a_stalls_rent_reaches_the_gold_in_a_corpse(town, ann):
    ann.do("market sell dagger 30")
    die(ann.body, ann.body)
    assert ann.body.gold == 0
    saved = away(town, ann)
    later(town, 2)
    ann = town.log_in(saved)
    assert len(lots.lots_of(ann.body)) == 1 and "Your corpse still holds" in ann.heard()


@pytest.mark.parametrize(
    ("gold", "days", "why"), [(0, 2, "stall's rent"), (100, 8, "Nobody bought")]
)
def test_a_seller_is_told_why_a_lot_comes_back_at_login(town, ann, gold, days, why):
    ann.do("market sell dagger 30")
    ann.body.gold = gold
    saved = away(town, ann)
    later(town, days)
    ann = town.log_in(saved)
    assert count(ann) == 1 and why in ann.heard()


def test_what_is_worn_is_not_said_to_be_missing(ann, bob):
    ann.do("wear cap")
    with pytest.raises(Refusal, match="using that"):
        send_parcel(ann.body, bob.body, "cap")


def test_what_cannot_be_carried_waits_and_stops_sales(town, ann, bob):
    fill_hands(bob)
    send_parcel(ann.body, bob.body, "dagger")
    assert "parcel collect" in bob.heard() and count(bob) == 0
    assert "parcel collect" in bob.do("market sell pebble 1")
    bob.do("drop pebble")
    assert "hands you a dagger" in bob.do("parcel collect")


@pytest.mark.parametrize(
    ("order", "gold", "daggers"),
    [
        ("50", 50, 0),
        ("50 gold coins", 50, 0),
        ("my dagger", 0, 1),
        ("dagger and 50 gold: and 9 gold more {soon}", 50, 1),
        ("50 Gold and a dagger", 50, 1),
        ("dagger, 50 gold", 50, 1),
    ],
)
def test_a_parcel_waits_for_its_receiver(town, ann, bob, order, gold, daggers):
    saved = away(town, bob)
    send_parcel(ann.body, saved.character, order)
    bob = town.log_in(saved)
    assert (bob.body.gold, count(bob)) == (100 + gold, daggers)
    assert (ann.body.gold, count(ann)) == (100 - gold, 1 - daggers)
    assert "Enclosed" in bob.do("mail 1")


@pytest.mark.parametrize("order", ["101 gold", "0", "-5 gold", "dagger and cap", ": hi", "moon"])
def test_a_bad_parcel_loses_nothing(ann, bob, order):
    with pytest.raises(Refusal):
        send_parcel(ann.body, bob.body, order)
    assert (ann.body.gold, count(ann), bob.body.gold) == (100, 1, 100)


def test_ignored_and_banned_sellers_are_hidden(town, ann, bob):
    ann.do("market sell dagger 30")
    bob.do("ignore ann")
    assert "No such lot" in bob.do("market buy 1")
    with pytest.raises(Refusal, match="not taking letters"):
        send_parcel(ann.body, bob.body, "cap")
    cyd = town.player("Cyd")
    assert "dagger" in cyd.do("market")
    BANS.put("ann", Ban(name="Ann", by="Odin", when=0))
    assert "dagger" not in cyd.do("market")


def test_renaming_and_deleting(town, ann, bob):
    ann.do("market sell cap 30")
    gone = away(town, ann).character
    send_parcel(bob.body, gone, "40 gold")
    gone.name = "Anne"
    on_rename(gone, "Ann")
    assert "Anne" in bob.do("market")
    on_delete(gone)
    assert bob.body.gold == 100 and not lots.all_lots()
    assert not waiting_for(identity(gone)).parcels


def test_one_owner_cannot_trade_with_itself(ann, bob):
    ann.body.player.owner = bob.body.player.owner = "farmer"
    ann.do("market sell dagger 30")
    assert "household" in bob.do("market buy 1")
    with pytest.raises(Refusal, match="household"):
        send_parcel(ann.body, bob.body, "5 gold")


def test_an_unrecognised_alt_passes_on_its_allowance_and_no_more(town, ann):
    alt = town.player("Alt", level=3)
    alt.body.gold = 5000
    town.item("dagger", alt.body).alter(cost=2000)
    assert "keeps count" in alt.do("market sell dagger 1")
    ann.do("market sell dagger 400")
    assert "keeps count" in alt.do("market buy dagger")
    send_parcel(alt.body, ann.body, "300 gold")
    with pytest.raises(Refusal, match="keeps count"):
        send_parcel(alt.body, ann.body, "1 gold")
    assert "level 3" in town.player("New").do("market buy dagger")


@pytest.mark.parametrize("width", [39, 79])
def test_the_opening_is_short_and_recap_has_the_rest(town, bob, width, monkeypatch):
    advice = [lambda _, n=n: suggestions.Suggestion("look", f"Idea {n}.", n) for n in (2, 1)]
    monkeypatch.setattr(suggestions, "_SUGGESTERS", advice)
    saved = away(town, bob)
    report(identity(saved.character), "duel log", "Ann beat you.")
    for number in range(20):
        report(identity(saved.character), "market", f"Sale {number}." + " Long." * 20)
    rows = [list(map(plain, row)) for row in digest(saved.character, width).rows]
    assert len(rows) == MOST_ROWS and ["duel log", "Ann beat you."] in rows
    assert rows[-2:] == [["recap", "and 16 more"], ["look", "Today: Idea 2."]]
    assert max(len(words) for _, words in rows) <= width - len("   duel log  ")
    assert town.log_in(saved).do("recap").count("Sale") == 20
    assert len(digest(saved.character, width).rows) == 1


def test_a_shortened_digest_does_not_announce_a_row_that_it_drops(town, ann):
    saved = away(town, ann)
    later(town, 1)
    news.record("A cow has been seen.")
    assert "The latest:" in str(digest(saved.character, 80))
    shown = str(digest(saved.character, 80, rows=3, notices=["One.", "Two."]))
    assert "1 new item" in shown and "The latest" not in shown


def test_a_parcel_does_not_go_back_to_a_deleted_sender(town, ann, bob):
    receiver = away(town, ann).character
    send_parcel(bob.body, receiver, "40 gold")
    sender = away(town, bob).character
    on_delete(sender)
    assert waiting_for(identity(receiver)).all_gold == 40
    on_delete(receiver)
    assert not waiting_for(identity(sender)).all_gold and not happenings_of(sender)
