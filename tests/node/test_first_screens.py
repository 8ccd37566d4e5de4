"""What a newcomer is shown fits 24 rows, at any width."""

import re
from random import Random
from types import SimpleNamespace

import pytest

from axefang.files.game_dir import stock_data
from axefang.game.parsing.interpreter import Rank, commands_for
from axefang.node.newcomer import create_character
from axefang.node.screens.art import show_help_screen
from axefang.term import art, layout
from axefang.term.dialog import Display, Say
from axefang.term.frame import FIXED_ROWS
from axefang.text import plain

HELP = stock_data() / "text" / "HELP"


def help_rows(path, cols):
    draw, _ = show_help_screen(path, Display(cols))
    rows = art.rows(draw.art, Display(cols), paged=True)
    return [re.sub(r"\x1b\[[0-9;]*m", "", row) for row in rows]


@pytest.mark.parametrize("cols", [40, 60, 78, 79, 80])
def test_help_is_one_screen(cols):
    rows = help_rows(HELP, cols)
    assert len(rows) < 24 - FIXED_ROWS and max(map(len, rows)) < cols


def test_the_narrow_help_names_only_commands(town):
    listed = {word for row in help_rows(HELP, 40)[1:15] for word in row.split()[1:]}
    assert {"kill", "quit"} <= listed <= {each.name for each in commands_for(Rank.MORTAL)}


def test_a_sysop_s_own_help_is_shown_at_any_width(tmp_path):
    (tmp_path / "HELP").write_bytes(HELP.read_bytes() + b"Ask the miller.\n")
    assert help_rows(tmp_path / "HELP", 40)[-1] == "Ask the miller."


@pytest.mark.parametrize("cols", [40, 60, 72, 80])
def test_each_question_of_creation_is_one_screen(cols):
    display = Display(cols)
    visit = SimpleNamespace(
        hub=SimpleNamespace(dice=Random(1)), call=SimpleNamespace(display=display)
    )
    dialog = create_character(visit, "Ann")
    for answer, words in ((None, "Ogre"), ("human", "Barbarian"), ("monk", "CON lasts")):
        rows, step = [], dialog.send(answer)
        while isinstance(step, Say):
            rows += list(map(plain, layout.rows(step.words, display))) or [""]
            step = next(dialog)
        assert len(rows) < 24 and words in " ".join(rows)
