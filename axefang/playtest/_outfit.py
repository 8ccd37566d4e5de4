"""A character as it would be at its level, without the playing: gear, lessons and hirelings."""

from axefang.game.characters.proficiency import improve, knows, learned, lesson, worth_practising
from axefang.game.core.placement import create_item, destroy, equip
from axefang.game.items.slots import PLACES
from axefang.game.model.character import Character
from axefang.game.model.level_stats import armor_value, weapon_dice
from axefang.game.model.terms import Attack, ItemType, Slot, Wear

_ARMORED = (
    *(Slot.BODY, Slot.HEAD, Slot.LEGS, Slot.FEET, Slot.HANDS, Slot.ARMS),
    *(Slot.SHIELD, Slot.ABOUT, Slot.WAIST),
)
_FED = 10_000  # game hours


def outfit(me: Character) -> None:
    """The usual stats of its own grade, so that it is the same in every world."""
    assert me.player
    for item in me.belongings:
        destroy(item)
    _wear(me, Slot.LIGHT, "a lamp", ItemType.LIGHT, (0, 0, -1, 0))
    if not knows(me, "martial arts"):
        dice = weapon_dice(me.level)
        values = (0, dice.count, dice.sides, Attack.PIERCE.number)
        _wear(me, Slot.WIELDED, "a plain blade", ItemType.WEAPON, values)
    for slot in _ARMORED[: 2 * me.level - 2]:
        _wear(me, slot, "plain armour", ItemType.ARMOR, (armor_value(me.level), 0, 0, 0))
    while wanting := worth_practising(me):
        art = min(reversed(wanting), key=lambda art: (art.sideline, learned(me, art.name)))
        me.player.practices -= 1
        improve(me, art.name, lesson(me))
    me.player.food = me.player.drink = _FED
    me.player.guide_off = True


def _wear(me: Character, slot: Slot, name: str, type_: ItemType, values: tuple[int, ...]) -> None:
    wear = [Wear.TAKE, *filter(None, [PLACES[slot].needs])]
    equip(me, create_item("", me, name=name, type=type_, wear=wear, values=values, weight=1), slot)
