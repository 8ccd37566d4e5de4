from axefang.game.args import Args
from axefang.game.arrival import leave
from axefang.game.interpreter import command
from axefang.game.messages import Refusal, act, tell
from axefang.game.model.character import Character
from axefang.game.model.terms import Position, Shop


@command("quit", position=Position.SLEEPING, in_full=True)
def quit_game(actor: Character, args: Args) -> None:
    """quit: leave the game. You come back to the same place, with all that you own."""
    _require_peace(actor)
    tell(actor, "Everything you own is kept for your return.")
    leave(actor)


@command("rent")
def rent(actor: Character, args: Args) -> None:
    """rent: take a bed at an inn and leave the game. You come back healed."""
    _require_peace(actor)
    keeper = next((each for each in actor.room.people if each.proto.shop is Shop.INN), None)
    if keeper is None:
        raise Refusal("Only an innkeeper can give you a bed. To leave from here, try: quit")
    act("{actor} {show} {target} to a bed.", actor=keeper, target=actor)
    actor.hp, actor.mana, actor.moves = actor.max_hp, actor.max_mana, actor.max_moves
    leave(actor)


def _require_peace(actor: Character) -> None:
    if actor.foe:
        raise Refusal("Not in the middle of a fight! To get away, try: flee")
