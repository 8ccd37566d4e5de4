"""The game thread: performs a dialog's steps, and sleeps until a key or a due time."""

import math
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from threading import Lock
from time import monotonic
from typing import Any, Self

from axefang.call.limits import Limits, Pace, Timekeeper
from axefang.call.signals import hanging_up_on_signals
from axefang.call.wire import Wire
from axefang.door import Caller, Link
from axefang.term.dialog import Ask, CallEnded, Dialog, Draw, Ending, Key, Page, Say, Step, Wait
from axefang.term.display import Display
from axefang.term.terminal import Terminal
from axefang.text import Role, Span, Words

# How long the lines that arrived before a hang-up may go on being played.
BACKLOG_SECONDS = 1.0
# On Windows, signal handlers do not run during a wait.
LONGEST_WAIT = 0.5 if sys.platform == "win32" else 3600.0
LEAST_COLS, LEAST_ROWS = 20, 5

FAREWELLS = {
    Ending.TIME_UP: "Your time is up for this call.",
    Ending.IDLE: "You have been idle too long, so this call is over.",
}


class Call:
    """One caller's time on the line. It holds the link and the signal handlers until closed.

    Any thread may use `wake`, `hang_up` and `announce`. The rest is for the game thread.
    """

    def __init__(
        self, link: Link, caller: Caller, limits: Limits, ctrl_c_hangs_up: bool = False
    ) -> None:
        self.display = Display(ansi=caller.ansi, encoding=caller.encoding)
        self._link = link
        self._link_size: tuple[int, int] | None = None
        self._resize(caller.cols, caller.rows)
        self._follow_link_size()
        self._ctrl_c_hangs_up = ctrl_c_hangs_up
        self._terminal = Terminal(self.display)
        # Never held while the dialog or `attend` runs, so `announce` always gets through.
        self._terminal_lock = Lock()
        self._time = Timekeeper(limits, monotonic())
        self._pace = Pace()
        self._attend: Callable[[], float] | None = None
        self._attend_at = math.inf
        self._woken = False
        self._interrupted = False
        self._backlog_until: float | None = None
        self._ending: Ending | None = None
        self._wire = Wire(link)
        self._cleanup = ExitStack()
        self._cleanup.enter_context(hanging_up_on_signals(self.hang_up))
        self._cleanup.callback(self._wire.close)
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
                    answer = self._perform(step)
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

    def interrupt(self) -> None:
        """End the pending interruptible step, or else the next one."""
        self._interrupted = True

    def attend_within(self, seconds: float) -> None:
        self._attend_at = min(self._attend_at, monotonic() + seconds)

    def wake(self) -> None:
        """Have `attend` called soon."""
        if not self._woken:
            self._woken = True
            self._wire.nudge()

    def hang_up(self) -> None:
        self._wire.hang_up()

    def announce(self, words: Words) -> None:
        """Write a line at once, above whatever is being typed."""
        with self._terminal_lock:
            self._terminal.screen.say_above(words)
        self._flush()

    def _perform(self, step: Step) -> str | None:
        match step:
            case Say():
                with self._terminal_lock:
                    self._terminal.screen.say(step.words, step.wrap)
            case Page() | Draw():
                self._page(step)
            case Ask():
                return self._ask(step)
            case Key():
                return self._key(step)
            case Wait():
                self._wait(step)
            case _:
                raise TypeError(f"A dialog yielded {step!r}, which is not a step.")
        return None

    def _page(self, step: Page | Draw) -> None:
        terminal = self._terminal
        with self._terminal_lock:
            pager = terminal.page(step) if isinstance(step, Page) else terminal.draw(step)
            if pager.advance():
                return
        for _ in self._turns():
            with self._terminal_lock:
                if self._playing_backlog:
                    pager.finish()
                if pager.advance():
                    return

    def _ask(self, step: Ask) -> str | None:
        editor = self._terminal.editor_for(step)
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
                return line
        return None

    def _key(self, step: Key) -> str | None:
        for _ in self._turns():
            with self._terminal_lock:
                if (key := self._terminal.read_key(step)) is not None:
                    return key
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
            due = min(self._time.due, self._attend_at, self._terminal.decoder.due)
            due = min([due, *(alarm for alarm in alarms if now < alarm)])
            # The nudge that told of the link's end may have been taken already.
            timeout = 0.0 if self._wire.ended else max(0.0, min(due - monotonic(), LONGEST_WAIT))

    @property
    def _playing_backlog(self) -> bool:
        return self._backlog_until is not None

    def _listen(self, timeout: float) -> None:
        ended = self._wire.ended  # Read first: all that came before the end is then queued.
        decoder = self._terminal.decoder
        data = b"".join(self._wire.receive(timeout))
        now = monotonic()
        if keys := decoder.feed(data, now) if data else decoder.expire(now):
            self._time.heard(now)
            if self._ctrl_c_hangs_up and "ctrl-c" in keys:
                self.hang_up()
            with self._terminal_lock:
                self._terminal.queue(keys, now)
        if ended and self._backlog_until is None:
            self._backlog_until = now + BACKLOG_SECONDS
        self._follow_link_size()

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
                self._terminal.screen.leave_entry()
                if ending in FAREWELLS:
                    self._terminal.screen.say(Span(FAREWELLS[ending], Role.WARNING))
            self._flush()
        return CallEnded(ending)

    def _flush(self) -> None:
        with self._terminal_lock:
            self._wire.send(self._terminal.screen.take())

    def _restore_screen(self) -> None:
        with self._terminal_lock:
            self._terminal.screen.restore()
        self._flush()

    def _follow_link_size(self) -> None:
        if (size := self._link.size) and size != self._link_size:
            self._link_size = size
            self._resize(*size)

    def _resize(self, cols: int | None, rows: int | None) -> None:
        self.display.cols = max(LEAST_COLS, cols or self.display.cols)
        self.display.rows = max(LEAST_ROWS, rows or self.display.rows)
