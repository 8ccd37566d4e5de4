"""A returning caller's characters, listed above `Name:`."""

import logging
from collections.abc import Iterator
from typing import NamedTuple

from axefang.files.errors import FileError
from axefang.game.players.owners import Owner
from axefang.node.visit import Visit
from axefang.term.dialog import Display
from axefang.text import Role, Span, Text, plain, styled

log = logging.getLogger(__name__)

ROWS = 3  # the rows left free below the title
COLUMN = 38


class ListedCharacter(NamedTuple):
    key: str
    name: str
    standing: str
    vouched: bool
    reader: bool
    charset: str = "auto"


def owner_of(visit: Visit) -> Owner:
    """The console has no user number, so it never skips a password."""
    caller = visit.caller
    key = None if caller.format == "console" else caller.user_key
    return Owner.of(caller.name, key, caller.tag)


def regulars_of(visit: Visit) -> list[ListedCharacter]:
    """The most recently played first.

    Gods are numbered down from 9. Callers type a god's number and password together, so that
    number must never come to mean a mortal, who needs none: the password would be echoed.
    """
    mortal_keys, god_keys = iter("123456"), iter("987654")
    owner, roster, regulars = owner_of(visit), visit.hub.roster, []
    most = ROWS * _across(visit.call.display)
    with visit.hub.transaction():
        for entry in roster.owned_by(owner.alias, most) if owner.alias else []:
            try:
                character = roster.load(entry).saved.character
            except (FileError, OSError) as error:
                log.error("%s", error)
                continue
            if (player := character.player) and owner.may_own(character):
                mortal = f"{player.class_.label} {character.level}"
                standing = "god" if character.is_god else mortal
                reader = player.display.get("view") == "reader"
                vouched = owner.is_vouched_for(character) and not visit.is_in_doubt
                charset = player.display.get("charset", "auto")
                key = next(god_keys if character.is_god else mortal_keys)
                regulars.append(
                    ListedCharacter(key, character.name, standing, vouched, reader, charset)
                )
    return regulars


def listing(regulars: list[ListedCharacter], display: Display) -> Iterator[Text]:
    if not regulars:
        return
    mixed = len({each.vouched for each in regulars}) > 1
    sign = ", needs a password" if display.reader else "*"
    cells = [
        styled(
            Span(f" {each.key} ", Role.COMMAND),
            Span(each.name, Role.PLAYER),
            f", {each.standing}",
            Span(sign if mixed and not each.vouched else "", Role.WARNING),
        )
        for each in regulars
    ]
    across = _across(display)
    for first in range(0, len(cells), across):
        left, *right = cells[first : first + across]
        gap = " " * max(1, COLUMN - len(plain(left)))
        yield styled(left, *(styled(gap, each) for each in right))
    if any(each.vouched for each in regulars):
        others = "A name or a * needs one" if mixed and not display.reader else "A name needs one"
        yield styled(f"Pick a number to play with no password. {others}.", role=Role.HINT)
    else:
        yield styled("Pick a number to play that character.", role=Role.HINT)


def _across(display: Display) -> int:
    return 2 if display.width >= 2 * COLUMN and not display.reader else 1
