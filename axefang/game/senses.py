"""Who can see what."""

from axefang.game.model.character import Character
from axefang.game.model.item import Item
from axefang.game.model.terms import Affect, ItemFlag


def sees(viewer: Character, thing: Character | Item) -> bool:
    if viewer is thing or viewer.is_god:
        return True
    if viewer.has(Affect.BLIND):
        return False
    if isinstance(thing, Item):
        invisible = ItemFlag.INVISIBLE in thing.flags
    else:
        invisible = thing.has(Affect.INVISIBLE)
    return not invisible or viewer.has(Affect.DETECT_INVISIBLE)
