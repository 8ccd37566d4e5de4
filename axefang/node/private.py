"""A private world played in real time, or watched again, while the shared world goes on."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from time import monotonic

from axefang.game.core.messages import Refusal
from axefang.game.core.placement import pause, resume
from axefang.game.model.events import Departure, Event, Message, Open, Status
from axefang.game.parsing.interpreter import command_for, perform, split_command
from axefang.game.private.runner import STEPS_A_ROUND, PrivateWorld, Run, Scene, replay
from axefang.node.dialogs import dialog_named
from axefang.node.play import _WALKS
from axefang.node.reports import chat_in, reports_of
from axefang.node.screens.prompt import prompt_for
from axefang.node.screens.status import status_bar
from axefang.node.screens.views import lay_out
from axefang.node.visit import Visit
from axefang.term.dialog import Ask, Choice, Dialog, Key, Report, Say, Wait
from axefang.text import Role, Span, Text

_REPLAY_SPEED = 3  # times

# These go to the shared world, and are not recorded.
_SHARED = ("tell", "reply", "ptell", "who", "display")
_REPLAY_KEYS = Choice("", "Skip"), Choice("q", "Stop")
_DIGITS = {each: each for each in "123"}


class Departed(Exception):
    """The character is no longer on this node. The prompt will say why."""


class _Stage:
    """Shows a private world's events and the shared one's messages, and holds back the rest."""

    def __init__(self, visit: Visit, topic: str) -> None:
        self._visit, self._topic = visit, topic
        self.status: Status | None = None
        self.held: list[Event] = []
        self.digits = _DIGITS  # A page labels its buttons with the words that they stand for.

    def bar(self, width: int) -> Text:
        return status_bar(self.status, self._visit.call.seconds_left, width)

    def show(self, private: Iterable[Event]) -> Dialog[bool]:
        """Returns whether anything was shown."""
        shared, events = self._visit.hub.mailbox.take(), list(private)
        if any(isinstance(each, Departure) for each in shared):
            self.held += shared
            raise Departed
        self._visit.heard.note(shared)
        self.held += filter(_is_held, shared)
        was_warned = self.status and self.status.is_warned
        self.status = next((e for e in reversed(events) if isinstance(e, Status)), self.status)
        if was_warned and self.status and not self.status.is_warned:
            self.digits = _DIGITS
        if self.status and self._visit.call.display.reports:
            yield from reports_of(self.status)
        if self._visit.call.display.copies_chat:
            yield from (report for event in shared for report in chat_in(event))
        shown = [each for each in shared if not _is_held(each)]
        shown += [each for each in events if not isinstance(each, Status)]
        for event in shown:
            if isinstance(event, Message) and self._visit.call.display.page:
                words = [span.text for span in event.text if span.role is Role.COMMAND]
                if len(words) == len(_DIGITS):
                    self.digits = dict(zip(_DIGITS, words, strict=True))
            if not isinstance(event, Open):
                yield from lay_out(event, self._visit.call.display)
            elif event.dialog == "help":
                yield from dialog_named("help")(self._visit, event.argument or self._topic)
            elif event.dialog == "display":
                yield from self._choose_display(event.argument)
        if any(isinstance(each, Message) for each in shown) and not self._visit.call.display.reader:
            yield Say()
        return bool(shown)

    def _choose_display(self, choice: str) -> Dialog[None]:
        try:
            yield from dialog_named("display")(self._visit, choice)
        except Refusal as refusal:  # which would otherwise end the scene
            yield Say(str(refusal))
        else:
            if choice.casefold().startswith(("warning", "numbers")):  # the run has its own copy
                yield Say(Span("That starts once this is over.", Role.HINT))


def _is_held(event: Event) -> bool:
    return isinstance(event, Status) or (isinstance(event, Open) and event.dialog != "display")


@contextmanager
def _staged(visit: Visit, topic: str = "", private: PrivateWorld | None = None) -> Iterator[_Stage]:
    stage, bar = _Stage(visit, topic), visit.call.bar
    visit.call.show_bar(stage.bar)
    if is_on_page := visit.call.display.page:
        from axefang.node.page import stage_report  # no other call needs it

        visit.call.perform(stage_report(private))
    try:
        yield stage
    finally:
        if is_on_page:
            visit.call.perform(Report("stage", {"commands": None}))
        visit.call.show_bar(bar)
        visit.hub.mailbox.events[:0] = stage.held


def play(visit: Visit, private: PrivateWorld, topic: str = "") -> Dialog[None]:
    """Until the scene has an outcome. Its clock stops for a pager, and while `visit.is_away`.

    `topic` is what a bare `help` shows.
    """
    display, seconds = visit.call.display, private.run.round_seconds / STEPS_A_ROUND
    due, prompt = monotonic() + seconds, prompt_for(None)
    ways = private.scene.words if display.arrows else ()
    walks = {key: way for key, way in _WALKS.items() if way in ways}
    with _staged(visit, topic, private) as stage:
        while True:
            # A changed prompt would be read out again, or take a new row.
            if (yield from stage.show(private.take())) and not display.reader:
                prompt = prompt_for(None if display.has_frame else stage.status, display.cols)
            if private.scene.outcome:
                return
            hotkeys = walks | (stage.digits if private.scene.wants_digit else {})
            wait = max(0, due - monotonic())
            line = yield Ask(
                prompt, history=True, interruptible=True, patience=wait, hotkeys=hotkeys
            )
            if line is not None:
                prompt = prompt_for(None if display.has_frame else stage.status, display.cols)
                _obey(visit, private, line)
            if (now := monotonic()) >= due and not private.scene.outcome:
                due = due + seconds if now < due + seconds else now + seconds
                if not visit.is_away:
                    private.advance()


def _obey(visit: Visit, private: PrivateWorld, line: str) -> None:
    entry = command_for(word) if (word := split_command(line)[0]) else None
    if not (entry and entry.name in _SHARED):
        private.enter(line)
        return
    try:
        with visit.hub.transaction():
            perform(visit.actor, line)
    except Refusal:
        raise Departed from None


@contextmanager
def watching(visit: Visit) -> Iterator[None]:
    """Pauses the character for a replay."""
    with visit.hub.transaction():
        if visit.actor.foe:
            raise Refusal("You have a fight of your own to watch.")
        pause(visit.actor)
    try:
        with suppress(Departed):
            yield
    finally:
        with suppress(Refusal), visit.hub.transaction():
            resume(visit.actor)


def watch(
    visit: Visit, run: Run, scene: Scene, node: int, speed: int = _REPLAY_SPEED
) -> Dialog[None]:
    """A replay as `node` saw it. Run it inside `watching`."""
    seconds = run.round_seconds / STEPS_A_ROUND / speed
    yield Say(Span("Enter skips to the end, and q stops.", Role.HINT))
    with _staged(visit) as stage:
        for events in replay(run, scene, node):
            yield from stage.show(events)
            if not seconds:
                yield Wait(0)
            elif (key := (yield Key(patience=seconds, choices=_REPLAY_KEYS))) in ("q", "Q"):
                return
            elif key:
                seconds = 0
