"""A pulse that is cut into slices."""

import pytest

from axefang.game.model.room import Area
from axefang.game.pulse import areas_due, pulse
from tests.support.town import proving_ground, town_of


def start_two_fights(town):
    fighters = []
    for name, room in (("Ann", "square"), ("Bob", "temple")):
        fighters.append(town.player(name, level=10, at=room))
        town.mob("guard", at=room).body.hp = 500
        fighters[-1].do("kill guard")
    return fighters


def brawl(has_time):
    """Returns all that two fighters in two rooms read, the world after it, and the transactions."""
    with town_of(proving_ground()) as town:
        fighters, slices = start_two_fights(town), 0
        for _ in range(12):
            town.now += town.settings.round_seconds
            town.commit()
            while due := areas_due():
                pulse(Area.named(due[0]), has_time)
                town.commit()
                slices += 1
        return [each.heard() for each in fighters], town.store.data, slices


def test_a_pulse_in_slices_comes_to_the_same_as_a_whole_one():
    *whole, few = brawl(has_time=lambda: True)
    *sliced, many = brawl(has_time=lambda: False)
    assert all(story.count("You ") >= 12 for story in whole[0])
    assert sliced == whole
    assert many > 3 * few


@pytest.mark.parametrize(("late_by", "both_fight"), [(0.35, False), (0.45, True)])
def test_a_late_round_is_fought_without_a_break(town, late_by, both_fight):
    ann, bob = start_two_fights(town)
    town.now += town.settings.round_seconds + late_by
    town.commit()
    pulse(Area.named("test"), lambda: False)
    assert ann.heard()
    assert bool(bob.heard()) == both_fight


def test_whoever_leaves_between_two_slices_is_passed_over(town):
    ann, bob = town.player("Ann"), town.player("Bob")
    town.now += 10 * town.settings.round_seconds
    town.commit()
    assert not pulse(Area.named("test"), lambda: False)
    assert bob.id in dict(Area.named("test").stirs_owed)
    bob.do("quit")
    assert bob.body is None
    assert pulse(Area.named("test"))
    assert ann.body and not areas_due()
