"""Plays a tale from its text, a round at a time."""

from itertools import pairwise
from typing import NamedTuple

from axefang.files.tales import tale_parts
from axefang.game import autoplay
from axefang.game.model.events import Message
from axefang.game.model.prototypes import Answer
from axefang.game.private.dice import PortableDice
from axefang.game.private.runner import STEPS_A_ROUND, PrivateWorld
from axefang.game.specials.cues import answer_shown_by
from axefang.game.tales.parts import Boon, Foe, Puzzle
from axefang.game.tales.runs import new_tale_run, scene_for
from axefang.game.tales.scene import DANGER_HP
from axefang.text import plain

READING_ROUNDS = 4  # in each room
KICK_ROUNDS = 4
LIKING = (Boon.FLASK, Boon.ARMOR, Boon.EDGE, Boon.MEAL, Boon.PROOF)


class Style(NamedTuple):
    fights: bool = True  # answers, kicks and swigs
    miss_share: float = 0  # of moves
    puzzle_share: float = 1  # that it gets right
    bold_from: int = 101  # the health at which it embellishes


CAREFUL = Style()
ATTENTIVE = Style(miss_share=autoplay.ATTENTIVE.miss_share, puzzle_share=0.7, bold_from=70)
IDLE = Style(fights=False, puzzle_share=1 / 3)


class TaleBot:
    def __init__(self, private, style, seed=0):
        self.private, self.tale, self.style = private, private.scene, style
        self.dice = PortableDice(seed)
        self.events = []

    def play(self, rooms=99):
        while not self.tale.outcome and rooms:
            self.private.enter(self.dice.choice(list(self.tale.stop.exits))[0])
            self.wait(READING_ROUNDS)
            self.private.enter(str(self.choice() + 1))
            self.fight()
            rooms -= 1
        self.read()
        return self

    def choice(self):
        stop = self.tale.stop
        if isinstance(stop.spot, Foe):
            return int(self.tale.hp >= self.style.bold_from)
        if isinstance(stop.spot, Puzzle):
            return (stop.right + (self.dice.random() >= self.style.puzzle_share)) % 3
        return min(range(3), key=lambda each: LIKING.index(stop.gifts[each][0]))

    def fight(self):
        rounds, answer = 0, None
        while self.tale.is_fighting and not self.tale.outcome:
            if self.style.fights and rounds % KICK_ROUNDS == 0:
                self.private.enter("kick")
            self.wait(1)
            rounds += 1
            if answer and self.tale.is_fighting:  # a round after the warning
                self.private.enter(answer)
            lines = self.read()
            answer = self.answer_to(lines) if self.style.fights else None
            if any(each.endswith("Now: lunge") for each in lines):
                self.private.enter("lunge")
            if self.style.fights and self.tale.hp <= DANGER_HP and self.tale.swigs:
                self.private.enter("swig")

    def answer_to(self, lines):
        for warning, line in pairwise(lines):
            if "2 sidestep" in line:
                right = answer_shown_by(warning)
                wrong = [each for each in Answer if each is not right]
                misses = self.dice.random() < self.style.miss_share
                return str(self.dice.choice(wrong) if misses else right)
        return None

    def wait(self, rounds):
        """Nothing is due between rounds, so those steps are skipped. A replay takes them all."""
        for _ in range(rounds):
            if not self.tale.outcome:
                self.private.run.steps += STEPS_A_ROUND - 1
                self.private.advance()

    def read(self):
        events = self.private.take()
        self.events += events
        return [plain(each.text) for each in events if isinstance(each, Message)]


def private_tale(day, long_warning=False):
    run = new_tale_run(day, long_warning)
    return PrivateWorld(run, scene_for(tale_parts(), run), bare=True)


def played(day, style, seed=0):
    return TaleBot(private_tale(day), style, day + seed).play()
