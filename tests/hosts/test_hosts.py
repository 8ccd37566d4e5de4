"""Stand-ins that start the door as each BBS does, from the settings that `init --host` prints."""

import json
import os
import re
import shlex
import signal
import socket
import subprocess
import tty
from contextlib import ExitStack
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory
from typing import NamedTuple

import pytest

from axefang.files.game_dir import GameDir
from axefang.sysop.hosts import host_named, settings_for
from axefang.sysop.setup import set_up
from tests.support.board import PASSWORD, Terminal

NODE = 3
# What hosts let through from a Telnet client: options and a window size, a reply, a bare size.
TELNET = b"\xff\xfb\x1f\xff\xfa\x1f\x00\x50\x00\x18\xff\xf0\xff\xfd\x03"
REPLY, SIZE = b"\xff\xfd\x00", b"\x00\x50\x00\x18"


def door32(kind, handle, software, minutes=45, end="\r\n", last=None, name="door32.sys"):
    lines = (kind, handle, 57600, software, 7, "Real Name", "Wren", 50, minutes, 1, NODE)
    return name, end.join(map(str, lines)) + (end if last is None else last)


def chain(end):
    user = ["7", "WREN", "Real Name", "", "30", "F", "     0.00", "01/02/26", "80", "24", "50"]
    call = ["0", "0", "1", "1", "   2710.00", "gfiles/", "data/", "a.log", "38400\r", "1"]
    rest = ["Board", "Sysop", "600", "60", *"0000", "8N1", "38400", "0", *"NNN", "0", "0"]
    return "chain.txt", "".join(line + end for line in user + call + rest).replace("\r\r", "\r")


def door_sys():
    lines = ["COM1:", 38400, 8, NODE, 38400, *"YYYY", "Real Name", *[""] * 7, 2700, 255, "GR", 24]
    return "DOOR.SYS", "\r\n".join(map(str, [*lines, *[""] * 4, 7, *[""] * 9, "Wren"]))


def synchronet(kind, handle, end):
    return door32(kind, handle, "Synchronet 3.22a", end=end, name="DOOR32.SYS")


class Row(NamedTuple):
    host: str
    setting: str  # the words before the command in what is printed
    drop: tuple[str, str]  # HANDLE stands for a live socket
    channel: str
    hang_up: str
    enter: bytes = b"\r"
    stray: bytes = b""
    windows: bool = False


SBBS, LISTEN, SOCKET, IO = "Command Line", "Listen Socket Port", "DOOR32 (Socket)", "STDIO"
CRLF, CRNUL = b"\r\n", b"\r\0"
# fmt: off
ROWS = {
    "Synchronet Unix, Standard":
        Row("Synchronet", SBBS, synchronet(0, -1, "\n"), "pty", "SIGHUP"),
    "Synchronet Unix, Socket":
        Row("Synchronet", SBBS, synchronet(2, "HANDLE", "\n"), "socket", "EOF"),
    "Synchronet Windows, Standard":
        Row("Synchronet", SBBS, synchronet(0, -1, "\r\n"), "pipes", "SIGKILL", CRLF, windows=True),
    "Synchronet Windows, Socket":
        Row("Synchronet", SBBS, synchronet(2, "HANDLE", "\r\n"), "socket", "EOF", windows=True),
    "ENiGMA stdio":
        Row("ENiGMA", "--stdio", door32(2, -1, "My Board", 546), "pty", "SIGHUP"),
    "ENiGMA socket":
        Row("ENiGMA", "--connect", door32(2, -1, "My Board", 546), "tcp", "SIGHUP EOF"),
    "ViSiON/3":
        Row("ViSiON/3", "", door_sys(), "raw pty", "EOF"),
    "WWIV Linux STDIO":
        Row("WWIV", IO, chain("\n"), "pty", "SIGHUP EOF", CRNUL, SIZE),
    "WWIV DOOR32":
        Row("WWIV", SOCKET, chain("\n"), "socket", "EOF", CRNUL, TELNET),
    "WWIV Listen, TCP":
        Row("WWIV", LISTEN, chain("\n"), "tcp", "SIGKILL"),
    "WWIV Listen, Unix":
        Row("WWIV", LISTEN, chain("\n"), "unix", "SIGKILL"),
    "WWIV Windows STDIO":
        Row("WWIV", IO, chain("\r\n"), "pipes", "EOF", CRNUL, windows=True),
    "Talisman Linux":
        Row("Talisman", "exec", door32(0, "HANDLE", "Talisman"), "raw pty", "EOF", stray=REPLY),
    "Talisman Windows":
        Row("Talisman", "@", door32(2, "HANDLE", "Talisman"), "socket", "EOF", CRNUL, TELNET, True),
    "Magicka stdio":
        Row("Magicka", "exec", door32(2, "HANDLE", "Magicka"), "pty", "EOF", stray=REPLY),
    "Magicka socket":
        Row("Magicka", "exec", door32(2, "HANDLE", "Magicka"), "socket", "EOF", CRLF, TELNET),
    "GameSrv":
        Row("GameSrv", "Parameters=", door32(2, "HANDLE", "GameSrv", last=""), "socket", "SIGKILL",
            CRLF, TELNET, True),
    "x/84":
        Row("x/84", "axe =", door32(0, 0, "x/84", 256, last="\n", name="DOOR32.SYS"), "pty",
            "SIGTERM"),
    "Mystic Linux":
        Row("Mystic", "Data", door32(2, 0, "Mystic 1.10", end="\n"), "pipes", "SIGKILL"),
    "Mystic Windows":
        Row("Mystic", "Data", door32(2, "HANDLE", "Mystic 1.10"), "socket", "EOF", CRNUL, TELNET,
            True),
}
# fmt: on


