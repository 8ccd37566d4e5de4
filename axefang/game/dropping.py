"""A call that ends without `quit` or `rent`."""

from axefang.game.arrival import leave
from axefang.game.model.character import Character


def drop_line(player: Character) -> None:
    leave(player)
