"""The commands that read characters on file, on real hubs in one process."""

from axefang.game.duels.setup import WON
from axefang.sysop.scores import score_report
from tests.node.test_god_dialogs import PASSWORD, call, game, make  # noqa: F401

# ruff: noqa: F811 (the fixtures)


def playing(call, name, level=6):
    line = call(name)
    make(line.hub, name, name.casefold(), level)
    line.do(name, PASSWORD)
    return line


def test_finger_shows_the_absent_but_not_their_owner_or_unwelcome_words(call):
    ann, bob = playing(call, "Ann"), call("Secret")
    make(bob.hub, "Bob", "secret", 7)
    bob.do("bob", PASSWORD, "motto {actor} was here", "talents 1")
    assert "on now" in ann.do("finger BOB")
    bob.do("quit")
    shown = ann.do("finger bob")
    assert all(each in shown for each in ("7, human warrior", "Hobnails", "{actor} was here"))
    assert "within a day" in shown and "secret" not in shown.casefold()
    assert "was here" not in ann.do("ignore bob", "finger bob")
    assert "the game's own" in ann.do("finger maudie")
    assert "no character of that name" in ann.do("finger nobody")


def test_a_company_reaches_the_absent_the_bulletins_and_the_scores(call, game):
    ann, bob = playing(call, "Ann"), call("Bob")
    make(bob.hub, "Bob", "bob", 6)
    with ann.hub.transaction():
        ann.visit.actor.gold = 100
    assert "You invite Bob" in ann.do("company found Wet Hens", "company invite bob")
    assert "Ann invites you" in bob.do("bob", PASSWORD)
    bob.do("company join", "quit")
    call("Bob").do("bob", PASSWORD, "quit")
    facts = score_report(ann.hub).facts
    assert facts["companies"] == [{"name": "Wet Hens", "callers": 1, "points": 2}]
    assert facts["seat"]["written"] and facts["ladder"][0]["written"]
    with ann.hub.scribe.files_at_rest():
        bulletin = (game.root / "BULLETINS" / "RIVALS.ASC").read_text()
    assert "Wet Hens" in bulletin and facts["ladder"][0]["name"] in bulletin


def test_a_duel_won_against_an_absent_reeve_wins_the_seat(call, monkeypatch):
    def win(visit, private_world):
        private_world.run.outcome = WON
        yield from ()

    monkeypatch.setattr("axefang.node.private.play", win)
    for name in ("Ann", "Bob"):
        line = playing(call, name)
        assert "You are Reeve" in line.do("seat challenge", "y")
        line.do("quit")
    assert "Bob has taken the seat" in call("Ann").do("ann", PASSWORD)


def test_a_duel_that_cannot_be_is_refused_before_the_lesson(call):
    ann = playing(call, "Ann")
    make(ann.hub, "Bob", "bob", 1)
    shown = ann.do("duel bob")
    assert "cannot be duelled" in shown and "brace" not in shown
