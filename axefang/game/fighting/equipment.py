"""Putting things on and taking them off, and what aligned things do to their wearers."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from axefang.game.core import hooks
from axefang.game.core.messages import act, tell
from axefang.game.core.placement import equip, move
from axefang.game.core.senses import sees
from axefang.game.fighting import combat, hostility
from axefang.game.items.alignment import serves
from axefang.game.items.appraisal import shortfall
from axefang.game.items.curses import is_stuck, objection_to_removing
from axefang.game.items.encumbrance import wield_limit
from axefang.game.items.heavy_armor import hindrance
from axefang.game.items.lights import is_spent
from axefang.game.items.slots import PLACES, like_the_first, slots_for
from axefang.game.model.character import Character
from axefang.game.model.item import Item
from axefang.game.model.terms import Affect, ItemFlag, ItemType, Slot
from axefang.text import Role, capitalized

_USED_UP = {ItemType.POTION, ItemType.SCROLL, ItemType.FOOD}
_IDLE_IN_HAND = {
    *(ItemType.LIQUID_CONTAINER, ItemType.CONTAINER, ItemType.NOTE, ItemType.PEN, ItemType.KEY),
    *(ItemType.WEAPON, ItemType.MISSILE, ItemType.TRAP, ItemType.BOAT, ItemType.TRASH),
}
_POOLS = ("hp", "mana", "moves")


def objection_to_wearing(character: Character, item: Item, slot: Slot) -> str | None:
    if slot is Slot.WIELDED and not character.is_god and item.weight > wield_limit(character):
        return f"{capitalized(item.name)} is too heavy for you to wield."
    if is_spent(item):
        return f"{capitalized(item.name)} has burnt out. Try: junk"
    return objection_to_removing(character.worn(slot))


def put_on(character: Character, item: Item, slot: Slot) -> None:
    if rejects(item, character):
        _burn(character, item)
        return
    if displaced := character.worn(slot):
        take_off(character, displaced)
    if character.worn(slot) or hooks.attempt(character, hooks.Deed("wear", item)).blocked:
        return
    act(PLACES[slot].message, actor=character, item=item)
    with pools_fitted(character):
        equip(character, item, slot)
    if percent := hindrance(item, character):
        template = "{item} is heavy armour: your spells will work {percent}% less often."
        act(
            template, actor=character, item=item, percent=percent, to=[character], role=Role.WARNING
        )
    if warning := shortfall(character, item):
        tell(character, warning, role=Role.WARNING)
    if is_stuck(item):
        template = "{item} takes a firm liking to you."
        act(template, actor=character, item=item, to=[character], role=Role.WARNING)


def take_off(character: Character, item: Item) -> None:
    if hooks.attempt(character, hooks.Deed("remove", item)).blocked:
        return
    with pools_fitted(character):
        move(item, character)
    act("{actor} {stop} using {item}.", actor=character, item=item)


def dress(character: Character, items: Iterable[Item]) -> bool:
    """Fill empty slots with whatever goes on without trouble. Returns whether anything did."""
    worn_before = len(character.worn_ids)
    for item in items:
        if ItemFlag.NOREMOVE in item.flags:  # nobody asked for it by name
            continue
        if free := [slot for slot in places_for(character, item) if slot not in character.worn_ids]:
            put_on(character, item, free[0])
    return len(character.worn_ids) > worn_before


def places_for(character: Character, item: Item) -> list[Slot]:
    """Where it would go without trouble, and do some good."""
    if rejects(item, character) or hindrance(item, character):
        return []
    slots = slots_for(item.proto)
    if any(objection_to_removing(character.worn(slot)) for slot in slots):
        # A cursed sword in one hand is no reason to hold the next sword in the other.
        slots = like_the_first(slots)
    return [
        slot
        for slot in slots
        if not objection_to_wearing(character, item, slot)
        and (slot is not Slot.HELD or _is_worth_holding(item))
    ]


def _is_worth_holding(item: Item) -> bool:
    is_charm = bool(item.proto.applies or item.proto.affects)
    return item.type not in _USED_UP and (is_charm or item.type not in _IDLE_IN_HAND)


def rejects(item: Item, character: Character) -> bool:
    return not serves(item, character)


@contextmanager
def pools_fitted(character: Character) -> Iterator[None]:
    """Keep hit points, mana and moves within their maximums while gear changes.

    What a lower maximum cuts off is set aside, and comes back as gear raises the maximum again.
    So trying things on costs nothing, and heals nothing.
    """
    before = {pool: getattr(character, f"max_{pool}") for pool in _POOLS}
    yield
    for pool in _POOLS:
        most, mark = getattr(character, f"max_{pool}"), f"{pool} set aside"
        aside = character.live.marks.pop(mark, 0)
        returned = max(0, min(aside, most - before[pool]))
        amount = getattr(character, pool) + returned
        setattr(character, pool, min(most, amount))
        if aside := aside - returned + max(0, amount - most):
            character.live.marks[mark] = aside


def _burn(character: Character, item: Item) -> None:
    template = "{actor} {are} burnt by {item}, which will not stay on {actor:him}."
    act(template, actor=character, item=item, role=Role.WARNING)
    combat.wound(character, min(character.hp - 1, 1 + character.max_hp // 20), None)


@hooks.hour.listen
def _shed_what_no_longer_suits(character: Character) -> None:
    if not character.player:
        return  # a mob wears what its builder gave it
    for item in character.equipment.values():
        if rejects(item, character):
            with pools_fitted(character):
                move(item, character)
            _burn(character, item)


@hooks.tick.listen
def _provoke(wearer: Character, ticks: int) -> None:
    if wearer.is_god or not wearer.master.player:
        return
    for item in wearer.equipment.values():
        if item.flags.isdisjoint({ItemFlag.EVIL, ItemFlag.GOOD}):
            continue
        for mob in wearer.room.people:
            if _is_offended(mob, item) and sees(mob, wearer) and hostility.may_harm(mob, wearer):
                template = "{actor} {see} {item} on {target}, and {actor:he} {attack}!"
                act(template, actor=mob, item=item, target=wearer, role=Role.WARNING)
                combat.strike(mob, wearer)
                return


def _is_offended(mob: Character, item: Item) -> bool:
    if mob.master.player or mob.is_protected or mob.foe:
        return False
    if mob.has(Affect.HOLD) or not combat.can_fight(mob):
        return False
    return (mob.is_good and ItemFlag.EVIL in item.flags) or (
        mob.is_evil and ItemFlag.GOOD in item.flags
    )
