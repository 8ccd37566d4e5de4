"""Lights burn down, but only where they are needed."""

from axefang.game.core import hooks, senses
from axefang.game.core.messages import act, hint
from axefang.game.model.character import Character
from axefang.game.model.item import Item
from axefang.game.model.terms import ItemType, Slot
from axefang.text import Role

_WARNINGS = {
    4: "{item} is burning low.",
    1: "{item} gutters. It will not last.",
    0: "{item} goes out.",
}


def is_spent(item: Item) -> bool:
    return item.type is ItemType.LIGHT and item.value("hours") == 0


@hooks.hour.listen
def _burn(bearer: Character) -> None:
    light = bearer.worn(Slot.LIGHT) if bearer.player else None
    if not light or light.type is not ItemType.LIGHT or light.value("hours") <= 0:
        return
    if senses.is_naturally_lit(bearer.room):
        return
    left = light.value("hours") - 1
    if left in _WARNINGS:
        readers = [bearer] if left else None
        act(_WARNINGS[left], actor=bearer, item=light, to=readers, role=Role.WARNING)
        hint(bearer, "low light", "Shops sell lights. To use a fresh one, try: hold torch")
    light.set_value("hours", left)
