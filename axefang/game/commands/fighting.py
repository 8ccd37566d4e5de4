from axefang.game.args import Args
from axefang.game.combat import strike, try_to_flee
from axefang.game.interpreter import command
from axefang.game.messages import Refusal
from axefang.game.model.character import Character
from axefang.game.model.terms import Position


@command("kill", "attack", position=Position.FIGHTING)
def kill(actor: Character, args: Args) -> None:
    """kill <someone>: start a fight. It goes on by itself, round after round."""
    victim = args.character(actor.room.people)
    if victim.player or victim.proto.shop or victim.proto.guild:
        raise Refusal("The gods stay your hand.")
    if victim is actor.foe:
        raise Refusal("You are doing your best already.")
    if actor.foe:
        raise Refusal("One fight at a time.")
    strike(actor, victim)


@command("flee", position=Position.FIGHTING)
def flee(actor: Character, args: Args) -> None:
    """flee: try to run from a fight, by whichever way is open."""
    if not actor.foe:
        raise Refusal("There is nothing to flee from.")
    try_to_flee(actor)
