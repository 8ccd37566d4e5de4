"""A modem's carrier, which no pty has: a fake port behind pyserial's RFC 2217 server."""

import re
import select
import shlex
import socket
import threading
from contextlib import closing, suppress
from types import SimpleNamespace

import pytest
from serial.rfc2217 import PortManager
from serial.urlhandler.protocol_loop import Serial

from axefang.sysop.hosts import host_named, settings_for
from axefang.sysop.setup import set_up
from tests.support.board import Terminal


class Port(Serial):
    cd = True


class Modem:
    """Relays one call between the door and `self.line`, the caller's end."""

    def __init__(self):
        self.port = Port("loop://")
        self.line, self._far = socket.socketpair()
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._listener.settimeout(40)
        self.url = f"rfc2217://127.0.0.1:{self._listener.getsockname()[1]}"
        threading.Thread(target=self._relay, daemon=True).start()

    def _relay(self):
        with suppress(OSError, ValueError), self._listener.accept()[0] as door:
            manager = PortManager(self.port, SimpleNamespace(write=door.sendall))
            while True:
                for end in select.select([door, self._far], [], [], 0.05)[0]:
                    if not (data := end.recv(4096)):
                        return
                    if end is door:
                        self._far.sendall(b"".join(manager.filter(data)))
                    else:
                        door.sendall(b"".join(manager.escape(data)))
                manager.check_modem_lines()

    def close(self):
        for each in (self.line, self._far, self._listener, self.port):
            each.close()


@pytest.fixture
def modem():
    with closing(Modem()) as modem:
        yield modem


def command(board, modem, cable):
    set_up(board.game, "The Den", "Wolf")
    board.add("Ann")
    board.door32(1, kind=1, handle=0)
    text = settings_for(host_named("modem"), board.game.root / "axe.sh")
    values = {"NODE": "1", "DROP_FILE": str(board.folder / "node1"), "/dev/ttyS0": modem.url}
    return [values.get(word, word) for word in shlex.split(re.search(f"{cable}  (.+)", text)[1])]


def dial(board, modem, cable):
    process = board.piped(command(board, modem, cable)).process
    line = modem.line.fileno()
    return board.watch(Terminal(process, line, line, [modem.line.close]))


def test_losing_the_carrier_ends_the_call_and_saves_the_character(board, modem):
    ann = dial(board, modem, "null-modem cable").log_in("Ann")
    ann.do("get dagger", "You take")
    modem.port.cd = False
    assert ann.finish() == 0
    assert modem.port.rtscts and modem.port.dtr
    (board.game.data / "WORLD.SAV").unlink()
    assert "a dagger" in board.items("Ann")


def test_a_port_with_no_carrier_gets_an_error_that_names_stdio(board, modem):
    modem.port.cd = False
    sysop = board.piped(command(board, modem, "null-modem cable"))
    assert sysop.finish() == 1
    assert re.search(r"no carrier.*eighth value 0, or use --stdio", board.log)


def test_a_three_wire_cable_plays_without_a_carrier(board, modem):
    modem.port.cd = False
    dial(board, modem, "Three-wire cable").log_in("Ann").quit()
    assert not modem.port.rtscts
