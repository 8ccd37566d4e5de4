"""What can go wrong on a board, and that none of it costs a character."""

import fcntl
import os
import re
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from axefang.game.characters.effects import poison
from axefang.game.model.room import realm
from axefang.share.lifecycle import opened
from tests.support.board import AXEFANG, eventually

ROOT = Path(__file__).parents[2]
DAY, YEAR = 86_400, 365 * 86_400


def call(board, node, name, faults=None):
    command = board.command(node)
    if faults:
        command[: len(AXEFANG)] = [sys.executable, "-m", "tests.soak.faults", faults]
    return board.piped(command, cwd=ROOT).log_in(name)


def armed(board, faults=None):
    """Ann is playing, with a dagger that her files do not hold yet."""
    board.add("Ann", level=3), board.add("Bob", level=3)
    ann = call(board, 1, "Ann", faults)
    ann.do("get dagger", "You take a dagger.")
    return ann


def is_whole(board):
    return "a dagger" in board.items("Ann") and board.show("Ann")["gold"] > 0


def soak(*options):
    command = [sys.executable, "-m", "tests.soak.kills", "--seed", "1", *options]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=600)


def test_nodes_killed_at_random_lose_nothing():
    done = soak("trade", "waits", "forge", "--kills", "30")
    assert done.returncode == 0, done.stderr


def test_nodes_killed_in_a_crowd_lose_nothing():
    done = soak("trade", "--kills", "30", "--crowded")
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize(
    ("sabotage", "finding"),
    [
        ("save-alone", "the player files hold"),
        ("no-recovery", "players were told|the gold is|exists 0 times"),
        ("seller-unpaid", "the gold is|the player files hold"),
    ],
)
def test_the_audit_fails_without_a_protection(sabotage, finding):
    done = soak("trade", "--kills", "200", "--sabotage", sabotage)
    assert re.search(f"FAILED.*({finding})", done.stderr)


def test_callers_hear_of_a_stopped_node_and_go_on_when_it_is_continued_or_killed(board):
    ann, bob = armed(board, "commands"), call(board, 2, "Bob", "impatience")
    gold = board.show("Ann")["gold"]
    for stops, release in enumerate((signal.SIGCONT, signal.SIGKILL), 1):
        ann.send("xstop\r")
        eventually(lambda: is_stopped(ann.process))
        bob.do(f"say {release.name}", "held up by another node")
        assert board.log.count("The world lock is stuck") == stops
        assert sys.platform != "linux" or f"stuck with process {ann.process.pid}" in board.log
        ann.process.send_signal(release)
        bob.expect(f"You say, '{release.name}'")
    assert is_whole(board)
    assert board.show("Ann")["gold"] == gold + 1


def is_stopped(process):
    return os.WIFSTOPPED(os.waitpid(process.pid, os.WNOHANG | os.WUNTRACED)[1])


def test_a_node_stuck_in_a_transaction_ends_itself(board):
    ann = armed(board, "commands,impatience")
    ann.send("xhang\r")
    assert ann.finish() == 1
    assert "ending this node" in board.log
    assert is_whole(board)


@pytest.mark.skipif(sys.platform != "linux", reason="it shrinks a pipe")
def test_a_caller_who_stops_reading_is_let_go_and_holds_up_nobody(board):
    ann, bob = armed(board, "short-queue"), call(board, 2, "Bob")
    fcntl.fcntl(ann.process.stdout, fcntl.F_SETPIPE_SZ, 4096)
    for turn in range(400):
        bob.do(f"say {turn} {'blah ' * 30}", f"You say, '{turn} ")
        if ann.process.poll() is not None:
            break
    assert ann.process.wait(40) == 0
    assert is_whole(board)


def test_on_a_full_disk_the_caller_is_told_and_the_live_world_stays(board):
    ann = armed(board, "commands")
    ann.do("xfill", "out of order")
    assert ann.finish() == 1
    assert [path.name for path in board.game.data.glob("MULTI.DAT.*")] == []
    assert (board.game.data / "MULTI.DAT").exists()
    assert is_whole(board)


def test_a_failing_command_or_pulse_costs_only_itself(board):
    board.settings(round_seconds=0.1)
    ann = armed(board, "commands,stir")
    ann.do("xraise", "The world stumbles")
    ann.do("xspoil", "The world stumbles")
    eventually(lambda: board.log.count("failed, and is skipped") > 1)
    ann.quit()
    assert is_whole(board)


