"""Cursed items: those that cannot be dropped, and those that cannot be taken off."""

from collections.abc import Iterable

from axefang.game.core import hooks
from axefang.game.core.messages import act
from axefang.game.items.lights import is_spent
from axefang.game.model.character import Character
from axefang.game.model.item import Item
from axefang.game.model.terms import Affect, ItemFlag
from axefang.text import Role, capitalized

_CURSES = {ItemFlag.NODROP, ItemFlag.NOREMOVE}
_DISABLING = {Affect.BLIND, Affect.HOLD, Affect.PARALYSIS, Affect.SLEEP}
_LASTING_FROM_LEVEL = 5


def is_stuck(item: Item) -> bool:
    """Whether it is worn and cannot come off. What would keep one from a healer always can."""
    if ItemFlag.NOREMOVE not in item.flags or item.proto.affects & _DISABLING or is_spent(item):
        return False
    wearer = item.holder
    return isinstance(wearer, Character) and item.id in wearer.worn_ids.values()


def objection_to_removing(item: Item | None) -> str | None:
    if item is None or not is_stuck(item):
        return None
    return f"{capitalized(item.name)} is cursed, and will not come off. Healers sell absolution."


def cursed(items: Iterable[Item]) -> list[Item]:
    return [item for item in items if item.flags & _CURSES]


def lift_curse(item: Item) -> None:
    item.alter(flags=item.flags - _CURSES)


def free_from(owner: Character, items: Iterable[Item]) -> None:
    for item in items:
        lift_curse(item)
        act("{item} loses its grip.", actor=owner, item=item, to=[owner], role=Role.GOOD)


@hooks.entered.listen
def _spare_newcomer(player: Character) -> None:
    """A newcomer may have no gold, or the world no healer, so the next call lifts the curse."""
    if player.level < _LASTING_FROM_LEVEL:
        free_from(player, filter(is_stuck, player.equipment.values()))
