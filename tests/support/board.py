"""A stand-in BBS: it starts real door processes, and reads their screens through pyte."""

import codecs
import json
import os
import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import suppress

import pyte
import pytest

from axefang.door.telnet import TelnetFilter
from axefang.files.game_dir import GameDir
from axefang.game.model.prototypes import Dice, MobProto
from axefang.game.model.room import Room
from axefang.game.model.terms import Act, Class, Position, Race
from axefang.game.rooms.respawn import create_mob
from axefang.share.lifecycle import opened
from axefang.sysop.players import add_player, describe_player
from tests.support.stock import copy_stock_game
from tests.support.systems import WINDOWS, handing_down, is_readable, read_from, write_to

AXEFANG = [sys.executable, "-m", "axefang"]
PASSWORD = "sesame"
PATIENCE = 120 if WINDOWS else 40  # under Wine, eight nodes take half a minute to start


def pell(hp):
    """A harmless mob that stays where it is put."""
    acts = frozenset({Act.ISNPC, Act.SENTINEL})
    return MobProto(key="test:pell", number=-1, name="a pell", hp=hp, damage=Dice(1, 1), acts=acts)


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never came true"
        time.sleep(0.05)
    return result


def _encoding_of(command):
    """A console shows what this system's does, and a caller's terminal CP437."""
    return "utf-8" if {"local", "--local"} & {*command} and not WINDOWS else "cp437"


class Terminal:
    """The caller's end of one call. It reads and writes descriptors or sockets."""

    def __init__(self, process, read_fd, write_fd, closers, size=(80, 24)):
        self.process = process
        self.show_as("cp437")
        self._telnet = TelnetFilter(self.overhear)
        self.raw = b""
        self.screen = pyte.HistoryScreen(*size, history=10_000)
        self._stream = pyte.Stream(self.screen)
        self._read_fd, self._write_fd, self._closers = read_fd, write_fd, closers
        self._seen = 0
        self.screen.write_process_input = self._answer

    def show_as(self, encoding):
        """Call it before the first `pump`."""
        self.encoding = encoding
        self._decoder = codecs.getincrementaldecoder(encoding)("replace")
        return self

    def listen_afresh(self):
        """After a change to the screen's methods, which pyte looks up only once."""
        self._stream = pyte.Stream(self.screen)
        return self

    def overhear(self, command):
        """It is given each Telnet command, and like a raw socket answers none."""

    def _answer(self, report):
        if self._closers:
            with suppress(OSError):
                write_to(self._write_fd, report.encode())

    @property
    def bar(self):
        """The status bar, if the screen has one."""
        row = self.screen.display[-2].rstrip()
        at_foot = self.screen.cursor.y == self.screen.lines - 1
        return row if at_foot and re.match(r"(─ |- )?HP-?\d", row) else ""

    @property
    def lines(self):
        """All that has been on the screen, with what scrolled off."""
        columns = range(self.screen.columns)
        gone = ["".join(row[x].data for x in columns) for row in self.screen.history.top]
        return [line.rstrip() for line in gone + self.screen.display]

    @property
    def text(self):
        return "\n".join(self.lines).rstrip()

    @property
    def cursor_line(self):
        return self.screen.display[self.screen.cursor.y].rstrip()

    def pump(self, seconds=0.05):
        """Returns False once the door has closed its end."""
        if not is_readable(self._read_fd, seconds):
            return True
        try:
            data = read_from(self._read_fd)
        except OSError:
            return False
        self.raw += data
        if b"\x1b[2J" in data:
            self._seen = min(self._seen, len(self.screen.history.top))
        self._stream.feed(self._decoder.decode(self._telnet.feed(data)))
        return bool(data)

    def until(self, condition, what="that"):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            alive = self.pump()
            assert condition() or (alive and time.monotonic() < deadline), (
                f"{what} never came:\n{self.text}"
            )

    def expect(self, words):
        """Wait for words on the line of the last thing typed, or below it."""
        self.until(lambda: words in " ".join(self.lines[self._seen :]), repr(words))

    def send(self, data):
        row = self.screen.cursor.y - bool(self.bar)
        self._seen = len(self.screen.history.top) + row
        write_to(self._write_fd, data if isinstance(data, bytes) else data.encode(self.encoding))

    def do(self, line, expecting):
        self.send(line + "\r")
        self.expect(expecting)

    def ready(self):
        def prompted():
            in_frame = re.search(r"HP-?\d", self.bar) and self.cursor_line.startswith(">")
            return in_frame or self.cursor_line.startswith("< HP")

        self.until(prompted, "the prompt")
        return self

    def log_in(self, name, password=PASSWORD):
        self.expect("Name:")
        self.send(f"{name}\r{password}\r")
        return self.ready()

    def create(self, name):
        self.expect("Name:")
        self.send(f"{name}\r\r\r\r{PASSWORD}\r{PASSWORD}\r")
        return self.ready()

    def quit(self):
        self.send("quit\r")
        assert self.finish() == 0, self.text

    def finish(self):
        self.read_last_words()
        eventually(lambda: (self.pump(), self.process.poll() is not None)[1])
        while is_readable(self._read_fd, 0) and self.pump(0):
            pass
        return self.process.returncode

    def read_last_words(self):
        """Press the key that the door waits for at the end, if it does."""

        def is_over():
            if b"Press a key." in self.raw[-40:]:
                self._answer(" ")
                return True
            return not self.pump() or self.process.poll() is not None

        deadline = time.monotonic() + PATIENCE
        while not is_over() and time.monotonic() < deadline:
            pass

    def hang_up(self):
        while self._closers:
            with suppress(OSError):
                self._closers.pop()()

    def kill(self):
        self.process.kill()
        self.process.wait()


