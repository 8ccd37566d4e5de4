from statistics import mean

import pytest

from axefang.files.game_dir import stock_data
from axefang.files.world.source import read_world
from axefang.game.autoplay import ATTENTIVE, IDLE, ONE_BUTTON
from axefang.game.model.terms import Class
from axefang.playtest._arena import bout
from axefang.playtest._bot import Land
from axefang.playtest._career import CALL_SECONDS, Career
from axefang.playtest._targets import foes_of, named_wins, win_rate


@pytest.fixture(scope="module")
def stock():
    return Land(read_world(stock_data() / "world"))


@pytest.mark.parametrize("class_", [Class.NECROMANCER, Class.THIEF, Class.WARRIOR])
def test_level_two_comes_in_ten_minutes_and_level_three_in_the_first_call(stock, class_):
    bot = Career(stock, class_)
    bot.play_to(3, most_hours=1)
    assert bot.seconds_to(2) < 600
    assert bot.seconds_to(3) < CALL_SECONDS


def test_a_beginner_calls_back_and_can_keep_what_she_has_found(stock):
    bot = Career(stock, Class.CLERIC)
    bot.play_to(6, most_hours=2)
    assert bot.calls > 1 and bot.me.level == 6
    assert bot.player.billed_day and not bot.player.debt


def test_named_foes_fall_to_attention_and_not_to_one_button(stock):
    foes = [stock.source.mobs[key] for key in ("moor:tup", "sea:tempest")]

    def wins(style):
        return mean(named_wins(stock, foes, each, style, seeds=1) for each in Class)

    assert wins(ONE_BUTTON) <= 20
    assert wins(ATTENTIVE) >= 75


def test_the_wolf_is_too_much_at_level_seventeen(stock):
    wolf = [stock.source.mobs["fang:wolf"]]
    assert not any(named_wins(stock, wolf, each, ATTENTIVE, seeds=1, level=17) for each in Class)


def test_an_idle_player_of_any_class_beats_ordinary_foes_at_a_cost(stock):
    foes = foes_of(stock, named=False)[60::70]
    bouts = [bout(stock, foe, each, IDLE, seed=1) for foe in foes for each in Class]
    assert win_rate(bouts) >= 90
    assert mean(each.cost for each in bouts) >= 0.15
