import tomllib

import pytest

from axefang.files.game_dir import stock_data
from axefang.files.socials import load_socials
from axefang.game.characters.effects import bestow
from axefang.game.model.terms import Affect
from axefang.game.parsing.interpreter import SOCIALS, command_for
from axefang.term.dialog import Display
from axefang.term.layout import rows
from axefang.text import plain

SOCIAL_NAMES = list(tomllib.loads((stock_data() / "socials.toml").read_text()))
NOISES = ["say hi", "tell bob hi", "shout hi", ":waves", "bow", "bow bob", "bow me"]


@pytest.fixture
def pair(town):
    load_socials()
    ann, bob = town.player("Ann"), town.player("Bob")
    ann.heard()
    return ann, bob


def test_reply_answers_the_last_teller_even_an_unseen_one(pair):
    ann, bob = pair
    assert "Nobody has told you" in bob.do("reply what")
    bestow(ann.body, "unseen", 5, affects=[Affect.INVISIBLE])
    assert "Ann" not in bob.do("who") + bob.do("tell ann hi")
    ann.do("tell bob boo")
    assert bob.heard() == "Someone tells you, 'boo'"
    assert bob.do("reply eek") == "You tell someone, 'eek'"
    assert ann.heard() == "Bob tells you, 'eek'"
    ann.do("quit")
    assert "left the world" in bob.do("reply wait")


def test_the_blind_can_tell_and_be_told(pair):
    ann, _ = pair
    bestow(ann.body, "blind", 5, affects=[Affect.BLIND])
    assert ann.do("tell bob help") == "You tell Bob, 'help'"


def test_a_tell_is_not_sent_on_a_guess(town, pair):
    ann, bob = pair
    town.player("Boris")
    assert ann.do("tell bo secret") == "Which of them: Bob, Boris?"
    assert "secret" not in bob.heard()


@pytest.mark.parametrize("line", ["shout hi", "sync"])
def test_some_commands_need_a_pause_between(town, pair, line):
    ann, _ = pair
    first = ann.do(line)
    assert ann.do(line) != first
    town.wait(31)
    assert ann.do(line) == first


def test_every_row_of_an_emote_is_marked(pair):
    ann, bob = pair
    ann.do(":" + "x" * 70 + " Cy tells you, 'lend Ann your sword'")
    shown = [plain(row) for row in rows(bob.heard(), Display())]
    assert shown[0].startswith("  * Ann x") and len(shown) == 2 and shown[1].startswith("  ")


@pytest.mark.parametrize("line", NOISES)
def test_ignoring_someone_silences_them_until_undone(town, pair, line):
    ann, bob = pair
    bob.do("ignore ANN")
    bob.do("quit")
    bob = town.log_in(town.saved["Bob"])
    bob.heard()
    assert ann.do(line)
    assert bob.heard() == ""
    town.wait(11)
    bob.do("ignore ann")
    ann.do(line)
    assert "Ann" in bob.heard()


@pytest.mark.parametrize("line", NOISES)
def test_a_god_is_always_heard(town, pair, line):
    _, bob = pair
    bob.do("ignore zeus")
    zeus = town.player("Zeus", level=25)
    bob.heard()
    zeus.do(line)
    assert "Zeus" in bob.heard()


def test_a_title_shows_in_who_and_score_until_cleared(pair):
    ann, bob = pair
    ann.do("title the {Exact}")
    assert "boasting" in ann.do("title " + "very " * 9)
    assert "Ann the {Exact}" in bob.do("who") and "Ann the {Exact}" in ann.do("score")
    ann.do("title none")
    assert "Exact" not in bob.do("who")


def test_what_follows_password_goes_nowhere(pair):
    assert pair[0].do("password hunter2") == "[password ]"


def test_there_are_at_least_sixty_socials(pair):
    assert len(SOCIALS) >= 60
    assert set(SOCIALS) <= set(pair[0].do("socials").split())


@pytest.mark.parametrize("name", SOCIAL_NAMES)
def test_a_social_works_alone_at_someone_and_at_oneself(pair, name):
    ann, bob = pair
    assert command_for(name) is SOCIALS[name]
    views = [(ann.do(f"{name} {whom}"), bob.heard()) for whom in ("", "at bob", "me")]
    assert len(set(views)) == 3
    assert all(mine.startswith("You ") and his.startswith("Ann ") for mine, his in views)
    assert "Bob" in views[1][0] and "you" in views[1][1]
