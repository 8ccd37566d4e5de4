from contextlib import closing

import pytest

from tests.support.board import Board
from tests.support.systems import WINDOWS

# Its faults are made with signals and fcntl.
collect_ignore = ["test_faults.py"] if WINDOWS else []


@pytest.fixture
def board(tmp_path):
    with closing(Board(tmp_path)) as board:
        yield board
