"""Following, parties and orders to servants."""

from axefang.game.characters.parties import divide, follow, party_here, party_of, release, trails
from axefang.game.core.hearing import audience, heeds
from axefang.game.core.messages import Refusal, act, name_from_afar, onlookers, send, tell
from axefang.game.core.senses import knows_of, sees
from axefang.game.fighting.targets import servant_named
from axefang.game.model.character import Bond, Character
from axefang.game.model.restraints import is_veiled_from
from axefang.game.model.terms import Position
from axefang.game.model.views import TableView
from axefang.game.parsing.args import Args
from axefang.game.parsing.interpreter import Busy, command, command_for, perform, plainly
from axefang.text import Role, capitalized, counted, styled

_ALONE = "You are in no party. Someone must follow you, and then you type: party all"


@command("follow", short="fo", speech=False, mobs=True)
def follow_(actor: Character, args: Args) -> None:
    """follow <someone>: go wherever they go. To stop, follow yourself: follow me."""
    leader = actor if args.skip("none", "off", "nobody") else args.character(actor.room.people)
    if leader is actor:
        _leave(actor)
        return
    if leader is actor.leader:
        raise Refusal("You are following them already.")
    if trails(leader, actor):
        raise Refusal("They are following you. You would go round in circles.")
    if not heeds(leader, actor):
        raise Refusal(f"{leader.name} does not want your company.")
    if not heeds(actor, leader):
        raise Refusal(
            f"You are ignoring {name_from_afar(actor, leader.master)}. To stop, try: ignore"
        )
    release(actor)
    follow(actor, leader)
    act("{actor} now {follow} {target}.", actor=actor, target=leader, to=[actor, *onlookers(actor)])
    if leader.awake and sees(leader, actor):
        tell(leader, f"To share your kills with them, type: party add {actor.name}", role=Role.HINT)


@command("unfollow", short="unf", speech=False)
def _unfollow(actor: Character, args: Args) -> None:
    """unfollow [someone]: stop following, and leave their party."""
    if args and actor.leader and not args.find([actor.leader]):
        raise Refusal("You see nobody like that ahead of you. To stop anyway, type: unfollow")
    _leave(actor)


@command("party", "group", position=Position.SLEEPING, short="pa gr", speech=False, motionless=True)
def party(actor: Character, args: Args) -> None:
    """party [add <someone> | all | remove <someone or all> | leave]: see or change your party.

    You can add those who follow you. Members in the same room join each other's fights, and
    share experience by level and gold equally. See also: follow, ptell, split, order.
    """
    if not args:
        _show(actor)
    elif args.skip("leave"):
        _leave(actor)
    elif args.skip("remove"):
        if args.skip("all"):
            _shed_players(actor)
            return
        _remove(args.character(actor.followers, "Nobody like that follows you."), actor)
    else:
        args.skip("add")
        missing = f"They must follow you first, by typing: follow {actor.name}"
        known = [each for each in actor.followers if knows_of(actor, each)]
        chosen = known if args.skip("all") else [args.character(actor.followers, missing)]
        _admit([each for each in chosen if each.leader is actor and not each.live.in_party])


def _show(actor: Character) -> None:
    members = _company(actor)
    rows = [
        [
            styled(
                capitalized(name_from_afar(actor, each)),
                role=Role.PLAYER if each.player else Role.MOB,
            ),
            styled(str(each.level)),
            styled(f"{each.hp}/{each.max_hp}"),
            styled(str(each.mana)),
            styled(str(each.moves)),
            styled(each.room.name if knows_of(actor, each) or each.master is actor else ""),
        ]
        for each in members
    ]
    headings = ["Name", "Level", "Hits", "Mana", "Moves", "Where"]
    head = capitalized(name_from_afar(actor, members[0]))
    send(actor, TableView(f"{head}'s party", rows, headings))


def _company(actor: Character) -> list[Character]:
    if len(members := party_of(actor)) == 1:
        raise Refusal(_ALONE)
    return members


def _admit(recruits: list[Character]) -> None:
    if not recruits:
        raise Refusal("There is nobody new to add. They must follow you first.")
    for each in recruits:
        each.live.in_party = True
        act(
            "{actor} {join} the party.",
            actor=each,
            to=audience(each, party_of(each)),
            role=Role.GOOD,
        )


def _remove(member: Character, leader: Character) -> None:
    if member is leader:
        _leave(leader)
    elif member.live.bond is Bond.HIRED:
        raise Refusal("To let a hireling go, type: dismiss")
    else:
        release(member)


def _shed_players(leader: Character) -> None:
    """Release the players who follow. An invisible one cannot be removed by name."""
    players = [each for each in leader.followers if each.player]
    if not (players := [each for each in players if not is_veiled_from(leader, each)]):
        raise Refusal("No player follows you.")
    for each in players:
        release(each)


def _leave(actor: Character) -> None:
    if not actor.leader:
        raise Refusal("You are following nobody. To shed a follower, type: party remove <someone>")
    release(actor)


@command(
    "ptell",
    "gtell",
    "pt",
    position=Position.DEAD,
    short="pt gt",
    speech=True,
    verbatim=True,
    motionless=True,
)
def ptell(actor: Character, args: Args) -> None:
    """ptell <words>: speak to your whole party, wherever they are."""
    words = args.rest()
    for each in _company(actor):
        if heeds(each, actor):
            voice = capitalized(name_from_afar(each, actor))
            speaker = "You tell" if each is actor else f"{voice} tells"
            tell(each, f"{speaker} the party, '{words}'", role=Role.TELL)


@command("split", short="spl", speech=False)
def split(actor: Character, args: Args) -> None:
    """split <amount>: share gold equally with the players of your party who are here."""
    if not (amount := args.number()):
        raise args.misuse
    others = [each for each in party_here(actor) if each.player and each is not actor]
    if not others:
        raise Refusal("No other player of your party is here. See: party")
    if amount > actor.gold:
        raise Refusal(f"You have only {counted(actor.gold, 'gold coin')}.")
    if amount <= len(others):
        raise Refusal("That will not go round.")
    actor.gold -= amount
    for each, share in divide(amount, [actor, *others]).items():
        each.gold += share
        template = "{actor} {split} {coins}. Your share is {share:,}."
        coins = counted(amount, "gold coin")
        act(
            template,
            actor=actor,
            coins=coins,
            share=share,
            to=audience(actor, [each]),
            role=Role.GOLD,
        )


@command("order", short="or", speech=False, motionless=True)
def order(actor: Character, args: Args) -> None:
    """order <servant | all> <command>: tell a hired, raised or charmed follower what to do.

    They will move, fight, rest, speak, work doors and handle things: order skeleton kill rat.
    """
    servants = [each for each in actor.followers if each.live.bond and each.room is actor.room]
    if not servants:
        raise Refusal("Nobody here takes your orders.")
    if not args.skip("all", "followers"):
        servants = [servant_named(args, servants)]
    args.skip("to")
    line = plainly(servants[0], args.rest())
    entry = command_for(line.split()[0])
    if actor in servants or entry is None or not entry.orders:
        raise Refusal("That is not an order they can follow. See: help order")
    for each in servants:
        if each.exists and each.master is actor:
            _obey(each, line)


def _obey(servant: Character, line: str) -> None:
    master = servant.master
    act("{actor} {give} {target} an order.", actor=master, target=servant)
    try:
        perform(servant, line)
    except Busy:
        act("{actor} {need} a moment. Ask again.", actor=servant, to=[master])
