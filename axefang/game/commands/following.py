from axefang.game.args import Args
from axefang.game.interpreter import command
from axefang.game.messages import Refusal
from axefang.game.model.character import Character
from axefang.game.parties import release


@command("unfollow")
def unfollow(actor: Character, args: Args) -> None:
    """unfollow [someone]: stop following, and leave their party."""
    if not (leader := actor.leader):
        raise Refusal("You are following nobody. To shed a follower, type: party remove <someone>")
    if args and not args.find([leader]):
        raise Refusal("You see nobody like that ahead of you. To stop anyway, type: unfollow")
    release(actor)
