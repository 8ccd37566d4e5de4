"""Wanderer, played from inside the world."""

from contextlib import suppress

from axefang.game import vaults
from axefang.game.core.messages import Refusal
from axefang.game.model.events import Departure, Event, Message
from axefang.node.dialogs import dialog
from axefang.node.visit import Visit
from axefang.term.dialog import Dialog, EndPaint
from axefang.text import plain
from axefang.wanderer.difficulty import difficulty
from axefang.wanderer.keys import Keys
from axefang.wanderer.play import Wandering
from axefang.wanderer.screen import screens_in, stock_folder

_NEEDS_KEYS = (
    "The Vaults are Wanderer, which is played key by key, and your client sends whole lines."
    " It needs another terminal, such as SyncTERM, PuTTY or telnet."
)


class _Departed(Exception):
    """The character is no longer on this node."""


class _Vaults:
    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self.held: list[Event] = []  # for the prompt to show in full afterwards

    def admits(self, number: int) -> bool:
        with self._visit.hub.reading():
            return vaults.is_open(self._visit.actor, number)

    def escaped(self, number: int, title: str) -> None:
        hardness = difficulty(stock_folder(), number)
        with self._visit.hub.transaction(save=True):
            vaults.escape(self._visit.actor, number, title, hardness)

    def news(self) -> str:
        events = self._visit.hub.mailbox.take()
        self.held += events
        if any(isinstance(event, Departure) for event in events):
            raise _Departed
        return " ".join(plain(event.text) for event in events if isinstance(event, Message))


@dialog("wander")
def wander(visit: Visit, argument: str) -> Dialog[None]:
    if visit.call.display.line_mode:
        raise Refusal(_NEEDS_KEYS)
    screens, host = screens_in(stock_folder()), _Vaults(visit)
    with visit.hub.transaction():
        number = vaults.go_in(visit.actor, int(argument) if argument else None, len(screens))
    try:
        yield from Wandering(visit.call, visit.caller, host, screens, number, Keys()).run()
    except (_Departed, Refusal):  # The events say what became of the character.
        yield EndPaint()
    finally:
        visit.hub.mailbox.events[:0] = host.held
        with suppress(Refusal), visit.hub.transaction():
            vaults.come_out(visit.actor)
