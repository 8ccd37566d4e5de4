"""What a screen reader, or a narrow screen without colour, makes of things that others see."""

import re

import pytest

from axefang.files.rivals import load_rivals
from axefang.game.duels import ladder, lists
from axefang.game.fighting import prose
from axefang.game.model.events import Message, Status
from axefang.game.model.prototypes import Answer
from axefang.game.parsing.interpreter import command_for
from axefang.game.players.identity import identity
from axefang.game.post.digest import digest
from axefang.game.post.parcels import Happening, _keep_for_next_call
from axefang.game.specials import cues
from axefang.game.specials.answers import warn
from axefang.node.screens.prompt import prompt_for
from axefang.node.screens.tables import table
from axefang.node.screens.views import lay_out
from axefang.term.display import Display
from axefang.text import plain

DEFEAT = "Bob beat you in a duel: -16 rating, -75 gold."


@pytest.fixture
def ann(town):
    return town.player("Ann", level=5)


def spoken(view):
    return "\n".join(map(plain, table(view, Display(reader=True))))


@pytest.mark.parametrize(("ansi", "after"), [(True, ""), (False, " Cue: wide.")])
def test_a_warnings_cue_is_repeated_where_colour_cannot_mark_it(town, ann, ansi, after):
    ann.heard()
    warn(ann.body, ann.body, cues.with_cue_marked("It swings wide."), Answer.BRACE)
    town.commit()
    warning = next(each for each in town.events[ann.node] if isinstance(each, Message))
    [step] = lay_out(warning, Display(ansi=ansi))
    assert plain(step.words) == f"It swings wide.{after}"


@pytest.mark.parametrize("answer", Answer)
def test_the_help_lists_every_cue(town, answer):
    line = re.search(f"{answer}: ([a-z, ]+)\\.\n", command_for("brace").help.partition("\n")[2])[1]
    patterns = set(cues._CUES[answer].split("|")) - {"aiming"}
    assert not [each for each in patterns if not re.search(each, line)]


def test_no_wording_of_a_miss_holds_a_cue():
    assert not any(map(cues.answer_shown_by, (*prose._MISSES, *prose._MISSES_OF)))


@pytest.mark.parametrize("health", [0, 20, 40, 100])
def test_the_prompt_of_a_fight_fits_40_columns(health):
    status = Status(*[999] * 6, exp_needed=9, progress=100, foe="a rat", foe_health=health)
    assert len(plain(prompt_for(status, 40))) < 39
    assert "MV999" in plain(prompt_for(status, 80))


def test_a_digest_that_is_cut_names_recap_and_a_readers_is_whole(ann):
    _keep_for_next_call(identity(ann.body), Happening("duel watch", DEFEAT))
    assert "recap" in digest(ann.body, 39).title
    _keep_for_next_call(identity(ann.body), Happening("duel watch", DEFEAT))
    ann.body.player.display["view"] = "reader"
    assert f"{DEFEAT} Type: duel watch" in spoken(digest(ann.body, 39))


def test_the_ladder_has_words_for_its_signs(ann):
    load_rivals()
    ann.body.player.display["view"] = "reader"
    standing = ladder.current_standing(ann.body)
    standing.wins = 2
    ladder.keep(standing)
    words = spoken(lists.ladder_view(ann.body)) + spoken(lists.fights_view(ann.body))
    assert "won 2, lost 0" in words and ", the game's own" in words
    assert "*" not in words
