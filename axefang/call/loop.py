"""The game thread: performs a dialog's steps, and sleeps until a key or a due time."""

import math
import sys
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from socket import socket
from threading import Lock
from time import monotonic
from typing import Any, NoReturn, Self

from axefang.call.encoding import EncodingChooser
from axefang.call.limits import BURST_KEYS, KEYS_A_SECOND, Limits, Pace, Timekeeper
from axefang.call.signals import hanging_up_on_signals
from axefang.call.size import Size, Sizer
from axefang.call.speed import Speed
from axefang.call.telnet import TelnetClient
from axefang.call.wakeups import Wakeups
from axefang.call.wire import Wire
from axefang.door import Caller, Link
from axefang.door.allowance import Allowance
from axefang.door.intake import Intake
from axefang.door.parting import PRESS_A_KEY, READING_SECONDS
from axefang.door.relayed import PageLink, RelayedLink
from axefang.door.sockets import TelnetLink
from axefang.term.dialog import (
    Ask,
    CallEnded,
    Dialog,
    Draw,
    Ending,
    EndPaint,
    Key,
    Page,
    Paint,
    Report,
    Say,
    Step,
    Wait,
)
from axefang.term.display import Display
from axefang.term.screen import Bar
from axefang.term.terminal import Terminal
from axefang.text import Role, Span, Words

# How long the lines that arrived before a hang-up may go on being played.
BACKLOG_SECONDS = 1.0
# On Windows, signal handlers do not run during a wait.
LONGEST_WAIT = 0.5 if sys.platform == "win32" else 3600.0
# A Telnet window size arrives with no key to wake the loop.
RESIZE_SECONDS = 0.5
PANEL_SECONDS = 0.05
REFRESH_KEY = "ctrl-l"
# When time runs out the caller may be typing, and the next key would wipe the farewell unread.
LEAST_READING_SECONDS = 1.0

FAREWELLS = {
    Ending.TIME_UP: "Your time is up for this call.",
    Ending.IDLE: "You have been idle too long, so this call is over.",
}


def _page_terminal(display: Display) -> Terminal:
    from axefang.term.page import PageTerminal  # no other call needs it

    return PageTerminal(display)


