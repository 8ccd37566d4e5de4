"""The board's clock runs a year ahead for a while, and is then put right."""

import pytest

from axefang.game import vaults
from axefang.game.characters.effects import bestow
from axefang.game.core.placement import FLOOR_SECONDS
from axefang.game.fighting.death import die
from axefang.game.fighting.hostility import FEUD_SECONDS, feud_seconds, note_hostility
from axefang.game.model.terms import Affect
from axefang.game.players.login import leave
from axefang.game.post import news
from axefang.game.post.digest import digest
from axefang.game.quests.contests import Contest, Kind, begin, running

DAY = 86_400
YEAR = 365 * DAY


def set_clock(town, by):
    town.now += by
    town.commit()


def call_again(player, by):
    town, name = player.town, player.body.name
    leave(player.body)
    set_clock(town, by)
    return town.log_in(town.saved[name])


def test_a_vault_that_pays_once_a_day_pays_again(town):
    def pays(name):
        player = town.player(name)
        vaults.escape(player.body, 1, "")
        return player.body.gold > 100

    set_clock(town, YEAR)
    assert pays("Ann")
    set_clock(town, -YEAR)
    assert [pays("Bob"), pays("Cat")] == [True, False]


def test_a_step_back_over_midnight_does_not_bill_twice(build_town):
    town = build_town('[objects.ring]\nname = "a ring"\nwear = ["take"]\ncost = 90\nrent = 10')
    ann = town.player("Ann", carrying="ring")
    for by in (2 * DAY, -DAY, DAY):
        ann = call_again(ann, by)
    assert ann.body.gold == 90
    assert call_again(ann, DAY).body.gold == 80


def test_a_feud_does_not_last_the_year(town):
    set_clock(town, YEAR)
    ann, bob = town.player("Ann"), town.player("Bob")
    note_hostility(ann.body, bob.body)
    assert feud_seconds(ann.body) == FEUD_SECONDS
    assert feud_seconds(call_again(ann, FEUD_SECONDS - YEAR).body) == 0


def test_a_mobs_spell_and_a_corpse_keep_the_time_that_they_had_left(town):
    set_clock(town, YEAR)
    ann, guard = town.player("Ann"), town.mob("guard")
    town.wait(10)
    bestow(guard.body, "sanctuary", 4, affects=[Affect.SANCTUARY])
    die(town.mob("goat").body, ann.body)
    town.item("cap", town.room("square"))
    call_again(ann, -YEAR)
    town.wait(60)
    assert guard.body.has(Affect.SANCTUARY)
    assert len(town.room("square").items) == 2
    town.wait(300)
    assert not guard.body.has(Affect.SANCTUARY)
    (cap,) = town.room("square").items
    assert FLOOR_SECONDS - 400 < cap.expires - town.now < FLOOR_SECONDS


def test_a_gods_quest_runs_no_longer_than_it_was_meant_to(town):
    set_clock(town, YEAR)
    ann = town.player("Ann")
    begin(Contest(kind=Kind.SEARCH, god="Zeus", subject="test:cap"), 3600)
    ann = call_again(ann, -YEAR)
    assert len(running()) == 1
    call_again(ann, 3601)
    assert running() == []


def test_what_was_posted_in_the_future_is_not_new_at_every_call(town):
    set_clock(town, YEAR)
    bob = town.player("Bob")
    bob.do("post Lost: one year.")
    news.record("It was later than anybody thought.")
    set_clock(town, -YEAR)
    town.player("Ann").do("quit")
    assert digest(town.saved["Ann"].character, 80) is None


@pytest.mark.parametrize("left_at", [0, YEAR])
def test_news_reaches_a_caller_whenever_the_last_call_seemed_to_be(town, left_at):
    set_clock(town, left_at)
    town.player("Ann").do("quit")
    set_clock(town, 60 - left_at)
    news.record("The clock was put right.")
    assert "put right" in str(digest(town.saved["Ann"].character, 80))
