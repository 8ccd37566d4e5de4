"""The few words in a shop's list that say what a thing does."""

from collections.abc import Callable

from axefang.game.items.affixes import effects_of
from axefang.game.magic.devices import spells_in
from axefang.game.model.gear import gear_of
from axefang.game.model.item import Item
from axefang.game.model.ruleset import is_modern
from axefang.game.model.terms import Apply, ItemType
from axefang.text import counted

_MODERN_NAMES = {Apply.ARMOR: "AC", Apply.HIT: "HP"}


def label(item: Item) -> str:
    proto = item.proto
    gear = gear_of(item)
    notes = [gear.rarity.value] if gear.rarity.rank else []
    notes += [_NOTES[proto.type](item)] if proto.type in _NOTES else []
    names = _MODERN_NAMES if is_modern() else {}
    notes += [f"{names.get(each, each.label)} {by:+}" for each, by in proto.applies.items() if by]
    notes += sorted(affect.label for affect in proto.affects)
    notes += effects_of(gear)
    return ", ".join(filter(None, notes))


def _dice(item: Item) -> str:
    return f"{item.value('dice')}d{item.value('sides')}"


def _spells(item: Item) -> str:
    return ", ".join(spell.name for spell in spells_in(item))


def _charged(item: Item) -> str:
    return f"{_spells(item)} x{item.value('charges')}"


def _hours(item: Item) -> str:
    hours = item.value("hours")
    return "endless" if hours < 0 else counted(hours, "hour")


_NOTES: dict[ItemType, Callable[[Item], str]] = {
    ItemType.WEAPON: _dice,
    ItemType.FIRE_WEAPON: lambda item: f"shoots, {_dice(item)}",
    ItemType.MISSILE: _dice,
    ItemType.TRAP: lambda item: f"trap, {_dice(item)}",
    ItemType.ARMOR: lambda item: f"armour {item.value('armor')}",
    ItemType.POTION: _spells,
    ItemType.SCROLL: _spells,
    ItemType.WAND: _charged,
    ItemType.STAFF: _charged,
    ItemType.LIGHT: lambda item: f"light, {_hours(item)}",
    ItemType.FOOD: lambda item: f"food, {_hours(item)}",
    ItemType.LIQUID_CONTAINER: lambda item: counted(item.value("drinks"), "drink"),
    ItemType.CONTAINER: lambda item: f"holds {item.value('capacity')} lb",
    ItemType.BOAT: lambda item: "crosses deep water",
}
