"""Scrolls, potions, wands and staffs."""

from axefang.game.core.messages import Refusal
from axefang.game.magic.aiming import targets_given, targets_named
from axefang.game.magic.book import SPELL_NAMES, SPELLS
from axefang.game.magic.spell import Aim, Cast, Spell, Target
from axefang.game.model.character import Character
from axefang.game.model.item import Item
from axefang.game.model.prototypes import VALUE_NAMES
from axefang.game.model.terms import GOD_LEVEL, Apply, ItemType
from axefang.game.model.terms import RODS as RODS

_WIDENED = {Aim.FOE: Aim.FOES, Aim.FRIEND: Aim.PARTY, Aim.FRIEND_OR_ITEM: Aim.PARTY}


def spells_in(device: Item) -> list[Spell]:
    """A number that is no spell counts as none."""
    numbers = [device.value(name) for name in VALUE_NAMES[device.type] if name.startswith("spell")]
    return [SPELLS[SPELL_NAMES[number]] for number in numbers if number in SPELL_NAMES]


def casts_from(device: Item, user: Character, words: str = "") -> list[Cast]:
    """Aims every spell before any works. If none can be aimed, the first says why."""
    level = max(1, min(GOD_LEVEL, device.value("level")))
    save = Apply.SAVING_ROD if device.type in RODS else None
    casts, refusals = [], []
    for spell in spells_in(device):
        try:
            targets = _targets(device.type, spell.aim, user, words)
            casts += [Cast(spell, level, user, target, device, save) for target in targets]
        except Refusal as refusal:
            refusals.append(refusal)
    if not casts:
        raise refusals[0] if refusals else Refusal("Whatever magic it had is gone.")
    return casts


def _targets(kind: ItemType, aim: Aim, user: Character, words: str) -> list[Target]:
    if kind is ItemType.POTION:
        return targets_given(aim, user, user)
    return targets_named(_WIDENED.get(aim, aim) if kind is ItemType.STAFF else aim, user, words)
