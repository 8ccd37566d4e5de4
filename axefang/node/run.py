"""One call, from the first screen to the last save."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

from axefang.call import Call, Limits
from axefang.door import Caller, Link
from axefang.files.closure import read_closure
from axefang.files.game_dir import GameDir
from axefang.game.model.settings import Settings
from axefang.node._maintenance import Maintenance
from axefang.node.apology import apology
from axefang.node.closing import Closing
from axefang.node.login import log_in
from axefang.node.screens.art import show_screen
from axefang.node.visit import Visit
from axefang.share.errors import TROUBLES, TransientError, explained
from axefang.share.hub import Hub
from axefang.share.lifecycle import opened
from axefang.share.node_slot import NodeSlot, seated
from axefang.share.users import note_user
from axefang.term.dialog import Dialog, Say
from axefang.text import Role, Span

log = logging.getLogger(__name__)

_STALLED = Span("The world is held up by another node. Please wait a moment.", Role.WARNING)


def run_node(
    game: GameDir,
    node: int | None,
    caller: Caller,
    link: Link,
    chore: Callable[[Hub], object],
    board: str = "",
    by_sysop: bool = False,
    at_console: bool = False,
    stopping: threading.Event | None = None,
    settings: Settings | None = None,
    first: Callable[[Hub], object] = lambda hub: None,
) -> str | None:
    """Returns what went wrong, if anything did, once the caller has been told.

    `chore` runs in a background thread during the call, so it must make no transaction.
    `first` runs before the call. If either fails, the call goes on.
    """
    with Call(link, caller, Limits(None, None), ctrl_c_hangs_up=at_console) as call:
        problem = None
        try:
            if not at_console:
                _require_open(game)
            with (
                opened(game, settings) as hub,
                _meanwhile(chore, hub, first),
                _seated(hub, node, call) as seat,
            ):
                call.set_limits(limits_for(caller, hub.settings, at_console))
                visit = Visit(call, caller, seat, board, by_sysop)
                log.info("Node %d answers %r", seat.node, caller.name)
                _note_caller(visit)
                if not (caller.reader or call.display.page):
                    call.ask_terminal(caller)
                call.wake_on(hub.mailbox.bell, visit.answer_door, hub.mailbox.background)
                attend = Closing(visit, stopping).attend if stopping else visit.attend
                attend = attend if at_console else Maintenance(visit, attend).attend
                if call.display.page:
                    from axefang.node.page import PageCall  # no other call needs it

                    attend = PageCall(visit, attend).attend
                ending = call.run(_whole_call(visit), attend)
                log.info("Node %d ends: %s", seat.node, ending.name if ending else "QUIT")
        except _Closed as closed:
            call.announce(Span(str(closed), Role.WARNING))
        except Exception as error:
            problem = explained(error)
            log.error("%s", problem, exc_info=not isinstance(error, TROUBLES))
            is_for_caller = at_console or isinstance(error, TransientError)
            call.announce(Span(problem if is_for_caller else apology(problem), Role.WARNING))
        if not at_console:
            call.linger()  # only now, when the character is saved and the node is free
    return problem


class _Closed(Exception):
    pass


def _require_open(game: GameDir) -> None:
    """Before the world is opened, so that a closed game stays empty for `build` or `restore`."""
    if (closure := read_closure(game)) and closure.starts <= time.time():
        raise _Closed(closure.notice(time.time()))


def _note_caller(visit: Visit) -> None:
    caller, node = visit.caller, visit.seat.node
    if caller.name and not (caller.misplaced or caller.served or caller.format == "console"):
        with visit.hub.transaction():
            others = note_user(visit.hub, node, caller.name.casefold())
        for other in others:
            log.warning("%r is on nodes %d and %d, so needs a password", caller.name, other, node)


def _seated(hub: Hub, node: int | None, call: Call) -> AbstractContextManager[NodeSlot]:
    """Start the watchdog first: claiming a node slot is the first wait for the world lock."""
    hub.watchdog.start(lambda: call.announce(_STALLED))
    return seated(hub, node)


@contextmanager
def _meanwhile(
    chore: Callable[[Hub], object], hub: Hub, first: Callable[[Hub], object]
) -> Iterator[None]:
    def work(job: Callable[[Hub], object]) -> None:
        try:
            job(hub)
        except Exception as error:
            log.error("A chore failed: %s", error, exc_info=not isinstance(error, TROUBLES))

    work(first)
    thread = threading.Thread(target=work, args=[chore], name="chore")
    thread.start()
    try:
        yield
    finally:
        thread.join()


def limits_for(caller: Caller, settings: Settings, at_console: bool) -> Limits:
    if at_console:
        return Limits(caller.seconds_left, None)
    cap = settings.call_minutes * 60 or None
    seconds = min((each for each in (caller.seconds_left, cap) if each is not None), default=None)
    return Limits(seconds, settings.idle_minutes * 60 or None)


def _whole_call(visit: Visit) -> Dialog[None]:
    if (yield from log_in(visit)):
        from axefang.node.play import play  # not before the first screen

        yield from play(visit)
    yield from show_screen(visit, "goodbye")
    yield Say(f"Back to {visit.board}. Farewell!" if visit.board else "Farewell!")
