from axefang.game.characters.recovery import rouse
from axefang.game.commands.movement import wait_for_balance
from axefang.game.core.messages import Refusal, act
from axefang.game.model.character import Character
from axefang.game.model.terms import Position
from axefang.game.parsing.args import Args
from axefang.game.parsing.interpreter import command

_GETTING_THERE = {
    Position.STANDING: "{actor} {stand} up.",
    Position.SITTING: "{actor} {sit} down.",
    Position.RESTING: "{actor} {settle} down to rest.",
    Position.SLEEPING: "{actor} {lie} down and {go} to sleep.",
}


@command(
    "stand",
    position=Position.SLEEPING,
    short="st",
    speech=False,
    mobs=True,
    orders=True,
    guided=True,
)
def stand(actor: Character, args: Args) -> None:
    """stand: get to your feet."""
    _assume(actor, Position.STANDING)


@command("sit", position=Position.SLEEPING, short="si", speech=False, mobs=True, orders=True)
def sit(actor: Character, args: Args) -> None:
    """sit: sit down, and recover twice as fast as on your feet."""
    _assume(actor, Position.SITTING)


@command(
    "rest", position=Position.SLEEPING, short="r", speech=False, mobs=True, orders=True, guided=True
)
def rest(actor: Character, args: Args) -> None:
    """rest: recover hit points, mana and moves, fully in about two minutes.

    Hunger, thirst and poison slow it. Walking gets you up again.
    """
    _assume(actor, Position.RESTING)


@command(
    "sleep",
    position=Position.SLEEPING,
    short="sl",
    speech=False,
    mobs=True,
    orders=True,
    guided=True,
)
def sleep(actor: Character, args: Args) -> None:
    """sleep: recover fastest of all, but see nothing and dodge nothing until you wake."""
    _assume(actor, Position.SLEEPING)


@command(
    "wake",
    position=Position.SLEEPING,
    short="wa",
    speech=False,
    mobs=True,
    orders=True,
    guided=True,
)
def wake(actor: Character, args: Args) -> None:
    """wake [someone]: wake up and stand, or wake someone else."""
    args.skip("up")
    asleep = [each for each in actor.room.people if not each.awake and each is not actor]
    among = asleep if args.fits(asleep) else actor.room.people
    sleeper = args.character(among) if args else actor
    if sleeper is actor:
        if actor.awake:
            raise Refusal("You are already awake.")
        _assume(actor, Position.STANDING)
    elif not actor.awake:
        raise Refusal("You are asleep yourself. Try: wake")
    elif sleeper.awake:
        act("{target} {are} already awake.", actor=actor, target=sleeper, to=[actor])
    elif sleeper.position is Position.SLEEPING and rouse(sleeper):
        sleeper.position = Position.SITTING if sleeper.player else Position.STANDING
        act("{actor} {shake} {target} awake.", actor=actor, target=sleeper)
    else:
        act("{actor} {shake} {target}, to no effect.", actor=actor, target=sleeper)


def _assume(actor: Character, position: Position) -> None:
    if actor.position is position:
        raise Refusal(f"You are already {position.label}.")
    if actor.foe and position is not Position.STANDING:
        raise Refusal("Not in the middle of a fight! To get away, try: flee")
    wait_for_balance(actor)
    template = _GETTING_THERE[position]
    if not actor.awake:
        if not rouse(actor):
            raise Refusal("The enchantment holds you fast asleep.")
        template = template.replace("{actor}", "{actor} {wake} and")
    actor.position = position
    act(template, actor=actor)
