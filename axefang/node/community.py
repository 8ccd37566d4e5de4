"""The commands that need a character who may be on file: finger, inviting, and the seat."""

from axefang.files.errors import FileError
from axefang.game.community.companies import invite
from axefang.game.community.profiles import profile, written_profile
from axefang.game.community.seat import SEAT
from axefang.game.core.messages import Refusal, send
from axefang.game.duels.rivals import rival_named
from axefang.game.model.saved import SavedCharacter
from axefang.node.dialogs import dialog
from axefang.node.duels import fight
from axefang.node.visit import Visit
from axefang.term.dialog import Dialog


@dialog("finger")
def _finger(visit: Visit, name: str) -> Dialog[None]:
    with visit.hub.transaction():
        rival = rival_named(name) if visit.hub.settings.duels else None
        if rival and not visit.hub.roster.find(name):
            send(visit.actor, written_profile(rival))
        else:
            send(visit.actor, profile(visit.actor, _saved(visit, name)))
    yield from ()


@dialog("company invite")
def _invite(visit: Visit, name: str) -> Dialog[None]:
    with visit.hub.transaction():
        invite(visit.actor, _saved(visit, name).character)
    yield from ()


@dialog("seat")
def _fight_for_seat(visit: Visit, name: str) -> Dialog[None]:
    yield from fight(visit, name, SEAT)


def _saved(visit: Visit, name: str) -> SavedCharacter:
    if not (entry := visit.hub.roster.find(name)):
        raise Refusal("There is no character of that name. Give it in full.")
    try:
        return visit.hub.roster.load(entry).saved
    except FileError:
        raise Refusal(f"The page for {entry.name} is torn. Tell the sysop.") from None
