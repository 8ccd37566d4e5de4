"""What can be drunk, and the vessels that hold it."""

from typing import NamedTuple

from axefang.game.model.item import Item
from axefang.game.model.terms import Wear


class Liquid(NamedTuple):
    name: str
    drunk: int
    food: int
    drink: int


# An object's `liquid` value is an index into this list.
LIQUIDS = (
    Liquid("water", 0, 0, 10),
    Liquid("beer", 3, 2, 5),
    Liquid("wine", 5, 2, 5),
    Liquid("ale", 2, 2, 5),
    Liquid("dark ale", 1, 2, 5),
    Liquid("whisky", 6, 1, 4),
    Liquid("lemonade", 0, 1, 8),
    Liquid("firebreather", 10, 0, 0),
    Liquid("local special", 3, 3, 3),
    Liquid("slime", 0, 4, -8),
    Liquid("milk", 0, 3, 6),
    Liquid("tea", -1, 0, 7),
    Liquid("coffee", -3, 0, 6),
    Liquid("blood", 0, 2, -1),
    Liquid("salt water", 0, 0, -2),
    Liquid("cola", 0, 1, 5),
)


def liquid_in(vessel: Item) -> Liquid:
    number = vessel.value("liquid")
    return LIQUIDS[number if 0 <= number < len(LIQUIDS) else 0]


def is_fountain(vessel: Item) -> bool:
    return Wear.TAKE not in vessel.proto.wear


def is_dry(vessel: Item) -> bool:
    return not is_fountain(vessel) and vessel.value("drinks") <= 0


def space_in(vessel: Item) -> int:
    if is_fountain(vessel):
        return 0
    return max(0, vessel.value("capacity") - max(0, vessel.value("drinks")))


def draw(vessel: Item, drinks: int) -> int:
    """Take out up to so many drinks. Returns how many there were. Poison goes with the last."""
    if is_fountain(vessel):
        return drinks
    drinks = min(drinks, vessel.value("drinks"))
    vessel.set_value("drinks", vessel.value("drinks") - drinks)
    if is_dry(vessel):
        vessel.set_value("poisoned", 0)
    return drinks


def decant(source: Item, vessel: Item) -> None:
    if source.value("poisoned"):
        vessel.set_value("poisoned", 1)
    vessel.set_value("liquid", LIQUIDS.index(liquid_in(source)))
    vessel.set_value("drinks", max(0, vessel.value("drinks")) + draw(source, space_in(vessel)))
