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
    ASCII, and "display reader" suits a screen reader. Turn arrows, map, brief or damage numbers
    on or off, as in "display numbers on". If the screen looks wrong, press Ctrl-L, or try
    "display size 80x24" or "display charset utf-8". "auto" undoes either.
    """
    send(actor, Open("display", args.rest() if args else ""))
