from axefang.game.core.messages import Refusal, act, send, tell
from axefang.game.core.placement import move
from axefang.game.items.encumbrance import objection_to_carrying
from axefang.game.market.lots import lots_of
from axefang.game.model.character import Character
from axefang.game.model.item import Item
from axefang.game.model.terms import Position, Shop
from axefang.game.model.views import TableView
from axefang.game.model.world import world
from axefang.game.parsing.args import Args
from axefang.game.parsing.interpreter import command
from axefang.game.players.login import leave
from axefang.game.players.summary import sum_up
from axefang.game.services.hirelings import collect_from_hirelings
from axefang.game.services.rent import (
    billable,
    check_in,
    funds,
    held_for,
    release,
    rent_of,
    sleep_well,
    unrentable,
)
from axefang.text import Role, Text, styled

_FALLS_DUE = {
    "daily": "It falls due once on each day that you play.",
    "1995": "It falls due when you rent or hang up, once a day at most.",
}


@command(
    "quit",
    position=Position.SLEEPING,
    in_full=True,
    short="q",
    speech=False,
    motionless=True,
    frozen=True,
    reserved=True,
    hints="bye goodbye log logout logoff",
)
def quit_game(actor: Character, args: Args) -> None:
    """quit: leave the game. You come back to the same place, with all that you own.

    On a board that keeps the 1995 rule, quit warns you and then leaves your gear on the floor.
    """
    _require_peace(actor)
    if world().settings.rent == "1995" and not actor.is_god:
        _abandon_gear(actor)
    else:
        tell(actor, "Everything you own is kept for your return.")
    sum_up(actor)
    leave(actor)


def _abandon_gear(actor: Character) -> None:
    carriers = [actor, *(each for each in actor.followers if each.master is actor)]
    if not any(each.belongings for each in carriers):
        return
    if "quit_warned" not in actor.live.marks:
        actor.live.marks["quit_warned"] = 1
        raise Refusal(
            "If you quit, all your gear stays here on the floor. To keep it, go to an inn and"
            " type: rent. To leave without it, type quit again."
        )
    collect_from_hirelings(actor)
    for item in actor.belongings:
        move(item, actor.room)
    act("{actor} {leave} {actor:his} gear in a heap.", actor=actor)


@command("rent", short="ren", speech=False)
def rent(actor: Character, args: Args) -> None:
    """rent: take a bed at an inn and leave the game.

    Once a day, a bed heals you and leaves you rested, which earns extra experience for a while.
    For what your gear costs to keep, see: bill
    """
    _require_peace(actor)
    keeper = _innkeeper(actor, "Only an innkeeper can give you a bed. To leave here, try: quit")
    if world().settings.rent == "1995":
        collect_from_hirelings(actor)
        _warn_of_unrentable(actor)
        check_in(actor)
    act("{actor} {show} {target} to a bed.", actor=keeper, target=actor)
    if sleep_well(actor):
        tell(actor, "You will wake healed and well rested.", role=Role.GOOD)
    else:
        tell(actor, "You have had one good sleep today, and only doze.")
    sum_up(actor)
    leave(actor)


def _warn_of_unrentable(actor: Character) -> None:
    """Warn once for each item."""
    doomed = unrentable(actor)
    warnings = {f"unrentable {item.id}": 1 for item in doomed}
    if warnings.keys() - actor.live.marks.keys():
        actor.live.marks |= warnings
        raise Refusal(
            f"The inn keeps nothing that has no value: {', '.join(each.name for each in doomed)}."
            " To leave that here on the floor, type rent again."
        )


@command("bill", position=Position.SLEEPING, short="bi", speech=False, motionless=True)
def bill(actor: Character, args: Args) -> None:
    """bill: see what your gear costs to keep for a night, and what the inn is holding.

    Rent comes out of your purse and then the bank, and never for days away. What you cannot pay
    for is held, dearest first, until you reclaim it.
    """
    kept, held = billable(actor), held_for(actor)
    if kept:
        total = f"{sum(map(rent_of, kept)):,} gold a night. {_FALLS_DUE[world().settings.rent]}"
        send(actor, TableView("Your bill", _rows(kept), ["Rent", "For"], styled(total)))
    else:
        tell(actor, "Your gear costs nothing to keep.")
    if not actor.is_god and (stall := sum(rent_of(lot.sample) for lot in lots_of(actor))):
        tell(actor, f"Your goods at market cost {stall:,} gold a night.")
    if held:
        owed = styled(f"You owe {sum(map(rent_of, held)):,} gold. At any inn, type: reclaim")
        send(actor, TableView("Held at the inn", _rows(held), ["Owed", "For"], owed))


def _rows(items: list[Item]) -> list[list[Text]]:
    return [
        [styled(f"{rent_of(item):,}", role=Role.GOLD), styled(item.name, role=Role.ITEM)]
        for item in items
    ]


@command("reclaim", short="recl", speech=False)
def reclaim(actor: Character, args: Args) -> None:
    """reclaim [item]: at any inn, pay the rent owed on what is held and have it back.

    By itself it reclaims as much as you can afford, cheapest first.
    """
    if not (held := held_for(actor)):
        raise Refusal("No inn is holding anything of yours.")
    keeper = _innkeeper(actor, "Any innkeeper can fetch your things, but there is none here.")
    wanted = args.items(held, "The inn holds nothing like that. See: bill") if args else held
    for item in sorted(wanted, key=rent_of):
        owed = rent_of(item)
        if owed > funds(actor):
            tell(actor, f"You need {owed:,} gold to reclaim {item.name}.")
            continue
        if objection := objection_to_carrying(actor, item):
            act(objection, actor=actor, item=item, to=[actor])
            continue
        release(actor, item)
        template = "{actor} {pay} {owed:,} gold, and {target} {hand} back {item}."
        act(template, actor=actor, target=keeper, item=item, owed=owed)


def _innkeeper(actor: Character, missing: str) -> Character:
    keeper = next((each for each in actor.room.people if each.proto.shop is Shop.INN), None)
    if keeper is None or not actor.player:
        raise Refusal(missing)
    return keeper


def _require_peace(actor: Character) -> None:
    if not actor.player:
        raise Refusal("You live here.")
    if actor.foe:
        raise Refusal("Not in the middle of a fight! To get away, try: flee")
