"""A command that declares nothing is safe, and changes nothing that players already type."""

from importlib import import_module
from pathlib import Path
from unittest.mock import patch

import pytest

from axefang.files.socials import load_socials
from axefang.game.characters.parties import bind
from axefang.game.core.messages import act
from axefang.game.model.character import Bond
from axefang.game.model.terms import Position
from axefang.game.parsing import interpreter
from axefang.game.parsing.interpreter import COMMANDS, SOCIALS, Rank, command, command_for, perform

NEW = """
    chant duel finger ladder market tale boast report typo bug idea brace forge triggers aaa banish
"""


def released(rank):
    lines = Path(__file__).with_name("released-abbreviations.txt").read_text().splitlines()[1:]
    meanings = {word: (names * 3)[rank - 1] for word, *names in map(str.split, lines)}
    return {word: name for word, name in meanings.items() if name != "-"}


def chant(actor, args):
    """chant <words>: intone something."""
    act("{actor} {chant}, '{words}'", actor=actor, words=args.rest())


@pytest.fixture(autouse=True)
def table():
    load_socials()
    with patch.dict(COMMANDS):
        yield
    interpreter._meanings.cache_clear()


@pytest.mark.parametrize("rank", Rank)
def test_every_prefix_of_every_word_means_what_it_did_in_the_last_release(rank):
    wanted = released(rank)
    assert len(wanted) > 800
    assert {word: command_for(word, rank).name for word in wanted} == wanted


@pytest.mark.parametrize("needed", Rank)
def test_new_commands_take_no_abbreviation_that_is_in_use(needed):
    before = {(word, rank): command_for(word, rank) for rank in Rank for word in released(rank)}
    # With one that sorts ahead of all the other words that each released prefix fits.
    names = {*NEW.split(), *(f"{word}0" for word in released(Rank.SYSOP) if len(word) < 4)}
    for name in names - set(COMMANDS):
        command(name, rank=needed)(chant)
    moved = {word for (word, rank), entry in before.items() if command_for(word, rank) is not entry}
    assert moved <= names & set(SOCIALS)


def test_a_command_named_as_a_social_takes_only_the_whole_word():
    command("hiccup")(chant)
    assert command_for("hiccup") is COMMANDS["hiccup"]
    assert command_for("hicc") is SOCIALS["hiccup"]


def test_chant_as_the_manual_has_it(town):
    command("chant", position=Position.RESTING)(chant)
    zeus, ann, goat = town.player("Zeus", level=25), town.player("Ann"), town.mob("goat")
    assert ann.do("chan boo") == "You chant, 'boo'"
    assert "boo" in zeus.heard()
    assert command_for("ch").name == "news"

    assert not perform(goat.body, "chant boo")
    bind(goat.body, ann.body, Bond.CHARMED)
    assert "not an order" in ann.do("order goat chant boo")
    zeus.do("mute ann")
    ann.heard()
    assert ann.do("chant boo") == "The gods have taken your voice."
    assert "boo" not in zeus.heard()


def test_a_new_command_leaves_a_phrase_alone(town):
    command("headbutt")(chant)
    assert "Temple" in town.player("Ann").do("head north")


@pytest.mark.parametrize(("name", "short"), [("chant", "ch"), ("inv", ""), ("tale", "tal")])
def test_claiming_an_abbreviation_that_is_in_use_is_refused(name, short):
    with pytest.raises(ValueError, match="would mean both"):
        command(name, short=short)(chant)


def test_an_abbreviation_must_fit_the_name():
    with pytest.raises(ValueError, match="not an abbreviation of chant"):
        command("chant", short="zz")(chant)


def test_a_claimed_abbreviation_outlasts_later_commands():
    command("chant", short="cha")(chant)
    command("chance")(chant)
    assert command_for("chan").name == "chant"


def test_the_released_lists_are_still_right():
    lists, decrees = (import_module(f"axefang.game.{n}") for n in ("vocabulary", "gods.decrees"))
    assert {"say", "title", "post"} <= decrees.SPEECH and "mail" not in decrees.SPEECH
    assert {"look", "help", "quit"} == decrees.OPEN_TO_THE_FROZEN
    assert {"say", "password"} <= lists.VERBATIM and "look" not in lists.VERBATIM
    assert {"north", "kick"} <= lists.OPEN_TO_MOBS and "buy" not in lists.OPEN_TO_MOBS
    assert "look" in lists.MOTIONLESS and "kill" not in lists.MOTIONLESS
    assert lists.OTHER_WORDS["train"] == "practice"
    for entry in COMMANDS.values():
        for short in entry.claims - set(lists.PRECEDENCE):
            assert next(name for name in lists.PRECEDENCE if name.startswith(short)) in entry.names
