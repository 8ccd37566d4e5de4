"""Who may duel whom, and what it wins."""

import pytest
from msgspec.structs import replace

from axefang.game.core.messages import Refusal
from axefang.game.core.placement import resume
from axefang.game.duels import ladder, lists, records, tickets
from axefang.game.duels.rivals import RIVALS
from axefang.game.gods.bans import BANS, Ban
from axefang.game.model.room import realm
from axefang.game.players.identity import identity, on_delete, on_rename
from axefang.game.players.login import leave
from axefang.game.post.mail import MOST_CIRCULARS, letters_of
from axefang.game.post.parcels import happenings_of, waiting_for
from tests.support.duellist import gold_held

DAY = 24 * 3600


def away(town, name, level=5):
    leave(town.player(name, level=level).body)
    town.commit()
    return town.saved[name]


def duel(attacker, foe, outcome="won", terms=tickets.LADDER):
    ticket, run = tickets.take_ticket(attacker.body, foe, terms)
    run.outcome = outcome
    resume(attacker.body)
    return tickets.settle_duel(ticket, run)


def standing(character):
    return ladder.standing_of(identity(character))


def test_the_purse_is_held_from_both_and_paid_once(town):
    ann, bob = town.player("Ann", level=5), away(town, "Bob")
    ticket, run = tickets.take_ticket(ann.body, bob)
    town.commit()
    assert (ann.body.gold, town.saved["Bob"].character.gold, gold_held()) == (90, 90, 20)
    run.outcome = "won"
    assert "+16 rating, +10 gold" in tickets.settle_duel(ticket, run)
    tickets.settle_duel(ticket, run)
    assert (ann.body.gold, gold_held()) == (110, 0)
    assert (standing(ann.body).rating, standing(bob.character).rating) == (1016, 984)
    assert "Ann beat you in a duel: -16 rating, -10 gold." in town.log_in(bob).do("mail 1")


def test_the_purse_is_capped_and_a_written_rival_has_none(town):
    ann, bob = town.player("Ann", level=3), away(town, "Bob", 20)
    ann.body.gold = bob.character.gold = 100_000
    assert "+50 gold" in duel(ann, bob)
    assert "gold" not in duel(ann, RIVALS["wilf tarry"])
    assert ann.body.gold == 100_050
    assert ladder.standing_of("rival wilf tarry").rating == RIVALS["wilf tarry"].rating


def test_leaving_is_a_loss_even_with_duels_since_turned_off(town):
    ann, bob = town.player("Ann", level=5), town.player("Bob", level=5)
    tickets.take_ticket(ann.body, bob.body)
    town.settings = replace(town.settings, duels=False)
    town.commit()
    leave(ann.body)
    assert "You held off Ann" in bob.heard()
    assert (town.saved["Ann"].character.gold, bob.body.gold) == (90, 110)
    assert "no duelling" in bob.do("duel") and "no duelling" in bob.do("ladder")


def test_a_ticket_that_outlives_its_world_is_settled_by_the_next_caller(town):
    ann, bob = town.player("Ann", level=5), away(town, "Bob")
    tickets.take_ticket(ann.body, bob)
    town.commit()
    town.store.data.clear()
    assert town.log_in(bob).body.gold == 110


def test_three_a_day_each_once_and_not_far_down(town):
    ann, (wilf, dilys, nan, ames, *_) = town.player("Ann", level=7), RIVALS.values()
    with pytest.raises(Refusal, match="more than 3 levels below"):
        duel(ann, wilf)
    ann.body.level = 6
    duel(ann, wilf)
    with pytest.raises(Refusal, match="today already"):
        duel(ann, wilf)
    duel(ann, dilys), duel(ann, nan)
    with pytest.raises(Refusal, match="your 3 duels"):
        duel(ann, ames)
    town.now += DAY
    town.commit()
    assert "You beat" in duel(ann, wilf)


@pytest.mark.parametrize("outcomes", [["won"], ["lost"] * 3])
@pytest.mark.parametrize("calls", [True, False])
def test_a_shield_lasts_until_a_call_or_for_three_days(town, outcomes, calls):
    bob, last = away(town, "Bob"), town.player("Zed", level=5)
    for name, outcome in zip(("Ann", "Cy", "Di"), outcomes, strict=False):
        duel(town.player(name, level=5), bob, outcome)
    town.now += 2 * DAY
    town.commit()
    with pytest.raises(Refusal, match="shielded"):
        duel(last, bob)
    if calls:
        leave(town.log_in(bob).body)
    town.now += 0 if calls else DAY + 1
    town.commit()
    assert "You beat Bob" in duel(last, bob)


def test_a_revenge_is_free_once_and_earns_no_other(town):
    ann, bob = town.player("Ann", level=5), town.player("Bob", level=5)
    duel(ann, bob.body)
    for rival in list(RIVALS.values())[:3]:
        duel(bob, rival)
    assert [each.name for each in lists.fair_fights(bob.body)] == ["Ann"]
    assert "You beat Ann" in duel(bob, ann.body)
    assert not standing(ann.body).revenges and not standing(bob.body).revenges


