"""Gold and an item in a letter."""

import re

from axefang.game.core.messages import Refusal
from axefang.game.model.character import Character
from axefang.game.model.world import world
from axefang.game.parsing.args import Args
from axefang.game.parsing.phrases import why_not_carried
from axefang.game.players.identity import identity, owner_id
from axefang.game.post.boards import require_town
from axefang.game.post.goods import (
    pack,
    require_tradable,
    require_trader,
    sample,
    shop_value,
    spend_allowance,
)
from axefang.game.post.mail import deliver, require_deliverable
from axefang.game.post.notes import MOST_LETTERS, fits, printable
from axefang.game.post.parcels import Parcel, dispatch, waiting_for
from axefang.text import counted

_MOST_WAITING = 5  # items, for one receiver
_MOST_PARCELS = 18

_GOLD = re.compile(r"(?:^|\band |,? )([0-9][0-9,]{0,12}) (?:gold coins?|gold|coins?)(?:$|,? and )")
_USAGE = "parcel <name> <item or gold>, as in: parcel bob sword and 50 gold: Happy birthday"


def require_carrier(sender: Character) -> None:
    if not world().settings.parcels:
        raise Refusal("The carrier takes only letters on this board.")
    require_town(sender, "The carrier is")
    require_trader(sender)


def send_parcel(sender: Character, receiver: Character, order: str) -> None:
    """The order is as typed: `sword and 50 gold: a note`. The receiver may be on file."""
    require_carrier(sender)
    require_deliverable(sender, receiver)
    if owner_id(sender) == owner_id(receiver):
        raise Refusal("The carrier does not deliver within one household.")
    contents, _, note = order.partition(":")
    gold, words = _split(contents)
    if gold > sender.gold:
        raise Refusal(f"You have only {sender.gold:,} gold in your purse.")
    if not fits([printable(note), " " * 120]):
        raise Refusal(f"That is too long: {MOST_LETTERS - 120} letters at most.")
    args = Args(sender, words, _USAGE)
    missing = why_not_carried(sender, words.split())
    items = [args.item(sender.inventory, missing)] if words or not gold else []
    if args:
        raise args.misuse
    waiting = waiting_for(identity(receiver))
    if len(waiting.parcels) >= _MOST_PARCELS or (items and len(waiting.goods) >= _MOST_WAITING):
        raise Refusal(f"The carrier has all that he can hold for {receiver.name}.")
    for item in items:
        require_tradable(item)
    spend_allowance(sender, gold + sum(map(shop_value, items)))
    parcel = Parcel(identity(sender), gold, [pack(item) for item in items])
    sender.gold -= gold
    names = [sample(each).name for each in parcel.items]
    names += [counted(gold, "gold coin")] if gold else []
    deliver(sender, receiver, [note, f"Enclosed: {' and '.join(names)}."])
    dispatch(identity(receiver), parcel)


def _split(contents: str) -> tuple[int, str]:
    """The gold, and the words that are left to name an item."""
    contents = " ".join(contents.casefold().split())
    if contents.replace(",", "").isdecimal():
        contents += " gold"
    if not (found := _GOLD.search(contents)):
        return 0, contents
    rest = contents[: found.start()] + " " + contents[found.end() :]
    return int(found[1].replace(",", "")), rest.strip().removesuffix(" and")
