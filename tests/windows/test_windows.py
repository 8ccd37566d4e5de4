"""What only Windows has: batch files, .exe launchers, and files that cannot move while open."""

import json
import os
import shutil
import socket
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from axefang.files.disk import remove_file, write_file
from axefang.share.lifecycle import opened
from axefang.sysop.setup import set_up
from tests.support.board import PATIENCE, eventually
from tests.support.systems import WINDOWS

pytestmark = pytest.mark.skipif(not WINDOWS, reason="needs Windows")

SCRIPTS = Path(sys.executable).parent
AXE_BAT = b"cd doors\\axe\r\nAXE node%1.cfg %1\r\ncd..\r\ncd..\r\n"


@pytest.fixture
def axe_bat(board):
    """The 1995 layout. Returns Popen's options for a host that calls AXE.BAT."""
    home = board.folder / "doors" / "axe"
    home.mkdir(parents=True)
    (board.folder / "AXE.BAT").write_bytes(AXE_BAT)
    for node in (1, 2):
        values = (board.folder / f"node{node}", 0, "B", "S", 0, 0, 0, 0, r"dir = ..\..\game")
        (home / f"NODE{node}.CFG").write_text("\n".join(map(str, values)))
    return {"cwd": board.folder, "env": os.environ | {"PATH": f"{SCRIPTS};{os.environ['PATH']}"}}


def test_axe_bat_serves_a_caller_on_pipes_and_another_on_a_socket(board, axe_bat):
    board.add("Bob"), board.door32(1)
    ann = board.piped(["cmd", "/c", "AXE.BAT", "1"], **axe_bat)
    bob = board.socket(2, command=["cmd", "/c", "AXE.BAT", "2"], **axe_bat)
    ann.log_in("Ann"), bob.log_in("Bob")
    ann.do("get dagger\rgive dagger bob", "You give")
    bob.expect("Ann gives a dagger to you.")
    ann.quit(), bob.hang_up()
    assert bob.process.wait(PATIENCE) == 0
    assert not list(board.game.data.glob("MULTI.DAT*"))
    assert "a dagger" in board.items("Bob")


def test_axe_bat_can_lie_in_the_doors_folder_beside_a_copy_of_the_launcher(board, axe_bat):
    home = board.folder / "doors" / "axe"
    shutil.copy(SCRIPTS / "axe.exe", home)
    script = (board.folder / "AXE.BAT").replace(home / "AXE.BAT")
    board.socket(1, command=["cmd", "/c", script, "1"], cwd=board.folder).log_in("Ann").quit()


def test_door_bat_plays_twice_on_a_socket_that_the_host_keeps(board):
    set_up(board.game, "The Den", "Wolf")
    home = board.game.root.rename(board.folder / "a door")
    caller, host = pair = socket.socketpair()
    command = [home / "DOOR.BAT", "1", "--drop", board.folder / "node1"]
    with host:
        for _ in range(2):
            ann = board.socket(1, pair, command).log_in("Ann")
            ann.quit()
            assert "Back to The Den" in ann.text
        caller.sendall(b"menu")
        assert b"menu" in eventually(lambda: host.recv(999))


def test_door_bat_finds_a_python_under_a_name_outside_ascii(board, monkeypatch):
    venv = board.folder / "José's 100%"
    (venv / "Scripts").mkdir(parents=True)
    shutil.copy(Path(sys.prefix, "pyvenv.cfg"), venv)
    monkeypatch.setattr(sys, "executable", shutil.copy(sys.executable, venv / "Scripts"))
    set_up(board.game, "The Den", "Wolf")
    board.door32(1)
    command = [board.game.root / "DOOR.BAT", "1", "--drop", board.folder / "node1"]
    env = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    board.piped(command, env=env).log_in("Ann").quit()


def test_a_refusal_reaches_the_sysops_pipe_as_well_as_the_callers(board):
    board.settings(idle_minuets=3), board.door32(1)
    done = board.run(board.config, 1, check=False)
    assert "out of order" in done.stdout
    assert "idle_minutes" in done.stderr


def test_arguments_are_not_expanded_and_any_letter_can_be_printed(board):
    home = board.folder / "Ωmega"
    board.run("init", home, "--board", "$OS", "--sysop", "*")
    assert "\n$OS\n" in (config := (home / "node.cfg").read_text())
    assert "\n*\n" in config


def hold_for_a_moment(path):
    """As a virus scanner does."""
    threading.Timer(0.3, path.open("rb").close).start()


def test_a_file_that_is_open_for_a_moment_is_still_replaced_and_removed(tmp_path):
    write_file(path := tmp_path / "file", b"old")
    hold_for_a_moment(path)
    write_file(path, b"new")
    assert path.read_bytes() == b"new"
    hold_for_a_moment(path)
    remove_file(path)
    assert not path.exists()


def test_the_world_wakes_and_sleeps_though_its_file_is_open_for_a_moment(board):
    live, asleep = board.game.data / "MULTI.DAT", board.game.data / "WORLD.SAV"
    hold_for_a_moment(asleep)
    with opened(board.game):
        assert (live.exists(), asleep.exists()) == (True, False)
        hold_for_a_moment(live)
    assert (live.exists(), asleep.exists()) == (False, True)


def test_a_backup_taken_during_play_is_restored_once_all_have_left(board):
    ann = board.pipes(1).log_in("Ann")
    ann.do("get dagger", "You take")
    board.run("backup", "--dir", "game")
    [archive] = board.game.backups.glob("*.zip")
    assert "Nodes are running" in board.run("restore", archive, "--dir", "game", check=False).stderr
    ann.do("drop dagger", "You drop")
    ann.quit()
    board.run("restore", archive, "--dir", "game")
    assert "a dagger" in board.items("Ann")


def test_wanderer_is_a_door_too(board):
    caller = board.socket(1, command=[SCRIPTS / "wanderer.exe", board.config, "1"])
    caller.until(lambda: "Caller" in caller.text or "Score" in caller.text)
    caller.hang_up()
    assert caller.process.wait(PATIENCE) == 0


def test_wanderer_replays_through_its_launcher(tmp_path):
    screen = next(Path(__file__).parents[2].glob("data/wanderer/**/screen.1"))
    done = subprocess.run(
        [SCRIPTS / "wanderer.exe", "--replay", screen], input=b" \r\n", capture_output=True
    )
    assert "score" in json.loads(done.stdout)
