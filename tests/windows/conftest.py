from contextlib import closing

import pytest

from tests.support.board import Board
from tests.support.systems import WINDOWS

collect_ignore = ["test_from_outside.py", "test_wineserver.py"] if WINDOWS else []


@pytest.fixture
def board(tmp_path):
    with closing(Board(tmp_path)) as board:
        board.add("Ann")
        yield board