def test_one_owner_and_gods_gain_nothing(town):
    ann, alt = town.player("Ann", level=5), town.player("Alt", level=5)
    ann.body.player.owner = alt.body.player.owner = "ann"
    god = town.player("Zeus", level=25)
    for attacker, foe in [(ann, alt)] * 4 + [(ann, ann), (god, alt)]:
        name = "your own copy" if foe is attacker else foe.body.name
        assert duel(attacker, foe.body) == f"You beat {name}."
    assert not standing(alt.body).is_shielded and not letters_of(alt.body)
    assert all(each.is_written for each in ladder.top(20))
    with pytest.raises(Refusal, match="gods do not duel"):
        duel(ann, god.body)


def test_one_who_ignores_the_challenger_stakes_no_gold_and_is_not_told(town):
    ann, bob = town.player("Ann", level=5), town.player("Bob", level=5)
    bob.do("ignore ann")
    assert duel(ann, bob.body).startswith("You beat Bob: +16 rating.")
    assert bob.heard() == "" and not letters_of(bob.body)


def test_the_ladder_follows_renames_bans_and_deletions(town):
    def players():
        return [each.name for each in ladder.top(20) if not each.is_written]

    ann, bob = town.player("Ann", level=5), away(town, "Bob")
    duel(ann, bob)
    ann.body.name = "Anne"
    on_rename(ann.body, "Ann")
    assert players() == ["Anne", "Bob"]
    BANS.put("bob", Ban(name="Bob", by="Zeus", when=0))
    assert players() == ["Anne"]
    with pytest.raises(Refusal, match="struck from"):
        duel(ann, bob)
    BANS.remove("bob")
    on_delete(bob.character)
    assert players() == ["Anne"] and not records.records_of(identity(bob.character))


def test_deleting_the_defender_in_mid_duel_strands_no_gold(town):
    ann, bob = town.player("Ann", level=5), away(town, "Bob")
    ticket, run = tickets.take_ticket(ann.body, bob)
    on_delete(bob.character)
    tickets.settle_duel(ticket, run)
    assert (ann.body.gold, standing(bob.character)) == (110, None)


def test_deleting_both_in_mid_duel_leaves_nothing_with_the_carrier(town):
    ann, bob = town.player("Ann", level=5), away(town, "Bob")
    attacker = ann.body
    tickets.take_ticket(attacker, bob)
    realm().present.clear()  # as in a backup that was made during the duel
    on_delete(bob.character)
    on_delete(attacker)
    assert (gold_held(), waiting_for(identity(attacker)).all_gold) == (0, 0)


def test_records_and_letters_stay_bounded(town):
    ann, bob = town.player("Ann", level=5), town.player("Bob", level=5)
    for _ in range(records.MOST_KEPT + 2):
        town.now += 4 * DAY
        town.commit()
        duel(ann, bob.body, "lost")
    assert len(records.records_of(identity(bob.body))) == records.MOST_KEPT
    assert len(letters_of(bob.body)) == MOST_CIRCULARS


def test_other_terms_have_their_own_stakes(town, monkeypatch):
    ann, settled = town.player("Ann", level=20), []
    monkeypatch.setitem(tickets.TERMS, "prize", lambda attacker, defender: None)
    monkeypatch.setattr(tickets, "on_settled", [lambda it, won: settled.append((it.terms, won))])
    assert duel(ann, RIVALS["wilf tarry"], terms="prize") == "You beat Wilf Tarry."
    assert settled == [("prize", True)] and standing(ann.body).used == 0


@pytest.mark.parametrize("level", range(3, 25))
def test_every_level_has_fair_fights_on_an_empty_board(town, level):
    gaps = [abs(it.level - level) for it in lists.fair_fights(town.player("Ann", level=level).body)]
    assert gaps[0] <= 1 and len(gaps) >= (3 if level == 3 else 2)


def test_tactics_are_set_in_plain_words(town):
    ann = town.player("Ann", level=3)
    assert "Anyone can read" in ann.do("tactics")
    assert "sidestep, brace, interrupt" in ann.do("tactics guard Side, b 3")
    assert "guile" in ann.do("tactics GUILE")
    assert "not dance" in ann.do("tactics guard dance")
    assert "{actor} up" in ann.do("tactics cry {actor} up")
    assert "level 3" in town.player("Bob").do("tactics")
    assert "none" in ann.do("tactics cry") and "A guard is 1 to 4" in ann.do("tactics guard")


@pytest.mark.parametrize(
    ("line", "opened"),
    [("duel", "[duel ]"), ("duel with Log", "[duel Log]"), ("duel watch 2", "[duel watch 2]")],
)
def test_the_forms_of_duel(town, line, opened):
    assert town.player("Ann", level=3).do(line) == opened


def test_a_duel_with_oneself_is_said_to_be_with_one_s_copy(town):
    ann = town.player("Ann", level=5)
    assert duel(ann, ann.body, "lost") == "You lost to your own copy."
    assert duel(ann, ann.body) == "You beat your own copy."


@pytest.mark.parametrize(("outcome", "is_kept"), [("", True), ("lost", False)])
def test_a_challenger_who_hangs_up_is_told_the_cost_at_the_next_call(town, outcome, is_kept):
    ann = town.player("Ann", level=5)
    duel(ann, away(town, "Bob"), outcome)
    words = "You left a duel. You lost to Bob: -16 rating, -10 gold."
    assert [each.text for each in happenings_of(ann.body)] == [words] * is_kept
