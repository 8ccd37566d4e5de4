"""A small game with one character, Hilda, and the shell commands run on it in this process."""

import json
import logging
import os
import shutil

import pytest
from click.testing import CliRunner

from axefang.cli import main
from axefang.files.game_dir import GameDir
from axefang.game.model.terms import Class, Race
from axefang.game.players.login import enter
from axefang.share.lifecycle import opened
from axefang.sysop.players import add_player


@pytest.fixture(scope="session")
def first_game(tmp_path_factory):
    game = GameDir(tmp_path_factory.mktemp("first") / "game")
    with opened(game) as hub:
        add_player(hub, "Hilda", Race.HUMAN, Class.WARRIOR, 1, "sesame")
    return game


@pytest.fixture
def game(first_game, tmp_path):
    return GameDir(shutil.copytree(first_game.root, tmp_path / "game"))


@pytest.fixture
def shell(game, monkeypatch):
    monkeypatch.setattr(logging.root, "handlers", [])
    monkeypatch.setattr(logging.root, "level", logging.root.level)
    monkeypatch.setattr(os, "umask", lambda mask: 0)

    def run(*words, input=None, status=0, folder=game.root):
        words = [*map(str, words), *(["--dir", str(folder)] if folder else [])]
        result = CliRunner().invoke(main, words, input=input, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return json.loads(result.stdout) if "--json" in words else result.output

    return run


@pytest.fixture
def play():
    """Put a character in the world on node 1, as logging in does. Returns its notices."""

    def log_in(hub, name="Hilda"):
        with hub.transaction():
            hub.mailbox.put_up(1)
            loaded = hub.roster.load(hub.roster.find(name))
            enter(loaded.saved, 1)
        hub.mailbox.take()
        return loaded.notices

    return log_in


@pytest.fixture
def spoil():
    def flip(path, offset):
        data = bytearray(path.read_bytes())
        data[offset] ^= 0x55
        path.write_bytes(data)

    return flip
