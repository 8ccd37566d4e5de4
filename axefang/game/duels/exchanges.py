"""The reading in a duel. The copy announces a move, then leaves an opening, turn and turn about.

A move is answered as a mob's is. An opening is taken with one of three strokes, which the copy
meets with the next answer of its guard: a sequence that its owner chose, which can be learned.
"""

from collections.abc import Callable, Iterator
from itertools import cycle

from axefang.game.core import hooks
from axefang.game.core.messages import act, phrase, tell
from axefang.game.duels.handicap import hurt
from axefang.game.duels.tactics import TACTICS, Style
from axefang.game.fighting.combat import HOLDING_BLOWS, narrate
from axefang.game.model.character import Character
from axefang.game.model.prototypes import Answer, Special
from axefang.game.model.world import chance, world
from axefang.game.specials.answers import (
    PENDING,
    USUAL_ROUNDS,
    answer_ready,
    rounds_of_warning,
    take_answer,
    warn,
)
from axefang.game.specials.cues import warning_of, with_cue_marked
from axefang.text import Role, Span, plain, styled

# Each is stopped by the answer in its place, catches the next one out, and grazes the last.
STROKES = ("swipe", "thrust", "heave")

# Shares of the victim's hit points.
_MOVE, _COUNTER = 0.16, 0.05
_CLEAN, _GRAZE, _STOPPED, _PUNISHED = 0.1, 0.035, 0.05, 0.11
_FEINTS = 45  # per cent of a guileful copy's moves

_ANSWERS = tuple(Answer)
_WARNINGS = {
    Answer.BRACE: (
        "{actor} {draw} back for a swing as wide as the ring.",
        "{actor} {drop} a shoulder, to put {actor:his} whole weight behind it.",
        "{actor} {herd} {target} to the rope, where there is nowhere to go.",
    ),
    Answer.SIDESTEP: (
        "{actor} {shut} one eye and {come} straight on.",
        "{actor} {pick} a spot just under {target:'s} collarbone.",
        "{actor} {bring} both hands overhead.",
    ),
    Answer.INTERRUPT: (
        "{actor} {go} slowly into something from a book.",
        "{actor} {take} a step back and a deep breath.",
        "{actor} {begin} to count under the noise of the crowd.",
    ),
}
_LANDS = {
    Answer.BRACE: "It takes {target} off {target:his} feet. That wanted bracing for.",
    Answer.SIDESTEP: "It arrives, and {target} {are} still there. That wanted a sidestep.",
    Answer.INTERRUPT: "{actor} {finish} it, on {target}. That wanted interrupting.",
}
_FAILS = {
    Answer.BRACE: "{target} {stay} put, and {actor} {bounce}.",
    Answer.SIDESTEP: "{target} {step} aside, and {help} {actor} on to the post.",
    Answer.INTERRUPT: "{target} {get} in first, and {actor} {lose} the thread and some skin.",
}
# By the stroke, and then the answer. The actor is the challenger.
_STROKE_ENDS = (
    (
        "{target} {brace}, and {actor:'s} swipe stops dead. It is felt to the shoulder.",
        "{target} {sidestep}, into the rest of {actor:'s} swipe!",
        "{target} {interrupt}, late. {actor:'s} swipe grazes {target:him}.",
    ),
    (
        "{target} {brace}. {actor:'s} thrust skids off, taking a little with it.",
        "{target} {sidestep}, and {actor:'s} thrust goes by. {target} {kick} what follows.",
        "{target} {interrupt}, and {walk} on to {actor:'s} thrust!",
    ),
    (
        "{target} {brace}, and so {are} still there when {actor:'s} heave arrives!",
        "{target} {sidestep}. {actor:'s} heave catches an ear.",
        "{target} {interrupt} {actor:'s} heave, with an elbow.",
    ),
)


