"""Gods at the editors of a real hub, in this process. Each has a hub of its own, as a node has."""

from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from axefang.game.core.messages import Refusal
from axefang.game.model.events import Message, Open
from axefang.game.model.prototypes import Abilities
from axefang.game.model.terms import Class, Race, Sex
from axefang.game.parsing.interpreter import perform
from axefang.game.players.creation import Choices, new_character
from axefang.game.players.login import enter
from axefang.node.dialogs import dialog_named
from axefang.node.visit import Visit
from axefang.share.lifecycle import opened
from axefang.share.node_slot import seated
from axefang.term.dialog import Ask, CallEnded, Ending, Page, Say
from axefang.text import plain


class Builder:
    def __init__(self, game, name, node, level=25, sysop=False, god_powers="free"):
        self._stack = ExitStack()
        self.hub = self._stack.enter_context(opened(game))
        self.hub.settings = replace(self.hub.settings, god_powers=god_powers)
        seat = self._stack.enter_context(seated(self.hub, node))
        call = SimpleNamespace(display=SimpleNamespace(page=False, cols=80, reader=False))
        self.visit = Visit(call, SimpleNamespace(name=name), seat, "", False)
        self.prompt = None  # None outside a dialog
        self._dialog = None
        with self.hub.transaction():
            choices = Choices(name, Race.HUMAN, Class.WARRIOR, Sex.NEUTER, Abilities())
            saved = new_character(choices, self.hub.roster.next_number(), "", level=level)
            saved.character.player.sysop = sysop
            self.hub.roster.store(saved)
            self.visit.character_id = enter(saved, node).id
        self.hub.mailbox.take()

    def close(self):
        if self._dialog:
            self.hang_up()
        self._stack.close()

    @property
    def library(self):
        with self.hub.reading():
            return self.hub.library

    def type(self, *lines):
        """Returns all that was shown."""
        self._shown = []
        for line in lines:
            if self._dialog:
                self._advance(line[: self._limit])
            else:
                self._command(line)
        return "\n".join(self._shown)

    def hang_up(self):
        with pytest.raises(CallEnded):
            self._dialog.throw(CallEnded(Ending.HANG_UP))
        self._dialog = self.prompt = None

    def _command(self, line):
        with self.hub.transaction():
            perform(self.visit.actor, line)
        while events := self.hub.mailbox.take():  # a dialog may run a command in its turn
            for event in events:
                if isinstance(event, Message):
                    self._shown.append(plain(event.text))
                elif isinstance(event, Open):
                    self._dialog = dialog_named(event.dialog)(self.visit, event.argument)
                    self._advance(None)

    def _advance(self, answer):
        try:
            while not isinstance(step := self._dialog.send(answer), Ask):
                assert isinstance(step, Say | Page)
                self._shown += map(plain, [step.words] if isinstance(step, Say) else step.lines)
                answer = None
        except (StopIteration, Refusal) as end:
            self._shown.append(str(end))
            self._dialog = self.prompt = None
        else:
            self.prompt, self._limit = plain(step.prompt), step.limit
            self._shown.append(self.prompt)
