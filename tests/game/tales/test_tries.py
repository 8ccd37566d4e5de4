"""Which tries count, what they pay, and the tables."""

from datetime import date

import pytest

from axefang.game.core.clock import today
from axefang.game.core.messages import Refusal
from axefang.game.core.placement import resume
from axefang.game.model.level_stats import purse
from axefang.game.players.identity import note_call, on_delete, on_rename, owner_id
from axefang.game.post.suggestions import suggestion_for
from axefang.game.tales import tables, tries
from axefang.text import plain


def play(player, score, outcome="won", steps=500):
    ticket = tries.take_ticket(player.body)
    started_at, ticket.run.steps, ticket.run.outcome = ticket.run.steps, steps, outcome
    tries.settle_try(ticket, ticket.run, score)
    resume(player.body)
    return started_at


def skip(town, days):
    town.now += days * 24 * 3600
    town.commit()


def scores():
    return [(each.name, each.score) for each in tries.tries_on(today()).values()]


def owned(town, name, **options):
    player = town.player(name, **options)
    player.body.player.owner = "pat"
    return player


def test_only_an_owners_first_try_counts_and_pays_by_level(town):
    ann, alt, bob = owned(town, "Ann", level=10), owned(town, "Alt"), town.player("Bob")
    for player, score in ((ann, 800), (ann, 2000), (alt, 3000), (bob, 9000)):
        play(player, score)
    assert scores() == [("Bob", 9000), ("Ann", 800)]
    gains = [each.body.gold - 100 for each in (ann, alt, bob)]
    assert gains == [2 * purse(10), 0, tries.MOST_PURSES * purse(1)]


def test_hanging_up_keeps_the_place_once(town):
    ann = town.player("Ann", level=2)
    play(ann, 400, outcome="", steps=60)
    assert "place is kept" in suggestion_for(ann.body).text
    assert "spoil" in ann.do("tale watch")
    assert ann.body.gold == 100
    assert play(ann, 800, outcome="", steps=90) == 60
    assert play(ann, 2000) == 0
    assert (scores(), ann.body.gold) == ([("Ann", 800)], 100 + 2 * purse(2))


def test_a_ticket_that_is_never_settled_uses_a_sitting_and_settles_nothing_later(town):
    ann = town.player("Ann")
    lost = [tries.take_ticket(ann.body) for _ in range(3)]
    assert [each.sitting for each in lost] == [1, 2, 0]
    for ticket in lost:
        tries.settle_try(ticket, ticket.run, 900)
    assert (scores(), ann.body.gold) == ([("Ann", 0)], 100)


def test_one_owner_cannot_play_a_try_on_two_nodes(town):
    ann, alt = owned(town, "Ann"), owned(town, "Alt")
    tries.take_ticket(ann.body)
    with pytest.raises(Refusal, match="Ann is in the middle"):
        tries.take_ticket(alt.body)


def test_a_try_that_passes_midnight_counts_for_the_day_it_began(town):
    ann = town.player("Ann")
    ticket = tries.take_ticket(ann.body)
    skip(town, 1)
    ticket.run.outcome = "won"
    tries.settle_try(ticket, ticket.run, 700)
    resume(ann.body)
    assert scores() == []
    assert "700" in ann.do("tale table yesterday")


def test_a_streak_forgives_one_missed_day_and_a_clock_put_back(town):
    ann, streaks = town.player("Ann"), []
    for days in (0, 1, 2, -1, 1, 1, 3, 40):
        skip(town, days)
        play(ann, 100)
        streaks.append(tries.streak_of(owner_id(ann.body)))
    assert streaks == [1, 2, 3, 3, 3, 4, 1, 1]
    assert len(town.archive.read_all("tale tries")) == len(town.archive.read_all("tale runs")) == 1


def test_a_week_counts_the_best_five_days_from_monday(town):
    ann = town.player("Ann")
    skip(town, 6 - date.fromordinal(today()).weekday())
    for score in (9000, 100, 200, 300, 400, 500, 600, 700):
        play(ann, score)
        skip(town, 1)
    assert "Nobody has played. Last week's best was Ann, with 2,500." in ann.do("tale week")
    skip(town, -1)
    assert tables.tale_facts()["week"] == [{"name": "Ann", "score": 2500, "days": 7}]


def test_runs_can_be_watched_after_ones_own_try_or_the_next_day(town):
    ann, bob, cy = map(town.player, ("Ann", "Bob", "Cy"))
    play(ann, 900)
    assert "spoil" in bob.do("tale watch ann")
    play(bob, 100, "lost")
    assert bob.do("tale watch") == f"[tale watch {today()} Ann]"
    assert str(date.fromordinal(today())) in bob.do("tale table")
    skip(town, 1)
    assert cy.do("tale watch bob yesterday") == f"[tale watch {today() - 1} bob]"
    assert tries.run_by("bob", today() - 1)[0].score == 100


def test_a_try_follows_a_new_name_and_outlasts_its_character(town):
    ann, alt = owned(town, "Ann"), owned(town, "Alt")
    play(ann, 500)
    ann.body.name = "Anna"
    on_rename(ann.body, "Ann")
    assert scores() == [("Anna", 500)]
    on_delete(ann.body)
    play(alt, 900)
    assert scores() == [("somebody", 500)]


def test_a_verdict_names_the_next_score_to_beat():
    assert tables.verdict(999) == "The room calls that an anecdote. At 1,000 it would be a story."
    assert tables.verdict(2200) == "The room calls that a legend."


def test_the_setting_turns_it_all_off(build_town):
    ann = build_town(tales=False).player("Ann", level=2)
    assert ann.do("tale") == ann.do("tale week") == "No tales are told on this board."
    assert (tables.tale_views(), tables.tale_facts(), suggestion_for(ann.body)) == ([], None, None)


def test_a_new_address_keeps_the_place_the_streak_and_the_row(town):
    ann = town.player("Ann")
    skip(town, -date.fromordinal(today()).weekday())
    note_call(ann.body, "192.0.2.1")
    play(ann, 400, outcome="", steps=60)
    note_call(ann.body, "192.0.2.2")
    assert play(ann, 800) == 60
    note_call(ann.body, "192.0.2.3")
    play(ann, 2000)
    assert scores() == [("Ann", 800)]
    skip(town, 1)
    play(ann, 100)
    facts = tables.tale_facts()
    assert facts["day"][0]["streak"] == 2
    assert facts["week"] == [{"name": "Ann", "score": 900, "days": 2}]


def test_a_try_in_progress_is_not_shown_as_given_up(town):
    def result():
        return plain(tables.day_view(today(), "").rows[0][3])

    ann = town.player("Ann")
    tries.take_ticket(ann.body)
    assert result() == "playing"
    resume(ann.body)
    assert result() == "left"
