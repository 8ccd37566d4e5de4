"""`wear all`: the best of what is carried goes on."""

from collections import Counter
from collections.abc import Iterable

from axefang.game.characters.effects import AFFLICTIONS
from axefang.game.core.messages import tell
from axefang.game.fighting.comparing import kind_of, merit
from axefang.game.fighting.equipment import places_for, put_on
from axefang.game.items.heavy_armor import hindrance
from axefang.game.items.lights import is_spent
from axefang.game.items.slots import like_the_first
from axefang.game.model.character import Character
from axefang.game.model.gear import is_better_low
from axefang.game.model.item import Item
from axefang.game.model.ruleset import is_modern
from axefang.game.model.terms import RODS, Apply, ItemFlag, ItemType, Slot
from axefang.text import Role


def dress_in_best(character: Character, items: Iterable[Item]) -> bool:
    """Fill empty slots, and replace what is plainly worse. Returns whether anything went on."""
    before = dict(character.worn_ids)
    for item in sorted(items, key=lambda each: _rank(each, character), reverse=True):
        if hindrance(item, character):
            words = f"You leave off {item.name}, which would hamper your spells."
            tell(character, f"{words} To insist, wear it by name.", role=Role.DIM)
        slots = places_for(character, item)
        if free := [slot for slot in slots if slot not in character.worn_ids]:
            put_on(character, item, free[0])
        elif slots:
            _swap_if_better(character, item, like_the_first(slots))
    return character.worn_ids != before


def _swap_if_better(character: Character, item: Item, slots: list[Slot]) -> None:
    worn = {slot: old for slot, old in character.equipment.items() if slot in slots}
    for slot in sorted(worn, key=lambda slot: _rank(worn[slot], character)):
        if _outclasses(item, worn[slot], character):
            put_on(character, item, slot)
            return
    for old in worn.values():
        if kind_of(old) == kind_of(item) and _merit(item, character) > _merit(old, character):
            words = f"You keep {old.name}: {item.name} is better in some ways only."
            tell(character, f"{words} To swap, wear it by name.", role=Role.DIM)
            return


def _outclasses(new: Item, old: Item, wearer: Character) -> bool:
    """Better in some way, and worse in none. Trade-offs are left to the player.

    Under modern rules merit weighs the stats, so only affects and blessings are trade-offs.
    """
    if is_spent(old):
        return True
    if kind_of(new) != kind_of(old) or (not kind_of(new) and new.type is not old.type):
        return False
    if old.type in (ItemType.FIRE_WEAPON, *RODS, ItemType.CONTAINER):
        return False  # chosen for what it shoots, casts or holds
    leads = _powers(new)
    leads.subtract(_powers(old))
    gaps = [_merit(new, wearer) - _merit(old, wearer), *leads.values()]
    return min(gaps) >= 0 and max(gaps) > 0


def _rank(item: Item, wearer: Character) -> tuple[bool, float, int, bool]:
    kind = item.type
    return kind is ItemType.WEAPON, _merit(item, wearer), _powers(item).total(), kind in RODS


def _merit(item: Item, wearer: Character) -> float:
    return merit(item, wearer) if kind_of(item) else 0


def _powers(item: Item) -> Counter[object]:
    """The bonuses that its merit score leaves out. More is better."""
    kind = kind_of(item)
    in_merit = {Apply.ARMOR} if kind == "armour" else {Apply.HITROLL, Apply.DAMROLL}
    powers: Counter[object] = Counter()
    for apply, by in item.proto.applies.items():
        if not kind or not (is_modern() or apply in in_merit):
            powers[apply] = -by if is_better_low(apply) else by
    for affect in item.proto.affects:
        powers[affect] = -1 if affect in AFFLICTIONS else 1
    powers[ItemFlag.BLESS] = ItemFlag.BLESS in item.flags
    return powers
