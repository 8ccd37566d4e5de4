"""The prompt: commands go in, events come out."""

import logging
import math
from time import monotonic

from axefang.files.socials import load_socials
from axefang.game.events import Departure, Event, Open, Status
from axefang.game.expansion import Backlog
from axefang.game.interpreter import Busy
from axefang.game.messages import Refusal
from axefang.node import account, help  # noqa: F401 (the dialogs that every caller uses)
from axefang.node.dialogs import dialog_named
from axefang.node.screens.prompt import prompt_for
from axefang.node.screens.views import lay_out
from axefang.node.visit import Visit
from axefang.share.errors import TROUBLES
from axefang.term.dialog import Ask, CallEnded, Dialog, Say, Wait
from axefang.text import Role, Span

log = logging.getLogger(__name__)

STEP_SECONDS = 0.05  # between the commands of one line, so that a line cannot hog the world

_APOLOGY = "The world stumbles, and nothing comes of that. The sysop will find it in the log."


def play(visit: Visit) -> Dialog[None]:
    yield from _Prompt(visit).run()


class _Prompt:
    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self._mailbox = visit.hub.mailbox
        self._status: Status | None = None
        self._backlog = Backlog()
        self._held_until = 0.0

    def run(self) -> Dialog[None]:
        while (yield from self._catch_up()):
            if not self._backlog:
                yield from self._read()
                if self._backlog:
                    yield from self._obey()
            elif (seconds := self._held_until - monotonic()) > 0:
                yield from self._hold(seconds)
            else:
                yield Wait(STEP_SECONDS)
                yield from self._obey()

    def _catch_up(self) -> Dialog[bool]:
        """Show what has happened. Returns whether the character is still on this line."""
        while events := self._mailbox.take():
            for event in events:
                if isinstance(event, Departure):
                    return False
                if isinstance(event, Status):
                    self._status = event
                else:
                    yield from self._show(event)
            if any(not isinstance(event, Status) for event in events):
                yield Say()
        return True

    def _read(self, patience: float = math.inf) -> Dialog[None]:
        prompt = prompt_for(self._status)
        if line := (yield Ask(prompt, history=True, interruptible=True, patience=patience)):
            self._backlog.add(line)

    def _hold(self, seconds: float) -> Dialog[None]:
        """Keep the prompt up through a delay, so that the caller can watch it and type `flee`."""
        if self._backlog.has_room:
            yield from self._read(seconds)
        else:
            yield Wait(seconds, interruptible=True)

    def _obey(self) -> Dialog[None]:
        load_socials()
        try:
            with self._visit.hub.transaction():
                self._backlog.run_next(self._visit.actor)
        except Busy as busy:
            self._held_until = monotonic() + busy.seconds
        except TROUBLES:
            raise
        except Exception as error:
            yield from self._fail(error)

    def _show(self, event: Event) -> Dialog[None]:
        if not isinstance(event, Open):
            yield from lay_out(event, self._visit.call.display)
            return
        try:
            yield from dialog_named(event.dialog)(self._visit, event.argument)
        except (*TROUBLES, CallEnded):
            raise
        except Exception as error:
            yield from self._fail(error)

    def _fail(self, error: Exception) -> Dialog[None]:
        """A fault costs what was waiting, and never the call. What was typed is not logged."""
        self._backlog.clear()
        if isinstance(error, Refusal):
            yield Say(str(error))
        else:
            log.error("A command failed", exc_info=error)
            yield Say(Span(_APOLOGY, Role.WARNING))