class Exchanges:
    def __init__(self, hero: Character, copy: Character, own_move: Special | None) -> None:
        self._ids = hero.id, copy.id
        self._own_move = own_move
        self._tactics = TACTICS.get(copy)
        self._guard = cycle(self._tactics.guard or _ANSWERS)
        self._seen: list[Answer] = []
        self._patience = rounds_of_warning(hero)
        self._script = self._turns()
        self.is_open = False
        self.stroke: int | None = None
        self.rounds_saved = 0

    @property
    def rounds_each(self) -> int:
        return 2 * self._patience + 2

    @property
    def _sides(self) -> tuple[Character, Character]:
        return Character.get(self._ids[0]), Character.get(self._ids[1])

    def play_round(self) -> None:
        next(self._script)

    def _turns(self) -> Iterator[None]:
        """Yields once a round."""
        while True:
            move = self._announce(None)
            if self._tactics.style is Style.GUILE and chance(_FEINTS):
                yield from self._await_answer(move)
                move = self._announce(move.answer)
                yield from [None] * (self._patience // 2)
            else:
                yield from self._await_answer(move)
            self._land(move)
            yield
            self._open()
            yield from self._wait(lambda: self.stroke is not None)
            self._strike()
            yield

    def _await_answer(self, move: Special) -> Iterator[None]:
        """A wrong answer keeps the whole wait, in which to change it."""
        return self._wait(lambda: answer_ready(self._sides[0]) is move.answer)

    def _wait(self, is_ready: Callable[[], bool]) -> Iterator[None]:
        """The longer warning's extra rounds last only until the challenger is ready."""
        for waited in range(self._patience):
            if waited >= USUAL_ROUNDS and is_ready():
                self.rounds_saved += self._patience - waited
                return
            yield

    def _announce(self, feigned: Answer | None) -> Special:
        hero, copy = self._sides
        dice = world().dice
        answer = dice.choice([each for each in Answer if each is not feigned])
        move = Special(answer=answer, warning=dice.choice(_WARNINGS[answer]))
        if self._own_move and self._own_move.answer is answer:
            move = self._own_move
        template = f"{'A feint! ' if feigned else ''}{warning_of(move, copy, hero)}"
        words = plain(phrase(template, hero, actor=copy, target=hero))
        is_veiled = self._tactics.style is Style.GUILE
        copy.live.marks |= {PENDING: 1, HOLDING_BLOWS: 1}
        warning = styled(words, role=Role.WARNING) if is_veiled else with_cue_marked(words)
        warn(hero, copy, warning, answer)
        act(template, actor=copy, target=hero, to=[copy], role=Role.WARNING)
        return move

    def _land(self, move: Special) -> None:
        hero, copy = self._sides
        copy.live.marks.pop(PENDING, None)
        copy.live.marks.pop(HOLDING_BLOWS, None)
        is_right = take_answer(hero) is move.answer
        if is_right:
            narrate(_swapped(move.fails or _FAILS[move.answer]), hero, copy, hurts=True)
            hurt(copy, _COUNTER)
        else:
            narrate(move.lands or _LANDS[move.answer], copy, hero, hurts=True)
            hurt(hero, _MOVE)
        hooks.answered(hero, copy, move.answer, is_right)

    def _open(self) -> None:
        hero, copy = self._sides
        self.is_open, self.stroke = True, None
        act("{actor} {leave} an opening.", actor=copy, to=[hero, copy], role=Role.GOOD)
        if self._seen:
            tell(hero, f"Guard so far: {', '.join(self._seen[-6:])}.", role=Role.DIM)
        choices = [(f"  {n} ", Span(it, Role.COMMAND)) for n, it in enumerate(STROKES, 1)]
        tell(hero, *(part for each in choices for part in each), role=Role.DIM)

    def _strike(self) -> None:
        hero, copy = self._sides
        self.is_open = False
        if self.stroke is None:
            act("{actor} {let} the opening close.", actor=hero)
            return
        answer = next(self._guard)
        self._seen.append(answer)
        template = _STROKE_ENDS[self.stroke][_ANSWERS.index(answer)]
        if lead := (_ANSWERS.index(answer) - self.stroke) % len(STROKES):
            narrate(template, hero, copy, hurts=True)
            hurt(copy, _CLEAN if lead == 1 else _GRAZE)
        else:
            narrate(_swapped(template), copy, hero, hurts=True)
            hurt(hero, _PUNISHED if self._tactics.style is Style.PATIENCE else _STOPPED)
        hooks.answered(copy, hero, answer, not lead)


def _swapped(template: str) -> str:
    """`narrate` colours a line by who is hurt, which it takes to be the target."""
    return "{target".join(part.replace("{target", "{actor") for part in template.split("{actor"))
