"""The step that types for the actor. It reaches only commands that change nothing."""

from contextlib import suppress

from axefang.game.core.hooks import Deed
from axefang.game.core.messages import Refusal
from axefang.game.model.triggers import Table, home_area
from axefang.game.parsing.args import Args
from axefang.game.parsing.interpreter import command_for, split_command
from axefang.game.triggers.events import owners_near
from axefang.game.triggers.firing import fire
from axefang.game.triggers.run import Fault, Run
from axefang.game.triggers.steps.table import step

HARMLESS = ("look", "examine", "read", "consider", "time")


@step("force")
def _force(run: Run, line: str, _: Table) -> None:
    word, rest = split_command(line)
    entry = command_for(word)
    if entry and entry.name not in HARMLESS:
        raise Fault(f"nobody can be forced to {entry.name}")
    if not ((actor := run.actor_here) and actor.player and actor.awake):
        return
    if entry:
        with suppress(Refusal):
            entry.action(actor, Args(actor, rest, entry.usage))
    else:
        owners = [each for each in owners_near(actor) if home_area(each.proto) == run.area]
        fire(owners, actor, Deed("command", text=line))
