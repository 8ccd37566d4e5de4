import json
import os
import signal
import subprocess
import time
from contextlib import closing

import pytest
from blessed import Terminal

from axefang.cli import main
from axefang.cli.admin._console import Console
from axefang.cli.admin._drawing import Drawing
from axefang.cli.admin._shell import Shell
from axefang.files.closure import read_closure
from axefang.share.errors import ShareError
from axefang.share.lifecycle import closed_for_work
from tests.support.board import AXEFANG, Board
from tests.support.board import Terminal as Screen

PLAIN = Terminal(force_styling=None)


@pytest.fixture
def board(tmp_path):
    with closing(Board(tmp_path)) as board:
        board.add("Bob")
        yield board


@pytest.fixture
def console(board):
    mask = os.umask(0o022)  # the program sets its own
    console = Console(Shell(main, board.game, board.game.root))
    yield console
    os.umask(mask)


def press(console, *keys):
    """A word in capitals is a key's name. Returns the screen."""
    for key in keys:
        for each in [key] if key.isupper() and len(key) > 1 else key:
            console.press(each)
    return "\n".join(Drawing(PLAIN, console, 80, 24).lines())


def test_a_ban_is_for_a_week_and_shows_its_command(board, console):
    board.add("Abob")
    screen = press(console, "2/bob", "ENTER", "b", "ENTER", "-rude {x}")
    assert "$ axefang players ban Bob --for 7d --reason" in screen
    assert console.shell.read(["bans"]) == []
    assert "Bob is banned until" in press(console, "ENTER")
    assert [(it["name"], it["reason"]) for it in console.shell.read(["bans"])] == [
        ("Bob", "-rude {x}")
    ]
    assert "no longer banned" in press(console, "4u", "ENTER")
    with closed_for_work(board.game):  # which refuses if the console is still in the game
        assert console.rows == []


def test_the_keys_for_a_boost_the_web_and_closing(board, console):
    assert "Double experience" in press(console, "x", *["ENTER"] * 3)
    press(console, "ENTER", "w", str(board.folder / "www"), "ENTER")
    assert "Bob" in (board.folder / "www" / "SCORES.HTML").read_text("utf-8")
    press(console, "ENTER", "c", *["ENTER"] * 3)
    closure = read_closure(board.game)
    assert closure.ends - closure.starts == pytest.approx(600)


def test_a_season_ends_only_when_the_word_is_typed(board, console):
    board.add("Ann", level=5)
    screen = press(console, "s", "ENTER")
    assert "2 mortals" in screen and "Champion: Ann" in " ".join(screen.split())
    assert board.show("Ann")["level"] == 5
    assert "Season 1 is over" in press(console, "end", "ENTER")
    assert board.show("Ann")["level"] == 1


def test_a_setting_is_checked_as_it_is_typed(board, console):
    assert "and not '99'" in press(console, "7/exp_rate", "ENTER", "ENTER", "99")
    press(console, "ENTER")
    assert "exp_rate" not in board.game.settings.read_text()
    press(console, "BACKSPACE", "ENTER")
    assert "exp_rate = 9" in board.game.settings.read_text()


def test_a_refused_command_keeps_its_form(board, console):
    board.add("Ann")
    assert "already a character called Bob" in press(console, "2rbob", "ENTER")
    assert "Ann is now Bobby." in press(console, "by", "ENTER")


def test_a_game_that_cannot_be_read_is_not_shown_as_empty(board, console):
    board.game.settings.write_text("oops = [")
    screen = press(console, "4", "DOWN")
    assert "axefang.toml" in screen.replace("\n", "")
    assert "Nobody is banned." not in screen
    board.settings()
    console.tick()
    assert "Nobody is banned." in press(console)


def test_a_password_is_never_shown(console):
    assert "hunter" not in press(console, "2phunter22", "ENTER", "hunter22")
    assert "Bob has a new password." in press(console, "ENTER")


@pytest.mark.parametrize("size", [(80, 24), (60, 18), (200, 60), (1, 1)])
def test_logged_words_are_text_and_fit_the_screen(board, console, size):
    board.game.logs.mkdir(exist_ok=True)
    words = "\x1b[2J\x9b\u202e{name} " + "漢" * 300
    for name in ("chat.log", "axefang.log"):
        (board.game.logs / name).write_text(f"2026-01-01 10:00:00 Bob: {words}\n", "utf-8")
    for key in ("5", "ENTER", "6", "ENTER"):
        console.press(key)
        lines = Drawing(PLAIN, console, *size).lines()
        assert len(lines) <= size[1]
        assert all(line.isprintable() and PLAIN.length(line) <= size[0] for line in lines)
        assert size[0] < 60 or "?[2J??{name}" in "".join(lines)


def test_the_cursor_stays_on_its_row_when_the_list_changes(board, console):
    press(console, "2")
    board.add("Ann")
    console.refresh()
    assert (console.at, console.row["name"]) == (1, "Bob")


def test_the_log_keeps_a_traceback_with_its_entry(board, console):
    board.game.logs.mkdir(exist_ok=True)
    (board.game.logs / "axefang.old").write_text("2020-01-01 10:00:00,123 [7] ERROR Oh\n  no\n")
    first = {"when": "2020-01-01 10:00:00", "level": "ERROR", "text": "Oh\n  no"}
    assert console.shell.read(["log"])[0] == first
    assert first not in console.shell.read(["log", "--last", "1d"])


def test_a_damaged_backup_is_not_the_last_backup(board, console):
    board.game.backups.mkdir(exist_ok=True)
    for name, days in (("old.zip", 3), ("new-damaged.zip", 0)):
        (board.game.backups / name).touch()
        os.utime(board.game.backups / name, (time.time() - days * 86400,) * 2)
    assert [it["damaged"] for it in json.loads(console.shell.run(["backups", "--json"]))] == [
        True,
        False,
    ]
    assert "The last backup is 3 days old." in console.shell.run(["status"])


@pytest.mark.parametrize(
    ("line", "cure"),
    [
        ("players ban Bob rude for a week", '--for "a week"'),
        ("players mute Bob rude 2 days", '--for "2 days"'),
        ("close 10 minutes new disk", "--reason"),
        ("ban Bob", "axefang players ban NAME"),
    ],
)
def test_a_likely_slip_is_refused_with_its_cure(console, line, cure):
    with pytest.raises(ShareError, match=cure):
        console.shell.run(line.split())


@pytest.mark.parametrize("ending", ["q", "SIGTERM"])
def test_the_terminal_is_put_back(board, ending):
    termios = pytest.importorskip("termios")
    master, slave = os.openpty()
    before = termios.tcgetattr(slave)
    process = subprocess.Popen(
        [*AXEFANG, "admin", "--dir", board.game.root],
        **dict.fromkeys(("stdin", "stdout", "stderr"), slave),
        env=os.environ | {"TERM": "xterm"},
    )
    closers = [lambda: os.close(master), lambda: os.close(slave)]
    screen = board.watch(Screen(process, master, master, closers))
    screen.expect("Nobody is playing.")
    assert termios.tcgetattr(slave) != before
    if ending == "q":
        screen.send("q")
    else:
        process.send_signal(signal.SIGTERM)
    screen.until(lambda: process.poll() is not None)
    assert (process.returncode, termios.tcgetattr(slave)) == (0, before)
