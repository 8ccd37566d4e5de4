import pytest
from msgspec.structs import replace

from axefang.game.community import seat
from axefang.game.core.messages import Refusal
from axefang.game.core.placement import resume
from axefang.game.duels import tickets
from axefang.game.duels.rivals import rival_named
from axefang.game.duels.setup import LOST, WON
from axefang.game.gods.bans import BANS, Ban
from axefang.game.model.room import realm
from axefang.game.players.identity import note_call, on_delete


def challenge(player):
    name = seat.opponent_for(player.body)
    foe = realm().player(name) or rival_named(name)
    return tickets.take_ticket(player.body, foe, seat.SEAT)


def finish(player, ticket, run, outcome=WON):
    run.outcome = outcome
    tickets.settle_duel(ticket, run)
    resume(player.body)


@pytest.fixture
def town(town, monkeypatch):
    monkeypatch.setattr(tickets, "is_town", lambda area: True)
    return town


@pytest.fixture
def ann(town):
    ann = town.player("Ann", level=12)
    assert "one of the game's own" in ann.do("seat")
    finish(ann, *challenge(ann))
    return ann


def test_the_reeve_has_a_title_a_daily_stipend_and_a_crier(town, calls, ann):
    town.settings = replace(town.settings, rent="free")
    bob = town.player("Bob")
    assert "Reeve Ann" in bob.do("who") and "Only the Reeve" in bob.do("proclaim me")
    ann.do("proclaim No {goats}")
    assert "By order of Ann, Reeve: 'No {goats}'" in bob.do("look")
    bob.do("ignore ann")
    assert "goats" not in bob.do("look") + bob.do("seat")
    for days, paid in ((0, 0), (2, seat.current_seat().stipend), (0, 0)):
        before = ann.body.gold
        ann = calls.again(ann, days)
        assert ann.body.gold == before + paid


def test_a_claimant_must_be_beaten_each_term(calls, ann):
    calls.skip(1)
    assert "nobody has lodged a claim" in ann.do("seat challenge")
    calls.skip(5)
    assert "must be beaten within 1 day" in ann.do("seat")
    finish(ann, *challenge(ann))
    calls.skip(6)
    finish(ann, *challenge(ann), LOST)
    assert seat.is_reeve(ann.body) and "today" in ann.do("seat challenge")
    calls.skip(1)
    assert (seat.current_seat().level, seat.current_seat().owner) == (12, "")


def test_written_holders_weaken_alike_whether_or_not_anyone_calls(calls, ann):
    calls.skip(15)
    unwatched = seat.current_seat()
    calls.skip(-7)
    ann = calls.again(ann)
    calls.skip(7)
    assert seat.current_seat() == unwatched and unwatched.level == 10
    calls.skip(400)
    assert seat.current_seat().level == 6


def test_a_clock_put_back_does_not_lengthen_a_term(calls, ann):
    ann = calls.again(ann, days=-300)
    assert seat.is_reeve(ann.body)
    calls.skip(7)
    assert not seat.is_reeve(ann.body)


def test_of_two_challengers_at_once_the_first_to_win_sits(town, ann):
    bob, cy = town.player("Bob", level=5), town.player("Cy", level=5)
    first, second = challenge(bob), challenge(cy)
    finish(bob, *first)
    finish(cy, *second)
    assert seat.is_reeve(bob.body) and "Bob has taken the seat" in ann.heard()


def test_an_alt_cannot_take_it(town, calls, ann):
    alt = town.player("Alt", level=12)
    ann.body.player.owner = alt.body.player.owner = "ann"
    calls.again(ann, days=1)
    with pytest.raises(Refusal, match="household"):
        challenge(alt)


def test_a_ban_or_deletion_ends_a_term(ann):
    BANS.put("ann", Ban(name="Ann", by="Zeus", when=0))
    assert not seat.is_reeve(ann.body)
    BANS.remove("ann")
    on_delete(ann.body)
    assert not seat.is_reeve(ann.body)


def test_the_reeve_is_not_told_to_take_the_seat_after_a_change_of_address(ann):
    note_call(ann.body, "192.0.2.1")
    assert seat._suggest_seat(ann.body) is None


def test_only_those_who_may_challenge_are_told_to(town, ann):
    assert "seat challenge" in town.player("Bob", level=12).do("seat")
    assert town.player("Cat", level=2).do("seat").endswith("The seat is for level 5 and over.")
