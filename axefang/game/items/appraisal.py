"""The stats of an item that a player may know. Its poisons, curses and spells are not told."""

from collections.abc import Callable, Iterator, Mapping

from axefang.game.items.affixes import affixes_of
from axefang.game.items.slots import PLACES, slots_for
from axefang.game.model.character import Character
from axefang.game.model.gear import LEVELS_OF_GRACE, gear_of, share_for
from axefang.game.model.item import Item
from axefang.game.model.ruleset import daily_rent, is_modern
from axefang.game.model.terms import Apply, Attack, ItemFlag, ItemType
from axefang.text import counted

_BARRED = {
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
_LEVELLED = (ItemType.WEAPON, ItemType.FIRE_WEAPON, ItemType.ARMOR, ItemType.WORN)
_APPLY_NAMES = {Apply.HIT: "hit points", Apply.ARMOR: "armour class", Apply.MOVE: "moves"}


def _dice(item: Item) -> str:
    return f"{item.value('dice')}d{item.value('sides')}"


def _blow(item: Item) -> str:
    return f"{_dice(item)}, {Attack.numbered(item.value('attack') % len(Attack))}"


def _burning(item: Item) -> str:
    return "for ever" if item.value("hours") < 0 else counted(item.value("hours"), "hour")


def _charges(item: Item) -> str:
    return f"{item.value('charges')} of {item.value('capacity')}"


_MAIN_STAT: dict[ItemType, tuple[str, Callable[[Item], str]]] = {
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


def changes_in_words(applies: Mapping[Apply, int]) -> list[str]:
    return [
        f"{_APPLY_NAMES.get(apply, apply.label)} {amount:+}"
        for apply, amount in applies.items()
        if amount and apply is not Apply.NONE
    ]


def shortfall(wearer: Character, item: Item) -> str | None:
    """What to tell someone who is too low in level to get all of its benefit."""
    if not slots_for(item.proto) or (share := share_for(wearer, item)) == 1:
        return None
    needed = gear_of(item).level - LEVELS_OF_GRACE
    return f"You cannot live up to it yet: you get {share:.0%} of it, and all at level {needed}."


def _history(item: Item) -> Iterator[tuple[str, str]]:
    gear = gear_of(item)
    if is_modern() and slots_for(item.proto) and item.type in _LEVELLED:
        yield "Level", f"{gear.level}, {gear.rarity}"
    for affix in affixes_of(gear):
        rule = affix.effect.format(affix.percent)
        yield "Affix", f"{affix.adjective}: {rule}" if rule else affix.adjective
    if gear.kills:
        chief = max(sorted(gear.victims), key=gear.victims.__getitem__, default="")
        yield "Kills", f"{gear.kills:,}" + (f", notably {chief}" if chief else "")
    if gear.owners:
        yield "Owners", ", ".join(gear.owners)


def particulars(item: Item) -> Iterator[tuple[str, str]]:
    proto = item.proto
    yield "Type", _KINDS.get(proto.type, proto.type.label)
    if proto.type in _MAIN_STAT:
        label, stat = _MAIN_STAT[proto.type]
        yield label, stat(item)
    lists = {
        "Used as": list(dict.fromkeys(PLACES[slot].label for slot in slots_for(proto))),
        "Changes": changes_in_words(proto.applies),
        "Not for": [whom for flag, whom in _BARRED.items() if flag in proto.flags],
    }
    yield from ((label, ", ".join(entries)) for label, entries in lists.items() if entries)
    yield from _history(item)
    yield "Weight", counted(item.weight, "pound")
    yield "Worth", f"{proto.cost:,} gold"
    yield "Rent", f"{daily_rent(proto):,} gold a day"
