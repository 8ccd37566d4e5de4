"""A character as it would be at its level, without the playing: gear, lessons and talents."""

from axefang.game.characters.proficiency import improve, knows, learned, lesson, worth_practising
from axefang.game.core.placement import create_item, destroy, equip
from axefang.game.items.rolling import roll_item
from axefang.game.items.slots import PLACES
from axefang.game.model.character import Character
from axefang.game.model.level_stats import armor_value, weapon_dice
from axefang.game.model.ruleset import is_modern
from axefang.game.model.terms import Attack, ItemType, Slot, Wear
from axefang.game.model.world import world
from axefang.game.services import forge
from axefang.game.talents.choosing import choose, levels_due, pair

_ARMORED = (
    *(Slot.BODY, Slot.HEAD, Slot.LEGS, Slot.FEET, Slot.HANDS, Slot.ARMS),
    *(Slot.SHIELD, Slot.ABOUT, Slot.WAIST),
)
_ROLLED_FROM, _LEVELS_AN_IMPROVEMENT = 5, 7
_FED = 10_000  # game hours


def outfit(me: Character) -> None:
    """Gear of its own level, made up so that it is the same in every world."""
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
    if is_modern() and me.level >= _ROLLED_FROM:
        _roll_gear(me)
    while wanting := worth_practising(me):
        art = min(reversed(wanting), key=lambda art: (art.sideline, learned(me, art.name)))
        me.player.practices -= 1
        improve(me, art.name, lesson(me))
    for level in levels_due(me):
        choose(me, world().dice.choice(pair(me.player.class_, level)))
    me.player.food = me.player.drink = _FED
    me.player.guide_off = True


def _roll_gear(me: Character) -> None:
    """What drops and the forge have given by then: more places filled, and more improvements."""
    slots = [each for each in PLACES if each not in (Slot.LIGHT, Slot.HELD)]
    for slot in slots[: 2 * me.level - _ROLLED_FROM]:
        if slot is not Slot.WIELDED or me.worn(slot):
            item = roll_item(me.level, me, wear=PLACES[slot].needs)
            for _ in range(me.level // _LEVELS_AN_IMPROVEMENT):
                forge.improve(me, item)
            equip(me, item, slot)
    for item in me.inventory:
        destroy(item)
    me.hp, me.mana = me.max_hp, me.max_mana


def _wear(me: Character, slot: Slot, name: str, type_: ItemType, values: tuple[int, ...]) -> None:
    wear = [Wear.TAKE, *filter(None, [PLACES[slot].needs])]
    equip(me, create_item("", me, name=name, type=type_, wear=wear, values=values, weight=1), slot)
