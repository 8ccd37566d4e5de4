import tomllib
from datetime import date

import pytest
from msgspec.structs import replace

from axefang.files.game_dir import stock_data
from axefang.game.boast import week
from axefang.game.careers import seasons
from axefang.game.careers.deed_table import DEEDS
from axefang.game.careers.rebirth import Estate, estate_of
from axefang.game.characters.experience import EXPERIENCE, award, forfeit
from axefang.game.community.likenesses import likeness_of
from axefang.game.community.profiles import deed_rows
from axefang.game.core import hooks
from axefang.game.core.clock import today
from axefang.game.fighting.death import die
from axefang.game.fighting.hostility import note_hostility, objection_to_harming
from axefang.game.market import lots
from axefang.game.model.gear import Gear, record
from axefang.game.model.saved import SavedItem
from axefang.game.model.terms import Class
from axefang.game.parsing.interpreter import COMMANDS
from axefang.game.players import summary
from axefang.game.players.identity import identity
from axefang.game.post.honours import finishers, past_seasons
from axefang.game.post.parcels import owe, waiting_for

DAY = 24 * 3600


@pytest.fixture
def town(build_town):
    return build_town(godhood="chosen", deeds=True, player_killing="always", rules="modern")


def rise(player, level):
    while player.body.exp < EXPERIENCE[level]:
        award(player.body, EXPERIENCE[level] - player.body.exp)
    return player.heard()


def finisher(town, name="Ann"):
    player = town.player(name, level=24)
    rise(player, 25)
    return player


def test_level_25_is_a_choice_that_can_be_put_off(town):
    ann = town.player("Ann", level=24)
    assert "earned level 25" in ann.do("rebirth mage confirm")
    assert "To read them: rebirth" in rise(ann, 25)
    assert forfeit(ann.body, 1000) == 0
    assert "The offer keeps." in ann.do("godhood")
    assert "rebirth mage confirm" in ann.do("rebirth mage")
    assert "The classes are" in ann.do("rebirth baker confirm")
    assert ann.body.level == 24
    ann.do("godhood confirm")
    assert ann.body.is_god
    assert [each.name for each in finishers()] == ["Ann"]


def test_a_board_that_grants_godhood_offers_no_choice(build_town):
    ann = finisher(build_town(godhood="granted"))
    assert ann.do("godhood confirm") == ann.do("rebirth mage confirm") != ""
    assert ann.body.level == 24


def test_rebirth_keeps_an_heirloom_and_returns_the_rest_by_level(town):
    ann = finisher(town)
    town.item("", ann.body).alter(name="a brooch", rent=900)
    (crown := town.item("", ann.body)).alter(name="a crown")
    record(crown, Gear(level=10))
    ann.body.gold, ann.body.player.bank = 1000, 99_000
    ann.body.player.skills["kick"] = 90
    assert "Ann the Twice-Told, a level 1 magic user" in ann.do("rebirth mage brooch confirm")
    body = ann.body
    assert (body.level, body.gold, body.player.bank) == (1, 30, 0)
    assert (body.player.class_, body.player.skills) == (Class("magic_user"), {})
    assert [each.proto.rent for each in body.inventory if each.name == "a brooch"] == [0]
    assert "100,000 gold" in ann.do("rebirth")
    rise(ann, 9)
    assert "a crown" not in ann.inventory
    assert 30 < ann.body.gold < 5000
    rise(ann, 10)
    assert "a crown" in ann.inventory
    rise(ann, 25)
    assert (ann.body.gold, estate_of(ann.body)) == (100_030, Estate())
    assert "Thrice-Told" in ann.do("rebirth thief confirm")
    assert finishers()[0].times == 2


def test_goods_on_the_market_or_with_the_carrier_wait_too(town):
    ann = finisher(town)
    (harp := town.item("", ann.body)).alter(name="a harp", cost=90)
    record(harp, Gear(level=10))
    lots.sell(ann.body, harp, 100)
    owe(identity(ann.body), items=[SavedItem("", changes={"name": "an anvil", "weight": 900})])
    ann.do("rebirth mage confirm")
    assert not lots.all_lots() and not waiting_for(identity(ann.body)).goods
    assert "2 items" in ann.do("rebirth")
    rise(ann, 9)
    assert "a harp" not in ann.inventory
    rise(ann, 10)
    assert ann.inventory.count("a harp") == 1


@pytest.mark.parametrize("has_fallen", [False, True])
def test_the_monsters_pay_is_given_once_and_not_to_level_1(town, has_fallen):
    ann = finisher(town)
    who = identity(ann.body)
    week.enlist(week.this_week(), likeness_of(ann.body), "ann", 4000)
    week.wound(week.this_week(), who, 999 if has_fallen else 1)
    ann.do("rebirth mage confirm")
    week.wound(week.this_week(), who, 999)
    assert (ann.body.gold, estate_of(ann.body).gold) == (30, 4100)


