"""Configs, drop files, the first god and logging in, through the real command."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from axefang.door import Caller, read_config
from axefang.game.model.settings import Settings
from axefang.node.run import limits_for
from axefang.sysop.setup import launch_script
from tests.support.board import AXEFANG, PASSWORD

REPO = Path(__file__).parents[2]


def door_sys(alias="", secret="x"):
    lines = ["COM1:", "9600", "8", "1", "9600", *"YYYY", "Full Name", "Town", "1", "2", secret]
    lines += ["10", "1", "01/01/95", "1800", "30", "GR", "24", *[""] * 14, alias]
    return "\n".join(lines)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["missing.cfg", 1], "missing.cfg"),
        (["node.cfg", 1], "line 1"),
        (["node.cfg", 256], "255"),
        (["node.cfg"], "NODE"),
        (["node.cfg", 2, "--socket", 99], "not an open socket"),
        (["node.cfg", 2, "--serial", "no-such-port"], "stdio"),
        (["node.cfg", 2, "--frobnicate"], "--frobnicate"),
        (["node.cfg", 2, "--dir", "node.cfg/game"], "node.cfg"),
        (["plyers"], "No such command"),
        (["players", "show", "Ann", "--dir", "nowhere"], "holds no game"),
    ],
)
def test_a_bad_launch_gets_an_error_and_never_a_game(board, arguments, words):
    board.door32(2)
    done = board.run(*arguments, check=False)
    assert done.returncode != 0
    assert words in done.stderr
    assert "Traceback" not in done.stderr
    assert "Name:" not in done.stdout


@pytest.mark.parametrize("minutes", [546, 1440, 32767, 35791394])
def test_any_generous_time_limit_lets_the_caller_play(board, minutes):
    board.door32(1, minutes=minutes)
    board.pipes(1).create("Ann").do("say hi", "You say")


@pytest.mark.parametrize(("kind", "handle"), [(2, -1), (2, 0), (0, -1), (0, 0), (0, 5)])
def test_a_drop_file_that_looks_local_plays_over_stdio_and_grants_nothing(board, kind, handle):
    board.door32(1, kind=kind, handle=handle)
    board.pty(1).create("Ann").do("score", "level 1 human warrior")


def test_the_sysop_becomes_god_once_and_not_the_first_comer(board):
    board.door32(2, alias="THE SYSOP")
    board.pipes(1).create("Early")
    god = board.pipes(2).create("Odin")
    assert "Odin is God" in god.text
    board.pipes(3, "--local").create("Later")
    assert [board.show(name)["level"] for name in ("Early", "Odin", "Later")] == [1, 25, 1]


def test_a_setting_makes_whoever_is_first_the_god(board):
    board.settings(first_god="anyone")
    board.pipes(1).create("Early").do("score", "99%")


def test_two_callers_with_the_same_drop_file_name_play_at_once(board):
    callers = []
    for node, name in ((1, "Ann"), (2, "Bob")):
        board.drop(node, f"B\nS\n\nCOM1\n9600\n0\n{name}\n\nHere\n1\n10\n30\n", "DorInfo1.def")
        callers.append(board.pipes(node).create(name))
    callers[0].do("who", "2 players")


def test_no_password_reaches_a_screen_a_log_or_a_file(board):
    board.drop(1, door_sys(secret="BBSSECRET"), "DOOR.SYS")
    ann = board.pipes(1).create("Ann")
    ann.quit()
    report = board.run("dropfile", "node1", "--json").stdout
    assert json.loads(report) == {
        "format": "DOOR.SYS",
        "name": "Full Name",
        "seconds_left": 1800,
        "ansi": True,
        "rows": 24,
        "cols": None,
        "node": 1,
    }
    files = [path.read_bytes() for path in board.game.root.rglob("*") if path.is_file()]
    for secret in (b"BBSSECRET", PASSWORD.encode()):
        assert not any(secret in data for data in [ann.raw, *files])


def test_three_wrong_passwords_end_the_call_and_slow_the_next(board):
    board.add("Ann")
    guesser = board.pipes(1)
    guesser.send("Ann\rwrong\r" * 3 + f"Ann\r{PASSWORD}\r")
    guesser.finish()
    assert "Exits" not in guesser.text
    assert "many wrong guesses" in board.pipes(1).log_in("Ann").text


def test_creation_explains_checks_and_follows_choices(board):
    new = board.pipes(1)
    new.do("x1", "A name is one word")
    new.do("grak\r", "Eats anything")
    new.do("99", "Choose from 1 to 11")
    new.do("troll", "Class:")
    new.do("thief", "Choose from 1 to 2")
    new.do("barb\rn\ry\rm\rab", "at least 4")
    new.do("abcd\rabce", "not the same")
    new.do("abcd\rabcd\rscore", "Grak, level 1 troll barbarian")


def test_the_first_character_made_at_the_console_is_god(board):
    keys = f"Ann\n\n\n\n{PASSWORD}\n{PASSWORD}\nquit\n"
    board.add("Bob")
    caller = board.piped([*AXEFANG, "local", "--dir", str(board.game.root)])
    caller.send(keys)
    assert caller.finish() == 0
    assert board.show("Ann")["level"] == 25


def test_init_asks_its_questions_and_writes_a_script_that_plays(board):
    home = board.folder / "a door"
    sysop = board.on_pty([*AXEFANG, "init", str(home)])
    sysop.expect("board's name")
    sysop.do("The Den", "alias")
    sysop.do("Wolf", "is ready")
    assert "# " in (home / "axefang.toml").read_text()
    assert b"%~dp0node.cfg" in (home / "DOOR.BAT").read_bytes()
    board.door32(4, alias="wolf")
    caller = board.piped(
        [home / "axe.sh", "4", "--drop", board.folder / "node4"], env={"PATH": os.defpath}
    )
    assert "The Den" in caller.create("Ann").text
    assert "Ann is God" in caller.text


def test_the_repos_config_plays_under_the_old_command_name(board):
    board.remove_game()
    shutil.copy(REPO / "node1.cfg", board.folder)
    shutil.copytree(REPO / "data", board.folder / "data")
    axe = Path(sys.executable).with_name("axe")
    board.piped([axe, "NODE1.CFG", "1"], cwd=board.folder).show_as("utf-8").create("Ann").quit()
    assert board.game.exists


def test_the_first_screen_waits_for_neither_blessed_nor_the_commands():
    code = (
        "import sys, axefang.cli.play; print({'blessed', 'axefang.game.commands'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_a_port_number_given_for_a_handle_is_logged(board):
    board.door32(1, kind=2, handle=5555)
    board.pipes(1).expect("Name:")
    assert "handle 5555, which is not an open socket" in board.log
    assert "not an open socket" in board.run("doctor", board.config, 1).stdout


@pytest.mark.parametrize("remarks", ["\n\n; one\n; two\n; three\n", "; a\n" * 9, "\n\n\n\n  ; b"])
def test_remarks_after_a_short_door_sys_are_no_alias(board, remarks):
    board.drop(1, "\n".join(door_sys().split("\n")[:31]) + "\n" + remarks, "DOOR.SYS")
    assert json.loads(board.run("dropfile", "node1", "--json").stdout)["name"] == "Full Name"


def test_the_irq_is_any_number(board):
    board.config.write_text(board.config.read_text().replace("Sysop\n0", "Sysop\n99999999999"))
    board.pipes(1).expect("Name:")


def test_doctor_warns_of_a_drop_file_that_nodes_may_share(board):
    board.door32(1), board.door32(2)
    shutil.copytree(board.folder / "node2", board.folder / "doors")
    assert "drop file" not in board.run("doctor", board.config, 1).stdout
    assert "may share one" in board.run("doctor", board.config, 2, "--drop", "doors").stdout
    assert "nodecheck = off" in board.run("doctor", board.config, 1, "--drop", "doors").stdout


def test_a_script_whose_python_is_gone_is_found_and_repaired(board):
    board.door32(1)
    board.run("init", "game")
    script = launch_script(board.game)
    own = script.read_bytes() + b"echo the sysop's own line\n"
    gone = os.fsencode(board.folder / "gone" / "python")
    script.write_bytes(own.replace(os.fsencode(sys.executable), gone))
    doctor = board.run("doctor", board.config, 1, check=False)
    assert doctor.returncode == 1 and "Python that is gone" in doctor.stdout
    assert "Repaired" in board.run("init", "game").stdout
    assert script.read_bytes() == own
    assert "Repaired" not in board.run("init", "game").stdout


@pytest.mark.parametrize(
    ("names", "after"),
    [
        ("Old ; ours\r\nWolf", '"A;B" ; ours\r\nWolf'),
        ('"O;ld"\r\n; a remark\r\nWolf', '"A;B"\r\n; a remark\r\nWolf'),
        ("\r\n", '"A;B"\r\n""'),
    ],
)
def test_init_changes_the_names_it_is_given_and_nothing_else(board, names, after):
    config, text = board.game.root / "node.cfg", "; mine\r\nn\r\n0\r\n{}\r\n0\r\n0\r\n0\r\n0\r\n"
    config.write_bytes(text.format(names).encode())
    assert "Changed" in board.run("init", "game", "--board", "A;B").stdout
    assert config.read_bytes() == text.format(after).encode()
    board.run("init", "game", "--sysop", "Renée")
    assert (read_config(config, 1).board, read_config(config, 1).sysop) == ("A;B", "Renée")
    config.write_text("junk")
    assert "node.cfg, line 2" in board.run("init", "game", "--sysop", "X", check=False).stderr


def test_only_the_console_never_idles_out():
    limits = [limits_for(Caller("Ann"), Settings(), at_console) for at_console in (True, False)]
    assert [each.idle_seconds is None for each in limits] == [True, False]