def printed(row, script):
    """Windows's settings are tried with this system's script in the batch file's place."""
    if not row.windows:
        return settings_for(host_named(row.host), script)
    batch = PureWindowsPath("C:/a door/DOOR.BAT")
    return settings_for(host_named(row.host), batch).replace(str(batch), str(script))


def command_of(row, text, drop, handle, address):
    """Does with the settings what the host does."""

    def after(words):
        return re.search(rf"^ +{re.escape(words)} *(.+)", text, re.MULTILINE)[1]

    codes = {
        **dict.fromkeys(["%#", "%3", "%N", "%1", "{node}", "{NODE}", "*NODE"], NODE),
        **dict.fromkeys(["%f", "%C", "{dropFilePath}", "*DOOR32"], drop),
        **dict.fromkeys(["%H", "%2"], handle),
        **dict.fromkeys(["%Z", "{srvPort}"], address),
        **dict.fromkeys(["TEMP_PATH", "BBS_PATH"], drop.parents[1]),
        "DROP_PATH": drop.parent,
        "%P": f"{drop.parent}/",
    }
    text = re.sub("|".join(map(re.escape, codes)), lambda code: str(codes[code[0]]), text)
    if row.host == "ENiGMA":
        arguments = re.search(rf"args: (.*{row.setting}.*)", text)[1]
        return [json.loads(after("cmd:")), *json.loads(arguments)]
    if row.host == "ViSiON/3":
        door = json.loads(re.search(r"(?s)\{.*\}", text)[0])
        drop.rename(Path(door["working_directory"], door["dropfile_type"]))
        return [door["command"], *door["args"]]
    line = after(row.setting)
    if row.host == "GameSrv":
        return [after("Command="), *line.split()]
    if row.host == "Magicka" and row.channel == "socket":
        line = line.replace("--stdio", re.search(r"put (.+) in place of --stdio", text)[1])
    return ["/bin/sh", "-c", f"exec {line}", "wrapper", str(NODE), str(handle)]


def listener_for(channel, stack):
    if channel == "tcp":
        listener = socket.create_server(("127.0.0.1", 0))
        return stack.enter_context(listener), listener.getsockname()[1]
    path = stack.enter_context(TemporaryDirectory()) + "/call"  # a socket's path must be short
    return stack.enter_context(socket.create_server(path, family=socket.AF_UNIX)), path


def start(board, row, script, stack):
    ours, theirs = map(stack.enter_context, socket.socketpair())
    listens = row.channel in ("tcp", "unix")
    listener, address = listener_for(row.channel, stack) if listens else (None, None)
    name, content = row.drop
    drop = board.folder / "bbs" / (f"{NODE}" if row.host == "Talisman" else f"node{NODE}") / name
    drop.parent.mkdir(parents=True)
    drop.write_bytes(content.replace("HANDLE", str(theirs.fileno())).encode())
    command = command_of(row, printed(row, script), drop, theirs.fileno(), address)
    # Whatever the host's folder holds, none of it is the door's.
    (drop.parent / "click.py").write_text("raise SystemExit('not this one')")
    popen = {"cwd": drop.parent, "env": {"PATH": "/nowhere"}, "pass_fds": [theirs.fileno()]}
    if row.channel == "pipes":
        return board.piped(command, **popen)
    if row.channel.endswith("pty"):
        raw = {"preexec_fn": lambda: tty.setraw(0)} if row.channel == "raw pty" else {}
        return board.on_pty(command, **popen, **raw)
    null = subprocess.DEVNULL
    process = subprocess.Popen(command, stdin=null, stdout=null, stderr=null, **popen)
    stack.callback(process.kill)
    if listens:
        listener.settimeout(40)
        ours = stack.enter_context(listener.accept()[0])
        ours.send(b"\r" * (row.host == "WWIV"))
    return board.watch(Terminal(process, ours.fileno(), ours.fileno(), [ours.close]))


@pytest.fixture
def script(board):
    board.game = GameDir(board.game.root.rename(board.folder / "a door"))
    set_up(board.game, "The Den", "Wolf")
    board.add("Ann")
    return board.game.root / "axe.sh"


@pytest.mark.parametrize("row", ROWS.values(), ids=ROWS)
def test_each_host_starts_the_door_and_its_hang_up_costs_nothing(board, script, row):
    with ExitStack() as stack:
        ann = start(board, row, script, stack)
        ann.send(row.stray)
        ann.expect("Name:")
        ann.send(b"Ann" + row.enter + PASSWORD.encode() + row.enter)
        ann.ready().send(b"get dag" + row.stray + b"ger" + row.enter)
        ann.expect("You take")
        for step in row.hang_up.split():
            ann.hang_up() if step == "EOF" else os.kill(ann.process.pid, signal.Signals[step])
        assert ann.process.wait(20) == (-signal.SIGKILL if row.hang_up == "SIGKILL" else 0)
    sent = ann.raw.partition(b"\x1b")[2]  # before that, a cooked pty echoes by itself
    assert b"\xff" not in sent and b"\r\r" not in sent
    assert board.items("Ann").count("a dagger") == 1
    assert f"Node {NODE} answers 'wren'".lower() in board.log.lower()
    assert "ERROR" not in board.log


def test_the_door_starts_from_a_folder_that_is_gone(board, script):
    board.door32(1)
    (gone := board.folder / "gone").mkdir()
    line = shlex.join([str(script), "1", "--drop", str(board.folder / "node1")])
    board.piped(f'rmdir "$PWD"; exec {line}', shell=True, cwd=gone).log_in("Ann").quit()
