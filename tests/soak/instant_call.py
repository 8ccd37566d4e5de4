"""A call in this process, on real files, with no terminal and no waiting."""

from contextlib import suppress
from types import SimpleNamespace

from axefang.game.core.messages import Refusal
from axefang.game.model.events import Message, Open
from axefang.game.model.room import Area
from axefang.game.parsing.interpreter import Busy, perform
from axefang.game.pulse import areas_due, pulse
from axefang.node.dialogs import dialog_named
from axefang.node.login import log_in
from axefang.node.visit import Visit
from axefang.share.node_slot import NodeSlot, _vacate
from axefang.term.dialog import Ask, Display
from axefang.text import plain, styled

NODE = 1


class InstantCall:
    """The real login, commands and dialogs. `said` has the messages since the last command."""

    def __init__(self, hub, clock, caller, *answers):
        self.hub, self.said, self._clock = hub, "", clock
        with hub.transaction():
            hub.mailbox.put_up(NODE)
        call = SimpleNamespace(display=Display(), seconds_left=None)
        call.choose_encoding = call.choose_size = call.attend_within = lambda _: None
        self.visit = Visit(call, caller, NodeSlot(hub, NODE), "", by_sysop=False)
        self._answer(log_in(self.visit), answers)

    def do(self, line, *answers):
        """Once the answers run out, a question gets Enter."""
        self.said = ""
        try:
            with self.hub.transaction():
                perform(self.visit.actor, line)
        except Busy as busy:
            self._clock.skip(busy.seconds + 0.01)
            return self.do(line, *answers)
        while events := self.hub.mailbox.take():
            for event in events:
                if isinstance(event, Message):
                    self.said += plain(event.text) + "\n"
                elif isinstance(event, Open) and event.dialog != "screen":
                    self._answer(dialog_named(event.dialog)(self.visit, event.argument), answers)
        return self.said

    def wait(self, rounds):
        for _ in range(rounds):
            self._clock.skip(self.hub.settings.round_seconds)
            with self.hub.transaction():
                for key in areas_due():
                    pulse(Area.named(key))

    def hang_up(self):
        with self.hub.transaction():
            _vacate(self.hub, [NODE])
        self.hub.mailbox.take()

    def _answer(self, dialog, answers):
        answers, answer = [*answers, "", ""], None
        with suppress(StopIteration, Refusal):
            while True:
                step, answer = dialog.send(answer), None
                self.said += plain(styled(getattr(step, "words", ""))) + "\n"
                if isinstance(step, Ask):
                    assert answers, f"no answer to {step.prompt}:\n{self.said}"
                    answer = answers.pop(0)
