"""The knight's skills."""

from axefang.game.characters.effects import bestow
from axefang.game.characters.parties import party_here
from axefang.game.core.messages import Refusal, act
from axefang.game.fighting import combat
from axefang.game.fighting.hostility import require_fair_game
from axefang.game.model.character import Character
from axefang.game.model.terms import Apply, DamageKind
from axefang.game.parsing.args import Args
from axefang.game.skills.moves import fumble, hurt, victim_of
from axefang.game.skills.table import active, levels, tries
from axefang.text import Role


@active("rescue", levels(knight=1), delay=1, short="resc", speech=False, mobs=True, orders=True)
def rescue(actor: Character, args: Args) -> None:
    """rescue <someone>: step in front of a friend, and take the blows that were meant for them."""
    friend = args.character(actor.room.people)
    if friend is actor:
        raise Refusal("To rescue yourself, try: flee")
    attackers = [each for each in actor.room.people if each.foe is friend]
    if actor in attackers:
        raise Refusal("You are what they need rescuing from.")
    if not attackers:
        raise Refusal("Nobody is attacking them.")
    for attacker in attackers:
        require_fair_game(actor, attacker)
    if not tries(actor, "rescue"):
        act("{actor} {fail} to get in front of {target}.", actor=actor, target=friend)
        return
    act("{actor} {step} in front of {target}.", actor=actor, target=friend, role=Role.GOOD)
    for attacker in attackers:
        attacker.live.foe_id = actor.id
        combat.engage(actor, attacker)


@active("smite", levels(knight=8), cooldown=4, attack=True, short="sm", speech=False)
def smite(actor: Character, args: Args) -> None:
    """smite [someone]: strike with the weight of your oath, and half as hard again at the evil."""
    victim = victim_of(actor, args)
    if tries(actor, "smite"):
        blows = 3.75 if victim.is_evil else 2.5
        hurt(actor, victim, blows, "{actor} {smite} {target}, as sworn.", DamageKind.HOLY)
    else:
        fumble(actor, victim, "{actor} {stumble} over the words of the oath.")


@active("rally", levels(knight=16), delay=1, cooldown=60, short="ra", speech=False)
def rally(actor: Character, args: Args) -> None:
    """rally: hearten yourself and your party here, to aim and guard better for 40 rounds."""
    if not tries(actor, "rally"):
        act("{actor} {begin} a speech, and {lose} the thread.", actor=actor)
        return
    act("{actor} {state} the odds, and {make} them sound good.", actor=actor, role=Role.GOOD)
    heart = {Apply.HITROLL: 2, Apply.ARMOR: -10}
    for member in party_here(actor):
        bestow(member, "rally", 4, heart, fades="The odds look as they did before.")
