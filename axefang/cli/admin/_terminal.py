"""Runs the console on the sysop's terminal, and puts that back as it was."""

import os
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

import click
from blessed import Terminal
from blessed.keyboard import Keystroke

from axefang.cli.admin._console import Console
from axefang.cli.admin._drawing import Drawing

_REFRESH_SECONDS = 3
_RESIZE_SECONDS = 0.2
_CONTROLS = {"\t": "TAB", "\x0c": "CTRL_L", "\x15": "CTRL_U", "\x04": "CTRL_D"}


class _Ended(BaseException):
    """Neither click nor the game catches it, so every `finally` on the way out runs."""


def _end(*_: object) -> None:
    raise _Ended


@contextmanager
def _signals() -> Iterator[None]:
    """Ctrl-Z is ignored: a process that is stopped inside a command would hold up the game."""
    handlers = dict.fromkeys(("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"), _end)
    with ExitStack() as stack:
        for name, handler in (*handlers.items(), ("SIGTSTP", lambda *_: None)):
            if number := getattr(signal, name, None):
                stack.callback(signal.signal, number, signal.signal(number, handler))
        yield


def _size(term: Terminal) -> tuple[int, int]:
    """A serial line, or a pty that nobody has sized, reports 0 by 0."""
    return term.width or 80, term.height or 24


def _name(key: Keystroke) -> str:
    if key.is_sequence and key not in _CONTROLS:
        return (key.name or "").removeprefix("KEY_")
    return _CONTROLS.get(key, str(key))


class _Display:
    """Sends only the lines that have changed, for the sake of slow links."""

    def __init__(self, term: Terminal, console: Console) -> None:
        self._term, self._console = term, console
        self.size = (0, 0)
        self._shown: dict[int, str] = {}

    def draw(self, is_waiting: bool = False) -> None:
        term, out = self._term, ""
        if (size := _size(term)) != self.size:
            self.size, self._shown, out = size, {}, term.home + term.clear
        for y, line in enumerate(Drawing(term, self._console, *size).lines(is_waiting)):
            if self._shown.get(y) != line:
                self._shown[y] = line
                out += term.move_xy(0, y) + line + term.normal + term.clear_eol
        encoding = sys.stdout.encoding
        print(out.encode(encoding, "replace").decode(encoding), end="", flush=True)


def run(console: Console) -> None:
    is_plain = os.environ.pop("NO_COLOR", "")  # with which blessed would not move the cursor either
    term = Terminal()
    if not term.move_xy(0, 0):
        raise click.ClickException(
            "The console needs a terminal that can move its cursor: set TERM."
        )
    if is_plain:
        term.number_of_colors = 0
    with (
        suppress(_Ended, EOFError),
        _signals(),
        term.cbreak(),
        term.fullscreen(),
        term.hidden_cursor(),
    ):
        _loop(term, console)


def _loop(term: Terminal, console: Console) -> None:
    display = _Display(term, console)
    console.on_wait = lambda: display.draw(is_waiting=True)
    console.on_wait()
    console.refresh()
    display.draw()
    last = time.monotonic()
    while not console.is_over:
        key = _name(term.inkey(_RESIZE_SECONDS, esc_delay=0.1))
        if key == "CTRL_D":
            return
        if key == "CTRL_L":
            display.size = (0, 0)
        elif key:
            console.press(key)
        elif time.monotonic() - last > _REFRESH_SECONDS:
            console.tick()
        elif display.size == _size(term):
            continue
        display.draw()
        last = time.monotonic()
