import pytest

from axefang.game.characters.experience import EXPERIENCE
from axefang.game.characters.pace import hunting_rate, kill_pay_minutes
from axefang.node.screens.prompt import prompt_for
from axefang.node.screens.status import status_bar
from axefang.text import plain


@pytest.fixture
def modern(build_town):
    return build_town(rules="modern")


def test_a_standing_player_heals_in_about_a_minute_and_a_mob_does_not(modern):
    ann, guard = modern.player("Ann", level=10), modern.mob("guard")
    modern.wait(9)  # an idle area catches up on its first tick
    guard.body.base_hp = 100
    ann.body.hp = guard.body.hp = 1
    modern.wait(72)
    assert ann.body.health == 100
    assert guard.body.health < 25


@pytest.mark.parametrize(
    ("rules", "away", "least", "most"),
    [
        ("modern", 3600, 100, 100),
        ("modern", 20, 25, 35),
        ("modern", -900, 0, 2),
        ("classic", 3600, 0, 2),
    ],
)
def test_time_away_heals(build_town, rules, away, least, most):
    town = build_town(rules=rules)
    ann = town.player("Ann", level=10)
    ann.body.hp = 1
    ann.do("quit")
    town.now += away
    town.commit()
    assert least <= town.log_in(town.saved["Ann"]).body.health <= most


def test_the_bar_and_the_prompt_show_a_share_of_the_level(modern):
    ann = modern.player("Ann", level=24)
    ann.body.exp = EXPERIENCE[24] + 1_850_000
    modern.commit()
    status = ann.body.live.status
    assert "XP37% " in plain(prompt_for(status))
    assert "XP37%" in plain(status_bar(status, 600, 39))
    assert "37% of level" in plain(status_bar(status, 600, 131))


def test_hunting_reaches_godhood_in_thirty_four_hours_at_a_rate_that_never_falls():
    rates = [hunting_rate(level) for level in range(1, 25)]
    minutes = sum((EXPERIENCE[n + 1] - EXPERIENCE[n]) / hunting_rate(n) for n in range(1, 25))
    assert round(minutes / 60) == 34
    assert rates == sorted(rates)


def test_a_hard_foe_pays_more_than_in_proportion_up_to_a_limit():
    usual = kill_pay_minutes(1)
    assert [round(kill_pay_minutes(worth) / usual, 1) for worth in (0, 0.7, 1.4, 3, 100)] == [
        *(0, 0.5, 1.8, 6.8, 250)
    ]
