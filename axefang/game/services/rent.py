"""The night's bill for a character's gear, and what the inn holds when it goes unpaid."""

from datetime import date

from msgspec import Struct

from axefang.game.characters.experience import level_span
from axefang.game.core import hooks
from axefang.game.core.clock import is_new_day, today
from axefang.game.core.messages import hint, tell
from axefang.game.core.placement import create_item, detach, equip, move
from axefang.game.items.curses import is_stuck
from axefang.game.items.money import coins_in, debit, heap_in, pocket
from axefang.game.items.slots import slots_for
from axefang.game.model.character import Character
from axefang.game.model.extras import Extra
from axefang.game.model.item import Item
from axefang.game.model.ruleset import daily_rent
from axefang.game.model.terms import ItemType, Slot
from axefang.game.model.world import world
from axefang.game.services.hirelings import collect_from_hirelings
from axefang.game.services.town_works import FEATHERBEDS, has_work
from axefang.text import Role

BASIC_RENT = 2  # what rents for no more than this is never held
RESTED_SHARE = 10  # a night's bonus is this fraction of a level


class _Receipt(Struct, frozen=True):
    """What a dropped line cost, kept until the caller has been told."""

    text: str = ""


_RECEIPT = Extra("inn_receipt", _Receipt)


def rent_of(item: Item) -> int:
    """For the thing itself, without its contents."""
    free = world().settings.rent == "free" or item.key in world().library.landmarks.starting_gear
    return 0 if free else daily_rent(item.proto)


def billable(character: Character) -> list[Item]:
    """The items that cost rent, in bags and corpses too, most expensive first."""
    if character.is_god:
        return []
    outer = [*character.belongings, *character._corpses]
    items = (each for item in outer for each in item.with_contents())
    return sorted(filter(rent_of, items), key=rent_of, reverse=True)


def _heaps_in_corpses(character: Character) -> list[Item]:
    return [heap for corpse in character._corpses if (heap := heap_in(corpse))]


def held_for(character: Character) -> list[Item]:
    return [item for id in character.live.held_ids if (item := Item.find(id))]


def funds(character: Character) -> int:
    assert character.player
    return character.gold + character.player.bank + sum(map(coins_in, _heaps_in_corpses(character)))


def charge(character: Character) -> None:
    """Take the day's rent, unless it has been taken."""
    assert character.player
    if not is_new_day(character.player.billed_day):
        return
    character.player.billed_day = today()
    items = billable(character)
    due, unpaid = sum(map(rent_of, items)), []
    for item in items:
        if due > funds(character) and rent_of(item) > BASIC_RENT and not is_stuck(item):
            due -= rent_of(item)
            unpaid.append(item)
    if paid := min(due, funds(character)):
        _pay(character, paid)
        tell(character, f"You pay {paid:,} gold for a night's keep of your gear.", role=Role.GOLD)
        hint(character, "bill", "To see what each thing costs to keep, type: bill")
    if unpaid:
        _impound(character, unpaid)


def unrentable(character: Character) -> list[Item]:
    """What no inn will keep under the 1995 rule: things of no value, but for the starting gear."""
    if world().settings.rent != "1995" or character.is_god:
        return []
    spared = world().library.landmarks.starting_gear
    items = (each for item in character.belongings for each in item.with_contents())
    valueless = (each for each in items if not each.proto.cost and each.key not in spared)
    return [each for each in valueless if each.type is not ItemType.MONEY and not is_stuck(each)]


def check_in(character: Character) -> None:
    """Under the 1995 rule, leave behind what cannot be kept, and pay for the rest."""
    if world().settings.rent != "1995":
        return
    collect_from_hirelings(character)
    for item in unrentable(character):
        for inner in item.items:
            move(inner, character)
        move(item, character.room)
    charge(character)


def check_in_unasked(character: Character) -> None:
    """Charge rent on a hang-up. The caller is told on the next call."""
    assert character.player
    if world().settings.rent != "1995":
        return
    collect_from_hirelings(character)
    before, left = funds(character), ", ".join(each.name for each in unrentable(character))
    check_in(character)
    paid = before - funds(character)
    news = [f"It took {paid:,} gold in rent."] if paid else []
    news += [f"It keeps nothing that has no value, and left behind {left}."] if left else []
    if news:
        text = " ".join(["Your call ended, and an inn took you in.", *news])
        _RECEIPT.set(character, _Receipt(text))


def release(character: Character, item: Item) -> None:
    _pay(character, rent_of(item))
    character.live.held_ids.remove(item.id)
    move(item, character)
    _reckon_debt(character)


def sleep_well(character: Character) -> bool:
    """Heal and give the rested bonus. Returns False if it has been had today."""
    player = character.player
    assert player
    if not is_new_day(player.rested_day):
        return False
    player.rested_day = today()
    character.hp, character.mana = character.max_hp, character.max_mana
    character.moves = character.max_moves
    if not character.is_god:
        bonus = level_span(character) // RESTED_SHARE
        bonus += bonus // 2 if has_work(character, FEATHERBEDS) else 0
        player.rested_exp = max(player.rested_exp, bonus)
    return True


@hooks.entered.listen_at("rent")
def _present_bill(character: Character) -> None:
    player = character.player
    assert player
    if receipt := _RECEIPT.get(character).text:
        tell(character, receipt, role=Role.WARNING)
        _RECEIPT.clear(character)
    if character.live.held_ids:
        tell(character, "The inn is still holding gear of yours. See: bill", role=Role.WARNING)
    if world().settings.rent == "daily" and not _is_free_today(character):
        charge(character)


def _is_free_today(character: Character) -> bool:
    assert character.player
    first_day = date.fromtimestamp(character.player.created).toordinal() == today()
    return character.is_god or (first_day and world().settings.rent == "daily")


def _pay(character: Character, amount: int) -> None:
    assert character.player
    for heap in _heaps_in_corpses(character):
        if (short := amount - character.gold - character.player.bank) > 0:
            pocket(character, heap, at_most=short)
    debit(character, amount)


def _impound(character: Character, items: list[Item]) -> None:
    for item in items:
        for inner in item.items:
            move(inner, item.holder or character)
        detach(item)
        character.live.held_ids.append(item.id)
    _reckon_debt(character)
    character.hp = min(character.hp, character.max_hp)
    character.mana = min(character.mana, character.max_mana)
    character.moves = min(character.moves, character.max_moves)
    names = ", ".join(item.name for item in items)
    tell(
        character,
        f"You cannot meet the rent, so the inn holds {names}. When you can, at any inn: reclaim",
        role=Role.WARNING,
    )
    _lend_starting_gear(character)


def _reckon_debt(character: Character) -> None:
    assert character.player
    character.player.debt = sum(map(rent_of, held_for(character)))


def _lend_starting_gear(character: Character) -> None:
    owned = {each.key for item in character.belongings for each in item.with_contents()}
    for key in world().library.landmarks.starting_gear:
        if key in owned or not (proto := world().library.obj(key)):
            continue
        bare = (s for s in slots_for(proto) if s is not Slot.HELD and not character.worn(s))
        if slot := next(bare, None):
            equip(character, create_item(key, character), slot)
            tell(character, f"The inn lends you {proto.name}.")
