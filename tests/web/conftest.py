import os
import shutil
from contextlib import closing

import pytest

from tests.support.board import Board
from tests.support.web import Site


@pytest.fixture
def board(tmp_path):
    with closing(Board(tmp_path)) as board:
        yield board


@pytest.fixture
def site(board):
    with closing(Site(board)) as site:
        yield site


@pytest.fixture(scope="session")
def tool():
    def find(name):
        path = shutil.which(name) or shutil.which(name, path="/usr/sbin")
        if not path:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
        return path

    return find
