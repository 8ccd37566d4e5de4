"""The stats of an item that a player may know. Its poisons, curses and spells are not told."""

from collections.abc import Callable, Iterator

from axefang.game.items.slots import PLACES, slots_for
from axefang.game.model.item import Item
from axefang.game.model.terms import Apply, Attack, ItemFlag, ItemType
from axefang.text import counted

_SCRUPLES = {
    ItemFlag.ANTI_GOOD: "the good",
    ItemFlag.ANTI_NEUTRAL: "the neutral",
    ItemFlag.ANTI_EVIL: "the evil",
}
_KINDS = {
    ItemType.UNDEFINED: "other",
    ItemType.FIRE_WEAPON: "missile weapon",
    ItemType.ARMOR: "armour",
    ItemType.WORN: "worn-out armour",
}
_APPLY_NAMES = {Apply.HIT: "hit points", Apply.ARMOR: "armour class", Apply.MOVE: "moves"}


def _dice(item: Item) -> str:
    return f"{item.value('dice')}d{item.value('sides')}"


def _blow(item: Item) -> str:
    return f"{_dice(item)}, {Attack.numbered(item.value('attack') % len(Attack))}"


def _burning(item: Item) -> str:
    return "for ever" if item.value("hours") < 0 else counted(item.value("hours"), "hour")


def _charges(item: Item) -> str:
    return f"{item.value('charges')} of {item.value('capacity')}"


_CHIEF_FIGURE: dict[ItemType, tuple[str, Callable[[Item], str]]] = {
    ItemType.WEAPON: ("Damage", _blow),
    ItemType.MISSILE: ("Damage", _blow),
    ItemType.FIRE_WEAPON: ("Damage", _dice),
    ItemType.TRAP: ("Damage", _dice),
    ItemType.ARMOR: ("Armour", lambda item: str(item.value("armor"))),
    ItemType.LIGHT: ("Burns", _burning),
    ItemType.WAND: ("Charges", _charges),
    ItemType.STAFF: ("Charges", _charges),
    ItemType.CONTAINER: ("Holds", lambda item: counted(item.value("capacity"), "pound")),
    ItemType.FOOD: ("Fills for", lambda item: counted(item.value("hours"), "hour")),
}


def particulars(item: Item) -> Iterator[tuple[str, str]]:
    proto = item.proto
    yield "Type", _KINDS.get(proto.type, proto.type.label)
    if proto.type in _CHIEF_FIGURE:
        label, figure = _CHIEF_FIGURE[proto.type]
        yield label, figure(item)
    lists = {
        "Used as": list(dict.fromkeys(PLACES[slot].label for slot in slots_for(proto))),
        "Changes": [
            f"{_APPLY_NAMES.get(apply, apply.label)} {amount:+}"
            for apply, amount in proto.applies.items()
            if amount and apply is not Apply.NONE
        ],
        "Not for": [whom for flag, whom in _SCRUPLES.items() if flag in proto.flags],
    }
    yield from ((label, ", ".join(entries)) for label, entries in lists.items() if entries)
    yield "Weight", counted(item.weight, "pound")
    yield "Worth", f"{proto.cost:,} gold"
    yield "Rent", f"{proto.rent:,} gold a day"
