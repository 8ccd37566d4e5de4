"""Traps, on the floor and in containers.

A trap comes from the zone file ready to spring. Once handled it is safe until someone arms it.
"""

from axefang.game.characters import effects
from axefang.game.core import hooks
from axefang.game.core.messages import act
from axefang.game.core.placement import destroy
from axefang.game.fighting import combat, hostility
from axefang.game.items.capacity import is_corpse
from axefang.game.model.character import Character
from axefang.game.model.item import Item
from axefang.game.model.prototypes import Dice
from axefang.game.model.room import Room, realm
from axefang.game.model.terms import Affect, Apply, ItemType
from axefang.game.model.world import chance, roll
from axefang.text import Role

POISON_HOURS = 6

# Among an item's changes: the name of whoever armed it, or "" once it has been made safe.
_SETTER = "setter"


def set_by(trap: Item) -> str:
    return str(trap.changes.get(_SETTER, ""))


def is_armed(item: Item) -> bool:
    if item.type is not ItemType.TRAP or item.value("charges") <= 0:
        return False
    holder = item.holder
    if _SETTER in item.changes:
        return bool(set_by(item)) and isinstance(holder, Room)
    if isinstance(holder, Item):
        return not is_corpse(holder)
    return isinstance(holder, Room) and item.expires is None  # what is dropped has an expiry


def arm(trap: Item, setter: Character) -> None:
    trap.changes[_SETTER] = setter.name


def make_safe(item: Item) -> None:
    if item.type is ItemType.TRAP:
        item.changes[_SETTER] = ""


def threatens(trap: Item, victim: Character) -> bool:
    if victim.is_god or not is_armed(trap):
        return False
    if not set_by(trap):
        return victim.player is not None
    setter = realm().player(set_by(trap))
    return setter is not None and setter is not victim.master and hostility.may_harm(setter, victim)


def set_off(holder: Room | Item, victim: Character) -> bool:
    """Run the risk of every trap in a place. Returns whether any sprang."""
    room, sprang = victim.room, False
    for trap in holder.items:
        if not (victim.exists and victim.room is room):
            break
        if not (trap.exists and threatens(trap, victim)):
            continue
        if chance(_nimbleness(victim)):
            act("{actor} {notice} {item} just in time.", actor=victim, item=trap)
        else:
            spring(trap, victim)
            sprang = True
    return sprang


def spring(trap: Item, victim: Character) -> None:
    act("{actor} {set} off {item}!", actor=victim, item=trap, role=Role.WARNING)
    harm = roll(Dice(max(0, trap.value("dice")), max(0, trap.value("sides"))))
    setter = realm().player(set_by(trap))
    if trap.value("poisoned"):
        effects.poison(victim, POISON_HOURS)
    trap.set_value("charges", trap.value("charges") - 1)
    if not trap.value("charges"):
        destroy(trap)
    # A setter who has walked away earns nothing by it.
    combat.wound(victim, max(1, harm), setter if setter and setter.room is victim.room else None)


def _nimbleness(victim: Character) -> int:
    return 4 * max(0, victim.ability(Apply.DEX) - 13) + 40 * victim.has(Affect.SNEAK)


@hooks.arrived.listen_at("traps")
def _tread(character: Character) -> None:
    set_off(character.room, character)


@hooks.obtained.listen
def _handle(character: Character, item: Item) -> None:
    make_safe(item)
