import os
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import serial

from axefang.door import DoorError, LinkChoice, answer
from axefang.door.telnet import TelnetFilter
from tests.support.systems import WINDOWS, posix_only

if not WINDOWS:
    import termios

ECHO = """
import sys, pathlib, axefang.door as door
link = door.answer(pathlib.Path(sys.argv[1]), 1, door.LinkChoice()).link
link.write(b">\\r\\n"); link.write(link.read() + b"."); link.close()
"""


def config(folder, kind=2, handle=-1):
    (folder / "door32.sys").write_text(f"{kind}\n{handle}\n0\nHost\n7\nAnn\nVixen\n50\n45\n1\n3")
    (folder / "n.cfg").write_text("door32.sys\n0\nBoard\nSysop\n0\n0\n0\n0")
    return folder / "n.cfg"


def test_telnet_commands_vanish_even_byte_by_byte():
    telnet, data = TelnetFilter(), b"lo\xff\xfa\x1f\0\x84\0\x25\xff\xf0o\xff\xfb\0k\xff\xf1"
    assert b"".join(telnet.feed(bytes([byte])) for byte in data) == b"look"
    assert telnet.size == (132, 37)


@posix_only("ptys")
@pytest.mark.parametrize("pair", [(2, -1), (2, 0), (0, -1), (0, 0), (0, 5), (2, 99)])
def test_a_cooked_pty_is_raw_for_the_call_and_restored(tmp_path, pair):
    master, slave = os.openpty()
    before = termios.tcgetattr(slave)
    command = [sys.executable, "-c", ECHO, config(tmp_path, *pair)]
    with (
        subprocess.Popen(command, stdin=slave, stdout=slave) as door,
        os.fdopen(master, "rb") as screen,
    ):
        assert screen.read(3) == b">\r\n"
        os.write(master, b"\x03")
        assert screen.read(2) == b"\x03."
        door.wait()
        assert termios.tcgetattr(slave) == before
    os.close(slave)


def test_an_inherited_socket_serves_twice_and_stays_blocking(tmp_path):
    host, caller = socket.socketpair()
    with host, caller:
        for _ in range(2):
            link = answer(config(tmp_path, 2, host.fileno()), 1, LinkChoice()).link
            caller.send(b"\xff\xfd\x01hi")
            link.write(link.read() + b"\xff")
            link.close()
            assert (caller.recv(9), link.read()) == (b"hi ", b"")
            assert WINDOWS or os.get_blocking(host.fileno())


def test_a_caller_on_a_connected_socket_is_told_of_a_wrong_config(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as host:
        with pytest.raises(DoorError) as error:
            answer(tmp_path / "none.cfg", 1, LinkChoice(connect=str(host.getsockname()[1])))
        with host.accept()[0] as caller:
            assert caller.recv(999).decode() == f"{error.value}\r\n"


@posix_only("ptys")
def test_a_serial_port_keeps_its_speed_its_dtr_and_type_ahead(tmp_path):
    master, slave = os.openpty()
    modes = [0, 0, termios.HUPCL | termios.CREAD | termios.CS8, 0, termios.B2400, termios.B2400]
    termios.tcsetattr(slave, termios.TCSANOW, [*modes, termios.tcgetattr(slave)[6]])
    os.write(master, b"a")
    link = answer(config(tmp_path), 1, LinkChoice(serial=os.ttyname(slave))).link
    assert (link.read(), termios.tcgetattr(slave)[5]) == (b"a", termios.B2400)
    link.close()
    assert not termios.tcgetattr(slave)[2] & termios.HUPCL
    os.close(master)
    os.close(slave)


def test_a_closed_link_leaves_later_keys_to_the_host(tmp_path):
    host, caller = socket.socketpair()
    with host, caller, ThreadPoolExecutor() as pool:
        link = answer(config(tmp_path), 1, LinkChoice(socket=host.fileno())).link
        reading = pool.submit(link.read)
        link.close()
        caller.send(b"menu")
        assert (reading.result(30), host.recv(9)) == (b"", b"menu")


@posix_only("ptys")
def test_losing_carrier_is_a_hang_up_and_having_none_names_stdio(tmp_path, monkeypatch):
    monkeypatch.setattr(serial.Serial, "cd", True)
    master, slave = os.openpty()
    choice = LinkChoice(serial=os.ttyname(slave))
    link = answer(config(tmp_path), 1, choice).link
    monkeypatch.setattr(serial.Serial, "cd", False)
    assert link.read() == b""
    with pytest.raises(BrokenPipeError):
        link.write(b"ATH")
    link.close()
    with pytest.raises(DoorError, match=r"no carrier.*--stdio"):
        answer(config(tmp_path), 1, choice)
    os.close(master)
    os.close(slave)


@pytest.mark.parametrize("stderr", [subprocess.PIPE, subprocess.STDOUT])
def test_a_stdio_caller_sees_an_error_once(tmp_path, stderr):
    command = [sys.executable, "-c", ECHO, tmp_path / "none.cfg"]
    door = subprocess.run(command, input=b"", stdout=subprocess.PIPE, stderr=stderr)
    assert door.stdout.count(b"none.cfg: cannot be read") == 1


@posix_only("ptys")
@pytest.mark.parametrize("url", ["alt://{}?class=PosixPollSerial", "spy://{}?file=/dev/null"])
def test_a_port_behind_a_url_keeps_its_dtr_and_modes_too(tmp_path, url):
    master, slave = os.openpty()
    modes = termios.tcgetattr(slave)
    modes[2] |= termios.HUPCL
    termios.tcsetattr(slave, termios.TCSANOW, modes)
    answer(config(tmp_path), 3, LinkChoice(serial=url.format(os.ttyname(slave)))).link.close()
    modes[2] &= ~termios.HUPCL
    assert termios.tcgetattr(slave) == modes
    os.close(master)
    os.close(slave)


@posix_only("ptys")
def test_a_serial_handle_is_used(tmp_path):
    master, slave = os.openpty()
    link = answer(config(tmp_path, kind=1, handle=slave), 3, LinkChoice()).link
    link.write(b"hello")
    os.write(master, b"a")
    assert (os.read(master, 9), link.read()) == (b"hello", b"a")
    link.close()
    os.close(master)
    os.close(slave)


def test_a_serial_handle_that_is_no_port_is_refused(tmp_path):
    with pytest.raises(DoorError, match=r"handle 999 is not a serial port.*--serial"):
        answer(config(tmp_path, kind=1, handle=999), 3, LinkChoice(), tell=lambda _, x: x.close())


def test_a_subnegotiation_that_never_ends_is_given_up(monkeypatch):
    telnet = TelnetFilter()
    monkeypatch.setattr("axefang.door.telnet.monotonic", lambda: 0)
    assert telnet.feed(b"a\xff\xfanoise") + telnet.feed(b"x" * 5000) == b"a"
    monkeypatch.setattr("axefang.door.telnet.monotonic", lambda: 11)
    assert telnet.feed(b"look") == b"look"
