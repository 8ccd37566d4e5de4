"""Objects made to order, and a few places to try them in."""

from axefang.game.core.placement import create_item
from axefang.game.model.prototypes import VALUE_NAMES
from axefang.game.model.terms import ItemType

WORKSHOP = """
[objects.thing]
name = "a thing"
wear = ["take"]

[rooms.cave]
name = "Cave"
description = "Stalactites."
flags = ["dark"]
exits.down = { to = "shore", flags = ["isdoor", "closed", "locked"], lock = 7 }

[rooms.shore]
name = "Shore"
lit = true
exits.east = "lake"

[rooms.lake]
name = "Lake"
lit = true
sector = "deep_water"

[mobs.grocer]
name = "a grocer"
shop = "general"
gold = 1000
acts = ["sentinel"]

[mobs.boar]
name = "a boar"
hp = 500
"""


def make(holder, kind=ItemType.OTHER, name="a thing", **fields):
    """Takes the fields of a prototype, and the type's values by name. Needs WORKSHOP."""
    values = [fields.pop(each, 0) for each in VALUE_NAMES.get(kind, ("",) * 4)]
    return create_item("test:thing", holder, type=kind, name=name, values=values, **fields)
