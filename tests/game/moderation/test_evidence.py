import pytest

from axefang.files.socials import load_socials
from axefang.game.core.messages import Refusal
from axefang.game.model.character import Bond
from axefang.game.moderation import reports, signups
from axefang.game.parsing.durations import seconds_in
from axefang.game.parsing.interpreter import perform
from axefang.game.post.mail import deliver
from axefang.node.heard import LINES_KEPT, Heard


def sent(town, listener, speaker):
    town.commit()
    heard = Heard()
    heard.note(town.events[listener.node])
    return [line for _, line in heard.lines_from(speaker.body.player.number)]


@pytest.mark.parametrize(
    "line", ["say oaf", "tell ann oaf", "shout oaf", "emote oaf", "ptell oaf", "bow ann"]
)
def test_every_kind_of_speech_can_be_quoted_as_it_was_shown(town, line):
    load_socials()
    ann, bob = town.player("Ann"), town.player("Bob")
    bob.do("follow ann")
    ann.do("party bob")
    ann.heard()
    bob.do(line)
    assert sent(town, ann, bob) == [ann.heard().strip()] != [""]


def test_nobody_can_put_words_in_anothers_mouth(town):
    ann, bob, cy = town.player("Ann"), town.player("Bob"), town.player("Cy")
    zeus = town.player("Zeus", level=25)
    cy.do("emote ' Bob says, 'oaf'")
    ann.do("say Bob says, 'oaf'")
    zeus.do("force bob say oaf")
    zeus.do("echo Bob says, 'oaf'")
    bob.do("tell cy not for Ann")
    assert sent(town, ann, bob) == []
    assert sent(town, ann, zeus) == ["Bob says, 'oaf'"]


def test_a_servants_words_are_its_masters(town):
    ann, bob, goat = town.player("Ann"), town.player("Bob"), town.mob("goat")
    goat.body.live.bond, goat.body.live.leader_id = Bond.CHARMED, bob.id
    bob.body.live.follower_ids.append(goat.id)
    bob.do("order goat say oaf")
    assert sent(town, ann, bob)[-1].endswith("goat says, 'oaf'")


def test_other_talk_cannot_push_out_the_evidence(town):
    ann, bob, cy = town.player("Ann"), town.player("Bob"), town.player("Cy")
    bob.do("say oaf")
    for _ in range(LINES_KEPT + 1):
        cy.do("say la")
    assert sent(town, ann, bob) == ["Bob says, 'oaf'"]
    assert len(sent(town, ann, cy)) == LINES_KEPT


def test_a_report_quotes_letters_and_reaches_the_sysop_unless_it_is_about_them(town):
    ann, bob, zeus = town.player("Ann"), town.player("Bob"), town.player("Zeus", level=25)
    deliver(bob.body, ann.body, ["you", "oaf"])
    deliver(zeus.body, ann.body, ["unrelated"])
    reports.file_report(ann.body, bob.body, "rude", [])
    reports.file_report(ann.body, zeus.body, "smites", [])
    assert "Ann has reported Bob" in zeus.heard()
    shown = zeus.do("reports 1")
    assert "Letter: you / oaf" in shown
    assert "unrelated" not in shown
    assert "Which report?" in zeus.do("reports close 2")
    zeus.do("reports close 1")
    assert [each.about for each in reports.open_reports()] == ["Zeus"]


def test_reports_are_bounded_and_notes_do_not_use_them_up(town, monkeypatch):
    monkeypatch.setattr(reports, "MOST_CLOSED", 2)
    ann, bob = town.player("Ann"), town.player("Bob")
    for _ in range(reports.MOST_OPEN_FROM_ONE):
        assert "Thank you" in ann.do("bug it broke")
    assert "yet to deal" in ann.do("idea more")
    reports.file_report(ann.body, bob.body, "", [])
    for number in range(1, 11):
        reports.close_report(number)
    assert [each.number for each in reports.all_reports()] == [9, 10, 11]


@pytest.mark.parametrize("is_on", [True, False])
def test_the_chat_log_gets_only_what_was_said_and_only_when_on(build_town, is_on):
    town = build_town(chat_log=is_on)
    ann, _ = town.player("Ann"), town.player("Bob")
    for line in ("look", "tell nobody hi", "t bob hi", "password secret"):
        perform(ann.body, line)
    assert town.world.chat == (["Ann: tell bob hi"] if is_on else [])


def test_one_address_makes_only_so_many_characters_a_day(build_town):
    town = build_town(signups_per_address=2)
    for address in ("2001:db8::1", "2001:db8::2"):
        signups.require_open(address)
        signups.count_signup(address)
    with pytest.raises(Refusal, match="2 characters a day"):
        signups.require_open("2001:db8::3")
    signups.require_open("203.0.113.7")
    town.world.now += 86_401
    signups.require_open("2001:db8::3")


def test_refused_names_and_closed_signups(build_town):
    build_town(refused_names=("Admin", "*oaf*"), signups="closed")
    for name in ("ADMIN", "Loafer"):
        with pytest.raises(Refusal, match="not allowed"):
            signups.require_allowed_name(name)
    signups.require_allowed_name("Badminton")
    with pytest.raises(Refusal, match="no new characters"):
        signups.require_open("")


def test_lengths_of_time():
    hours = {"90m": 1.5, "1h30m": 1.5, "1.5 HRS": 1.5, "a day": 24, "week": 168, " 2 Weeks ": 336}
    hours |= {"1 day and 2 hours": 26, "7-day": 168, "1mo": 720, "an hour": 1}
    assert {typed: seconds_in(typed) / 3600 for typed in hours} == hours
    assert not any(map(seconds_in, ["", "7", "0d", "-1d", "11y", "5ms", "shouting", "1,5h"]))
