"""The table that steps enter themselves in."""

from collections.abc import Callable
from typing import Any

from axefang.game.model.triggers import Table
from axefang.game.triggers.run import Run

# Given the value after the step's name, and the step with its options' defaults filled in.
Action = Callable[[Run, Any, Table], None]

ACTIONS: dict[str, Action] = {}


def step(name: str) -> Callable[[Action], Action]:
    def enter(action: Action) -> Action:
        ACTIONS[name] = action
        return action

    return enter
