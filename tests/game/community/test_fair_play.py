"""Alts, mutes, bans that end, new names and the sysop's rates, across all of these systems."""

import re

import pytest
from msgspec.structs import replace

from axefang.game.characters.rates import Boost, gold_rate, set_boost
from axefang.game.community import companies, friends, seat
from axefang.game.core import hooks
from axefang.game.core.messages import Refusal, hint
from axefang.game.core.placement import resume
from axefang.game.duels import ladder, lists, tickets
from axefang.game.duels.rivals import rival_named
from axefang.game.duels.setup import LOST, WON
from axefang.game.gods.bans import BANS, Ban
from axefang.game.market import relics
from axefang.game.model.events import Message
from axefang.game.model.restraints import Decree, lay
from axefang.game.moderation.renaming import rename
from axefang.game.parsing.interpreter import perform
from axefang.game.players.identity import identity, on_delete
from axefang.game.post.enclosures import send_parcel
from axefang.game.post.suggestions import suggestion_for


@pytest.fixture
def town(town, monkeypatch):
    monkeypatch.setattr(tickets, "is_town", lambda area: True)
    town.settings = replace(town.settings, rent="free")
    return town


def caller(town, name, owner=""):
    player = town.player(name, level=8, carrying="harp")
    player.body.player.owner, player.body.gold = owner, 1000
    return player


def duel(player, foe, outcome=WON, terms=tickets.LADDER):
    ticket, run = tickets.take_ticket(player.body, foe, terms)
    run.outcome = outcome
    tickets.settle_duel(ticket, run)
    resume(player.body)
    return ticket


def enlist(captain, guest):
    companies.invite(captain.body, guest.body)
    guest.do("company join")


@pytest.fixture
def ann(town):
    """She is Reeve and a captain, has a lot on sale, and is for hire."""
    ann = caller(town, "Ann", "ann")
    duel(ann, rival_named(seat.opponent_for(ann.body)), terms=seat.SEAT)
    for line in ("proclaim No goats", "company found Hens", "market sell harp 100", "hire me"):
        ann.do(line)
    return ann


def test_challenges_for_the_seat_count_as_defences(town, calls, ann):
    for name in ("Bob", "Cy", "Di"):
        duel(caller(town, name), ann.body, LOST, seat.SEAT)
    ed = caller(town, "Ed")
    with pytest.raises(Refusal, match="shielded"):
        duel(ed, ann.body, WON, seat.SEAT)
    duel(ed, calls.again(ann).body, WON, seat.SEAT)
    assert seat.is_reeve(ed.body)


def test_alts_share_one_days_stakes(town, calls, ann):
    for name in ("Ames", "Maudie", "Jessop"):
        assert duel(ann, rival_named(name)).is_rated
    alt, bob = caller(town, "Alt", "ann"), caller(town, "Bob")
    assert duel(alt, bob.body).is_friendly and bob.body.gold == 1000
    calls.skip(1)
    assert duel(alt, bob.body).stake


def test_an_owner_has_one_likeness_for_hire(town, calls, ann):
    alt = caller(town, "Alt", "ann")
    alt.do("hire me")
    calls.end(ann), calls.end(alt)
    assert [it.likeness.name for it in friends.offers_to(caller(town, "Bob").body)] == ["Alt"]


def test_the_chest_passes_nothing_to_an_alt_even_as_it_ends(town, ann):
    alt, bob = caller(town, "Alt", "ann"), caller(town, "Bob")
    enlist(ann, alt), enlist(ann, bob)
    alt.do("chest put 500 gold"), alt.do("chest put harp"), bob.do("chest put 20 gold")
    assert "may take 20" in ann.do("chest take 21 gold")
    assert "household" in ann.do("chest take harp")
    assert "You take" in ann.do("chest take 20 gold")
    assert "You take" in bob.do("chest take 100 gold")
    before = ann.body.gold
    for member in (alt, bob, ann):
        member.do("company leave")
    assert (ann.body.gold, alt.body.gold) == (before, 900) and "a harp" in alt.inventory


def test_a_mute_withdraws_an_absent_reeves_proclamation(town, calls, ann):
    bob, away = caller(town, "Bob"), calls.end(ann)
    assert "No goats" in bob.do("look")
    lay(away, Decree.MUTED)
    assert "No goats" not in bob.do("look") + bob.do("seat")


