from fractions import Fraction

import pytest

from axefang.game.commands import dicing
from axefang.game.parsing.interpreter import perform

FACES = range(1, 7)


class NeedsThrow(Exception):
    pass


@pytest.fixture
def throws(monkeypatch):
    queue = []

    def throw(low, high):
        assert (low, high) == (1, 6)
        if not queue:
            raise NeedsThrow
        return queue.pop(0)

    monkeypatch.setattr(dicing, "between", throw)
    return queue


@pytest.fixture
def ann(land):
    return land.player("Ann", at="tooth:tavern")


def test_the_house_keeps_six_in_a_hundred_against_the_best_play(ann, throws):
    """Every throw from every state, through the real command."""
    body, known = ann.body, {}

    def worth(hand, line, thrown=()):
        # The player's own throws come first. Of the house's, only the total matters.
        own = {"dice 100": 2, "dice more": 1, "dice stop": 0}[line]
        state = hand, line, thrown[:own], sum(thrown[own:])
        if state not in known:
            known[state] = play(hand, line, thrown)
        return known[state]

    def play(hand, line, thrown):
        body.gold, throws[:] = 100, thrown
        dicing._HAND.set(body, hand)
        try:
            perform(body, line)
        except NeedsThrow:
            return sum(worth(hand, line, (*thrown, face)) for face in FACES) / 6
        won, left = Fraction(body.gold - 100), dicing._HAND.get(body)
        return won + (max(worth(left, "dice more"), worth(left, "dice stop")) if left.stake else 0)

    assert round(worth(dicing._Hand(), "dice 100")) == -6
    assert "keeps 6 coins in 100" in " ".join(dicing.dice.__doc__.split())


def test_a_hand_outlasts_a_call(land, ann, throws):
    throws += [4, 6, 6, 3, 5]
    assert "a chub: 10 inches" in ann.do("dice 40")
    ann.do("quit")
    ann = land.log_in(land.saved["Ann"])
    assert "40 gold on the table already" in ann.do("dice 5")
    assert "6, no, 9, no, 14 inches. Nobody believes it.\nYou win 40" in ann.do("dice stop")
    assert ann.body.gold == 140


@pytest.mark.parametrize("words", ["", "0", "-5", "101", "1.5", "more", "stop", "9" * 30, "{x}"])
def test_a_bad_stake_costs_nothing(ann, words):
    assert "1 to 140" in ann.do(f"dice {words}")
    assert ann.body.gold == 100


def test_stakes_grow_with_level_and_need_a_pub(land):
    assert "1 to 4,600" in land.player("Bob", level=20, at="haft:pub").do("dice")
    assert "at a pub" in land.player("Cy").do("dice 5")
