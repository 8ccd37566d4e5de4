"""The `wanderer` command, as real processes."""

import json
import os
import subprocess
import sys
from contextlib import closing

import pytest

from axefang.wanderer.scores import Scores
from tests.support.board import Board

WANDERER = [sys.executable, "-m", "axefang.cli.wanderer"]


@pytest.fixture
def board(tmp_path):
    with closing(Board(tmp_path)) as board:
        board.remove_game()
        yield board


@pytest.fixture
def screens(tmp_path):
    folder = tmp_path / "screens"
    folder.mkdir()
    for number, row, title in ((1, "@*X", "Short"), (3, "!@:*X", "Mined"), (4, "@", "Bare")):
        (folder / f"screen.{number}").write_text(row + "\n" * 16 + title + "\n")
    return folder


def run(*arguments, moves="", **variables):
    command, env = [*WANDERER, *map(str, arguments)], os.environ | variables
    return subprocess.run(command, input=moves, capture_output=True, text=True, env=env)


def sees(terminal, words):
    terminal.until(lambda: words in " ".join(terminal.screen.display), repr(words))


def door(board, screens, **popen):
    return board.piped([*WANDERER, board.config, "1", "--screens", screens], **popen)


def test_a_game_at_the_console_is_scored_marked_and_resumed(board, screens, tmp_path):
    env = os.environ | {"NEWNAME": "O'Ann {0}\x1b", "NEWKEYS": "wsaq", "TERM": "xterm"}
    command = [*WANDERER, "--screens", screens, "--dir", tmp_path]
    ann = board.on_pty(command, env=env)
    sees(ann, "Way")
    ann.send("1Q\x1b[C")
    sees(ann, "Screen 3: Mined")
    assert b"\a" in ann.raw
    ann.send("a")
    sees(ann, "Killed by an exploding landmine")
    ann.send("uq")
    sees(ann, "261")
    assert all(line[79] == " " for line in ann.screen.display)
    ann.send("\x18")
    assert ann.finish() == 0

    listing = run("-z", "--screens", screens, WANDERER_DIR=str(tmp_path)).stdout
    assert "261* 3 O'Ann {0} quitting the game" in " ".join(listing.split())
    assert Scores(tmp_path).top() == []

    again = board.on_pty(command, env=env)
    again.expect("You have reached screen 3")
    again.send("\r~~")
    assert again.finish() == 0
    assert "You scored 0. Your game ended on screen 4, by running out of screens" in again.text


def test_a_door_keeps_the_callers_score_through_a_hang_up_and_makes_no_world(board, screens):
    board.door32(1, alias="Bob")
    bob = door(board, screens, env=os.environ | {"NEWNAME": "Host", "NEWKEYS": "bad"})
    bob.send("lL")
    sees(bob, "Screen 3: Mined")
    bob.process.stdin.close()
    assert bob.finish() == 0
    scores = Scores(board.game.data, screens)
    assert scores.top() == [(260, 3, "Bob", "hanging up", False)]
    assert (scores.reached("BOB"), scores.reached("Host")) == (3, 0)
    assert [path.name for path in board.game.root.rglob("*")] == ["DATA", "WANDERER.DB"]


def test_an_idle_caller_without_ansi_gets_a_plain_map_and_a_score(board, screens):
    board.game.root.mkdir()
    board.settings(idle_minutes=0.02)
    board.door32(1, ansi=0)
    caller = door(board, screens)
    caller.send("l")
    assert caller.finish() == 0
    assert "| @X " in caller.text and b"\x1b" not in caller.raw
    assert Scores(board.game.data, screens).top() == [(10, 1, "Caller", "dozing off", False)]


def test_a_fall_is_shown_on_its_way(board, screens):
    (screens / "screen.1").write_text(" O\n @" + "\n" * 16)
    board.door32(1)
    caller = door(board, screens)
    caller.send("#")
    sees(caller, "| @")
    before = len(caller.raw)
    caller.send("l")
    caller.until(lambda: caller.screen.display[17].startswith("| O"))
    assert caller.raw[before:].count(b"O") > 5


def test_a_replay_prints_json_without_loading_the_terminal(screens):
    done = run("--replay", screens / "screen.1", moves="l \r\nl\n", PYTHONPROFILEIMPORTTIME="1")
    result = json.loads(done.stdout)
    assert (result["outcome"], result["score"], result["diamonds"]) == ("won", 260, 1)
    assert "click" in done.stderr and "term.screen" not in done.stderr


def test_bad_input_gets_one_line_and_a_failure(screens, tmp_path):
    (screens / "screen.2").write_text("@\n \t" + "\n" * 16)
    for done, words in (
        (run("--replay", screens / "screen.1", moves="l\nlx"), "line 2, column 2: 'x'"),
        (run("--replay", screens / "screen.2"), "row 2, column 2"),
        (run("--replay", screens / "screen.9"), "screen.9"),
        (run("--dir", tmp_path, NEWKEYS="aab"), "four different keys"),
        (run("--dir", tmp_path, "--screens", tmp_path), "holds no screens"),
    ):
        assert done.returncode == 1 and words in done.stderr and done.stderr.count("\n") == 1
