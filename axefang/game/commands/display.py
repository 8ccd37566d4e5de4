"""Display preferences."""

from axefang.game.core.messages import send
from axefang.game.model.character import Character
from axefang.game.model.events import Open
from axefang.game.model.terms import Position
from axefang.game.parsing.args import Args
from axefang.game.parsing.interpreter import command


@command("display", position=Position.DEAD, short="disp", speech=False)
def display(actor: Character, args: Args) -> None:
    """display [choice]: see or change how the game is shown. Choices last from call to call.

    "display full" has a fixed status bar, "display classic" scrolls, "display plain" sends only
    ASCII, and "display reader" suits a screen reader. Turn arrows, map or brief on or off, as in
    "display brief on". If the screen looks wrong, press Ctrl-L, or try "display size 80x24" or
    "display charset utf-8". "auto" undoes either.

    "display warning long" doubles the time that you have to answer a foe's move, and
    "display numbers on" shows the damage of each blow, skill and spell.
    """
    send(actor, Open("display", args.rest() if args else ""))
