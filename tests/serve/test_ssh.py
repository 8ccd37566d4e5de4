"""`serve --ssh`, called by OpenSSH's client."""

import fcntl
import os
import socket
import stat
import struct
import subprocess
import sys
import termios
import zipfile
from contextlib import ExitStack, closing

import asyncssh
import pytest

from axefang.files.errors import FileError
from axefang.files.game_dir import GameDir
from axefang.share.lifecycle import opened
from axefang.sysop.backup import back_up, restore
from axefang.sysop.serve.host_key import host_key
from axefang.sysop.serve.server import MOST_ARRIVALS
from axefang.sysop.who import who_plays
from tests.support.board import AXEFANG, PATIENCE, eventually


def resize(descriptor, cols, rows):
    fcntl.ioctl(descriptor, termios.TIOCSWINSZ, struct.pack("4H", rows, cols, 0, 0))


class Port:
    def __init__(self, board, ssh):
        self._board = board
        command = [*AXEFANG, "serve", "--ssh", "0", "--dir", board.game.root]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.number = int(self.process.stdout.readline().rpartition(":")[2])
        self.banner = self.process.stdout.readline()
        known = board.folder / "known_hosts"
        known.write_bytes(b"game " + host_key(board.game).export_public_key())
        options = [f"UserKnownHostsFile={known}", "HostKeyAlias=game", "StrictHostKeyChecking=yes"]
        options += ["BatchMode=yes", "PubkeyAuthentication=no", "IdentityAgent=none"]
        self._ssh = [ssh, "-F", "none", "-p", str(self.number), *(f"-o{it}" for it in options)]

    def call(self, term="xterm"):
        def take_the_terminal():
            fcntl.ioctl(0, termios.TIOCSCTTY, 0)
            resize(0, 80, 24)

        command, env = [*self._ssh, "anyone@127.0.0.1"], os.environ | {"TERM": term}
        return self._board.on_pty(command, env=env, preexec_fn=take_the_terminal).show_as("utf-8")

    def run(self, *options, command=()):
        whole = [*self._ssh, *options, "anyone@127.0.0.1", *command]
        return subprocess.run(whole, input="", capture_output=True, text=True, timeout=PATIENCE)

    def close(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()


@pytest.fixture
def listen(board, tool):
    with ExitStack() as stack:
        yield lambda: stack.enter_context(closing(Port(board, tool("ssh"))))


def playing(board):
    with opened(board.game) as hub:
        return who_plays(hub)


def test_a_caller_plays_resizes_meets_the_limit_and_is_warned_of_a_stop(board, listen):
    board.settings(serve_per_address=1)
    board.add("Ann")
    port = listen()
    assert host_key(board.game).get_fingerprint() in port.banner
    ann = port.call().log_in("Ann")
    assert "─" in ann.bar and "from 127.0.0.1 (ssh)" in board.log
    assert playing(board)[0]["address"] == "127.0.0.1"
    ann.do("say héllo", "You say, 'héllo'")
    ann.screen.resize(30, 60)
    resize(ann._write_fd, 60, 30)
    ann.until(lambda: "XP" in ann.bar, "a narrower bar, at the new foot")
    refused = port.run("-tt")
    assert refused.returncode == 1 and "too many calls open" in refused.stderr
    port.process.terminate()
    ann.expect("closes in 5 seconds")
    ann.quit()
    assert "Farewell!" in ann.text and port.process.wait(PATIENCE) == 0


def test_a_banned_address_is_turned_away(board, listen):
    board.run("bans", "add", "127.0.0.1", "--dir", "game")
    caller = listen().call()
    caller.finish()
    assert "You are banned" in caller.text and "Name:" not in caller.text


def test_nothing_but_the_game_is_offered(board, listen, tmp_path):
    port, mark = listen(), tmp_path / "mark"
    assert "no commands" in port.run("-tt", command=["touch", str(mark)]).stderr
    assert "needs a terminal" in port.run("-T").stderr
    assert "subsystem request failed" in port.run("-s", command=["sftp"]).stderr
    assert "open failed" in port.run("-W", f"127.0.0.1:{port.number}").stderr
    reverse = ["-oExitOnForwardFailure=yes", "-N", "-R", f"0:127.0.0.1:{port.number}"]
    assert "forwarding failed" in port.run(*reverse).stderr
    assert not mark.exists() and "takes a call" not in board.log


@pytest.mark.parametrize("killed", ["server", "client"])
def test_a_killed_server_is_a_safe_exit_from_a_fight_but_a_hang_up_is_not(board, listen, killed):
    board.settings(round_seconds=30)
    board.add("Ann", level=2)
    board.pin_mob(60_000)
    port = listen()
    ann = port.call("vt100").log_in("Ann")
    ann.do("get dagger", "You take")
    ann.send("kill pell\r")
    ann.until(lambda: "pell" in ann.bar, "the fight")
    room = playing(board)[0]["room"]
    (port if killed == "server" else ann).process.kill()
    eventually(lambda: "ends: HANG_UP" in board.log and not playing(board))
    assert (board.show("Ann")["room"] == room) is (killed == "server")
    assert "a dagger" in board.items("Ann") and ann.raw.isascii()


def test_idle_connections_push_out_their_oldest(board, listen):
    address = ("127.0.0.1", listen().number)
    with ExitStack() as stack:
        lines = []
        for _ in range(MOST_ARRIVALS + 1):
            lines.append(stack.enter_context(socket.create_connection(address, PATIENCE)))
            assert lines[-1].recv(4) == b"SSH-"
        eventually(lambda: not lines[0].recv(4096))
        assert "too many calls are waiting" in board.log


def test_the_host_key_is_private_and_outlives_restores(board):
    game = board.game
    with opened(game) as hub:
        without = back_up(hub)
        key = host_key(game)
        archive = back_up(hub)
    assert stat.S_IMODE(game.host_key.stat().st_mode) == 0o600
    with zipfile.ZipFile(archive) as members:
        assert asyncssh.import_private_key(members.read("DATA/SSH_HOST.KEY")) == key
    restore(game, without)
    assert host_key(game) == key
    game.host_key.unlink()
    restore(game, archive)
    assert stat.S_IMODE(game.host_key.stat().st_mode) == 0o600 and host_key(game) == key


@pytest.mark.parametrize("data", [b"", b"not a key", b"\xff\0"])
def test_a_damaged_host_key_is_named_and_kept(tmp_path, data):
    game = GameDir(tmp_path)
    game.data.mkdir()
    game.host_key.write_bytes(data)
    with pytest.raises(FileError, match=r"SSH_HOST\.KEY: is no private key"):
        host_key(game)
    assert game.host_key.read_bytes() == data


def test_without_the_extra_a_node_loads_and_the_flag_says_how_to_get_it(tmp_path):
    script = (
        "import sys; sys.modules['asyncssh'] = None\n"
        "import axefang.cli.play, axefang.node.play, axefang.cli; axefang.cli.main()"
    )
    command = [sys.executable, "-c", script, "serve", "--ssh", "0", "--dir", tmp_path / "new"]
    result = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert result.returncode and 'pip install ".[ssh]"' in result.stderr
    assert not (tmp_path / "new").exists()
