import re

import pytest

from axefang.files.game_dir import stock_data
from axefang.term import art, layout
from axefang.term.display import Display
from axefang.text import Role, Span, plain, styled


def test_a_command_is_not_broken_over_two_rows():
    advice = styled("To attack, type: ", Span("cast magic missile", Role.COMMAND))
    rows = layout.rows(advice, Display(cols=30))
    assert list(map(plain, rows)) == ["To attack, type:", "cast magic missile"]


@pytest.mark.parametrize("name", ["HELP", "MOTD"])
@pytest.mark.parametrize("cols", [40, 60, 80])
def test_the_stock_pages_fit_with_every_word_whole(name, cols):
    def shown(cols):
        rows = art.rows((stock_data() / "text" / name).read_bytes(), Display(cols), paged=True)
        return [re.sub(r"\x1b\[[0-9;]*m", "", row) for row in rows]

    assert max(map(len, shown(cols))) < cols
    assert re.findall(r"\w+", " ".join(shown(cols))) == re.findall(r"\w+", " ".join(shown(132)))
