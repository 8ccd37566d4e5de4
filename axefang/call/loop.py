"""The game thread: performs a dialog's steps, and sleeps until a key or a due time."""

import math
import sys
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from time import monotonic
from typing import Any, NoReturn

# The two constants were released in this module.
from axefang.call.connection import BACKLOG_SECONDS, REFRESH_KEY, Connection  # noqa: F401
from axefang.call.limits import BURST_KEYS, KEYS_A_SECOND, Limits, Pace, Timekeeper
from axefang.door import Caller, Link
from axefang.door.allowance import Allowance
from axefang.door.parting import PRESS_A_KEY, READING_SECONDS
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
from axefang.text import Role, Span, Words

# On Windows, signal handlers do not run during a wait.
LONGEST_WAIT = 0.5 if sys.platform == "win32" else 3600.0
# A Telnet window size arrives with no key to wake the loop.
RESIZE_SECONDS = 0.5
_PANEL_SECONDS = 0.05
# When time runs out the caller may be typing, and the next key would wipe the farewell unread.
LEAST_READING_SECONDS = 1.0

FAREWELLS = {
    Ending.TIME_UP: "Your time is up for this call.",
    Ending.IDLE: "You have been idle too long, so this call is over.",
}


class Call(Connection):
    """A connection that plays dialogs, within the time limits."""

    def __init__(
        self, link: Link, caller: Caller, limits: Limits, ctrl_c_hangs_up: bool = False
    ) -> None:
        super().__init__(link, caller, limits, ctrl_c_hangs_up)
        self._pace = Pace()
        self._key_pace = Allowance(BURST_KEYS, KEYS_A_SECOND)
        self.when_sent: Callable[[], None] | None = None  # run once, after the next output
        self.between_keys: Iterator[object] | None = None  # work, done in steps while idle
        self._attend: Callable[[], float] | None = None
        self._attend_at = math.inf
        self._ending: Ending | None = None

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

    def linger(self, seconds: float = READING_SECONDS) -> None:
        """Hold the final text on the screen until a key, unless nobody is there to read them."""
        self._wakeups.doorbell = self._attend = self.when_sent = self.between_keys = None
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

    def attend_within(self, seconds: float) -> None:
        self._attend_at = min(self._attend_at, monotonic() + seconds)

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
                    self.attend_within(_PANEL_SECONDS)
                return line
        return None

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
            if self.between_keys:
                due = now
                try:
                    next(self.between_keys)
                except StopIteration:
                    self.between_keys = None
            # The wake-up for the link's end may have been consumed already.
            timeout = 0.0 if self._wire.ended else max(0.0, min(due - monotonic(), LONGEST_WAIT))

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
