"""Debian's own clients, each on a pty, in one world."""

import fcntl
import os
import pwd
import struct
import subprocess
import termios

from tests.support.board import PASSWORD, eventually


def take_the_terminal():
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)
    fcntl.ioctl(0, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))


def test_five_real_clients_log_in_walk_and_talk(board, serve, tool, tmp_path, monkeypatch, request):
    monkeypatch.setenv("PATH", "/usr/games", prepend=os.pathsep)
    telnet, rlogin, plink, tintin, minicom, socat = map(
        tool, ["telnet", "rlogin", "plink", "tt++", "minicom", "socat"]
    )
    # This rlogin always sends its user's name as the first string.
    server = serve(boards=[f"DEB:{pwd.getpwuid(os.getuid()).pw_name}"])
    port, modem = str(server.telnet_port), tmp_path / "modem"
    commands = {
        "Ann": [telnet, "127.0.0.1", port],
        "Bob": [rlogin, "-l", "[DEB]Bob", "-p", str(server.rlogin_port), "127.0.0.1"],
        "Cid": [plink, "-telnet", "-P", port, "127.0.0.1"],
        "Dot": [tintin, "-e", f"#session game 127.0.0.1 {port}"],
        "Eve": [minicom, "--noinit", "--device", modem],
    }
    for name in commands:
        board.add(name)
    line = subprocess.Popen([socat, f"PTY,link={modem},rawer,wait-slave", f"TCP:127.0.0.1:{port}"])
    request.addfinalizer(lambda: (line.kill(), line.wait()))
    eventually(modem.exists)
    env = os.environ | {"TERM": "xterm", "HOME": str(tmp_path), "LC_ALL": "C.UTF-8"}
    callers = {
        name: board.on_pty(command, env=env, preexec_fn=take_the_terminal)
        for name, command in commands.items()
    }

    def see(caller, words):
        caller.until(lambda: words in caller.text, repr(words))

    for name, caller in callers.items():
        see(caller, "Name:")
        caller.send(f"{name}\r")
        see(caller, "Password:")
        caller.send(f"{PASSWORD}\r")
    eventually(lambda: server.nodes.keys() == callers.keys())
    assert sorted(server.nodes.values()) == [251, 252, 253, 254, 255]
    start = server.rooms["Ann"]
    for caller in callers.values():
        caller.send("north\r")
    eventually(lambda: start not in server.rooms.values())
    for name, speaker in callers.items():
        speaker.send("say well met\r")
        for caller in callers.values():
            see(caller, "You say, 'well met'" if caller is speaker else f"{name} says, 'well met'")