class Board:
    def __init__(self, folder):
        self.folder = folder
        self.game = GameDir(folder / "game")
        self.config = folder / "node.cfg"
        self.config.write_text("node{node}\n0\nTest Board\nThe Sysop\n0\n0\n0\n0\ndir = game\n")
        self._terminals = []
        copy_stock_game(self.game)
        self.settings()

    def remove_game(self):
        shutil.rmtree(self.game.root)

    def close(self):
        for terminal in self._terminals:
            terminal.kill()
            terminal.hang_up()

    def settings(self, **values):
        values = {"daily_backups": 0} | values
        self.game.settings.write_text(
            "".join(f"{k} = {json.dumps(v)}\n" for k, v in values.items())
        )

    def run(self, *arguments, input="", check=True):
        done = subprocess.run(
            [*AXEFANG, *map(str, arguments)],
            input=input,
            capture_output=True,
            text=True,
            errors="replace",
            cwd=self.folder,
            timeout=PATIENCE,
        )
        assert not check or done.returncode == 0, done.stderr
        return done

    def add(self, name, level=1, class_="warrior"):
        with opened(self.game) as hub:
            add_player(hub, name, Race.HUMAN, Class(class_), level, PASSWORD)

    def pin_mob(self, hp):
        """Stand a harmless mob in the square, and return a word that names it."""
        with opened(self.game) as hub, hub.transaction():
            create_mob(pell(hp), Room.at(hub.library.landmarks.start)).position = Position.SITTING
        return "pell"

    def show(self, name):
        with opened(self.game) as hub:
            return describe_player(hub, name)

    def items(self, name):
        return [item["name"] for item in self.show(name)["items"]]

    @property
    def log(self):
        return (self.game.logs / "axefang.log").read_text("utf-8")

    def drop(self, node, text, name="door32.sys"):
        folder = self.folder / f"node{node}"
        folder.mkdir(exist_ok=True)
        (folder / name).write_bytes(text.replace("\n", "\r\n").encode("cp437"))

    def door32(self, node, alias="Caller", kind=0, handle=-1, minutes=60, software="Test", ansi=1):
        lines = (kind, handle, 38400, software, 7, "Real Name", alias, 10, minutes, ansi, node)
        self.drop(node, "".join(f"{line}\n" for line in lines))

    def command(self, node, *options):
        if not (self.folder / f"node{node}").exists():
            self.door32(node)
        return [*AXEFANG, str(self.config), str(node), *options]

    def pipes(self, node, *options, **popen):
        return self.piped(self.command(node, *options), **popen)

    def piped(self, command, size=(80, 24), **popen):
        pipe = subprocess.PIPE
        process = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT, **popen
        )
        ends = process.stdout, process.stdin
        closers = [end.close for end in ends]
        terminal = Terminal(process, *(end.fileno() for end in ends), closers, size)
        return self.watch(terminal.show_as(_encoding_of(command)))

    def pty(self, node, *options):
        """Where Windows has no pty, its hosts use pipes."""
        return (self.piped if WINDOWS else self.on_pty)(self.command(node, *options))

    def on_pty(self, command, **popen):
        """The pty starts cooked, as most hosts leave it."""
        if WINDOWS:
            pytest.skip("Windows has no ptys")
        master, slave = os.openpty()
        process = subprocess.Popen(
            command, stdin=slave, stdout=slave, stderr=slave, start_new_session=True, **popen
        )
        os.close(slave)
        terminal = Terminal(process, master, master, [lambda: os.close(master)])
        return self.watch(terminal.show_as(_encoding_of(command)))

    def socket(self, node, pair=None, command=None, **popen):
        """Hands a socket over in the drop file, with standard streams on the null device."""
        ours, theirs = pair or socket.socketpair()
        self.door32(node, kind=2, handle=theirs.fileno())
        null = subprocess.DEVNULL
        popen |= handing_down(theirs)
        process = subprocess.Popen(
            command or self.command(node), stdin=null, stdout=null, stderr=null, **popen
        )
        if not pair:
            theirs.close()
        return self.watch(Terminal(process, ours, ours, [ours.close]))

    def watch(self, terminal):
        self._terminals.append(terminal)
        return terminal