class Call:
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
        self._pace = Pace()
        self._key_pace = Allowance(BURST_KEYS, KEYS_A_SECOND)
        self.when_sent: Callable[[], None] | None = None  # run once, after the next output
        self._attend: Callable[[], float] | None = None
        self._attend_at = math.inf
        self._woken = False
        self._interrupted = False
        self._backlog_until: float | None = None
        self._ending: Ending | None = None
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

    def run(self, dialog: Dialog[Any], attend: Callable[[], float] | None = None) -> Ending | None:
        """Play the dialog, and return what ended the call, or None if nothing did.

        `attend` does background work, and returns the seconds until it is next due.
        What it raises is raised inside the dialog, so that the dialog can clean up.
        """
        self._attend, self._attend_at = attend, -math.inf
        try:
            step = next(dialog)
            while True:
                try:
                    answer = self.perform(step)
                except Exception as error:
                    step = dialog.throw(error)
                else:
                    step = dialog.send(answer)
        except StopIteration:
            return self._ending
        except CallEnded as ended:
            return ended.ending
        finally:
            self._flush()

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

    def linger(self, seconds: float = READING_SECONDS) -> None:
        """Hold the final text on the screen until a key, unless nobody is there to read them."""
        self._wakeups.doorbell = self._attend = self.when_sent = None
        self._listen(0)
        if self._is_over or self.display.line_mode or self.display.page:  # these keep the text
            return
        least = LEAST_READING_SECONDS if self._ending is Ending.TIME_UP else 0
        self._restore_screen()
        while self._terminal.keys:
            self._terminal.keys.pop()
        self._ending, self._time = None, Timekeeper(Limits(), monotonic())
        lag = max(0.0, self._speed.caught_up_at - monotonic())
        with suppress(CallEnded):
            with self._terminal_lock:
                self._terminal.screen.say(Span(PRESS_A_KEY, Role.PROMPT))
            self._wait(Wait(least))
            self._key(Key(patience=seconds + lag - least))

    def dismiss(self, words: Words) -> NoReturn:
        """For `attend`: end the dialog as a hang-up would, but keep the line for `linger`."""
        ended = self._end(Ending.HANG_UP)
        self.announce(words)
        raise ended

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

    def attend_within(self, seconds: float) -> None:
        self._attend_at = min(self._attend_at, monotonic() + seconds)

    def wake(self) -> None:
        """Have `attend` called soon."""
        if not self._woken:
            self._woken = True
            self._wakeups.nudge()

    def wake_on(
        self, doorbell: socket, answer: Callable[[], Sequence[Words]] | None = None
    ) -> None:
        """Call `attend` whenever this socket receives a notification.

        `answer` reads it, and may return lines to go above a framed prompt instead.
        """
        doorbell.setblocking(False)
        self._wakeups.doorbell = doorbell
        self._wakeups.answer = partial(self._read_notification, answer) if answer else None

    def ignore_rings(self, seconds: float) -> None:
        self._wakeups.deaf_until = monotonic() + seconds

    def ring(self) -> None:
        self._wire.send(b"\a")

    def hang_up(self) -> None:
        self._wire.hang_up()

    def announce(self, words: Words) -> None:
        """Write a line at once, above whatever is being typed."""
        with self._terminal_lock:
            self._terminal.screen.say_above(words)
        self._flush()

    def perform(self, step: Step) -> str | None:
        """`attend` may call this too, with a step that does not wait."""
        match step:
            case Say():
                with self._terminal_lock:
                    self._terminal.screen.say(step.words, step.wrap)
            case Draw(paged=False, skippable=True) if self._speed.is_slow:
                self._draw_slowly(step)
            case Page() | Draw():
                self._page(step)
            case Paint():
                with self._terminal_lock:
                    self._terminal.screen.paint(step.picture)
            case EndPaint():
                with self._terminal_lock:
                    self._terminal.screen.end_painting()
            case Ask():
                return self._ask(step)
            case Key():
                return self._key(step)
            case Wait():
                self._wait(step)
            case Report():
                with self._terminal_lock:
                    self._report(step)
            case _:
                raise TypeError(f"A dialog yielded {step!r}, which is not a step.")
        return None

    def _report(self, step: Report) -> None:
        if self._telnet:
            self._telnet.report(step)
        else:
            self._terminal.screen.report(step.topic, step.facts)

    def _page(self, step: Page | Draw) -> None:
        terminal = self._terminal
        with self._terminal_lock:
            pager = terminal.page(step) if isinstance(step, Page) else terminal.draw(step)
            if pager.advance():
                return
        self._hide_typing(False)
        for _ in self._turns():
            with self._terminal_lock:
                if self._playing_backlog:
                    pager.finish()
                if pager.advance():
                    return

    def _draw_slowly(self, step: Draw) -> None:
        """Send a row whenever the line has room for one, so that there is something to skip."""
        screen = self._terminal.screen
        with self._terminal_lock:
            rows = deque(self._terminal.art_rows(step))
        self._mid_art = True
        try:
            for _ in self._turns():
                if self._terminal.keys or self._playing_backlog:
                    return
                while rows and not self._is_behind:
                    with self._terminal_lock:
                        screen.write([rows.popleft()])
                    self._flush()
                if not rows:
                    return
        finally:
            self._mid_art = False
            with self._terminal_lock:
                screen.reset_colour()

    def _ask(self, step: Ask) -> str | None:
        editor = self._terminal.editor_for(step)
        self._hide_typing(step.secret)
        paced_until = self._pace.due
        give_up_at = monotonic() + step.patience
        for now in self._turns(step.interruptible, paced_until, give_up_at):
            if now >= give_up_at:
                return None
            if now < paced_until and not self._playing_backlog:
                continue
            with self._terminal_lock:
                line = self._terminal.read_line(step, editor)
            if line is not None:
                self._pace.count_line(now)
                if self._page_link:  # for its panels, once the reply has gone
                    self.attend_within(PANEL_SECONDS)
                return line
        return None

    def _hide_typing(self, hiding: bool) -> None:
        """It lasts until the next prompt, and so through a password and its confirmation."""
        if self._telnet:
            with self._terminal_lock:
                self._telnet.hide_typing(hiding)

    def _key(self, step: Key) -> str | None:
        self._hide_typing(False)
        give_up_at = monotonic() + step.patience
        paced_until = self._key_pace.due
        for now in self._turns(step.interruptible, paced_until, give_up_at):
            if now >= paced_until or self._playing_backlog:
                with self._terminal_lock:
                    key = self._terminal.read_key(step)
                if key is not None:
                    self._key_pace.spend(1, now)
                    return key
            if now >= give_up_at:
                break
        return None

    def _wait(self, step: Wait) -> None:
        until = monotonic() + step.seconds
        self._flush()
        for now in self._turns(step.interruptible, until):
            if now >= until or (self._playing_backlog and self._terminal.keys):
                return

    def _turns(self, interruptible: bool = False, *alarms: float) -> Iterator[float]:
        """Yield the time whenever a pending step could get further, until it is interrupted."""
        timeout = 0.0
        while True:
            self._listen(timeout)
            self._keep_time()
            self._attend_if_due()
            if interruptible and self._interrupted:
                self._interrupted = False
                return
            now = monotonic()
            yield now
            if self._playing_backlog:  # The step needs keys, and no more will come.
                raise self._end(Ending.HANG_UP)
            self._flush()
            if when_sent := self.when_sent:
                self.when_sent = None
                when_sent()
            due = min(self._time.due, self._attend_at, self._terminal.decoder.due)
            if self._link.size and self._terminal.screen.fills_window:
                due = min(due, now + RESIZE_SECONDS)
            for alarm in (*alarms, self._speed.caught_up_at):
                if now < alarm < due:
                    due = alarm
            # The wake-up for the link's end may have been consumed already.
            timeout = 0.0 if self._wire.ended else max(0.0, min(due - monotonic(), LONGEST_WAIT))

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
        while decoder.reports:
            self._take_report(decoder.reports.pop(0), now)
        if ended and self._backlog_until is None:
            self._backlog_until = now + BACKLOG_SECONDS
            self._woken |= self.has_lost_server
        self._sizer.follow()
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

    def _keep_time(self) -> None:
        now = monotonic()
        hung_up = self._wire.cut or (self._backlog_until is not None and now >= self._backlog_until)
        if ending := self._ending or (Ending.HANG_UP if hung_up else self._time.ending(now)):
            raise self._end(ending)
        if warning := self._time.warning(now):
            with self._terminal_lock:
                self._terminal.screen.say_above(Span(warning, Role.WARNING))

    def _attend_if_due(self) -> None:
        if self._woken or monotonic() >= self._attend_at:
            self._woken, self._attend_at = False, math.inf
            if self._attend is not None:
                self.attend_within(self._attend())

    def _end(self, ending: Ending) -> CallEnded:
        if self._ending is None:
            self._ending = ending
            with self._terminal_lock:
                self._terminal.screen.restore()
                if ending in FAREWELLS:
                    self._terminal.screen.say(Span(FAREWELLS[ending], Role.WARNING))
            self._flush()
        return CallEnded(ending)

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
