from axefang.game.core.clock import seconds_busy
from axefang.game.core.messages import Refusal
from axefang.game.model.character import Character
from axefang.game.model.terms import Direction
from axefang.game.parsing.args import Args, direction_named
from axefang.game.parsing.interpreter import Busy, Command, command, register
from axefang.game.rooms.movement import walk


def wait_for_balance(actor: Character) -> None:
    """Raise `Busy` while lagged. The interpreter skips this for commands allowed at rest."""
    if seconds := seconds_busy(actor):
        raise Busy(seconds)


def _set_off(actor: Character, way: Direction) -> None:
    wait_for_balance(actor)
    walk(actor, way)


def _register_step(way: Direction) -> None:
    usage = f"{way}: walk {way}. The letter {way[0]} is enough."
    register(
        Command(
            way.value,
            lambda actor, _: _set_off(actor, way),
            usage,
            short=way[0],
            speech=False,
            mobs=True,
            orders=True,
        )
    )


for _way in Direction:
    _register_step(_way)


@command("go", "walk", short="wal", speech=False, mobs=True)
def go(actor: Character, args: Args) -> None:
    """go <direction>: walk that way.

    A step costs moves: more on rough ground, and double if you carry too much. You get up first,
    and open any unlocked door in the way. Deep water needs a boat.
    """
    args.skip("to")
    if args and not direction_named(args.peek()):
        raise Refusal("Go north, east, south, west, up or down. To find a place, try: map or areas")
    _set_off(actor, args.direction())
