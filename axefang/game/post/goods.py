"""Who may trade with the absent, what can be sent, and the rent on goods in escrow."""

from collections.abc import Iterable

from msgspec import Struct

from axefang.game.core.messages import Refusal, tell
from axefang.game.core.placement import destroy
from axefang.game.items.capacity import objection_to_parting_with
from axefang.game.model.character import Character
from axefang.game.model.extras import Extra
from axefang.game.model.item import Item
from axefang.game.model.saved import SavedItem
from axefang.game.model.terms import ItemType
from axefang.game.model.world import world
from axefang.game.players.login import saved_item
from axefang.game.services.rent import _is_free_today, _pay, funds, rent_of
from axefang.text import Role, capitalized

TRADING_LEVEL = 3
_UNLIMITED_LEVEL = 8
_ALLOWANCE_A_LEVEL = 100


class _Given(Struct, frozen=True):
    gold: int = 0


_GIVEN = Extra("given", _Given)


def require_trader(actor: Character) -> None:
    if actor.level < TRADING_LEVEL:
        raise Refusal(f"The clerk opens no account for anyone below level {TRADING_LEVEL}.")


def shop_value(item: Item) -> int:
    """The most that any shop pays."""
    return item.proto.cost // 2


def spend_allowance(giver: Character, gold: int) -> None:
    """Count what a deal leaves another player better off by.

    Alts cannot always be recognised, so this bounds what a new character is worth to its maker.
    """
    if giver.level >= _UNLIMITED_LEVEL or gold <= 0:
        return
    given = _GIVEN.get(giver).gold
    if gold > (left := max(0, _ALLOWANCE_A_LEVEL * giver.level - given)):
        raise Refusal(
            f"That leaves someone {gold:,} gold better off than a shop would. Until level"
            f" {_UNLIMITED_LEVEL} the clerk keeps count, and allows you {left:,} more"
            " at this level."
        )
    _GIVEN.set(giver, _Given(given + gold))


def sample(saved: SavedItem) -> Item:
    """A copy to read names and stats from. It is not in the world."""
    return Item(id=0, key=saved.key, changes=dict(saved.changes))


def require_tradable(item: Item) -> None:
    name = capitalized(item.name)
    if objection := objection_to_parting_with(item):
        raise Refusal(objection)
    if item.item_ids:
        raise Refusal(f"Empty {item.name} first.")
    if item.proto.owner:
        raise Refusal(f"{name} has its owner's name on it.")
    is_issued = item.key in world().library.landmarks.starting_gear
    if is_issued or not item.proto.cost or item.type is ItemType.MONEY:
        raise Refusal(f"{name} has no value that the clerk can write down.")


def pack(item: Item) -> SavedItem:
    """Take an item out of the world. The caller must store the result in this transaction."""
    saved = saved_item(item)
    destroy(item)
    return saved


def pay_rent_on(player: Character, goods: Iterable[SavedItem], place: str) -> bool:
    """Take the day's rent that an inn would. Returns False, and takes none, if it is too much."""
    due = 0 if _is_free_today(player) else sum(rent_of(sample(each)) for each in goods)
    if due > funds(player):
        return False
    _pay(player, due)
    if due:
        tell(player, f"You pay {due:,} gold for the keep of your goods {place}.", role=Role.GOLD)
    return True
