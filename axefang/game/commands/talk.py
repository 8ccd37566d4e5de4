from axefang.game.args import Args
from axefang.game.interpreter import command
from axefang.game.messages import Refusal, act
from axefang.game.model.character import Character
from axefang.game.model.room import realm
from axefang.game.model.terms import Position
from axefang.text import Role


@command("say", "'", '"')
def say(actor: Character, args: Args) -> None:
    """say <words>: speak to everyone in the room. A leading ' does the same."""
    act("{actor} {say}, '{words}'", actor=actor, words=args.rest(), role=Role.SPEECH)


@command("tell", position=Position.SLEEPING)
def tell_someone(actor: Character, args: Args) -> None:
    """tell <player> <words>: speak to one player, however far away."""
    listener = Args(actor, args.word()).character(realm().players, "Nobody of that name is on.")
    if listener is actor:
        raise Refusal("You already know.")
    act(
        "{actor} {tell} {target}, '{words}'",
        actor=actor,
        target=listener,
        words=args.rest(),
        to=[actor, listener],
        role=Role.TELL,
    )


@command("shout")
def shout(actor: Character, args: Args) -> None:
    """shout <words>: speak to every player in the world."""
    everyone = realm().players
    act("{actor} {shout}, '{words}'", actor=actor, words=args.rest(), to=everyone, role=Role.SHOUT)
