from axefang.game.community import friends
from axefang.game.core.messages import Refusal, act, hint, send, tell
from axefang.game.model.character import Character
from axefang.game.model.views import TableView
from axefang.game.model.world import world
from axefang.game.parsing.args import Args
from axefang.game.parsing.interpreter import command
from axefang.game.post.boards import is_in_town
from axefang.game.services.hirelings import (
    MOST_HIRELINGS,
    discharge,
    enlist,
    hirelings_of,
    level_for,
    muster,
    wage_for,
)
from axefang.text import Role, styled

_TRADES = {
    "bodyguard": "steps in when you are hurt",
    "medic": "heals the party",
    "skirmisher": "strikes from behind",
}
_FRIENDS_LISTED = 10


@command("hire", short="hir", speech=False)
def hire(actor: Character, args: Args) -> None:
    """hire [someone]: see who here is for hire, or pay one to fight beside you for the day.

    You can lead two. They are a little below your level, and come back each time you call that
    day, unless they are slain or dismissed.

    In a town you can also hire the likeness of a player who is away, and who gets the wage. To
    offer your own, at no risk to you or your gear: hire me. The same command withdraws it.
    """
    if args.skip("me", "self", "myself"):
        _offer(actor)
        return
    idlers = [each for each in actor.room.people if each.proto.wage and not each.live.bond]
    offers = friends.offers_to(actor) if is_in_town(actor) else []
    if not (idlers or offers):
        raise Refusal("Nobody here is for hire. Try a tavern.")
    if not args:
        _list_for_hire(actor, idlers, offers[:_FRIENDS_LISTED])
        return
    chosen = _chosen(args, idlers, offers)
    proto = chosen.likeness.proto if isinstance(chosen, friends.Offer) else chosen.proto
    muster(actor)
    hired, wage = hirelings_of(actor), wage_for(proto, actor)
    if any(each.key == proto.key for each in hired):
        raise Refusal(f"You have already hired {proto.name}.")
    if len(hired) >= MOST_HIRELINGS:
        raise Refusal("Two are as many as you can lead. To let one go, try: dismiss")
    if wage > actor.gold:
        raise Refusal(f"The wage is {wage:,} gold, and you have {actor.gold:,}.")
    if isinstance(chosen, friends.Offer):
        friends.sign(actor, chosen, wage)
    actor.gold -= wage
    template = "{actor} {pay} {wage:,} gold, and {target} {fall} in behind {actor:him}."
    act(template, actor=actor, target=enlist(proto, actor), wage=wage)


def _offer(actor: Character) -> None:
    friends.set_offered(actor, offered := not friends.is_offered(actor))
    if offered:
        tell(actor, "While you are away, others can hire your likeness, and you get the wage.")
    else:
        tell(actor, "Your likeness is no longer for hire.")


def _chosen(
    args: Args, idlers: list[Character], offers: list[friends.Offer]
) -> Character | friends.Offer:
    """A player's whole name comes first, then anyone in the room, then the start of a name."""
    everyone: list[Character | friends.Offer] = [*idlers, *offers]
    if (number := args.number()) and number <= len(everyone):
        return everyone[number - 1]
    name = "".join(args.peek_all()[-1:])
    begun = [each for each in offers if name and each.likeness.name.casefold().startswith(name)]
    whole = [each for each in begun if each.likeness.name.casefold() == name]
    everyone = [*whole, *args.find(idlers), *begun]
    if not everyone:
        raise Refusal("Nobody like that is for hire. To see who is, type: hire")
    return everyone[0]


def _list_for_hire(actor: Character, idlers: list[Character], offers: list[friends.Offer]) -> None:
    listed = [(each.proto, styled(each.name, role=Role.MOB), _trades(each)) for each in idlers]
    listed += [
        (each.proto, styled(each.name, role=Role.PLAYER), f"{each.class_.label}: {each.trade}")
        for each in (offer.likeness for offer in offers)
    ]
    rows = [
        [
            styled(str(number)),
            styled(f"{wage_for(proto, actor):,}", role=Role.GOLD),
            name,
            styled(trade, role=Role.DIM),
        ]
        for number, (proto, name, trade) in enumerate(listed, 1)
    ]
    footer = styled(f"Each serves for the day, at level {level_for(actor)}. Try: hire 1")
    commands = [[f"hire {number}"] for number in range(1, len(rows) + 1)]
    send(actor, TableView("For hire", rows, ["#", "Wage", "Name", "Trade"], footer, commands))
    may_offer = world().settings.hire_friends and not friends.is_offered(actor)
    if may_offer and actor.level >= friends.MENTIONED_FROM_LEVEL:
        hint(actor, "hire me", "Your likeness can earn a wage while you are away. Try: hire me")


@command("dismiss", short="di", speech=False)
def dismiss(actor: Character, args: Args) -> None:
    """dismiss <hireling or all>: send hired help home. You get back your gear, but not the wage."""
    if not (hired := hirelings_of(actor)):
        raise Refusal("You have hired nobody.")
    if not args.skip("all", "everyone", "both"):
        if not args:
            raise args.misuse
        if not (hired := args.find(hired)):
            raise Refusal("You have hired nobody like that.")
    for hireling in hired:
        act("{actor} {send} {target} home.", actor=actor, target=hireling)
        discharge(hireling)


def _trades(idler: Character) -> str:
    return (
        ", ".join(_TRADES[each] for each in idler.proto.behaviours if each in _TRADES) or "fights"
    )
