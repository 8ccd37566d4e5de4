"""Which of two weapons, or of two pieces of armour, is the better."""

from axefang.game.core.placement import armor_given
from axefang.game.fighting.equipment import objection_to_wearing, rejects
from axefang.game.items.affixes import effects_of
from axefang.game.items.curses import is_stuck
from axefang.game.items.heavy_armor import hindrance
from axefang.game.items.slots import like_the_first, slots_for
from axefang.game.model.character import Character
from axefang.game.model.gear import applies_for, gear_of, is_better_low, share_for
from axefang.game.model.item import Item
from axefang.game.model.ruleset import is_modern
from axefang.game.model.terms import Apply, ItemType, Slot
from axefang.game.model.traits import CLASSES

_KINDS = {
    ItemType.WEAPON: "weapon",
    ItemType.FIRE_WEAPON: "bow",
    ItemType.MISSILE: "missile",
    ItemType.ARMOR: "armour",
    ItemType.WORN: "armour",
}

_EFFECT_POINTS = 5  # for an affix that acts in a fight, plus a third of the item's level
# What a point of each is worth, in points of armour class.
_POINTS = {
    **{apply: -1.5 for apply in Apply if is_better_low(apply)},
    **{Apply.ARMOR: -1, Apply.HIT: 0.8, Apply.MANA: 0.5, Apply.MOVE: 0.1},
    **{Apply.DAMROLL: 8, Apply.HITROLL: 4, Apply.STR: 5, Apply.DEX: 5, Apply.LEVEL: 8},
    **{Apply.CON: 1.5, Apply.INT: 1.5, Apply.WIS: 1.5},
}


def kind_of(item: Item) -> str | None:
    return _KINDS.get(item.type)


def merit(item: Item, wearer: Character | None = None) -> float:
    """More is better. Modern rules count every bonus, as far as the wearer would get it."""
    return _whole_merit(item, wearer) if is_modern() else _classic_merit(item)


def _whole_merit(item: Item, wearer: Character | None) -> float:
    points = float(_armor(item))
    if kind_of(item) not in (None, "armour"):
        points += _POINTS[Apply.DAMROLL] * _mean_damage(item)
    gear = gear_of(item)
    points += len(effects_of(gear)) * (_EFFECT_POINTS + gear.level / 3)
    points *= share_for(wearer, item) if wearer else 1
    casts = not (wearer and wearer.player) or CLASSES[wearer.player.class_].caster
    for apply, by in (applies_for(wearer, item) if wearer else item.proto.applies).items():
        points += by * _POINTS.get(apply, 0) * (1 if casts or apply is not Apply.MANA else 0.1)
    return points


def _classic_merit(item: Item) -> float:
    applies = item.proto.applies
    if kind_of(item) == "armour":
        return _armor(item) - applies.get(Apply.ARMOR, 0)
    return _mean_damage(item) + applies.get(Apply.DAMROLL, 0) + applies.get(Apply.HITROLL, 0) / 2


def _armor(item: Item) -> int:
    return armor_given(item, next(iter(slots_for(item.proto)), Slot.HELD))


def _mean_damage(item: Item) -> float:
    return item.value("dice") * (item.value("sides") + 1) / 2


def rival(character: Character, item: Item) -> Item | None:
    """The worst equipped item that it could replace."""
    worn = [character.worn(slot) for slot in slots_for(item.proto)]
    alike = [each for each in worn if each and each is not item and kind_of(each) == kind_of(item)]
    return min(alike, key=lambda each: merit(each, character), default=None)


def is_upgrade(character: Character, item: Item) -> bool:
    """Whether it fills an empty slot, or beats what is there."""
    slots = slots_for(item.proto)
    is_charm = is_modern() and item.type is ItemType.WORN
    if not (is_charm or item.type in (ItemType.WEAPON, ItemType.ARMOR)) or not slots:
        return False
    if hindrance(item, character):
        return False
    places = like_the_first(slots)
    if rejects(item, character) or all(objection_to_wearing(character, item, s) for s in places):
        return False
    if any(slot not in character.worn_ids for slot in places):
        return merit(item, character) > 0
    other = rival(character, item)
    if other is None or is_stuck(other):
        return False
    return merit(item, character) > merit(other, character)
