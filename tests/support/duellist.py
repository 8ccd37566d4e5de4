"""A simulated challenger, who knows only what a caller would see."""

import re
from random import Random

from axefang.game.autoplay import ATTENTIVE, Autoplayer
from axefang.game.core.clock import seconds_busy
from axefang.game.duels.ring import Ring
from axefang.game.duels.tickets import Ticket
from axefang.game.model.archive import ArchiveTable
from axefang.game.model.events import Message
from axefang.game.private.runner import PrivateWorld
from axefang.game.specials.cues import answer_shown_by
from axefang.text import plain

CATCHES = {"sidestep": "1", "interrupt": "2", "brace": "3"}


def gold_held():
    return sum(2 * each.stake for each in ArchiveTable("duel tickets", Ticket).all().values())


def lines_of(events):
    return [plain(each.text) for each in events if isinstance(each, Message)]


def play_out(run, reads=1.0, studies=True, skills=True):
    """Returns what it saw. It answers `reads` of moves rightly; at 0 it takes no openings."""
    private, dice, seen = PrivateWorld(run, Ring(run.setup)), Random(run.seed + 1), []
    player, guard = Autoplayer(ATTENTIVE, dice), []
    while not run.outcome:
        private.advance()
        for line in lines_of(private.take()):
            if found := re.match("Guard so far: (.*)[.]", line):
                guard = found[1].split(", ")
            elif " 2 sidestep" in line and reads and dice.random() < reads:
                private.enter(answer_shown_by(seen[-1]).value)
            elif "2 thrust" in line and reads:
                expected = _next_of(guard) if studies else None
                private.enter(CATCHES.get(expected) or dice.choice("123"))
            seen.append(line)
        if skills and run.steps % 3 == 1:
            with private.reading():
                move = not seconds_busy(private.hero) and player.next_move(private.hero)
            if move:
                private.enter(move)
    return seen + lines_of(private.take())


def _next_of(guard):
    periods = (n for n in range(1, len(guard) + 1) if guard[n:] == guard[:-n])
    return guard[-next(periods)] if guard else None
