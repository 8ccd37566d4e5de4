"""Debian's own clients, each on a pty, in one world."""

import fcntl
import os
import pwd
import re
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


def test_tintin_reads_gmcp_as_tables(board, serve, tool, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "/usr/games", prepend=os.pathsep)
    tintin, script, seen = tool("tt++"), tmp_path / "game.tin", tmp_path / "seen.txt"
    board.add("Ann")
    board.add("Bob")
    shown = {
        "Char.Vitals": "hp $it[hp] of $it[maxhp]",
        "Char.Status": "name $it[name]",
        "Room.Info": "north $it[exits][n]",
        "Comm.Channel.Text": "$it[channel]: $it[text]",
    }
    lines = [r"#event {IAC WILL GMCP} {#send {\xFF\xFD\xC9\}}"]
    for name, words in shown.items():
        action = f"#var it {{%0}};#line log {{{seen}}} {{{words}}}"
        lines.append(f"#event {{IAC SB GMCP {name} IAC SE}} {{{action}}}")
    script.write_text("\n".join([*lines, f"#session game 127.0.0.1 {serve().telnet_port}\n"]))
    env = os.environ | {"TERM": "xterm", "HOME": str(tmp_path), "LC_ALL": "C.UTF-8"}
    ann = board.on_pty([tintin, script], env=env, preexec_fn=take_the_terminal)
    for prompt, answer in (("Name:", "Ann"), ("Password:", PASSWORD)):
        ann.until(lambda words=prompt: words in ann.text, prompt)
        ann.send(f"{answer}\r")
    ann.until(lambda: seen.exists() and "north" in seen.read_text(), "the room")
    board.pipes(1).log_in("Bob").do("tell ann well met", "You tell")
    ann.until(lambda: "tell: Bob tells you, 'well met'" in seen.read_text(), "the tell")
    for pattern in (r"hp \d+ of \d+", "name Ann", r"north \d+"):
        assert re.search(pattern, seen.read_text())


def test_tintin_agrees_a_charset_and_reads_mssp(board, serve, tool, tmp_path, monkeypatch):
    """It converts CP437 itself, where its MTTS alone would get ASCII."""
    monkeypatch.setenv("PATH", "/usr/games", prepend=os.pathsep)
    tintin, script, seen = tool("tt++"), tmp_path / "game.tin", tmp_path / "seen.txt"
    lines = [
        "#config charset CP437TOUTF8",
        r"#event {IAC WILL MSSP} {#send {\xFF\xFD\x46\}}",
        f"#event {{IAC SB MSSP}} {{#line log {{{seen}}} {{%0=%1}}}}",
        f"#session game 127.0.0.1 {serve().telnet_port}",
    ]
    script.write_text("\n".join(lines) + "\n")
    env = os.environ | {"TERM": "xterm", "HOME": str(tmp_path), "LC_ALL": "C.UTF-8"}
    ann = board.on_pty([tintin, script], env=env, preexec_fn=take_the_terminal).show_as("utf-8")
    ann.until(lambda: "Name:" in ann.text, "the title")
    assert "███" in ann.text
    assert {"NAME=Axe & Fang", "PLAYERS=0"} <= {*seen.read_text().splitlines()}
