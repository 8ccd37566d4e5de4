"""Starting a tale's run, playing one again, and the file that carries one to another board."""

from collections import deque
from datetime import date
from typing import Annotated, Literal

from msgspec import Meta, Struct, json

from axefang import __version__
from axefang.game.parsing.interpreter import Busy
from axefang.game.private.runner import MOST_COMMANDS, STEPS_A_ROUND, PrivateWorld, Run
from axefang.game.tales.parts import Parts
from axefang.game.tales.plot import plot_for, seed_of
from axefang.game.tales.scene import LONG_TALE_ROUNDS, ROUND_SECONDS, WORDS, Tale

_Step = Annotated[int, Meta(ge=0, le=LONG_TALE_ROUNDS * STEPS_A_ROUND)]
_Word = Annotated[str, Meta(max_length=20)]


class _Setup(Struct):
    day: int
    long_warning: bool


class RunFile(Struct, kw_only=True, forbid_unknown_fields=True):
    """It has no seed, hero or pace, which all follow from the date, so none can be forged."""

    format: Literal["axefang tale"]
    release: Annotated[str, Meta(pattern=r"\A[0-9A-Za-z.+-]{1,40}\Z")]
    date: date
    score: Annotated[int, Meta(ge=0, le=1_000_000)]
    long_warning: bool
    steps: _Step
    commands: Annotated[list[tuple[_Step, _Word]], Meta(max_length=MOST_COMMANDS)]


class IllegalRun(Exception):
    """Why no player could have made it."""


def new_tale_run(day: int, long_warning: bool) -> Run:
    return Run(
        seed=seed_of(day),
        setup=json.encode(_Setup(day, long_warning)).decode(),
        release=__version__,
        round_seconds=ROUND_SECONDS,
        modern=True,
    )


def scene_for(parts: Parts, run: Run) -> Tale:
    setup = json.decode(run.setup, type=_Setup)
    return Tale(plot_for(parts, setup.day), setup.long_warning)


def as_file(run: Run, score: int) -> RunFile:
    setup = json.decode(run.setup, type=_Setup)
    return RunFile(
        format="axefang tale",
        release=run.release,
        date=date.fromordinal(setup.day),
        score=score,
        long_warning=setup.long_warning,
        steps=run.steps,
        commands=run.commands,
    )


def verify(parts: Parts, file: RunFile) -> Tale:
    """Play it again, and return the tale as it ended. Raises `IllegalRun`."""
    if file.release != __version__:
        raise IllegalRun(
            f"It claims {file.score:,} under release {file.release}, and only that release can"
            f" check it. This is {__version__}."
        )
    run = new_tale_run(file.date.toordinal(), file.long_warning)
    tale = scene_for(parts, run)
    private, commands = PrivateWorld(run, tale), deque(file.commands)
    while commands or run.steps < file.steps:
        where = f"Command {len(run.commands) + 1}"
        if tale.outcome:
            raise IllegalRun("It goes on after the tale has ended.")
        if commands and not run.steps <= commands[0][0] <= file.steps:
            raise IllegalRun(f"{where} is out of order.")
        if not commands or commands[0][0] > run.steps:
            private.advance()
        elif (word := commands.popleft()[1]) not in WORDS:
            raise IllegalRun(f"{where} is not one that a tale takes.")
        else:
            try:
                private.play(word)
            except Busy:
                raise IllegalRun(f"{where} comes before the hero has recovered.") from None
    if tale.score != file.score:
        raise IllegalRun(f"It claims {file.score:,}, but scores {tale.score:,}.")
    return tale
