import pytest
from click.testing import CliRunner

from axefang.files.world.source import read_world
from axefang.game.model.terms import Class
from tests.bench.bot.__main__ import STOCK_WORLD, main
from tests.bench.bot.career import CALL_SECONDS, Career


@pytest.fixture(scope="module")
def source():
    return read_world(STOCK_WORLD)


@pytest.mark.parametrize("class_", [Class.NECROMANCER, Class.THIEF, Class.WARRIOR])
def test_level_two_comes_in_ten_minutes_and_level_three_in_the_first_call(source, class_):
    reached = Career(source, class_).play_to(3, most_hours=1)
    assert reached[2].seconds < 600
    assert reached[3].seconds < CALL_SECONDS


def test_a_beginner_calls_back_and_can_keep_what_she_has_found(source):
    bot = Career(source, Class.CLERIC)
    reached = bot.play_to(5, most_hours=2)
    assert bot.calls > 1
    assert 0 < reached[5].bill < reached[5].earned / bot.calls / 2
    assert bot.me.player.billed_day and not bot.me.player.debt


def test_the_bench_prints_a_row_for_each_class_and_level():
    result = CliRunner().invoke(main, ["--classes", "monk", "--to-level", "2"])
    assert result.exit_code == 0, result.output
    assert "\n| monk | " in result.output
    assert "\n| 2 | 0." in result.output