@pytest.mark.parametrize("line", ["csay", "seat"])
def test_words_read_later_can_be_reported(town, ann, line):
    town.settings = replace(town.settings, chat_log=True)
    town.commit()
    perform(ann.body, "csay No goats")
    assert town.world.chat == ["Ann: csay No goats"]
    enlist(ann, bob := caller(town, "Bob"))
    perform(bob.body, line)
    [heard] = [it for _, it in town.world.outbox if isinstance(it, Message) and "goats" in str(it)]
    assert heard.speaker == ann.body.player.number


def test_a_deleted_character_s_lines_do_not_pass_to_the_next_with_its_number(town, calls, ann):
    enlist(ann, bob := caller(town, "Bob"))
    ann.do("csay No goats")
    bob.do("csay Some goats")
    ann.do("company leave")
    gone = calls.end(ann)
    on_delete(gone)
    town.commit()
    perform(bob.body, "csay")
    heard = [it for _, it in town.world.outbox if isinstance(it, Message) and "goats" in str(it)]
    assert [it.speaker for it in heard] == [None, bob.body.player.number]


def test_a_ban_that_has_run_out_counts_for_nothing(town, calls, ann):
    bob = caller(town, "Bob")
    calls.end(ann)
    BANS.put("ann", Ban(name="Ann", by="Zeus", when=0, until=town.now - 1))
    assert all("Ann" in bob.do(line) for line in ("market", "hire", "seat"))
    assert "Ann" in [each.name for each in lists.fair_fights(bob.body)]
    assert duel(bob, town.saved["Ann"]).is_rated


def test_a_new_name_is_shown_everywhere(town, calls, ann, monkeypatch):
    town.settings = replace(town.settings, rules="modern")
    monkeypatch.setattr(relics, "RELICS", (relics.RELICS[0]._replace(foe_key="test:goat"),))
    enlist(ann, bob := caller(town, "Bob"))
    relics._award(relics.RELICS[0], ann.body, "somehow")
    ann.do("csay hello")
    duel(ann, bob.body)
    rename(calls.end(ann), "Nan", [])
    shown = [bob.do(line) for line in ("market", "company", "csay", "seat", "relics", "hire")]
    shown += [str(lists.ladder_view(bob.body)), str(suggestion_for(bob.body))]
    assert [each for each in shown if "Ann" in each or "Nan" not in each] == []


def test_a_login_gives_one_hint_and_keeps_the_rest_for_later(town, calls, monkeypatch):
    def advise(player):
        hint(player, "one", "One."), hint(player, "two", "Two.")

    bob = caller(town, "Bob")
    monkeypatch.setattr(hooks, "entered", advise)
    for expected in ("One.", "Two."):
        bob = calls.again(bob)
        assert re.findall("Hint: (.*)", bob.heard()) == [expected]


def test_rates_multiply_no_stake_or_transfer(town, calls, ann):
    town.settings = replace(town.settings, gold_rate=3.0, exp_rate=3.0)
    town.commit()
    set_boost(Boost(exp=2, gold=2, ends=town.now + 3600))
    assert gold_rate() == 6
    enlist(ann, bob := caller(town, "Bob"))
    gold, exp = ann.body.gold + bob.body.gold, bob.body.exp
    assert duel(bob, ann.body).stake
    send_parcel(bob.body, ann.body, "50 gold")
    ann.do("chest put 70 gold")
    calls.end(ann)
    for line in ("chest take 70 gold", "market buy 1", "hire ann"):
        before = bob.body.gold
        assert bob.do(line) and bob.body.gold != before
    assert (calls.begin("Ann").body.gold + bob.body.gold, bob.body.exp) == (gold - 5, exp)


def test_the_overtaken_are_told_and_the_beaten_are_offered_revenge(town):
    bob, cy, di = (caller(town, name) for name in ("Bob", "Cy", "Di"))
    duel(cy, rival_named("Ames"))
    duel(bob, di.body)
    assert "passed" not in cy.heard()
    duel(bob, rival_named("Maudie"))
    assert "Bob passed you on the ladder." in cy.heard()
    assert ladder.standing_of(identity(bob.body)).rating > 1030
    assert suggestion_for(di.body).command == "duel Bob"
