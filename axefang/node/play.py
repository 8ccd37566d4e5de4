"""The prompt: commands go in, events come out."""

import logging
import math
from time import monotonic

from axefang.files.socials import load_socials
from axefang.game.core.messages import Refusal
from axefang.game.model.events import Departure, Event, Message, Open, Status
from axefang.game.model.prototypes import Answer
from axefang.game.parsing.aliases import Backlog
from axefang.game.parsing.interpreter import Busy
from axefang.node import account, help  # noqa: F401 (the dialogs that every caller uses)
from axefang.node.dialogs import dialog_named
from axefang.node.reports import chat_in, reports_of
from axefang.node.screens.prompt import prompt_for
from axefang.node.screens.status import status_bar
from axefang.node.screens.views import lay_out
from axefang.node.visit import Visit
from axefang.share.errors import TROUBLES
from axefang.term.dialog import Ask, CallEnded, Dialog, Say, Wait
from axefang.term.keys import Name
from axefang.text import Role, Span, Text

log = logging.getLogger(__name__)

STEP_SECONDS = 0.05  # between the commands of one line, so that a line cannot hog the world
AWAY_SECONDS = 0.25

_WALKS: dict[str, str] = {
    Name.UP: "north",
    Name.DOWN: "south",
    Name.LEFT: "west",
    Name.RIGHT: "east",
    Name.PGUP: "up",
    Name.PGDOWN: "down",
}

_ANSWERS = {str(digit): each.value for digit, each in enumerate(Answer, 1)}

_APOLOGY = "The world stumbles, and nothing comes of that. The sysop will find it in the log."


def play(visit: Visit) -> Dialog[None]:
    prompt = _Prompt(visit)
    visit.call.show_bar(prompt.bar)
    try:
        yield from prompt.run()
    finally:
        visit.call.show_bar(None)


class _Prompt:
    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self._mailbox = visit.hub.mailbox
        self._status: Status | None = None
        self._backlog = Backlog()
        self._held_until = 0.0
        self._display = visit.call.display
        self._answering = False  # The next events are the reply to a command.
        self._prompt: Text = ()

    def bar(self, width: int) -> Text:
        """It looks ahead in the mailbox, so that it stays true while a dialog is open."""
        waiting = (each for each in reversed(self._mailbox.events) if isinstance(each, Status))
        return status_bar(next(waiting, self._status), self._visit.call.seconds_left, width)

    def run(self) -> Dialog[None]:
        while (yield from self._catch_up()):
            if self._visit.is_away:  # what was typed ahead waits, as the character does
                yield Wait(AWAY_SECONDS, interruptible=True)
            elif not self._backlog:
                yield from self._read()
                if self._backlog:
                    yield from self._obey()
            elif self._backlog.urgent:
                yield from self._obey()
            elif (seconds := self._held_until - monotonic()) > 0:
                yield from self._hold(seconds)
            else:
                yield Wait(STEP_SECONDS)
                yield from self._obey()

    def _catch_up(self) -> Dialog[bool]:
        """Show what has happened. Returns whether the character is still on this line."""
        while events := self._mailbox.take():
            self._visit.heard.note(events)
            was_fighting = self._visit.is_fighting
            self._status = next((e for e in events[::-1] if isinstance(e, Status)), self._status)
            self._visit.is_fighting = bool(self._status and self._status.foe)
            shown = [event for event in events if not isinstance(event, Status)]
            if self._display.reports and self._status and len(shown) < len(events):
                yield from reports_of(self._status)
            for event in shown:
                if isinstance(event, Departure):
                    return False
                yield from self._show(event)
            if shown and not self._display.reader:
                self._prompt = ()
                if was_fighting or self._is_paragraph(shown):
                    yield Say()
        self._answering = False
        return True

    @property
    def _is_warned(self) -> bool:
        return bool(self._status and self._status.is_warned)

    def _is_paragraph(self, events: list[Event]) -> bool:
        """Lone messages stack up, with no blank line after each."""
        only_remarks = all(isinstance(event, Message) for event in events)
        return self._answering or self._visit.is_fighting or not only_remarks

    def _read(self, patience: float = math.inf) -> Dialog[None]:
        display, was_framed = self._display, self._display.has_frame
        # A changed prompt would be read out again, or take a new row.
        if not ((display.reader or display.line_mode) and self._prompt):
            self._prompt = prompt_for(None if display.has_frame else self._status, display.cols)
        overhears = display.has_frame and not display.copies_chat
        self._visit.overhear = self._overhear if overhears else None
        try:
            line = yield Ask(
                self._prompt,
                history=True,
                interruptible=True,
                patience=patience,
                hotkeys=(_WALKS if display.arrows else {}) | (_ANSWERS if self._is_warned else {}),
            )
        finally:
            self._visit.overhear = None
        if line is not None or was_framed:
            self._prompt = ()
        if line:
            self._backlog.add(line)

    def _overhear(self) -> list[Text]:
        """Plain lines go above a framed prompt without ending it. A crowd sends many of them."""
        events = self._mailbox.events
        lines = [event.text for event in events if isinstance(event, Message)]
        if not lines or len(lines) < len(events):
            return []
        self._visit.heard.note(events)
        events.clear()
        return [*lines, ()] if self._visit.is_fighting else lines

    def _hold(self, seconds: float) -> Dialog[None]:
        """Keep the prompt up through a delay, so that the caller can watch it and type `flee`."""
        if self._backlog.has_room or self._is_warned:
            yield from self._read(seconds)
        else:
            yield Wait(seconds, interruptible=True)

    def _obey(self) -> Dialog[None]:
        load_socials()
        self._answering = True
        self._visit.read_notifications()  # or the transaction would, under the world lock
        try:
            with self._visit.hub.transaction(ring=False):
                self._backlog.run_next(self._visit.actor)
            # Notify other nodes after this reply is sent, so they do not take its CPU time.
            self._visit.call.when_sent = self._mailbox.ring
        except Busy as busy:
            self._held_until = monotonic() + busy.seconds
        except TROUBLES:
            raise
        except Exception as error:
            yield from self._fail(error)

    def _show(self, event: Event) -> Dialog[None]:
        if not isinstance(event, Open):
            yield from lay_out(event, self._display)
            if self._display.reports:
                yield from reports_of(event)
            if self._display.copies_chat:
                yield from chat_in(event)
            return
        try:
            yield from dialog_named(event.dialog)(self._visit, event.argument)
            if self._display.reports and self._status:  # A duel has reported its own.
                yield from reports_of(self._status)
        except (*TROUBLES, CallEnded):
            raise
        except Exception as error:
            yield from self._fail(error)

    def _fail(self, error: Exception) -> Dialog[None]:
        """An error drops the queued commands, not the call. What was typed is not logged."""
        self._backlog.clear()
        if isinstance(error, Refusal):
            yield Say(str(error))
        else:
            log.error("A command failed", exc_info=error)
            yield Say(Span(_APOLOGY, Role.WARNING))
