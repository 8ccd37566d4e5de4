from axefang.game.args import Args
from axefang.game.charting import chart, explore, places
from axefang.game.events import send
from axefang.game.interpreter import command
from axefang.game.looking import require_sight
from axefang.game.model.character import Character
from axefang.game.senses import sees
from axefang.game.views import MapView


@command("map")
def map_area(actor: Character, args: Args) -> None:
    """map: see what you have explored of this area, and the way to the places that you know.

    It draws the floor that you are on. A secret way appears once you have found it.
    """
    require_sight(actor)
    room, player = actor.room, actor.player
    assert player
    explore(player, room, [each for each in room.people if sees(actor, each)])
    send(
        actor, MapView(room.area.proto.name, chart(player, room.proto), places(player, room.proto))
    )
