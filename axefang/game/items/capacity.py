"""Who may handle a thing, and what a floor or a container has room for.

An objection is a sentence for the player, or None.
"""

from axefang.game.items.curses import objection_to_removing
from axefang.game.items.locks import is_shut
from axefang.game.model.character import Character
from axefang.game.model.item import Item
from axefang.game.model.names import goes_by
from axefang.game.model.room import Room
from axefang.game.model.terms import ItemFlag, ItemType
from axefang.text import capitalized

FLOOR_LIMIT = 100
CONTAINER_LIMIT = 60  # counting what is in the containers inside it
NESTING_LIMIT = 3


def owns(character: Character, item: Item) -> bool:
    return bool(character.player) and goes_by(character, item.proto.owner)


def is_corpse(item: Item) -> bool:
    return not item.key and item.type is ItemType.CONTAINER


def containers_near(character: Character) -> list[Item]:
    """In the order in which a keyword matches them: one's own corpse first, and others' last."""
    floor = character.room.items
    corpses = [item for item in reversed(floor) if is_corpse(item)]
    near = [*character.inventory, *character.equipment.values(), *corpses]
    near += [item for item in floor if not is_corpse(item)]
    return sorted(
        (item for item in near if item.type is ItemType.CONTAINER),
        key=lambda item: (not owns(character, item), bool(item.proto.owner)),
    )


def objection_to_handling(character: Character, item: Item) -> str | None:
    if item.proto.owner and not owns(character, item):
        return f"Only {item.proto.owner} may touch {item.name}."
    return None


def objection_to_reaching_into(character: Character, container: Item) -> str | None:
    if objection := objection_to_handling(character, container):
        return objection
    return f"{capitalized(container.name)} is closed. Try: open" if is_shut(container) else None


def objection_to_parting_with(item: Item) -> str | None:
    if ItemFlag.NODROP in item.flags:
        return f"You can't let go of {item.name}."
    return objection_to_removing(item)


def objection_to_littering(room: Room) -> str | None:
    if len(room.item_ids) >= FLOOR_LIMIT:
        return "There is no room left on the ground. To be rid of a thing, try: junk"
    return None


def objection_to_stowing(item: Item | None, container: Item) -> str | None:
    """Without an item, whether there is room for a heap of coins."""
    if is_corpse(container):
        return "The dead take no deliveries."
    if item is container:
        return f"{capitalized(container.name)} will not go inside itself."
    if item and _depth(item) >= NESTING_LIMIT:
        return f"Containers go only {NESTING_LIMIT} deep."
    count = _count(container) - 1 + (_count(item) if item else 1)
    weight = container.weight - container.proto.weight + (item.weight if item else 0)
    if count > CONTAINER_LIMIT or weight > container.value("capacity"):
        return f"There is no room in {container.name} for {item.name if item else 'coins'}."
    return None


def _count(item: Item) -> int:
    return sum(1 for _ in item.with_contents())


def _depth(item: Item) -> int:
    return (item.type is ItemType.CONTAINER) + max(map(_depth, item.items), default=0)
