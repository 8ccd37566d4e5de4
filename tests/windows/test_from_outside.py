"""A console and a COM port, which Wine makes out of ptys. So these tests run on the Linux side."""

import fcntl
import os
import struct
import subprocess
import termios
from pathlib import Path

import pytest

from tests.support.board import Terminal, eventually

SCRIPTS = Path(os.environ.get("AXEFANG_WINE_SCRIPTS", ""))

pytestmark = pytest.mark.skipif(not SCRIPTS.name, reason="run by make test-windows")


def take_the_terminal():
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)
    fcntl.ioctl(0, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))


def at_console(board, program, *arguments):
    command = ["wine", SCRIPTS / program, *arguments]
    return board.on_pty(command, cwd=board.folder, preexec_fn=take_the_terminal)


def see(console, words):
    """Wine's console takes escape codes for text, and may wrap a line anywhere."""
    console.until(lambda: words.replace(" ", "") in "".join(console.text.split()), repr(words))


@pytest.mark.parametrize("leave", ["quit\r", "\x03"])
def test_the_console_takes_keys_unechoed_and_leaving_saves(board, leave):
    console = at_console(board, "axefang.exe", "local")
    see(console, "Name:")
    console.send("Ann\r")
    see(console, "Password:")
    console.send("sesame\r")
    see(console, "Exits")
    console.send("get dagx\x7fger\r")
    see(console, "You take")
    console.send(leave)
    assert console.finish() == 0
    assert b"sesame" not in console.raw
    assert not (board.game.data / "MULTI.DAT").exists()
    assert "a dagger" in board.items("Ann")


def test_the_sysops_console_takes_keys(board, monkeypatch):
    monkeypatch.delenv("TERM", raising=False)  # Windows sets none
    console = at_console(board, "axefang.exe", "admin")
    # Wine passes a query on as text, and blocks on reading the reply until a key is pressed.
    console.screen.write_process_input = lambda report: None
    see(console, "Nobody is playing")
    console.send("2")
    see(console, "Owner")
    console.send("q")
    assert console.finish() == 0


@pytest.fixture
def com9(tool, tmp_path):
    """The caller's end of a null-modem cable whose other end is COM9."""
    port, far_end = Path(os.environ["WINEPREFIX"], "dosdevices", "com9"), tmp_path / "caller.tty"
    near_end = tmp_path / "door.tty"
    with subprocess.Popen(
        [tool("socat"), *(f"pty,raw,echo=0,link={end}" for end in (near_end, far_end))]
    ) as cable:
        eventually(lambda: near_end.exists() and far_end.exists())
        port.unlink(missing_ok=True)
        port.symlink_to(near_end.resolve())
        yield os.open(far_end, os.O_RDWR | os.O_NOCTTY)
        port.unlink()
        cable.kill()


def test_a_caller_plays_on_a_com_port(board, com9):
    board.config.write_text("node1\n0\nB\nS\n0\nCOM9\n19200\n2\ndir = game\ncarrier = off\n")
    board.drop(1, "B\nS\n\nCOM9\n2400 BAUD,N,8,1\n0\nCALLER\n\nHere\n1\n10\n30\n", "DORINFO1.DEF")
    door = board.piped(["wine", SCRIPTS / "axe.exe", "node.cfg", "1"], cwd=board.folder)
    ann = board.watch(Terminal(door.process, com9, com9, [lambda: os.close(com9)]))
    ann.log_in("Ann").do("get dagger", "You take a dagger.")
    ann.do("quit", "Farewell")
    assert door.finish() == 0
    assert "a dagger" in board.items("Ann")
