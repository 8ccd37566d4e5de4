"""Starting fights, sizing up opponents and fleeing."""

from math import ceil

from axefang.game.characters.parties import party_here
from axefang.game.core.clock import delay
from axefang.game.core.messages import Refusal, act, tell
from axefang.game.fighting.combat import can_fight, can_flee, engage, strike, try_to_flee
from axefang.game.fighting.death import die
from axefang.game.fighting.hostility import feud_seconds, require_fair_game
from axefang.game.fighting.targets import foe_named, friend_named, quarries
from axefang.game.fighting.weaknesses import clues
from axefang.game.gods.lookup import only_one
from axefang.game.model.character import Character
from axefang.game.model.ruleset import is_exaggerated
from axefang.game.model.terms import Position
from axefang.game.model.world import world
from axefang.game.parsing.args import Args
from axefang.game.parsing.interpreter import command
from axefang.text import Role, counted

# Each row is the target's greatest level advantage, and the message for it.
_ODDS = (
    (-9, "{target} would hardly count as a fight."),
    (-6, "You could beat {target} with your coat on."),
    (-4, "{target} would be easy."),
    (-2, "{target} should give you little trouble."),
    (-1, "You have a slight edge over {target}."),
    (0, "{target} would be a fair match."),
    (2, "You would need some luck against {target}."),
    (4, "You would need luck and good gear against {target}."),
    (7, "{target} would very likely kill you."),
    (10, "{target} would kill you, and soon."),
)
_EXAGGERATED_LEVELS = 2
_NO_ODDS = "{target} would kill you and not remember it."


@command(
    "kill",
    "attack",
    position=Position.FIGHTING,
    short="k at",
    speech=False,
    mobs=True,
    orders=True,
    guided=True,
    hints="fight slay",
)
def kill(actor: Character, args: Args) -> None:
    """kill <someone>: start a fight, which goes on by itself, or turn to another foe.

    A god's kill slays outright.
    """
    if args.peek() in ("all", "everyone", "everything"):
        raise Refusal("One at a time. Name the first.")
    if not actor.is_god:
        _attack(actor, foe_named(actor, args))
        return
    victim = _doomed(actor, args)
    require_fair_game(actor, victim)
    act("{actor} {strike} {target} from the record.", actor=actor, target=victim, role=Role.HIT)
    die(victim, actor)


def _doomed(god: Character, args: Args) -> Character:
    if not args:
        raise args.misuse
    if args.skip("me", "self", "myself"):
        return god
    people = god.room.people
    if victim := only_one(args, quarries(god, people)) or only_one(args, people):
        return victim
    raise Refusal("You see nobody like that here. A god's kill takes whole words.")


@command("hit", position=Position.FIGHTING, short="hi", speech=False, mobs=True, orders=True)
def hit(actor: Character, args: Args) -> None:
    """hit <someone>: the same as kill, but even a god fights it out blow by blow."""
    _attack(actor, foe_named(actor, args))


def _attack(actor: Character, victim: Character, beside: Character | None = None) -> None:
    if victim is actor.foe:
        raise Refusal("You are doing your best already.")
    if not can_fight(actor):
        raise Refusal("You can't move a muscle.")
    require_fair_game(actor, victim)
    delay(actor, 1)
    if beside:
        act("{actor} {join} in beside {target}.", actor=actor, target=beside)
    if actor.foe:
        actor.live.foe_id = victim.id
        engage(actor, victim)
        act("{actor} {turn} on {target}!", actor=actor, target=victim)
    else:
        strike(actor, victim)


@command("assist", position=Position.FIGHTING, short="a", speech=False, mobs=True, orders=True)
def assist(actor: Character, args: Args) -> None:
    """assist [someone]: attack whoever they are fighting. A party does so without being asked."""
    friends = [friend_named(actor, args)] if args else party_here(actor)
    for friend in friends:
        if friend is not actor and (foe := friend.foe):
            _attack(actor, foe, beside=friend)
            return
    raise Refusal("There is no fight there for you to join.")


@command(
    "flee",
    position=Position.FIGHTING,
    short="f",
    speech=False,
    mobs=True,
    orders=True,
    guided=True,
    hints="run escape retreat",
)
def flee(actor: Character, args: Args) -> None:
    """flee: try to run from a fight, by any open way. It costs moves and a little experience."""
    if not actor.foe:
        raise Refusal("There is nothing to flee from.")
    if not can_flee(actor):
        raise Refusal("Your legs will not answer.")
    if not try_to_flee(actor):
        delay(actor, 0.5)


@command("wimpy", position=Position.DEAD, short="wim", speech=False)
def wimpy(actor: Character, args: Args) -> None:
    """wimpy [hit points | off]: flee by yourself when your hit points fall below this."""
    if not actor.player:
        return
    if args:
        limit = 0 if args.skip("off") else args.number()
        if limit is None:
            raise args.misuse
        if limit > actor.max_hp // 2:
            raise Refusal(f"The most is half of your hit points: wimpy {actor.max_hp // 2}")
        actor.player.wimpy = limit
    if actor.player.wimpy:
        tell(actor, f"You will flee below {counted(actor.player.wimpy, 'hit point')}.")
    else:
        tell(actor, f"You will fight to the end. To flee in time, try: wimpy {actor.max_hp // 3}")


@command("sizeup", "consider", "con", short="siz con", speech=False, motionless=True, guided=True)
def sizeup(actor: Character, args: Args) -> None:
    """sizeup <someone>: judge how a fight with them would go, and what would hurt them most."""
    target = foe_named(actor, args)
    if target is actor:
        raise Refusal("It would be a draw.")
    if target.is_protected or target.is_god:
        verdict = "{target} cannot be fought."
    else:
        gap = target.power + _EXAGGERATED_LEVELS * is_exaggerated(target) - actor.power
        verdict = next((words for most, words in _ODDS if gap <= most), _NO_ODDS)
        verdict = " ".join([verdict, *clues(target)])
    act(verdict, actor=actor, target=target, to=[actor])


@command("pk", position=Position.DEAD, in_full=True, speech=False)
def pk(actor: Character, args: Args) -> None:
    """pk [on | off]: agree to fight, rob and curse other players who have agreed too.

    You cannot turn it off within five minutes of acting against a player. Lawful and neutral
    places are always safe; in chaotic ones nobody's agreement is asked.
    """
    if not actor.player:
        return
    rule = world().settings.player_killing
    if rule != "opt_in":
        raise Refusal(f"It is not up to you: in this world players may {rule} fight each other.")
    if args.skip("on"):
        actor.player.fights_players = True
    elif args.skip("off"):
        if actor.player.fights_players and (seconds := feud_seconds(actor)):
            wait = counted(ceil(seconds / 60), "minute")
            raise Refusal(f"Not so soon after what you did. Try again in {wait}.")
        actor.player.fights_players = False
    elif args:
        raise args.misuse
    if actor.player.fights_players:
        tell(actor, "You are fair game for players who are too. To stop, type: pk off")
    else:
        tell(actor, "You are at peace with other players. To change that, type: pk on")
