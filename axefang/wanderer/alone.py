"""Wanderer on its own, at the console or as a door: a name, a game, and the hiscores."""

from dataclasses import dataclass
from pathlib import Path

from axefang.call import Call
from axefang.door import Caller
from axefang.term.dialog import CallEnded, Dialog, Ending, Key, Say, ask
from axefang.text import Role, Span
from axefang.wanderer.engine import Scoring
from axefang.wanderer.keys import Keys
from axefang.wanderer.play import Wandering
from axefang.wanderer.scores import LONGEST_NAME, Entry, Scores, table, tidied

_CUT_SHORT = {
    Ending.HANG_UP: "hanging up",
    Ending.TIME_UP: "the end of the call",
    Ending.IDLE: "dozing off",
}
_FAULT = "a fault"
_READING_SECONDS = 15


@dataclass(frozen=True)
class Setup:
    screens: dict[int, Path]
    scores: Scores
    keys: Keys
    scoring: Scoring
    lingers: bool  # A BBS clears the screen as soon as its door ends.


@dataclass(frozen=True)
class _Progress:
    scores: Scores
    name: str

    def admits(self, number: int) -> bool:
        self.scores.reach(self.name, number)
        return True

    def escaped(self, number: int, title: str) -> None:
        """The bonus is the only prize."""

    def news(self) -> str:
        return ""


def play_alone(call: Call, caller: Caller, setup: Setup) -> Dialog[None]:
    name, scores = tidied(caller.name), setup.scores
    while not name:
        name = yield from ask(Span("Your name: ", Role.PROMPT), limit=LONGEST_NAME)
    first = min(setup.screens)
    scores.reach(name, first)  # If scores cannot be kept, now is the time to hear of it.
    reached = max(first, scores.reached(name))
    number = yield from _start([each for each in setup.screens if each <= reached])
    if number is None:
        return
    host = _Progress(scores, name)
    game = Wandering(call, caller, host, setup.screens, number, setup.keys, setup.scoring)
    cause = _FAULT
    try:
        yield from game.run()
    except CallEnded as ended:
        cause = game.death or _CUT_SHORT[ended.ending]
        raise
    finally:
        cause = game.cause or cause
        scores.record(Entry(game.score, game.number, name, cause, game.assisted))
    yield Say(f"You scored {game.score:,}. Your game ended on screen {game.number}, by {cause}.")
    yield Say()
    for line in table(scores.top()):
        yield Say(line, wrap=False)
    if setup.lingers:
        yield Key(Span("Press a key.", Role.PROMPT), patience=_READING_SECONDS)


def _start(reached: list[int]) -> Dialog[int | None]:
    if len(reached) == 1:
        return reached[0]
    choices = {"": reached[-1], "q": None} | {str(number): number for number in reached}
    yield Say(f"Welcome back. You have reached screen {reached[-1]}.")
    prompt = Span("Enter resumes there, or give an earlier screen: ", Role.PROMPT)
    while (answer := (yield from ask(prompt, limit=9)).lower()) not in choices:
        yield Say(Span(f"Give a screen from {reached[0]} to {reached[-1]}, or q.", Role.HINT))
    return choices[answer]
