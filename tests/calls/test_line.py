"""The line between a real door process and its caller."""

import os
import re
import signal
import socket
import subprocess
from pathlib import Path

import pytest

from tests.support.board import PASSWORD, Terminal, eventually
from tests.support.systems import WINDOWS, posix_only

if not WINDOWS:
    import termios

IAC_WINDOW_SIZE = b"\xff\xfa\x1f\x00\x50\x00\x18\xff\xf0"


@pytest.fixture
def board(board):
    board.add("Ann")
    return board


@pytest.mark.parametrize("language", ["C", "en_US.UTF-8"])
def test_a_remote_caller_gets_cp437_whatever_the_locale(board, language):
    ann = board.pipes(1, env=os.environ | {"LANG": language, "LC_ALL": language, "NO_COLOR": "1"})
    ann.expect("Name:")
    assert b"\xc4" * 20 in ann.raw
    assert b"\x1b[" in ann.raw


@posix_only("LC_ALL")
def test_local_play_uses_the_consoles_encoding(board):
    ann = board.pipes(1, "--local", env=os.environ | {"LC_ALL": "C.UTF-8"})
    ann.expect("Name:")
    assert "─".encode() * 20 in ann.raw


def test_a_caller_without_ansi_gets_no_escape_code(board):
    board.door32(1, ansi=0)
    ann = board.pipes(1).log_in("Ann")
    ann.do("help\rscore", "Hit points")
    assert b"\x1b" not in ann.raw


@pytest.mark.skipif(WINDOWS or not Path("/proc/self/stat").exists(), reason="needs /proc")
def test_a_node_on_a_socket_alone_speaks_first_and_then_sleeps(board):
    ann = board.socket(1)
    ann.expect("Name:")
    stat = Path(f"/proc/{ann.process.pid}/stat")

    def cpu_ticks():
        return sum(map(int, stat.read_text().rpartition(")")[2].split()[11:13]))

    def sleeps():
        before = cpu_ticks()
        with pytest.raises(subprocess.TimeoutExpired):
            ann.process.wait(1)
        return cpu_ticks() - before < 3

    eventually(sleeps)  # it loads the rules first, once the title is out


def test_a_cooked_pty_shows_everything_once_with_clean_line_ends(board):
    board.game.motd.write_bytes(b"unix\nline ends\n")
    ann = board.pty(1).log_in("Ann")
    ann.do("help\rsay only once", "You say")
    ann.ready().quit()
    assert ann.text.count("> say only once") == 1
    assert b"unix\r\nline ends" in ann.raw
    assert not re.search(rb"\r\r\n|(?<!\r)\n", ann.raw)
    assert max(map(len, ann.lines)) <= 79


@pytest.mark.parametrize("enter", [b"\r", b"\r\n", b"\r\0", b"\n"])
def test_every_form_of_enter_is_one_enter_also_when_split(board, enter):
    ann = board.socket(1)
    ann.send(b"Ann" + enter[:1])
    ann.expect("Password:")
    ann.send(enter[1:] + PASSWORD.encode() + enter + b"say in" + enter)
    ann.expect("You say, 'in'")
    assert "not the password" not in ann.text


def test_protocol_noise_in_mid_line_does_not_change_the_command(board):
    ann = board.socket(1).log_in("Ann")
    ann.send(b"say a" + IAC_WINDOW_SIZE + b"b\x1b[24;80Rc\r")
    ann.expect("You say, 'abc'")


def test_what_a_player_types_reaches_others_as_text(board):
    board.add("Bob")
    ann, bob = board.pipes(1).log_in("Ann"), board.pipes(2).log_in("Bob")
    mark = len(bob.raw)
    ann.send(b"say \x1b[2Jx+++ATH |04red {actor}\r")
    bob.expect("x+++ATH |04red {actor}'")
    assert not re.search(
        rb"\x1b\[2J|\+\+\+|\|04", bob.raw[mark:] + ann.raw[ann.raw.index(b"Exits") :]
    )


@pytest.mark.parametrize(
    "keys", ["", "Ann\r", "New\r", "New\r\r", "New\r\r1\r", "New\r\r\r\rpass\r"]
)
def test_closing_the_line_at_any_prompt_ends_the_process(board, keys):
    caller = board.socket(1)
    caller.expect("Name:")
    caller.send(keys)
    caller.hang_up()
    assert caller.process.wait(20) == 0
    assert not (board.game.data / "MULTI.DAT").exists()


