"""`undo` of a save that still waits for the sysop, and so is not in the history."""

from typing import NamedTuple

from axefang.game.core.messages import Refusal
from axefang.game.gods.proposals import Proposal, proposals_for
from axefang.game.model.character import Character
from axefang.game.model.workshops import OWNERSHIPS, is_limited
from axefang.node.editors._limits import owns
from axefang.node.editors.kinds import KINDS
from axefang.node.editors.prompts import agree
from axefang.node.visit import Visit
from axefang.term.dialog import Dialog, Say
from axefang.text import Role, Span


class Waiting(NamedTuple):
    area: str
    name: str
    proposal: Proposal

    @property
    def title(self) -> str:
        kind = KINDS[self.proposal.kind]
        return kind.title(kind.made_of(self.proposal.after))


def latest_waiting(god: Character, since: float) -> list[Waiting]:
    """The records of the god's latest save that waits, unless it was before `since`."""
    areas = [key for key in OWNERSHIPS.all() if owns(god, key)] if is_limited(god) else []
    waiting = [Waiting(key, *each) for key in areas for each in proposals_for(key).all().items()]
    latest = max([since, *(each.proposal.when for each in waiting)])
    return [each for each in waiting if each.proposal.when == latest]


def withdraw(visit: Visit, waiting: list[Waiting]) -> Dialog[None]:
    titles = " and ".join(each.title for each in waiting)
    yield Say(f"Your changes to {titles} still wait for the sysop.")
    if not (yield from agree("Withdraw them all, of earlier saves too")):
        return
    with visit.hub.transaction():
        for each in waiting:
            if proposals_for(each.area).get(each.name) is None:
                raise Refusal("The sysop has decided on them meanwhile.")
            proposals_for(each.area).remove(each.name)
    yield Say(Span("They are withdrawn.", Role.GOOD))
