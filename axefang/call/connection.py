"""Joins a link to a terminal: keys and notifications come in, and the screen goes out."""

import math
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial
from socket import socket
from threading import Lock
from time import monotonic
from typing import Self

from axefang.call.encoding import EncodingChooser
from axefang.call.limits import Limits, Timekeeper
from axefang.call.signals import hanging_up_on_signals
from axefang.call.size import Size, Sizer
from axefang.call.speed import Speed
from axefang.call.telnet import TelnetClient
from axefang.call.wakeups import Wakeups
from axefang.call.wire import Wire
from axefang.door import Caller, Link
from axefang.door.intake import Intake
from axefang.door.relayed import PageLink, RelayedLink
from axefang.door.sockets import TelnetLink
from axefang.term.dialog import (
    Report,
)
from axefang.term.display import Display
from axefang.term.screen import Bar
from axefang.term.terminal import Terminal
from axefang.text import Words

# How long the lines that arrived before a hang-up may go on being played.
BACKLOG_SECONDS = 1.0
REFRESH_KEY = "ctrl-l"


def _page_terminal(display: Display) -> Terminal:
    from axefang.term.page import PageTerminal  # no other call needs it

    return PageTerminal(display)


class Connection:
    """One caller's connection. It holds the link and the signal handlers until closed.

    Any thread may use `wake`, `hang_up` and `announce`. The rest is for the game thread.
    """

    def __init__(
        self, link: Link, caller: Caller, limits: Limits, ctrl_c_hangs_up: bool = False
    ) -> None:
        self.display = Display(ansi=caller.ansi, encoding=caller.encoding)
        self._link = link
        self._sizer = Sizer(self.display, caller, link)
        self._size_asked = False
        self._encoding = EncodingChooser(self.display)
        self._speed = Speed(caller.baud)
        self.display.fast = not self._speed.is_slow
        self._mid_art = False
        self._ctrl_c_hangs_up = ctrl_c_hangs_up
        self._page_link = link if isinstance(link, PageLink) else None
        self._presence: object = None
        self._terminal = _page_terminal(self.display) if self._page_link else Terminal(self.display)
        # Never held while the dialog or `attend` runs, so `announce` always gets through.
        self._terminal_lock = Lock()
        self._time = Timekeeper(limits, monotonic())
        self._woken = False
        self._interrupted = False
        self._backlog_until: float | None = None
        keyboard: int | None = getattr(link, "descriptor", None)
        self._wakeups = Wakeups(keyboard)
        self._intake: Intake = getattr(link, "intake", None) or Intake()
        self._wire = Wire(link, self._wakeups.nudge, keyboard)
        self._telnet: TelnetClient | None = None
        if isinstance(link, TelnetLink):
            self._telnet = TelnetClient(link, self._terminal.screen, self._send, self._encoding)
        self._cleanup = ExitStack()
        self._cleanup.callback(self._wakeups.close)
        self._cleanup.enter_context(hanging_up_on_signals(self.hang_up, self._wakeups.nudge))
        self._cleanup.callback(self._wire.close)
        if self._telnet:
            self._cleanup.callback(self._telnet.say_goodbye)
        self._cleanup.callback(self._restore_screen)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._cleanup.close()

    @property
    def seconds_left(self) -> float | None:
        deadline = self._time.deadline
        return None if deadline == math.inf else max(0.0, deadline - monotonic())

    @property
    def last_heard(self) -> float:
        """When the caller last pressed a key, by the monotonic clock."""
        return self._time.last_heard

    @property
    def is_away(self) -> bool:
        """Whether a web page has lost its connection, and is expected back."""
        return self._page_link is not None and self._page_link.is_away

    @property
    def has_lost_server(self) -> bool:
        """A relay says that its caller is away before it hangs up, unless it was killed."""
        if not (isinstance(self._link, RelayedLink) and self._wire.ended):
            return False
        return not (self._link.is_away or self._intake.is_flooded)

    def set_limits(self, limits: Limits) -> None:
        """Count from now: the sysop's limits are known only once the game is open."""
        self._time = Timekeeper(limits, monotonic())

    def ask_size(self) -> None:
        """Ask the terminal, unless the link reports it. Nothing waits for the answer."""
        if self.display.moves_cursor and not self._link.size:
            with self._terminal_lock:
                self._terminal.screen.ask_size()
            self._flush()
            self._size_asked = True
            self._speed.asked()

    def ask_terminal(self, caller: Caller) -> None:
        """Before the first art: its size, and whether it reads UTF-8 where CP437 was a guess."""
        self.ask_size()
        display = self.display
        if display.moves_cursor and display.encoding == "cp437" and not caller.sure_of_encoding:
            with self._terminal_lock:
                self._terminal.screen.ask_encoding()
            self._flush()
            self._encoding.asked(monotonic())
        while (left := self._encoding.awaited_until - monotonic()) > 0 and not self._is_over:
            self._listen(left)

    def choose_encoding(self, encoding: str | None) -> None:
        self._encoding.choose(encoding)

    def choose_size(self, size: Size | None) -> None:
        self._sizer.choose(size)

    @property
    def bar(self) -> Bar | None:
        return self._terminal.screen.bar

    def show_bar(self, bar: Bar | None) -> None:
        """Where the display allows, keep this on the screen. It may be called from any thread."""
        with self._terminal_lock:
            self._terminal.screen.bar = bar

    def interrupt(self) -> None:
        """End the pending interruptible step, or else the next one."""
        self._interrupted = True

    def wake(self) -> None:
        """Have `attend` called soon."""
        if not self._woken:
            self._woken = True
            self._wakeups.nudge()

    def wake_on(
        self,
        doorbell: socket,
        answer: Callable[[], Sequence[Words]] | None = None,
        background: socket | None = None,
    ) -> None:
        """Call `attend` whenever this socket receives a notification.

        `answer` reads it, and may return lines to go above a framed prompt instead.
        It reads `background` too, which is for notifications that can wait.
        """
        doorbell.setblocking(False)
        self._wakeups.doorbell, self._wakeups.background = doorbell, background
        self._wakeups.answer = partial(self._read_notification, answer) if answer else None

    def ignore_rings(self, seconds: float) -> None:
        self._wakeups.deaf_until = monotonic() + seconds
        self.ignore_background(seconds)

    def ignore_background(self, seconds: float) -> None:
        self._wakeups.background_due = max(self._wakeups.deaf_until, monotonic() + seconds)

    def ring(self) -> None:
        self._wire.send(b"\a")

    def hang_up(self) -> None:
        self._wire.hang_up()

    def announce(self, words: Words) -> None:
        """Write a line at once, above whatever is being typed."""
        with self._terminal_lock:
            self._terminal.screen.say_above(words)
        self._flush()

    def _report(self, step: Report) -> None:
        if self._telnet:
            self._telnet.report(step)
        else:
            self._terminal.screen.report(step.topic, step.facts)

    def _hide_typing(self, hiding: bool) -> None:
        """It lasts until the next prompt, and so through a password and its confirmation."""
        if self._telnet:
            with self._terminal_lock:
                self._telnet.hide_typing(hiding)

    @property
    def _playing_backlog(self) -> bool:
        return self._backlog_until is not None

    @property
    def _is_over(self) -> bool:
        return self._wire.ended or self._wire.cut

    @property
    def _is_behind(self) -> bool:
        return self._wire.backed_up or monotonic() < self._speed.caught_up_at

    def _sleep(self, timeout: float) -> None:
        """Most notifications are handled here, without a full turn of the loop."""
        wakeups, until = self._wakeups, monotonic() + timeout
        while wakeups.wait(timeout):
            if not wakeups.answer:
                self._woken = True
            timeout = until - monotonic()
            if self._woken or wakeups.keys_wait or wakeups.nudged or timeout <= 0:
                return

    def _read_notification(self, answer: Callable[[], Sequence[Words]]) -> None:
        if lines := answer():
            with self._terminal_lock:
                self._send(self._terminal.screen.interject(lines, self._is_behind))
        else:
            self._woken = True

    def _listen(self, timeout: float) -> None:
        self._sleep(timeout)
        ended = self._wire.ended  # Read first: all that came before the end is then queued.
        decoder = self._terminal.decoder
        data = self._wire.receive(self._wakeups.keys_wait)
        self._wakeups.keys_due = self._intake.due
        if self._telnet:
            with self._terminal_lock:
                was_line_mode = self.display.line_mode
                data = self._telnet.follow(data)
            self._interrupted |= self.display.line_mode != was_line_mode  # for another prompt
        now = monotonic()
        if keys := decoder.feed(data, now) if data else decoder.expire(now):
            self._time.heard(now)
            if self._ctrl_c_hangs_up and "ctrl-c" in keys:
                self.hang_up()
            with self._terminal_lock:
                self._terminal.queue([key for key in keys if key != REFRESH_KEY], now)
            if REFRESH_KEY in keys:
                self._refresh()
        size = self.display.cols, self.display.rows
        while decoder.reports:
            self._take_report(decoder.reports.pop(0), now)
        self._sizer.follow()
        if size != (self.display.cols, self.display.rows) and self._terminal.screen._is_painted:
            self._interrupted = True  # for a picture that fits
        if ended and self._backlog_until is None:
            self._backlog_until = now + BACKLOG_SECONDS
            self._woken |= self.has_lost_server
        if self._page_link:
            self._follow_page(self._page_link)

    def _follow_page(self, link: PageLink) -> None:
        if (presence := (link.is_away, link.returns, self._wire.ended)) != self._presence:
            self._presence, self._woken = presence, True
            with self._terminal_lock:
                self._terminal.screen.refresh()  # It may have been reloaded.

    def _take_report(self, place: Size, now: float) -> None:
        if not self._encoding.takes_report(place[0]) and self._size_asked:
            self._size_asked = False
            self._sizer.report(place)
            self._speed.answered(now)
            self.display.fast = not self._speed.is_slow

    def _refresh(self) -> None:
        """Measure again too: many hosts do not pass on a resize."""
        if self._terminal.screen.fills_window and not self._is_behind:
            self.ask_size()
            with self._terminal_lock:
                self._terminal.screen.refresh()

    def _flush(self) -> None:
        with self._terminal_lock:
            self._send(self._terminal.screen.take(self._is_behind, self._mid_art))

    def _send(self, data: bytes) -> None:
        if data:
            self._speed.count(len(data), monotonic())
            self._wire.send(data)

    def _restore_screen(self) -> None:
        with self._terminal_lock:
            self._terminal.screen.restore()
        self._hide_typing(False)
        self._flush()
