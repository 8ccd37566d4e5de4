"""Saves to an open area that wait for the sysop, and the notice of them at login."""

from typing import Any

from msgspec import Struct

from axefang.game.core import hooks
from axefang.game.core.messages import tell
from axefang.game.model.archive import ArchiveTable
from axefang.game.model.character import Character
from axefang.game.model.workshops import OWNERSHIPS, has_limits, is_limited
from axefang.game.parsing.interpreter import Rank, rank_of
from axefang.text import Role


class Proposal(Struct, kw_only=True):
    """A later save of the same record is merged into it."""

    kind: str
    key: str
    before: dict[str, Any] | None
    after: dict[str, Any]
    when: float = 0  # of its latest save


def proposals_for(area_key: str) -> ArchiveTable[Proposal]:
    """By kind and key."""
    return ArchiveTable("proposals", Proposal).part(area_key)


@hooks.entered.listen
def _mention_reviews(god: Character) -> None:
    if rank_of(god) is Rank.SYSOP and has_limits():
        owners = OWNERSHIPS.all().items()
        if keys := [key for key, it in owners if it.asked or proposals_for(key).range(limit=1)]:
            words = f"Waiting for your review: {', '.join(keys)}. In a shell: axefang areas"
            tell(god, words, role=Role.HINT)


@hooks.levelled.listen
def _mention_workshop(god: Character) -> None:
    if is_limited(god):
        tell(god, "You may build an area of your own. See: help workshop", role=Role.HINT)
