from axefang.game.community.profiles import motto_of, set_motto
from axefang.game.core.messages import Refusal, send, tell
from axefang.game.model.character import Character
from axefang.game.model.events import Open
from axefang.game.model.terms import Position
from axefang.game.model.world import world
from axefang.game.parsing.args import Args
from axefang.game.parsing.interpreter import command


@command("finger", position=Position.DEAD, speech=False, hints="whois profile")
def finger(actor: Character, args: Args) -> None:
    """finger [name]: look up any character, on or away: level, gear, deeds and last call.

    To give your own a line: motto <words>
    """
    if not world().settings.finger:
        raise Refusal("The register is not open to the public on this board.")
    is_self = args.peek_all() in ([], ["me"], ["self"])
    send(actor, Open("finger", actor.name if is_self else args.rest()))


@command("motto", position=Position.DEAD, speech=True, verbatim=True)
def motto(actor: Character, args: Args) -> None:
    """motto [words]: choose the line that finger shows as yours. "motto none" clears it."""
    if args:
        set_motto(actor, "" if args.peek_all() == ["none"] else args.rest())
    words = motto_of(actor)
    tell(actor, f"The register has you saying, '{words}'" if words else "You have no motto.")
