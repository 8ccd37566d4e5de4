from axefang.game.core.messages import send
from axefang.game.core.senses import sees
from axefang.game.model.character import Character
from axefang.game.model.views import MapView
from axefang.game.parsing.args import Args
from axefang.game.parsing.interpreter import command
from axefang.game.rooms.exploration import chart, explore, places
from axefang.game.rooms.looking import require_sight


@command("map", short="ma", speech=False)
def map_area(actor: Character, args: Args) -> None:
    """map: see what you have explored of this area, and the way to the places that you know.

    It draws the floor that you are on. A secret way appears once you have found it.
    """
    require_sight(actor)
    room, player = actor.room, actor.player
    assert player
    explore(player, room, [each for each in room.people if sees(actor, each)])
    send(
        actor, MapView(room.area_proto.name, chart(player, room.proto), places(player, room.proto))
    )
