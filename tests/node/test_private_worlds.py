from itertools import count, takewhile
from unittest.mock import MagicMock

from axefang.game.duels.ring import Ring
from axefang.game.duels.setup import setup_for
from axefang.game.model.events import Message
from axefang.game.players.login import snapshot
from axefang.game.private.runner import PrivateWorld, new_run
from axefang.node import private
from axefang.node.heard import Heard
from axefang.term.dialog import Ask, Display, Report
from axefang.text import Role, styled


def test_a_private_world_stands_still_while_the_caller_is_away(town, monkeypatch):
    ann = town.player("Ann", level=3).body
    run = new_run(setup_for(ann, snapshot(ann), None))
    visit = MagicMock(is_away=True)
    visit.call.display, visit.hub.mailbox.take = Display(), list
    monkeypatch.setattr(private, "monotonic", count().__next__)
    dialog = private.play(visit, PrivateWorld(run, Ring(run.setup)))
    prompts = (step for step in dialog if isinstance(step, Ask))
    for _ in range(10):
        next(prompts)
    assert run.steps == 0
    visit.is_away = False
    next(prompts)
    assert run.steps == 1


def test_a_tell_that_comes_during_a_duel_can_be_reported(town):
    ann = town.player("Ann", level=3).body
    run = new_run(setup_for(ann, snapshot(ann), None))
    visit = MagicMock(heard=Heard())
    visit.call.display = Display()
    visit.hub.mailbox.take.return_value = [Message(styled("Bob tells you, 'Oaf.'"), speaker=7)]
    dialog = private.play(visit, PrivateWorld(run, Ring(run.setup)))
    next(step for step in dialog if isinstance(step, Ask))
    assert [line for _, line in visit.heard.lines_from(7)] == ["Bob tells you, 'Oaf.'"]


def test_a_tell_that_comes_during_a_duel_reaches_a_clients_chat_window(town):
    ann = town.player("Ann", level=3).body
    run = new_run(setup_for(ann, snapshot(ann), None))
    visit = MagicMock()
    visit.call.display = Display(reports=True)
    tell = Message(styled("Bob tells you, 'Oaf.'", role=Role.TELL))
    visit.hub.mailbox.take.side_effect = [[tell], [], [], []]
    dialog = private.play(visit, PrivateWorld(run, Ring(run.setup)))
    steps = takewhile(lambda step: not isinstance(step, Ask), dialog)
    chat = [step.facts for step in steps if isinstance(step, Report) and step.topic == "chat"]
    assert chat == [{"channel": "tell", "text": "Bob tells you, 'Oaf.'"}]
