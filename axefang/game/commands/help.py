from axefang.game.args import Args
from axefang.game.events import Open, send
from axefang.game.interpreter import command
from axefang.game.model.character import Character
from axefang.game.model.terms import Position


@command("help", "?", position=Position.DEAD)
def help_on(actor: Character, args: Args) -> None:
    """help [topic]: see the main commands, or read about one thing."""
    send(actor, Open("help", " ".join(args.words)))
