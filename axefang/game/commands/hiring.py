from axefang.game.core.messages import Refusal, act, send
from axefang.game.model.character import Character
from axefang.game.model.views import TableView
from axefang.game.parsing.args import Args
from axefang.game.parsing.interpreter import command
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
    "bodyguard": "takes blows meant for you",
    "medic": "heals the party",
    "skirmisher": "strikes from behind",
}


@command("hire", short="hir", speech=False)
def hire(actor: Character, args: Args) -> None:
    """hire [someone]: see who here is for hire, or pay one to fight beside you for the day.

    You can lead two. They are a little below your level, and come back each time you call that
    day, unless they are slain or dismissed.
    """
    idlers = [each for each in actor.room.people if each.proto.wage and not each.live.bond]
    if not idlers or not actor.player:
        raise Refusal("Nobody here is for hire. Try a tavern.")
    if not args:
        _list_idlers(actor, idlers)
        return
    number = args.number()
    if number and number <= len(idlers):
        idler = idlers[number - 1]
    else:
        idler = next(iter(args.find(idlers)), actor)
    if idler is actor:
        raise Refusal("Nobody like that is for hire. To see who is, type: hire")
    muster(actor)
    hired, wage = hirelings_of(actor), wage_for(idler.proto, actor)
    if any(each.key == idler.key for each in hired):
        raise Refusal(f"You have already hired {idler.name}.")
    if len(hired) >= MOST_HIRELINGS:
        raise Refusal("Two are as many as you can lead. To let one go, try: dismiss")
    if wage > actor.gold:
        raise Refusal(f"The wage is {wage:,} gold, and you have {actor.gold:,}.")
    actor.gold -= wage
    template = "{actor} {pay} {wage:,} gold, and {target} {fall} in behind {actor:him}."
    act(template, actor=actor, target=enlist(idler.proto, actor), wage=wage)


def _list_idlers(actor: Character, idlers: list[Character]) -> None:
    rows = [
        [
            styled(str(number)),
            styled(f"{wage_for(idler.proto, actor):,}", role=Role.GOLD),
            styled(idler.name, role=Role.MOB),
            styled(_trades(idler), role=Role.DIM),
        ]
        for number, idler in enumerate(idlers, 1)
    ]
    footer = styled(f"Each serves for the day, at level {level_for(actor)}. Try: hire 1")
    commands = [[f"hire {number}"] for number in range(1, len(rows) + 1)]
    send(actor, TableView("For hire", rows, ["#", "Wage", "Name", "Trade"], footer, commands))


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
