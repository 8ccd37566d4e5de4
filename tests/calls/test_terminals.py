"""One call on terminals that differ as the real ones do."""

import re
import shutil
import sys
from pathlib import Path

import pytest

from axefang.share.lifecycle import opened
from axefang.sysop.players import set_password
from tests.support.board import PASSWORD

MOVES_ERASING_AND_COLOUR = re.compile(rb"\x1b\[[0-9;]*[ABCDHJKm]|\x1b\[6n")


@pytest.fixture
def board(board):
    board.add("Ann")
    return board


def without_scroll_region(terminal):
    terminal.screen.set_margins = lambda *_: None
    return terminal.listen_afresh()


def silent(terminal):
    terminal.screen.write_process_input = lambda _: None
    return terminal


@pytest.mark.parametrize("size", [(80, 24), (80, 25), (132, 50)])
@pytest.mark.parametrize("kind", [lambda same: same, without_scroll_region, silent])
def test_every_reply_is_readable_and_the_bar_stays_at_the_foot(board, kind, size):
    ann = kind(board.piped(board.command(1), size=size)).log_in("Ann")
    ann.do("w", "Exits"), ann.do("e", "Exits"), ann.do("score", "Hit points")
    for number in range(40):
        ann.do(f"say {number}", f"You say, '{number}'")
    ann.send("half")
    ann.until(lambda: ann.bar and ann.cursor_line == "> half")
    said = [line for line in ann.lines if line.startswith("You say")]
    assert said == [f"You say, '{number}'" for number in range(40)]
    assert [line for line in ann.lines if " MV" in line] == [ann.bar]
    assert b"\x1b" not in MOVES_ERASING_AND_COLOUR.sub(b"", ann.raw)


@pytest.mark.parametrize("keys", ["say hi\r", "\r"])
@pytest.mark.parametrize("damage", ["\x1b[23;1Hnoise\x1b[5;5H", "\x1b[2J\x1b[H", "\r\nA page!\r\n"])
def test_the_bar_mends_itself(board, damage, keys):
    ann = board.pipes(1).log_in("Ann")
    ann._stream.feed(damage)
    assert not ann.bar
    ann.send(keys)
    ann.until(lambda: ann.bar.startswith("─ HP") and ann.cursor_line == ">")


def test_a_utf8_terminal_is_found_before_the_title_and_keeps_its_vowel_signs(board):
    ann = board.pipes(1).show_as("utf-8").log_in("Ann")
    assert "█" in ann.text and "─" in ann.bar and "\ufffd" not in ann.text
    ann.send("say नमस्ते दुनिया\r")
    ann.until(lambda: "You say, 'नमस्ते दुनिया'".encode() in ann.raw)


def test_a_late_answer_still_counts(board):
    ann = silent(board.pipes(1))
    ann.expect("Name:")
    ann.send("\x1b[24;80R\x1b[24;2R")
    assert "─" in ann.show_as("utf-8").log_in("Ann").bar


def test_the_config_and_the_player_overrule_the_terminal(board):
    ann = board.pipes(1).show_as("utf-8").log_in("Ann")
    ann.do("display charset ascii", "charset: ascii")
    ann.quit()
    ann = board.pipes(1).show_as("utf-8").log_in("Ann")
    assert ann.text.isascii()
    ann.do("display charset auto", "charset: auto")
    assert "─" in ann.ready().bar
    ann.quit()
    board.config.write_text(board.config.read_text() + "encoding = cp437\n")
    ann = board.pipes(1).show_as("utf-8")
    ann.expect("Name:")
    assert "███".encode("cp437") in ann.raw and ann.raw.count(b"[6n") == 1


@pytest.mark.parametrize("typed_as", ["utf-8", "cp437"])
def test_a_cp437_line_takes_typing_in_either_set(board, typed_as):
    ann = board.pipes(1).log_in("Ann")
    ann.send("say héllo, groß".encode(typed_as))
    ann.until(lambda: ann.cursor_line == "> say héllo, groß")
    ann.do("", "You say, 'héllo, groß'")


def test_a_password_that_the_last_release_misread_still_opens(board):
    with opened(board.game) as hub:
        set_password(hub, "Ann", "h├⌐llo")
    ann = board.pipes(1)
    ann.send("Ann\rhéllo\r".encode())
    assert ann.ready().bar


def test_the_farewell_waits_for_a_key_with_the_node_already_free(board):
    ann = board.pipes(1).log_in("Ann")
    ann.send("quit\rtyped ahead")
    ann.expect("Press a key.")
    assert "Farewell!" in ann.text and "Node 1 ends" in board.log
    assert not ann.pump(0.3) or ann.process.poll() is None
    assert ann.process.wait(40) == 0  # with no key at all


def test_time_up_waits_too_and_a_hang_up_does_not(board):
    board.door32(1, minutes=0)
    late = board.pipes(1)
    late.expect("Press a key.")
    assert "time is up" in late.text
    gone = board.pipes(2).log_in("Ann")
    gone.process.stdin.close()
    assert gone.finish() == 0 and "Press a key" not in gone.text


FAULTS = {
    "xp_rat": lambda board: board.settings(xp_rat=2),
    "node.cfg, line 5": lambda board: board.config.write_text("a\n0\nB\nS\nx\n0\n0\n0\ndir = game"),
    "door32.sys, line 1": lambda board: board.drop(1, "junk"),
}


@pytest.mark.parametrize("program", ["axefang", "wanderer"])
@pytest.mark.parametrize("cause", FAULTS)
def test_a_fault_is_held_on_the_screen_and_its_cause_goes_to_the_log(board, cause, program):
    board.door32(1)
    FAULTS[cause](board)
    command = [shutil.which(program, path=Path(sys.executable).parent), str(board.config), "1"]
    caller = board.piped(command)
    caller.expect("Press a key.")
    assert caller.finish() == 1
    assert "out of order" in caller.text and cause in board.log
    assert board.folder.name not in caller.text and cause not in caller.text
    assert cause in board.run(board.config, 1, check=False).stderr


def test_a_wrong_command_line_is_held_and_logged(board):
    caller = board.pipes(1, "--socket", "%H")
    caller.expect("Press a key.")
    assert caller.finish() == 2 and "'%H' is not a valid integer" in board.log


def test_with_no_log_the_caller_is_given_the_cause_without_its_folders(board):
    board.config.unlink()
    caller = board.pipes(1)
    assert caller.finish() == 1
    assert "node.cfg: cannot be read" in " ".join(caller.lines)
    assert board.folder.name not in "".join(caller.lines)


def test_a_damaged_record_is_not_described_to_the_caller(board):
    caller = board.pipes(1)
    caller.expect("Name:")
    for path in board.game.players.rglob("*"):
        if path.is_file():
            path.write_bytes(path.read_bytes()[:-40] + b"\x55" * 40)
    caller.do(f"Ann\r{PASSWORD}", "sysop")
    assert "PC.MUD" not in caller.text and "PC.MUD" in board.log
