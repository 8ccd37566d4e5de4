"""Writing a gear record to its item, with the name and the stats that follow from it."""

from collections import Counter

from msgspec.structs import replace

from axefang.game.core.placement import refresh_boosts
from axefang.game.items.affixes import affixes_of
from axefang.game.model.character import Character
from axefang.game.model.gear import Gear, gear_of, record
from axefang.game.model.item import Item
from axefang.game.model.terms import GOD_LEVEL, Apply, Wear

RENOWN_STEPS = (30, 120, 300)  # each gives a weapon +1 damage, and the first a name

_LONGEST_NAME = 60
_LARGEST_APPLY = 32_767


def refit(item: Item, gear: Gear) -> None:
    """What the old record added is taken off first, so a builder's or a spell's bonuses stay."""
    added = bonuses(item, gear)
    applies = Counter(item.proto.applies)
    applies.subtract(gear_of(item).added)
    applies.update(added)
    item.alter(
        name=_name(item, gear),
        applies={
            apply: max(-_LARGEST_APPLY, min(_LARGEST_APPLY, by))
            for apply, by in applies.items()
            if by
        },
    )
    if not item.key:
        item.alter(presence=f"Somebody has left {item.name} here.")
    record(item, replace(gear, added=added))
    if isinstance(wearer := item.holder, Character):
        refresh_boosts(wearer)


def bonuses(item: Item, gear: Gear) -> dict[Apply, int]:
    """All that the record would add to the item."""
    added: Counter[Apply] = Counter()
    for affix in affixes_of(gear):
        for apply, (first, last) in affix.applies.items():
            added[apply] += round(first + (last - first) * (gear.level - 1) / (GOD_LEVEL - 1))
    if Wear.WIELD in item.proto.wear:
        added[Apply.HITROLL] += gear.improved
        added[Apply.DAMROLL] += round(gear.improved * (gear.level + 6) / 30)
        added[Apply.DAMROLL] += sum(gear.renown >= step for step in RENOWN_STEPS)
    else:
        added[Apply.ARMOR] -= gear.improved
        added[Apply.HIT] += round(gear.improved * gear.level / 10)
    return {apply: by for apply, by in added.items() if by}


def _name(item: Item, gear: Gear) -> str:
    name, ending = gear.base_name or item.name, ""
    affixes = [] if item.key else affixes_of(gear)  # a builder's name takes no adjective
    if affixes:
        name = _described(name, affixes[0].adjective)
    if gear.title:
        ending = f" called {gear.title}"
    elif len(affixes) > 1:
        ending = f" of {affixes[1].epithet}"
    if gear.improved:
        ending += f" +{gear.improved}"
    return (name[: _LONGEST_NAME - len(ending)].rstrip() + ending)[:_LONGEST_NAME]


def _described(name: str, adjective: str) -> str:
    article, _, noun = name.partition(" ")
    if article not in ("a", "an"):
        return f"{adjective} {name}"
    return f"{'an' if adjective[0] in 'aeiou' else 'a'} {adjective} {noun}"
