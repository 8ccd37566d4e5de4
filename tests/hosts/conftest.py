from contextlib import closing

import pytest

from tests.support.board import Board


@pytest.fixture
def board(tmp_path):
    with closing(Board(tmp_path)) as board:
        yield board
