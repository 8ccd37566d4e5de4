"""Carrying out a trigger's steps, within bounds, so that no fault gets out."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar

from msgspec import Struct, field

from axefang.game.core import hooks
from axefang.game.core.messages import Refusal, act
from axefang.game.core.placement import move
from axefang.game.core.sandbox import Overreach, sandbox
from axefang.game.model.character import Character
from axefang.game.model.room import Area
from axefang.game.model.trigger_tables import STEPS, Kind
from axefang.game.model.triggers import Table, branches_of, step_name
from axefang.game.model.workshops import workshop_owner
from axefang.game.model.world import world
from axefang.game.triggers._reach import may_take
from axefang.game.triggers.conditions import holds
from axefang.game.triggers.faults import report, trace
from axefang.game.triggers.run import Fault, Run, Stop
from axefang.game.triggers.steps.table import ACTIONS
from axefang.game.triggers.waits import suspend, take_due, take_owed

DEEPEST_CHAIN = 6  # triggers set off by triggers
_MOST_IN_A_CHAIN = 500  # steps and firings, from one deed until every trigger has ended or waits
VERDICTS = ("block", "allow")
_MOVE_STEPS = 25  # what a move counts as, since it shows a whole room
_MOST_WAITS_SKIPPED = 100  # in a row, since triggers can set each other off without end


class _Budget(Struct):
    left: int = _MOST_IN_A_CHAIN


class _Chain(Struct, frozen=True):
    depth: int = 0
    budget: _Budget = field(default_factory=_Budget)


_chain: ContextVar[_Chain | None] = ContextVar("chain", default=None)


def is_running() -> bool:
    return _chain.get() is not None


def later(work: Callable[[], object]) -> None:
    """When the command or the round is over, and as part of the chain that is running now."""
    chain = _chain.get()

    def resume() -> None:
        token = _chain.set(chain)
        try:
            work()
        finally:
            _chain.reset(token)

    world().deferred.append(resume)


@contextmanager
def guarded(run: Run) -> Iterator[None]:
    outer = _chain.get() or _Chain()
    token = _chain.set(_Chain(outer.depth + 1, outer.budget))
    builder = workshop_owner(run.room.proto.area) or workshop_owner(run.area)
    try:
        with sandbox(builder) if builder else nullcontext():
            yield
    except Overreach:
        report(run.label, "until its area is opened, it cannot reach mortals or other areas")
    except (Stop, Refusal):
        trace(run.room, run.label, "stops")
    except Fault as fault:
        report(run.label, str(fault))
    except Exception as error:
        report(run.label, f"the game could not carry it out ({type(error).__name__})", error)
    finally:
        _chain.reset(token)


def spend(steps: int = 1) -> None:
    """Count one step or firing. Call it inside `guarded`."""
    chain = _chain.get()
    assert chain
    chain.budget.left -= steps
    if chain.depth > DEEPEST_CHAIN:
        raise Fault(f"triggers have set each other off {DEEPEST_CHAIN} deep")
    if chain.budget.left < 0:
        raise Fault(f"one deed has led to {_MOST_IN_A_CHAIN} steps")


def may_decide(steps: list[Table]) -> bool:
    """Whether `block` or `allow` is among them, in any branch."""
    return any(
        step_name(step) in VERDICTS or any(map(may_decide, branches_of(step))) for step in steps
    )


def verdict(run: Run) -> str:
    """`block`, `allow` or nothing. The branches that bear on it are taken now, before any step."""
    place = 0
    while place < len(run.steps):
        step = run.steps[place]
        if (name := step_name(step)) in VERDICTS:
            return name
        if name in ("wait", "stop"):
            break
        if may_decide([step]) or (may_decide(run.steps[place:]) and _may_stop([step])):
            run.steps[place : place + 1] = _chosen(run, step)
        else:
            place += 1
    return ""


def _may_stop(steps: list[Table]) -> bool:
    return any("stop" in step or any(map(_may_stop, branches_of(step))) for step in steps)


def _chosen(run: Run, step: Table) -> list[Table]:
    if "random" in step:
        return list(world().dice.choice(step["random"]))
    is_true = holds(run, step["if"])
    trace(run.room, run.label, f"if: {'holds' if is_true else 'fails'}")
    return list(step.get("then" if is_true else "else", []))


def proceed(run: Run) -> None:
    """To the end of its steps, or to a wait."""
    with guarded(run):
        while run.steps:
            step = run.steps.pop(0)
            name = step_name(step)
            spend(_MOVE_STEPS if name in ("move", "walk") else 1)
            if name in ("if", "random"):
                run.steps[:0] = _chosen(run, step)
                continue
            trace(run.room, run.label, _described(name, step))
            if name == "wait":
                suspend(run, step[name])
                return
            _take(run, name, step)
    _return_gift(run)


def _described(name: str, step: Table) -> str:
    is_short = name and STEPS[name].value.kind not in (Kind.TEXT, Kind.SPEECH, Kind.TRUE)
    return f"{name} {step[name]}" if is_short else name


def _take(run: Run, name: str, step: Table) -> None:
    if name == "stop":
        raise Stop
    if not name:
        raise Fault(f"this release has no step {next(iter(step), '')}")
    if not may_take(run, name):
        trace(run.room, run.label, f"outside {run.area} it may not {name} unasked")
        raise Stop
    if name not in VERDICTS:
        defaults = {n: spec.default for n, spec in STEPS[name].options.items() if spec.default}
        ACTIONS[name](run, step[name], defaults | step)


def _return_gift(run: Run) -> None:
    """Nobody could get it back from a mob that cannot be killed or robbed."""
    mob, item, actor = run.mob, run.item, run.actor_anywhere
    is_kept = run.event == "given" and item and item.exists and item.holder is mob
    if mob and item and actor and is_kept and mob.is_protected:
        move(item, actor)
        act("{actor} {hand} {item} back to {target}.", actor=mob, item=item, target=actor)


@hooks.wait_over.listen
def _resume(area: Area) -> None:
    for run in take_due(area):
        proceed(run)


@hooks.leaving.listen
def _settle_on_leaving(player: Character) -> None:
    """It may have paid before the wait, and a reward cannot reach a character who is on file."""
    for _ in range(_MOST_WAITS_SKIPPED):
        if not (runs := take_owed(player)):
            return
        for run in runs:
            proceed(run)
