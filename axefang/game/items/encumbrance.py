"""How much a character can carry."""

from axefang.game.core.messages import act
from axefang.game.core.placement import move
from axefang.game.items.capacity import objection_to_handling, objection_to_parting_with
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
    # Or each call could end with a fresh load handed back to a master who is over the limit.
    master = character.master
    is_new = master is not character and item.outermost not in (master, character)
    if is_new and is_overloaded(master):
        return "{actor} will not take on {item} while {actor:his} master is overloaded."
    return None


def is_overloaded(character: Character) -> bool:
    too_many = len(character.item_ids) > item_limit(character)
    too_heavy = weight_carried(character) > weight_limit(character)
    return (too_many or too_heavy) and not character.is_god


def hand_back(servant: Character, master: Character) -> None:
    """All that the servant has, worn gear first. What the master cannot carry is set down."""
    dropped = 0
    for item in servant.belongings:
        fits = not objection_to_carrying(master, item)
        move(item, master if fits else master.room)
        dropped += not fits
    if dropped:
        template = "{actor} cannot carry it all, and {things} left on the ground."
        things = "one thing is" if dropped == 1 else f"{dropped} things are"
        act(template, actor=master, things=things, to=[master])


def share_load(master: Character, servant: Character) -> None:
    """The servant takes the newest things from an overloaded master."""
    before = len(servant.item_ids)
    for item in reversed(master.inventory):
        if not is_overloaded(master):
            break
        stuck = objection_to_parting_with(item) or objection_to_handling(servant, item)
        if not (stuck or objection_to_carrying(servant, item)):
            move(item, servant)
    if len(servant.item_ids) > before:
        template = "{actor} {shoulder} what {target} cannot carry."
        act(template, actor=servant, target=master, to=[master])


def wield_limit(character: Character) -> int:
    """The heaviest weapon, in pounds."""
    strength = character.ability(Apply.STR)
    return 2 + strength + 2 * max(0, strength - 16)