@pytest.mark.parametrize("ending", ["quit", "hang_up", "kill"])
def test_a_rule_that_fails_on_entering_leaving_or_waking_traps_nobody(board, ending):
    ann = armed(board, "leaving")
    getattr(ann, ending)()
    ann.process.wait(40)
    board.game.zone_file.touch()
    call(board, 2, "Ann", "entered,leaving,woke").do("inventory", "a dagger")
    assert "as 'Ann' came or went" in board.log
    assert "as the world woke" in board.log


def test_play_goes_on_when_the_clock_jumps(board):
    def set_clock(skew):
        (board.folder / "next").write_text(str(skew))
        (board.folder / "next").replace(board.folder / "skew")

    def is_waiting():
        with hub.reading() as world:
            player = realm().player("Ann")
            return player.effects or player.cooldowns["pk"] > world.now + skew

    board.settings(round_seconds=0.1)
    set_clock(0)
    board.add("Ann", level=20), board.add("Bob", level=20)
    ann, bob = call(board, 1, "Ann", "clock"), call(board, 2, "Bob", "clock")
    ann.do("get dagger", "You take a dagger.")
    with opened(board.game) as hub:
        gold, before = board.show("Ann")["gold"], 0
        for skew in (-2 * DAY, 5 * YEAR, -5 * YEAR, 2 * DAY):
            with hub.transaction() as world:
                world.now += before
                poison(realm().player("Ann"), hours=0.5)
                realm().player("Ann").cooldowns["pk"] = world.now + 0.5
                realm().player("Ann").live.busy_until = world.now + 0.5
                realm().player("Ann").live.marks["hp set aside"] = 7
            set_clock(before := skew)
            eventually(lambda: not is_waiting())
            with hub.reading():
                assert realm().player("Ann").live.marks["hp set aside"] == 7  # it is not a time
            ann.do("drop dagger;get dagger", "You take a dagger.")
            ann.do(f"say {skew}", "You say")
            bob.expect(f"'{skew}'")
            newest = hub.database.value("SELECT max(serial) FROM messages")
        query = "SELECT 1 FROM messages WHERE serial <= ?"
        eventually(lambda: not hub.database.value(query, newest))
    ann.quit()
    set_clock(9 * YEAR)
    call(board, 1, "Ann", "clock").quit()
    assert is_whole(board)
    assert gold - board.show("Ann")["gold"] < 50  # a night's rent, and not nine years'
    assert "Traceback" not in board.log


@pytest.mark.parametrize("name", ["MULTI.DAT-wal", "MULTI.DAT-shm"])
def test_nodes_save_and_leave_when_a_side_file_is_deleted(board, name):
    ann = armed(board)
    (board.game.data / name).unlink()
    ann.expect("has been deleted")
    ann.finish()
    assert is_whole(board)


@pytest.mark.parametrize("name", ["MULTI.DAT", "MULTI.DAT-wal"])
@pytest.mark.parametrize("in_play", [True, False])
def test_garbling_costs_at_most_what_happened_since_the_last_save(board, name, in_play):
    ann = armed(board)
    ann.send("sync\r")
    eventually(lambda: any(b"dagger" in each.read_bytes() for each in item_files(board)))
    if not in_play:
        ann.kill()
    path = board.game.data / name
    with path.open("r+b") as file:
        file.write(b"rubbish" * (path.stat().st_size // 7))
    if in_play:
        bob = board.pipes(2)
        bob.send("Bob\r")
        bob.until(lambda: "Password:" in bob.text or "Press a key" in bob.text)
        for caller in (ann, bob):
            caller.hang_up()
            caller.process.wait(40)
    call(board, 1, "Ann").do("inventory", "a dagger")


def item_files(board):
    return board.game.players.glob("A/ANN.0")


@pytest.mark.parametrize("in_play", [True, False])
def test_an_entity_that_no_longer_decodes_costs_the_world_and_no_character(board, in_play):
    ann = armed(board)
    if not in_play:
        ann.kill()
    with closing(sqlite3.connect(board.game.data / "MULTI.DAT", timeout=40)) as database, database:
        database.execute("UPDATE entities SET data = x'c1' WHERE id LIKE 'room:%'")
    if in_play:
        ann.do("look", "is damaged")
        assert ann.finish() == 1
    call(board, 1, "Ann").do("inventory", "a dagger")
    assert list(board.game.data.glob("MULTI.DAT.damaged-*"))
