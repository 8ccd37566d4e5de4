import pytest

from axefang.files.game_dir import GameDir
from axefang.files.world.build import write_world
from tests.fuzz.mutations import WORLD


@pytest.fixture
def game(tmp_path, monkeypatch):
    monkeypatch.setattr("os.fsync", lambda _: None)  # thousands of files, and none to keep
    game = GameDir(tmp_path / "game")
    write_world(game, WORLD)
    return game
