"""Gold and goods that wait for a character, who may be away, and word of what has happened to it.

Both are archive records, so they move in the same transaction as the purse that they come from.
"""

from msgspec import Struct

from axefang.game.core import hooks
from axefang.game.core.clock import is_new_day, today
from axefang.game.core.messages import tell
from axefang.game.fighting.death import LINE_DROPPED
from axefang.game.items.encumbrance import objection_to_carrying
from axefang.game.model.archive import ArchiveTable
from axefang.game.model.character import Character
from axefang.game.model.room import realm
from axefang.game.model.saved import SavedItem
from axefang.game.players.identity import identity, on_delete
from axefang.game.players.login import restore_item
from axefang.game.post.goods import pay_rent_on, sample
from axefang.text import Role, counted

_MOST_HAPPENINGS = 30


class Parcel(Struct, omit_defaults=True):
    sender: str  # an identity, to which it returns if the receiver is deleted. Empty once it is too
    gold: int = 0
    items: list[SavedItem] = []


class Owed(Struct, omit_defaults=True):
    gold: int = 0
    items: list[SavedItem] = []
    parcels: list[Parcel] = []
    billed_day: int = 0

    @property
    def all_gold(self) -> int:
        return self.gold + sum(each.gold for each in self.parcels)

    @property
    def goods(self) -> list[SavedItem]:
        return self.items + [item for each in self.parcels for item in each.items]


class Happening(Struct):
    command: str  # that shows more of it
    text: str


_OWED = ArchiveTable("owed", Owed)
_HAPPENINGS = ArchiveTable("happenings", list[Happening])


def playing(who: str) -> Character | None:
    """The character of this identity, if it is in the world."""
    ids = [
        each.id
        for each in realm().present.values()
        if each._number is None or who.startswith(f"{each._number}.")
    ]
    return next((each for each in Character.get_all(ids) if identity(each) == who), None)


def waiting_for(who: str) -> Owed:
    return _OWED.get(who) or Owed()


def take_owed(who: str) -> Owed:
    """The caller must put it somewhere."""
    owed = waiting_for(who)
    _OWED.remove(who)
    return owed


def owe(who: str, gold: int = 0, items: list[SavedItem] | None = None) -> None:
    """Hand these to the character of this identity, now or at its next login."""
    owed = waiting_for(who)
    owed.gold += gold
    owed.items += items or []
    _keep(who, owed)


def dispatch(who: str, parcel: Parcel) -> None:
    owed = waiting_for(who)
    owed.parcels.append(parcel)
    _keep(who, owed)


def _keep(who: str, owed: Owed) -> None:
    _OWED.put(who, owed)
    if player := playing(who):
        collect(player)


def report(who: str, command: str, text: str) -> None:
    """Tell the character of this identity, now or as its next call opens."""
    if player := playing(who):
        tell(player, text, role=Role.TELL)
    else:
        _keep_for_next_call(who, Happening(command, text))


def _keep_for_next_call(who: str, happening: Happening) -> None:
    _HAPPENINGS.put(who, [*(_HAPPENINGS.get(who) or []), happening][-_MOST_HAPPENINGS:])


@hooks.leaving.listen
def _note_dropped_line(player: Character) -> None:
    """Or waking in another room, with less experience, would look like a lost save."""
    if LINE_DROPPED in player.live.marks:
        words = "Your line dropped in a fight, which went on without you."
        _keep_for_next_call(identity(player), Happening("", words))


def happenings_of(character: Character) -> list[Happening]:
    return _HAPPENINGS.get(identity(character)) or []


def take_happenings(character: Character) -> list[Happening]:
    if happenings := happenings_of(character):
        _HAPPENINGS.remove(identity(character))
    return happenings


def collect(player: Character) -> None:
    """What cannot be carried waits. If its rent cannot be paid, it is handed over regardless."""
    if (owed := _OWED.get(identity(player))) is None:
        return
    _OWED.remove(identity(player))
    player.gold += owed.all_gold
    names, left = [], []
    for each in owed.goods:
        if objection_to_carrying(player, sample(each)):
            left.append(each)
        else:
            names.append(restore_item(each, player).name)
    if is_new_day(owed.billed_day) and not pay_rent_on(player, left, "with the carrier"):
        names += [restore_item(each, player).name for each in left]
        left = []
    gains = [counted(owed.all_gold, "gold coin")] if owed.all_gold else []
    gains += names if len(names) < 2 else [counted(len(names), "item")]
    if gains:
        tell(player, f"The carrier hands you {' and '.join(gains)}.", role=Role.GOLD)
    if left:
        _OWED.put(identity(player), Owed(items=left, billed_day=today()))
        words = f"The carrier holds {counted(len(left), 'item')}. Make room, then: parcel collect"
        tell(player, words, role=Role.WARNING)


@hooks.entered.listen_at("carrier")
def _collect_at_login(player: Character) -> None:
    collect(player)


@on_delete.listen_at("carrier")
def _forget(character: Character) -> None:
    who = identity(character)
    for parcel in (each for each in take_owed(who).parcels if each.sender):
        report(parcel.sender, "inventory", f"{character.name} is no more. Your parcel came back.")
        owe(parcel.sender, parcel.gold, parcel.items)
    _HAPPENINGS.remove(who)
    for receiver, owed in _OWED.all().items():
        if sent := [each for each in owed.parcels if each.sender == who]:
            for parcel in sent:
                parcel.sender = ""
            _OWED.put(receiver, owed)
