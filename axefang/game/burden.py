"""How much a character can carry."""

from axefang.game.model.character import Character
from axefang.game.model.item import Item
from axefang.game.model.terms import Apply


def weight_carried(character: Character) -> int:
    return sum(item.weight for item in character.belongings)


def weight_limit(character: Character) -> int:
    strength = character.ability(Apply.STR)
    return 10 + 10 * strength + 25 * max(0, strength - 15)


def item_limit(character: Character) -> int:
    return 12 + character.ability(Apply.DEX) // 2 + character.level // 2


def objection_to_carrying(character: Character, item: Item) -> str | None:
    """A template for `act`, with the character as the actor."""
    if character.is_god:
        return None
    if len(character.item_ids) >= item_limit(character):
        return "{actor} {have} no hand free for {item}."
    extra = 0 if item.outermost is character else item.weight
    if extra and weight_carried(character) + extra > weight_limit(character):
        return "{actor} cannot bear the weight of {item}."
    return None


def wield_limit(character: Character) -> int:
    """The heaviest weapon, in pounds."""
    strength = character.ability(Apply.STR)
    return 2 + strength + 2 * max(0, strength - 16)
