"""Heavy armour makes a caster's spells fail more often."""

from axefang.game.model.character import Character
from axefang.game.model.item import Item
from axefang.game.model.ruleset import is_modern
from axefang.game.model.terms import Class, ItemType, Wear

# For each place, the weight from which armour is heavy, and the percent of spells that it spoils.
_HEAVY = {
    Wear.BODY: (12, 16),
    Wear.SHIELD: (7, 8),
    Wear.LEGS: (7, 4),
    Wear.HEAD: (5, 4),
    Wear.ARMS: (5, 4),
}
_SHARES = {Class.MAGIC_USER: 1, Class.NECROMANCER: 1, Class.CLERIC: 0.5}


def hindrance(item: Item, wearer: Character) -> int:
    """The percent that it would take off the wearer's chance of casting."""
    if not wearer.player or wearer.player.class_ not in _SHARES or wearer.is_god or not is_modern():
        return 0
    proto = item.proto
    if proto.type not in (ItemType.ARMOR, ItemType.WORN):
        return 0
    for place, (weight, percent) in _HEAVY.items():
        if place in proto.wear and proto.weight >= weight:
            return round(percent * _SHARES[wearer.player.class_])
    return 0


def spell_penalty(caster: Character) -> int:
    return sum(hindrance(item, caster) for item in caster.equipment.values())


def penalty_note(caster: Character) -> str:
    if not (penalty := spell_penalty(caster)):
        return ""
    heavy = ", ".join(item.name for item in caster.equipment.values() if hindrance(item, caster))
    return f"Heavy armour takes {penalty}% off your spells: {heavy}."
