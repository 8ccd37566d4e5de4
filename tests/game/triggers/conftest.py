import pytest

from axefang.game.model.room import Area
from axefang.game.rooms.respawn import respawn
from axefang.game.triggers.faults import TriggerFaults

HALL = """
[rooms.hall]
name = "Hall"
lit = true
exits.west = "square"
exits.north = "attic"
exits.down = { to = "cellar", flags = ["isdoor", "closed", "locked", "pickproof"] }
exits.east = { to = "attic", hidden = true }
loads = [{ mob = "ghost" }, { obj = "bell" }, { obj = "urn" }]
%(room)s
[rooms.cellar]
name = "Cellar"
lit = true
exits.up = { to = "hall", flags = ["isdoor", "closed", "locked", "pickproof"] }
[rooms.attic]
name = "Attic"
lit = true
exits.south = "hall"
%(attic)s
[mobs.ghost]
name = "the ghost"
sex = "male"
level = 3
hp = 100
thac0 = -20
damage = "1d1"
acts = ["sentinel"]
%(ghost)s
%(mob)s
[mobs.hand]
name = "a mill hand"
gold = 9
[objects.ring]
name = "a brass ring"
wear = ["take", "finger"]
cost = 50
[objects.urn]
name = "an urn"
type = "container"
values = { capacity = 100 }
%(urn)s
[objects.bell]
name = "a hand bell"
wear = ["take", "hold"]
%(bell)s
%(obj)s
[quests.peal]
name = "A Peal"
giver = "innkeeper"
offer = "Ring it twice."
thanks = "Lovely."
goals = [{ trigger = true, count = 2, text = "Ring the bell" }]
"""


def _triggers(written):
    return f"triggers = [{written}]" if written else ""


@pytest.fixture
def hall(build_town):
    """Ann in a hall, with triggers given as inline tables. No trigger may fail unless asked to."""
    towns = []

    def build(room="", mob="", obj="", attic="", urn="", ghost="", bell="", faulty=False, **ann):
        parts = {"room": room, "mob": mob, "obj": obj, "attic": attic, "urn": urn}
        tables = {name: _triggers(" ".join(each.split("\n"))) for name, each in parts.items()}
        town = build_town(HALL % (tables | {"ghost": ghost, "bell": bell}))
        towns.append(faulty)
        player = town.player("Ann", at="hall", **ann)
        respawn(Area.named("test"))
        player.heard()
        return player

    yield build
    if towns and not towns[-1]:
        assert TriggerFaults.current().reasons == {}
