from axefang.game.characters.parties import release
from axefang.game.core.messages import Refusal
from axefang.game.model.character import Character
from axefang.game.parsing.args import Args
from axefang.game.parsing.interpreter import command


@command("unfollow", short="unf", speech=False)
def unfollow(actor: Character, args: Args) -> None:
    """unfollow [someone]: stop following, and leave their party."""
    if not (leader := actor.leader):
        raise Refusal("You are following nobody. To shed a follower, type: party remove <someone>")
    if args and not args.find([leader]):
        raise Refusal("You see nobody like that ahead of you. To stop anyway, type: unfollow")
    release(actor)
