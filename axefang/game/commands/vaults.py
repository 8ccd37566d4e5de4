from axefang.game.core.messages import send
from axefang.game.model.character import Character
from axefang.game.model.events import Open
from axefang.game.model.terms import Position
from axefang.game.parsing.args import Args
from axefang.game.parsing.interpreter import command


@command(
    "wander", position=Position.STANDING, short="wan", speech=False, hints="vaults vault puzzle"
)
def wander(actor: Character, args: Args) -> None:
    """wander [number]: in the Wanderer's Vaults, try your next puzzle, or an earlier one.

    Take every diamond and reach the exit to open the next vault. Your first escape from each
    pays experience, more for a harder one, and gold too unless another of your characters has had
    it. Nothing in a vault can hurt your character, and tells still reach you. Inside, ? explains
    and q leaves.
    """
    args.skip("vault")
    number = args.number()
    if args:
        raise args.misuse
    send(actor, Open("wander", "" if number is None else str(number)))
