"""The sysop's commands through pip's launcher, beside real nodes that hold the game's files."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.board import PASSWORD, PATIENCE
from tests.support.diku_areas import MERC
from tests.support.systems import WINDOWS

pytestmark = pytest.mark.skipif(not WINDOWS, reason="needs Windows")

LAUNCHER = Path(sys.executable).with_name("axefang.exe")


@pytest.fixture
def shell(board):
    def run(line):
        done = subprocess.run(
            [LAUNCHER, *line.split()],
            input="",
            capture_output=True,
            text=True,
            cwd=board.folder,
            timeout=4 * PATIENCE,
        )
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout) if "--json" in line else done.stdout

    return run


def test_a_caller_is_heard_muted_renamed_kicked_and_banned(board, shell):
    shell("settings chat_log true")
    ann = board.pipes(1).log_in("Ann")
    ann.do("say good day", "You say")
    ann.do("typo the plaque", "Thank")
    assert "good day" in shell("chat Ann")
    assert "the plaque" in shell("reports")
    shell("reports close 1")
    assert shell("reports list --json") == []
    shell("players mute Ann")
    ann.do("say again", "muted")
    shell("players unmute Ann")
    ann.do("say again", "You say")
    shell("players kick Ann")
    assert ann.finish() == 0
    shell("players rename Ann Greta")
    shell("players ban Greta --for 1d")
    shell("bans add 203.0.113.0/24")
    assert len(shell("bans list --json")) == 2
    shell("players unban Greta")
    shell("bans lift 203.0.113.0/24")
    assert shell("bans --json") == []
    assert "Ann" in shell("log")


def test_a_new_character_waits_for_approval(board, shell):
    shell("settings signups approved")
    caller = board.pipes(1)
    caller.expect("Name:")
    caller.do(f"Bob\r\r\r\r{PASSWORD}\r{PASSWORD}", "sysop")
    assert "Bob" in shell("players waiting")
    shell("players approve Bob")
    caller.log_in("Bob").quit()


def test_the_game_is_boosted_closed_and_opened_under_a_caller(board, shell):
    ann = board.pipes(1).log_in("Ann")
    shell("announce Tea at four")
    ann.expect("Tea at four")
    shell("boost 3h")
    ann.expect("ouble experience")
    shell("close --in now --reason disk")
    assert ann.finish() == 0
    assert "closed" in shell("status")
    shell("open")
    board.pipes(1).log_in("Ann").quit()


def test_a_season_ends_with_a_backup(board, shell):
    board.add("Bob", level=6)
    ended = shell("season end --yes --json")
    assert Path(ended["backup"]).name in shell("backups")
    assert "This is season 2." in shell("season show")
    assert board.show("Bob")["level"] == 1


def test_an_area_is_imported_played_by_bots_assigned_and_removed_under_a_caller(board, shell):
    (board.folder / "salt.are").write_text(MERC)
    board.add("Zeus", level=25)
    ann = board.pipes(1).log_in("Ann")
    shell("import-area salt.are --open")
    assert shell("playtest --area merc-salt --json")["areas"][0]["pace"]
    shell("areas assign merc-salt Zeus")
    assert "Zeus" in shell("areas")
    ann.do("credits", "Salt Works")
    shell("remove merc-salt")
    ann.do("credits", "Nobody")
    ann.quit()


def test_a_tale_is_saved_and_verified(board, shell):
    ann = board.pipes(1).log_in("Ann")
    ann.do("tale", "Ready?")
    ann.do("y", "Score 0")
    ann.do("yield", "Streak")
    shell("tale save Ann ann.json")
    assert "0 points, lost" in shell("tale verify ann.json")
    ann.quit()


def test_the_manual_and_the_service_unit_are_printed(shell):
    assert "DOOR.BAT" in shell("manual windows")
    assert "serve" in shell("service --user bbs")
