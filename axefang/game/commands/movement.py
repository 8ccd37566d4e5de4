from axefang.game.args import Args
from axefang.game.interpreter import Command, command, register
from axefang.game.model.character import Character
from axefang.game.model.terms import Direction, Position
from axefang.game.travel import walk


def _register_step(way: Direction) -> None:
    usage = f"{way}: walk {way}. The letter {way[0]} is enough."
    register(Command(way.value, lambda actor, _: walk(actor, way), usage, Position.STANDING))


for _way in Direction:
    _register_step(_way)


@command("go", "walk", position=Position.STANDING)
def go(actor: Character, args: Args) -> None:
    """go <direction>: walk that way."""
    walk(actor, args.direction())
