"""Dialogs that write a character to its files."""

import logging

from axefang.files.passwords import password_matches
from axefang.game.core.messages import Refusal
from axefang.game.model.character import Player
from axefang.node.dialogs import dialog
from axefang.node.newcomer import choose_password
from axefang.node.visit import Visit
from axefang.term.dialog import Dialog, Say, Wait, ask
from axefang.text import Role, Span

log = logging.getLogger(__name__)

WRONG_GUESS_SECONDS = 1


@dialog("password")
def change_password(visit: Visit, _: str) -> Dialog[None]:
    old = yield from ask(Span("Your present password (Enter to keep it): ", Role.PROMPT), True)
    if not old:
        raise Refusal("Your password is unchanged.")
    yield Wait(0)
    with visit.hub.reading():
        name, old_hash = visit.actor.name, _player(visit).password
    if not password_matches(old, old_hash):
        log.warning("Wrong password for %r from %r", name, visit.caller.name)
        yield Wait(WRONG_GUESS_SECONDS)
        raise Refusal("That is not the password, so it is unchanged.")
    new_hash = yield from choose_password()
    with visit.hub.transaction(save=True):
        if _player(visit).password != old_hash:
            raise Refusal("The sysop has just given you a new password, and that one stands.")
        _player(visit).password = new_hash
    log.info("%r has a new password", name)
    yield Say(Span("Your password is changed.", Role.GOOD))


@dialog("sync")
def save_now(visit: Visit, _: str) -> Dialog[None]:
    with visit.hub.transaction(save=True):
        name = visit.actor.name
    yield Say(f"{name} is saved.")


def _player(visit: Visit) -> Player:
    player = visit.actor.player
    assert player
    return player