def test_a_share_of_the_chest_must_come_out_first(town):
    ann = finisher(town)
    ann.body.gold = 50_000
    ann.do("company found the Wet Hens")
    ann.do("chest put 9000 gold")
    assert "9,000 gold's worth" in ann.do("rebirth mage confirm")
    ann.do("chest take 9000 gold")
    gold = ann.body.gold
    ann.do("rebirth mage confirm")
    assert (ann.body.level, estate_of(ann.body).gold) == (1, gold)


def test_the_reborn_meet_harder_richer_foes(town):
    ann, bob = finisher(town), town.player("Bob")
    ann.do("rebirth warrior confirm")
    taken, found = [], []
    for each in (ann, bob):
        mob = town.mob("goat").body
        hooks.harming(each.body, mob, damage := hooks.Damage(10))
        taken.append(damage.amount)
        mob.live.made_up = type(mob.proto)(key="", number=-1, name="a miser", gold=100)
        mob.gold, before = 100, each.body.gold
        die(mob, each.body)
        found.append(each.body.gold - before)
    assert taken[0] == pytest.approx(1.1 * taken[1])
    assert found == [125, 100]


def test_the_reborn_cannot_prey_on_a_newcomer_but_can_answer_one(town):
    ann = finisher(town)
    ann.do("rebirth warrior confirm")
    bob = town.player("Bob")
    assert "done all this before" in objection_to_harming(ann.body, bob.body)
    note_hostility(bob.body, ann.body)
    assert objection_to_harming(ann.body, bob.body) is None


def test_a_hidden_deed_is_unlisted_until_done_and_then_gives_a_title(town):
    ann = town.player("Ann")
    assert "weather" not in ann.do("deeds all")
    assert "no such title" in ann.do("deeds conversationalist")
    heard = ["A deed: the Conversationalist" in ann.do("weather") for _ in range(11)]
    assert heard == [False] * 9 + [True, False]
    assert ann.do("deeds the conv") == "You are known as Ann the Conversationalist."
    assert ("Deeds", "the Conversationalist") in [row(ann.body) for row in deed_rows]


def test_deeds_can_be_turned_off(build_town):
    ann = build_town().player("Ann", level=12)
    assert "Nobody keeps" in ann.do("deeds")
    assert not any("A deed" in ann.do("weather") for _ in range(10))


def test_a_deed_of_a_part_that_is_off_is_not_offered(town):
    ann, words = town.player("Ann"), ("monster", "tales", "duel", "reborn")
    assert all(each in ann.do("deeds all") for each in words)
    off = {"monster": False, "tales": False, "duels": False, "godhood": "granted"}
    town.settings = replace(town.settings, **off)
    assert not any(each in ann.do("deeds all") for each in words)


def test_deeds_are_distinct_and_count_real_commands():
    assert len({it.key for it in DEEDS}) == len({it.title for it in DEEDS}) == len(DEEDS) >= 40
    counted = {it.measure.removeprefix("did ") for it in DEEDS if it.measure.startswith("did ")}
    socials = tomllib.loads((stock_data() / "socials.toml").read_text(encoding="utf-8"))
    assert counted <= {*COMMANDS, *socials}


def days_pass(town, days):
    town.now += days * DAY
    town.commit()


def told_at_login(player):
    hooks.entered(player.body)
    return "season's last day" in player.heard()


def test_a_season_never_ends_unless_the_sysop_asks(town):
    ann = finisher(town)
    days_pass(town, 400)
    assert not told_at_login(ann) and not seasons.is_due()


def test_a_date_that_passed_with_no_calls_still_gets_a_weeks_notice(build_town):
    town = build_town(season_ends="2027-02-01")
    ann = town.player("Ann")
    assert not told_at_login(ann)
    days_pass(town, 60)
    assert not seasons.is_due()
    assert told_at_login(ann)
    days_pass(town, 7)
    assert not seasons.is_due()
    days_pass(town, 1)
    assert seasons.is_due()
    last_day = seasons.last_day()
    seasons.begin_next([], [])
    assert past_seasons()[0].ended == last_day.toordinal()
    assert not told_at_login(ann) and not seasons.is_due()


def test_a_winner_starts_the_last_week_and_a_clock_put_back_does_not_stretch_it(build_town):
    town = build_town(season_ends="winner")
    bob = town.player("Bob")
    finisher(town)
    assert "Ann has earned level 25" in bob.heard()
    days_pass(town, -300)
    assert told_at_login(bob)
    assert seasons.last_day() == date.fromordinal(today() + 7)


def test_a_rebirth_is_not_summed_up_as_a_loss(town):
    ann = finisher(town)
    summary._note_totals(ann.body)
    ann.do("rebirth warrior confirm")
    summary.sum_up(ann.body)
    assert "1 rebirth" in (told := ann.heard()) and " down" not in told
