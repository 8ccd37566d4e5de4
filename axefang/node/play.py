"""The prompt: commands go in, events come out."""

import logging
from collections.abc import Callable

from axefang.game.events import Departure, Event, Open, Status
from axefang.game.interpreter import perform
from axefang.game.messages import Refusal
from axefang.node.help import show_help
from axefang.node.screens.prompt import prompt_for
from axefang.node.screens.views import lay_out
from axefang.node.visit import Visit
from axefang.share.errors import TROUBLES
from axefang.term.dialog import Ask, Dialog, Say
from axefang.text import Role, Span

log = logging.getLogger(__name__)

DIALOGS: dict[str, Callable[[Visit, str], Dialog[None]]] = {"help": show_help}

_APOLOGY = "The world stumbles, and nothing comes of that. The sysop will find it in the log."


def play(visit: Visit) -> Dialog[None]:
    status: Status | None = None
    while True:
        events = visit.hub.mailbox.take()
        for event in events:
            if isinstance(event, Departure):
                return
            if isinstance(event, Status):
                status = event
            else:
                yield from _show(visit, event)
        if any(not isinstance(event, Status) for event in events):
            yield Say()
        if visit.hub.mailbox.events:  # more came while those were on show
            continue
        if line := (yield Ask(prompt_for(status), history=True, interruptible=True)):
            yield from _obey(visit, line)


def _show(visit: Visit, event: Event) -> Dialog[None]:
    if isinstance(event, Open):
        yield from DIALOGS[event.dialog](visit, event.argument)
    else:
        yield from lay_out(event, visit.call.display)


def _obey(visit: Visit, line: str) -> Dialog[None]:
    try:
        with visit.hub.transaction():
            perform(visit.actor, line)
    except Refusal as refusal:
        yield Say(str(refusal))
    except TROUBLES:
        raise
    except Exception:
        log.exception("The command %r failed", line.split()[:1])
        yield Say(Span(_APOLOGY, Role.WARNING))
