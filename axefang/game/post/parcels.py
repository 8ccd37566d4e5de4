"""Gold and goods that wait for a character, who may be away, and word of what has happened to it.

Both are archive records, so they move in the same transaction as the purse that they come from.
"""

from msgspec import Struct

from axefang.game.core import hooks
from axefang.game.core.messages import tell
from axefang.game.model.archive import ArchiveTable
from axefang.game.model.character import Character
from axefang.game.model.room import realm
from axefang.game.model.saved import SavedItem
from axefang.game.players.identity import identity, on_delete
from axefang.game.players.login import restore_item
from axefang.text import Role, counted

MOST_HAPPENINGS = 30


class Owed(Struct, omit_defaults=True):
    gold: int = 0
    items: list[SavedItem] = []


class Happening(Struct):
    command: str  # that shows more of it
    text: str


_OWED = ArchiveTable("owed", Owed)
_HAPPENINGS = ArchiveTable("happenings", list[Happening])


def playing(who: str) -> Character | None:
    """The character of this identity, if it is in the world."""
    return next((each for each in realm().players if identity(each) == who), None)


def owe(who: str, gold: int = 0, items: list[SavedItem] | None = None) -> None:
    """Hand these to the character of this identity, now or at its next login."""
    owed = _OWED.get(who) or Owed()
    _OWED.put(who, Owed(owed.gold + gold, owed.items + (items or [])))
    if player := playing(who):
        _collect(player)


def report(who: str, command: str, text: str) -> None:
    """Tell the character of this identity, now or as its next call opens."""
    if player := playing(who):
        tell(player, text, role=Role.TELL)
    else:
        happenings = [*(_HAPPENINGS.get(who) or []), Happening(command, text)]
        _HAPPENINGS.put(who, happenings[-MOST_HAPPENINGS:])


def take_happenings(character: Character) -> list[Happening]:
    if happenings := _HAPPENINGS.get(identity(character)) or []:
        _HAPPENINGS.remove(identity(character))
    return happenings


@hooks.entered.listen
def _collect(player: Character) -> None:
    """Full hands are no reason to lose anything, so no limit on carrying applies."""
    if (owed := _OWED.get(identity(player))) is None:
        return
    _OWED.remove(identity(player))
    player.gold += owed.gold
    gains = [counted(owed.gold, "gold coin")] if owed.gold else []
    gains += [restore_item(each, player).name for each in owed.items]
    if gains:
        tell(player, f"The carrier hands you {', '.join(gains)}.", role=Role.GOLD)


def _forget(character: Character) -> None:
    _OWED.remove(identity(character))
    _HAPPENINGS.remove(identity(character))


on_delete.append(_forget)
