"""Telling gods what triggers do: faults for all of them, and a trace for those who ask."""

import logging

from axefang.game.core import hooks
from axefang.game.core.messages import tell
from axefang.game.model.character import Character
from axefang.game.model.room import Room, realm
from axefang.game.model.world import Entity
from axefang.text import Role, Span, counted

_log = logging.getLogger(__name__)

TRACING = "tracing triggers"  # a god's mark
_MOST_FAULTS = 50


class TriggerFaults(Entity, kw_only=True):
    id: str
    reasons: dict[str, str] = {}  # by the trigger's label, oldest first

    @classmethod
    def current(cls) -> "TriggerFaults":
        return cls.sole("trigger faults")


def report(label: str, reason: str, error: Exception | None = None) -> None:
    """Each fault is told once, however often it recurs."""
    reasons = TriggerFaults.current().reasons
    if reasons.get(label) == reason:
        return
    reasons[label] = reason
    for old in list(reasons)[:-_MOST_FAULTS]:
        del reasons[old]
    _log.error("The %s failed: %s", label, reason, exc_info=error)
    for god in realm().players:
        if god.is_god:
            tell(god, f"The {label} failed: {reason}.", role=Role.WARNING)


def tracers(room: Room) -> list[Character]:
    return [each for each in room.people if TRACING in each.live.marks]


def trace(room: Room, label: str, news: str) -> None:
    for god in tracers(room):
        tell(god, f"[{label}] {news}", role=Role.DIM)


@hooks.entered.listen
def _mention_faults(god: Character) -> None:
    if god.is_god and (reasons := TriggerFaults.current().reasons):
        words = f"{counted(len(reasons), 'trigger')} failed. To see why, type: "
        tell(god, words, Span("triggers faults", Role.COMMAND), role=Role.WARNING)
