"""Which of two weapons, or of two pieces of armour, is the better."""

from axefang.game.core.placement import armor_given
from axefang.game.fighting.equipment import objection_to_wearing, rejects
from axefang.game.items.curses import is_stuck
from axefang.game.items.heavy_armor import hindrance
from axefang.game.items.slots import PLACES, slots_for
from axefang.game.model.character import Character
from axefang.game.model.item import Item
from axefang.game.model.terms import Apply, ItemType, Slot

_KINDS = {
    ItemType.WEAPON: "weapon",
    ItemType.FIRE_WEAPON: "bow",
    ItemType.MISSILE: "missile",
    ItemType.ARMOR: "armour",
    ItemType.WORN: "armour",
}


def kind_of(item: Item) -> str | None:
    return _KINDS.get(item.type)


def merit(item: Item) -> float:
    applies = item.proto.applies
    if kind_of(item) == "armour":
        slot = next(iter(slots_for(item.proto)), Slot.HELD)
        return armor_given(item, slot) - applies.get(Apply.ARMOR, 0)
    average = item.value("dice") * (item.value("sides") + 1) / 2
    return average + applies.get(Apply.DAMROLL, 0) + applies.get(Apply.HITROLL, 0) / 2


def rival(character: Character, item: Item) -> Item | None:
    """The worst equipped item that it could replace."""
    worn = [character.worn(slot) for slot in slots_for(item.proto)]
    alike = [each for each in worn if each and each is not item and kind_of(each) == kind_of(item)]
    return min(alike, key=merit, default=None)


def is_upgrade(character: Character, item: Item) -> bool:
    """Whether it fills an empty slot, or beats what is there."""
    slots = slots_for(item.proto)
    if item.type not in (ItemType.WEAPON, ItemType.ARMOR) or not slots:
        return False
    if hindrance(item, character):
        return False
    places = [slot for slot in slots if PLACES[slot].needs is PLACES[slots[0]].needs]
    if rejects(item, character) or all(objection_to_wearing(character, item, s) for s in places):
        return False
    if any(slot not in character.worn_ids for slot in places):
        return merit(item) > 0
    other = rival(character, item)
    return other is not None and not is_stuck(other) and merit(item) > merit(other)
