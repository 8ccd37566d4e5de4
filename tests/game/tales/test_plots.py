"""What is assembled from a date, and that it comes out the same everywhere."""

from datetime import date
from itertools import pairwise

import pytest

from axefang.files.tales import tale_parts
from axefang.game.model.views import STEPS
from axefang.game.private.dice import PortableDice
from axefang.game.specials.cues import answer_shown_by
from axefang.game.tales.plot import Kind, plot_for

FIRST = date(2027, 1, 1).toordinal()


def ways_through(stops, at=0):
    exits = stops[at].exits.values()
    return [[at, *rest] for to in exits for rest in ways_through(stops, to)] or [[at]]


def test_every_way_through_every_tale_is_a_whole_adventure_on_a_grid():
    for day in [1, *range(FIRST, FIRST + 200), date.max.toordinal()]:
        stops = plot_for(tale_parts(), day).stops
        assert 8 <= len(stops) == len({each.spot.room for each in stops}) <= 15
        ways = ways_through(stops)
        assert len(ways) >= 4
        for way in ways:
            kinds = [stops[each].kind for each in way]
            assert kinds[-1] is Kind.LAIR
            assert Kind.CACHE in kinds
            assert Kind.RIDDLE in kinds or Kind.TRAP in kinds
            assert kinds.count(Kind.FOE) >= 3
        spots = {0: (0, 0)}
        for number, stop in enumerate(stops):
            for way, to in stop.exits.items():
                spot = tuple(map(sum, zip(spots[number], STEPS[way], strict=True)))
                assert spots.setdefault(to, spot) == spot
        assert len(set(spots.values())) == len(stops)


def test_a_month_repeats_no_place_and_neighbouring_days_share_few_rooms():
    plots = [plot_for(tale_parts(), day) for day in range(FIRST, FIRST + 31)]
    assert len({each.place.title for each in plots}) == 31
    rooms = [{stop.spot.room for stop in each.stops} for each in plots]
    assert sum(len(one & other) for one, other in pairwise(rooms)) < len(rooms)


def test_a_puzzles_right_option_moves_about_and_stays_right():
    parts = tale_parts()
    right = {each.room: each.options[0] for each in parts.riddles + parts.traps}
    stops = [stop for day in range(FIRST, FIRST + 20) for stop in plot_for(parts, day).stops]
    puzzles = [each for each in stops if each.spot.room in right]
    assert {each.right for each in puzzles} == {0, 1, 2}
    assert all(each.spot.options[each.right] == right[each.spot.room] for each in puzzles)


def test_each_foes_warning_has_the_cue_for_its_answer():
    for foe in [*tale_parts().foes, *(each.foe for each in tale_parts().places)]:
        assert answer_shown_by(foe.warning) is foe.answer, foe.name


@pytest.mark.parametrize(
    ("throw", "result"),
    [
        (lambda dice: [dice.randint(1, 20) for _ in range(4)], [3, 17, 16, 6]),
        (lambda dice: [dice.choice("abcd") for _ in range(4)], ["a", "d", "d", "b"]),
        (lambda dice: dice.sample("abcd", 4), ["a", "d", "c", "b"]),
    ],
)
def test_the_dice_follow_from_the_one_sequence_that_python_promises(throw, result):
    """With seed 1 it starts 0.134, 0.847, 0.764, 0.255."""
    assert throw(PortableDice(1)) == result
