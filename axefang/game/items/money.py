"""Gold in a purse, and as a thing that can lie on a floor or in a corpse."""

from axefang.game.core.placement import create_item, destroy
from axefang.game.model.character import Character
from axefang.game.model.item import Item
from axefang.game.model.room import Room
from axefang.game.model.terms import ItemType, Wear
from axefang.text import counted

LARGEST_HEAP = 2_000_000_000

_CURIO = "curio"  # a key in `Item.changes`


def create_coins(amount: int, holder: Room | Character | Item) -> Item:
    # The amount is its cost, because an object's four values stop at 32,767.
    name = counted(amount, "gold coin")
    presence = f"A heap of {name} glints here." if amount > 1 else "One gold coin glints here."
    return create_item(
        "",
        holder,
        name=name,
        keywords="coins money heap",
        presence=presence,
        type=ItemType.MONEY,
        wear=[Wear.TAKE],
        cost=amount,
    )


def coins_in(item: Item) -> int:
    return max(0, item.value("coins")) or item.proto.cost


def heap_in(holder: Room | Item) -> Item | None:
    """Loose coins that more can be added to. A builder's own money keeps its name."""
    return next((i for i in holder.items if i.type is ItemType.MONEY and not i.key), None)


def add_coins(amount: int, holder: Room | Item) -> None:
    """Coins join a heap that is already there, so that small change cannot fill a floor."""
    if (heap := heap_in(holder)) and coins_in(heap) + amount <= LARGEST_HEAP:
        amount += coins_in(heap)
        destroy(heap)
    create_coins(amount, holder)


def pocket(character: Character, money: Item, at_most: int | None = None) -> int:
    """Turn money into gold in the purse. Returns how much."""
    there, holder = coins_in(money), money.holder
    taken = there if at_most is None else min(there, at_most)
    destroy(money)
    if taken < there and holder:
        create_coins(there - taken, holder)
    character.gold += taken
    return taken


def debit(character: Character, gold: int) -> None:
    """From the purse, and then the bank. The caller has checked that they hold enough."""
    assert character.player
    from_purse = min(gold, character.gold)
    character.gold -= from_purse
    character.player.bank -= gold - from_purse


def create_curio(name: str, worth: int, holder: Character) -> None:
    """A small valuable that turns to gold when it is taken, so that it fills no pack."""
    presence = f"Somebody has dropped {name}."
    create_coins(worth, holder).alter(name=name, presence=presence, **{_CURIO: True})


def is_curio(item: Item) -> bool:
    return _CURIO in item.changes
