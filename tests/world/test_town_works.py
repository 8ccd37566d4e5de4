import pytest

from axefang.game.characters.experience import level_span
from axefang.game.model.level_stats import purse
from axefang.game.players.identity import on_delete, on_rename
from axefang.game.post.news import book
from axefang.game.quests.bounties import draw
from axefang.game.rooms.movement import transport
from axefang.game.services import town_works
from axefang.game.services.fast_travel import fare
from axefang.game.services.healers import REMEDIES


@pytest.fixture
def ann(land):
    ann = land.player("Ann", level=10)
    ann.body.player.bank = 10_000_000
    return ann


def test_a_work_is_funded_in_parts_and_stands_with_its_plaque(land, ann):
    bob = land.player("Bob")
    assert "300 to go" in bob.do("donate 100 gold to the pump")
    assert "subscription pump" not in bob.do("look")
    assert "You give 300 gold" in ann.do("donate pump 5,000")
    assert (ann.body.gold, ann.body.player.bank) == (0, 10_000_000 - 200)
    assert "subscription pump" in bob.do("look")
    for line in ("look pump", "read pump", "donate pump"):
        assert "GIVEN BY Ann (300), Bob (100). The last coin was Ann's." in bob.do(line)
    assert "Ann gave the last coin" in book().entries[-1].text
    assert "That is built" in ann.do("donate 1 pump")
    assert "subscription pump" not in land.player("Cy", at="haft:entry").do("look")


def test_each_work_does_what_it_says_in_its_own_town(land, ann):
    for work in town_works.WORKS:
        ann.do(f"donate {work.price} {work.key}")
    bob = land.player("Bob", level=10, at="tooth:inn")
    body, player = bob.body, bob.body.player
    player.food = player.drink = player.rested_exp = body.moves = 0
    for room in ("square", "tavern"):
        transport(body, land.room(f"tooth:{room}"))
    assert (player.food, player.drink, body.moves) == (100, 100, body.max_moves)
    prices = fare(body), REMEDIES[0].price_for(body), draw(body)[0].gold
    assert prices == (purse(10) // 2, 25, 9 * purse(10))
    transport(body, land.room("haft:entry"))
    assert (fare(body), REMEDIES[0].price_for(body)) == (purse(10), 50)
    transport(body, land.room("tooth:inn"))
    bob.do("rent")
    assert land.saved["Bob"].character.player.rested_exp == 33_000


def test_the_tower_always_takes_another_storey_and_each_rests_once(land, ann):
    for _ in range(12):
        ann.do("donate 999999 tower")
    assert "200,000 to go for storey 13" in ann.do("donate")
    assert "12 storeys high" in ann.do("look")
    bob = land.player("Bob", level=10)
    bob.do("north")
    bob.do("south")
    assert bob.body.player.rested_exp == level_span(bob.body) // 20


def test_a_plaque_is_bounded_and_follows_deleted_and_changed_names(land, ann):
    for number in range(1, 61):
        town_works.contribute("tooth", town_works.TOWER, f"Giver{number}", number)
    on_delete(land.player("Giver60").body)
    on_rename(ann.body, "Giver59")
    assert len(town_works.funds_of("tooth")["tower"].donors) == town_works.MOST_DONORS - 1
    shown = ann.do("donate tower")
    assert "BY Ann (59), Giver58" in shown
    assert f"Giver52 (52), persons unnamed ({sum(range(52)) + 60:,})" in shown


@pytest.mark.parametrize(
    "words", ["50", "0 pump", "-5 pump", "1.5 pump", "5 st", "5 {x}", "5 5 pump", "101 pump"]
)
def test_a_bad_gift_takes_nothing(land, words):
    bob = land.player("Bob")
    assert bob.do(f"donate {words}")
    assert bob.body.gold == 100
    assert not any(fund.given for fund in town_works.funds_of("tooth").values())


def test_any_town_has_the_works_that_it_has_sites_for(build_town):
    listed = build_town(rules="modern").player("Ann").do("donate")
    assert "featherbeds" in listed and "tower" in listed and "stockpot" not in listed
    assert "old rules" in build_town().player("Bob").do("donate")