@pytest.mark.parametrize("link", ["pipes", "pty", "socket"])
@pytest.mark.parametrize("way", [None] if WINDOWS else [None, signal.SIGHUP, signal.SIGTERM])
def test_every_kind_of_hang_up_saves_the_character(board, link, way):
    ann = getattr(board, link)(1).log_in("Ann")
    ann.do("get dagger", "You take")
    ann.process.send_signal(way) if way else ann.hang_up()
    assert ann.process.wait(20) == 0
    (board.game.data / "WORLD.SAV").unlink()
    assert "a dagger" in board.items("Ann")


def test_a_caller_who_never_types_is_let_go(board):
    board.settings(idle_minutes=0.02)
    caller = board.pipes(1)
    assert caller.finish() == 0
    assert "idle too long" in caller.text


def test_the_sysops_cap_wins_when_lower_and_costs_nothing(board):
    board.settings(call_minutes=0.15)
    ann = board.pipes(1).log_in("Ann")
    ann.do("get dagger", "You take")
    ann.expect("Your time is up")
    assert ann.finish() == 0
    assert "a dagger" in board.items("Ann")


def test_the_host_keeps_its_socket_and_can_start_the_door_again(board):
    pair = socket.socketpair()
    with pair[1] as hosts_copy:
        for _ in range(2):
            board.socket(1, pair).log_in("Ann").quit()
            assert WINDOWS or os.get_blocking(hosts_copy.fileno())


@pytest.mark.parametrize("family", ["tcp", pytest.param("unix", marks=posix_only("Unix sockets"))])
def test_the_door_can_connect_to_its_host(board, family, tmp_path_factory):
    if family == "tcp":
        server = socket.create_server(("127.0.0.1", 0))
        address = str(server.getsockname()[1])
    else:
        address = str(tmp_path_factory.mktemp("s") / "door")
        server = socket.create_server(address, family=socket.AF_UNIX)
    with server:
        server.settimeout(30)
        process = subprocess.Popen(board.command(1, "--connect", address), stdin=subprocess.DEVNULL)
        line = server.accept()[0]
    board.watch(Terminal(process, line, line, [line.close])).log_in("Ann").quit()


@pytest.fixture
def null_modem(tool, tmp_path):
    ends = tmp_path / "door.tty", tmp_path / "caller.tty"
    with subprocess.Popen(
        [tool("socat"), *(f"pty,raw,echo=0,link={end}" for end in ends)]
    ) as cable:
        eventually(lambda: all(end.exists() for end in ends))
        yield ends
        cable.kill()


@posix_only("ptys")
@pytest.mark.parametrize(("locked", "speed"), [(0, "B9600"), (19200, "B19200")])
def test_picocom_plays_over_a_null_modem(board, tool, null_modem, locked, speed):
    door_end, caller_end = null_modem
    board.config.write_text(f"node1\n0\nB\nS\n0\n{door_end}\n{locked}\n2\ndir = game\n")
    board.drop(1, "B\nS\n\nCOM1\n2400 BAUD,N,8,1\n0\nCALLER\n\nHere\n1\n10\n30\n", "DORINFO1.DEF")
    hosts_port = os.open(door_end, os.O_RDWR | os.O_NOCTTY)
    settings = termios.tcgetattr(hosts_port)
    settings[2] |= termios.HUPCL
    settings[4] = settings[5] = termios.B9600
    termios.tcsetattr(hosts_port, termios.TCSANOW, settings)

    ann = board.on_pty([tool("picocom"), "--noreset", str(caller_end)])
    ann.expect("Terminal ready")
    door = board.pipes(1)
    ann.log_in("Ann").do("get dagger", "You take a dagger.")
    assert termios.tcgetattr(hosts_port)[5] == getattr(termios, speed)
    ann.do("quit", "Farewell")
    assert door.finish() == 0
    assert not termios.tcgetattr(hosts_port)[2] & termios.HUPCL
    os.close(hosts_port)
    assert "a dagger" in board.items("Ann")
