import pytest

from axefang.files.game_dir import stock_data
from axefang.files.world.source import read_world
from axefang.game.model.terms import Class
from axefang.playtest._career import CALL_SECONDS, Career
from axefang.playtest._seat import Land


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
