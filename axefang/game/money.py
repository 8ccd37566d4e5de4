"""Gold as a thing that can lie on a floor or in a corpse."""

from axefang.game.model.character import Character
from axefang.game.model.item import Item
from axefang.game.model.room import Room
from axefang.game.model.terms import ItemType, Wear
from axefang.game.placement import create_item
from axefang.text import counted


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
