import os
import signal
import socket
import subprocess
from contextlib import closing, suppress

import pytest

from axefang.share.lifecycle import opened
from axefang.sysop.who import who_plays
from tests.support.board import AXEFANG, PATIENCE, Board, Terminal
from tests.support.systems import WINDOWS, own_group

# WILL and DO character mode and binary; WILL end of record; DO window size and terminal type.
NEGOTIATION = bytes.fromhex("fffb03 fffd03 fffb00 fffd00 fffb19 fffd1f fffd18")

# They drive Debian's clients on ptys.
collect_ignore = ["test_clients.py", "test_ssh.py"] if WINDOWS else []


class Serving:
    """`axefang serve` on two loopback ports of its own choosing."""

    def __init__(self, board):
        self._board = board
        self.process = subprocess.Popen(
            [*AXEFANG, "serve", "--telnet", "0", "--rlogin", ":0", "--dir", board.game.root],
            stdout=subprocess.PIPE,
            text=True,
            **own_group(),
        )
        self.banner = [self.process.stdout.readline().strip() for _ in range(2)]
        self.telnet_port, self.rlogin_port = (int(line.split(":")[1]) for line in self.banner)

    def call(self, port, first=b"", opening=b"", size=(80, 24)):
        line = socket.create_connection(("127.0.0.1", port))
        line.sendall(first)
        if opening:
            assert line.recv(len(opening), socket.MSG_WAITALL) == opening
        return self._board.watch(Terminal(self.process, line, line, [line.close], size))

    def telnet(self, first=b"\xff\xfc\x18\xff\xfc\x1f", **options):
        """By default a client that will tell neither its type nor its size."""
        return self.call(self.telnet_port, first, NEGOTIATION, **options)

    def rlogin(self, secret, user, typed=b""):
        return self.call(self.rlogin_port, f"\0{secret}\0{user}\0ansi/38400\0".encode() + typed)

    @property
    def nodes(self):
        return self._who("node")

    @property
    def rooms(self):
        return self._who("room")

    def _who(self, column):
        with opened(self._board.game) as hub:
            return {each["name"]: each[column] for each in who_plays(hub)}

    def signal(self, number):
        """To its whole group, as a console sends Ctrl-C."""
        os.killpg(self.process.pid, number)

    def close(self):
        if self.process.poll() is None:
            with suppress(ProcessLookupError):
                self.process.kill() if WINDOWS else self.signal(signal.SIGKILL)
        self.process.wait(PATIENCE)
        self.process.stdout.close()


@pytest.fixture
def board(tmp_path):
    with closing(Board(tmp_path)) as board:
        yield board


@pytest.fixture
def serve(board):
    """Start the server, with these settings if any are given."""
    servers = []

    def start(**settings):
        if settings:
            board.settings(**settings)
        servers.append(Serving(board))
        return servers[-1]

    yield start
    for server in servers:
        server.close()
