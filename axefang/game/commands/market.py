"""The market, parcels and relics."""

from axefang.game.core import hooks
from axefang.game.core.messages import Refusal, send, tell
from axefang.game.fighting.comparing import is_upgrade
from axefang.game.gods.bans import bans_in_force
from axefang.game.items.appraisal import shortfall
from axefang.game.market import lots
from axefang.game.market.lots import Lot
from axefang.game.market.relics import holding_of, is_open_to_slayers, relics
from axefang.game.model.character import Character
from axefang.game.model.events import Open
from axefang.game.model.terms import Position
from axefang.game.model.views import TableView
from axefang.game.model.world import world
from axefang.game.parsing.args import Args, answers_to
from axefang.game.parsing.counting import singulars
from axefang.game.parsing.interpreter import command
from axefang.game.players.identity import identity
from axefang.game.post.boards import require_town
from axefang.game.post.enclosures import require_carrier
from axefang.game.post.parcels import collect, waiting_for
from axefang.game.services.rent import rent_of
from axefang.game.services.shop_labels import label
from axefang.text import Role, Span, Text, capitalized, styled

_PAGE = 9  # lots, which may take two lines each


@command("market", speech=False, hints="auction")
def market(actor: Character, args: Args) -> None:
    """market [words]: in a town, list or search what other players are selling.

    market sell sword 200 offers an item for a week, even while you are away. The market keeps 5%
    of a sale, and goods on sale pay their usual rent. market buy 12 buys a lot, market look 12
    describes it, and market take 12 takes back your own. Also: market mine, market better,
    market all. Buying and selling start at level 3.
    """
    if not world().settings.market:
        lots.open_lots()
        tell(actor, "There is no market on this board.")
        return
    require_town(actor, "The market is")
    if args.skip("sell", "offer"):
        _sell(actor, args)
    elif args.skip("buy"):
        _buy(actor, _chosen(args, _seen_by(actor)))
    elif args.skip("take", "cancel", "withdraw"):
        args.skip("back")
        lot = _chosen(args, lots.lots_of(actor), "You have no such lot. See: market mine")
        tell(actor, f"You take back {lots.hand_over(lot, actor).name}.")
    elif args.skip("look", "show") or args.peek().removeprefix("#").isdecimal():
        _describe(actor, _chosen(args, _seen_by(actor)))
    else:
        args.skip("list", "search", "find")
        _list(actor, args)


def _seen_by(actor: Character) -> list[Lot]:
    assert actor.player
    hidden = {*(ban.key for ban in bans_in_force()), *actor.player.ignoring}
    return [lot for lot in lots.open_lots() if lot.seller_name.casefold() not in hidden]


def _matching(among: list[Lot], words: list[str]) -> list[Lot]:
    def fits(lot: Lot) -> bool:
        item = lot.sample
        wear = " ".join(item.proto.wear)
        known = f"{item.keywords} {item.type} {wear} {label(item)} {lot.seller_name}"
        return all(any(answers_to(known, [w]) for w in (word, *singulars(word))) for word in words)

    return list(filter(fits, among))


def _chosen(args: Args, among: list[Lot], missing: str = "No such lot is on sale now.") -> Lot:
    args.skip("lot")
    args.skip("a", "an", "the")
    words = args.rest().casefold().removeprefix("#")
    if words.isdecimal():
        found = [lot for lot in among if str(lot.number) == words.lstrip("0")]
    else:
        found = _matching(among, words.split())
    if len(found) > 1:
        raise Refusal(f"{len(found)} lots fit that. Give the number, from: market {words}")
    if not found:
        raise Refusal(missing)
    return found[0]


def _list(actor: Character, args: Args) -> None:
    found, everything = _seen_by(actor), args.skip("all")
    lacking = "to show you"
    if args.skip("mine"):
        lacking = "of yours"
        found = [lot for lot in found if lot.seller == identity(actor)]
    elif args.skip("better"):
        lacking = "better than you use"
        found = [lot for lot in found if is_upgrade(actor, lot.sample)]
    found = _matching(found, args.peek_all()) if args else found
    if not found:
        selling = Span("market sell <item> <price>", Role.COMMAND)
        tell(actor, f"The stalls have nothing {lacking}. To sell: ", selling)
        return
    shown = found if everything else found[:_PAGE]
    advice = ["A + beats what you use."] * any(is_upgrade(actor, lot.sample) for lot in shown)
    advice.append(f"You have {actor.gold:,} gold.")
    advice.append(f"Try: {_command_for(actor, shown[0])}")
    if more := len(found) - len(shown):
        advice[-1] += f". For {more} more: market all, or market <word>"
    rows = [_row(actor, lot) for lot in shown]
    headings = ["#", "Price", "Seller", "Item"]
    commands = [[_command_for(actor, lot), f"market look {lot.number}"] for lot in shown]
    send(actor, TableView("The market", rows, headings, styled(" ".join(advice)), commands))


def _command_for(actor: Character, lot: Lot) -> str:
    return f"market {'take' if lot.seller == identity(actor) else 'buy'} {lot.number}"


def _row(actor: Character, lot: Lot) -> list[Text]:
    item = lot.sample
    mark = Span("+ " if is_upgrade(actor, item) else "", Role.GOOD)
    notes = Span(f" ({words})" if (words := label(item)) else "", Role.DIM)
    return [
        styled(str(lot.number)),
        styled(f"{lot.price:,}", role=Role.GOLD),
        styled(lot.seller_name, role=Role.PLAYER),
        styled(mark, Span(item.name, Role.ITEM), notes),
    ]


def _describe(actor: Character, lot: Lot) -> None:
    item = lot.sample
    proto = item.proto
    lines = [
        " ".join(proto.description.split()),
        capitalized(label(item)),
        "It beats what you use." if is_upgrade(actor, item) else "",
        shortfall(actor, item) or "",
        f"It weighs {proto.weight} lb, is valued at {proto.cost:,} gold"
        f" and rents for {rent_of(item):,}.",
    ]
    footer = styled(f"{lot.seller_name} asks {lot.price:,} gold. Try: {_command_for(actor, lot)}")
    rows = [[styled(line)] for line in lines if line]
    send(actor, TableView(f"Lot {lot.number}: {item.name}", rows, footer=footer))


def _sell(actor: Character, args: Args) -> None:
    words = args.peek_all()
    if words[-1:] in (["gold"], ["coins"]):
        words.pop()
    price = Args(actor, words.pop()).number() if len(words) > 1 else None
    if price is None:
        raise Refusal("Name the item and then its price, as in: market sell sword 200")
    if words[-1] in ("for", "at"):
        words.pop()
    missing = "You carry nothing like that. What you wear must come off first."
    item = Args(actor, " ".join(words), "market sell <item> <price>").item(actor.inventory, missing)
    lot = lots.sell(actor, item, price)
    tell(
        actor,
        f"The clerk enters {lot.sample.name} as lot {lot.number}, for {lots.DAYS} days."
        f" If it sells, you get {lot.price - lot.fee:,} of the {lot.price:,} gold.",
        role=Role.GOOD,
    )


def _buy(actor: Character, lot: Lot) -> None:
    item = lots.buy(actor, lot)
    words = f"You buy {item.name} from {lot.seller_name} for {lot.price:,} gold."
    tell(actor, words, role=Role.GOOD)
    if warning := shortfall(actor, item):
        tell(actor, warning, role=Role.WARNING)
    hooks.obtained(actor, item)


@command("parcel", in_full=True, speech=False, verbatim=True)
def parcel(actor: Character, args: Args) -> None:
    """parcel <name> <item or gold>: in a town, send a letter with something in it.

    As in parcel bob 50 gold, or parcel bob sword and 50 gold: Happy birthday. It starts at level
    3. The carrier keeps what you cannot carry, at its usual rent, until you type: parcel collect
    """
    if args.peek_all() in (["collect"], []) and waiting_for(identity(actor)).goods:
        require_town(actor, "The carrier is")
        collect(actor)
    elif args.peek_all() == ["collect"]:
        raise Refusal("The carrier has nothing for you.")
    else:
        require_carrier(actor)
        args.skip("to")
        if len(args.words) < 2:
            raise args.misuse
        send(actor, Open("parcel", args.rest()))


@command("relics", position=Position.SLEEPING, speech=False)
def list_relics(actor: Character, args: Args) -> None:
    """relics: see who holds each of the things of which there is only one.

    Take one by slaying its foe, from at most 5 levels above, or by challenging its holder to a
    duel and winning. A new holder is safe from slayers for a week, and loses it after 14 days
    without a call. You can hold one. It needs no hand, and does not help against players.
    """
    rows = []
    for relic in relics():
        held, foe = holding_of(relic), relic.foe
        assert foe
        ways = [f"Held by {held.name}."] if held else []
        if not held or is_open_to_slayers(relic):
            ways.append(f"To take it, slay {foe.name} (level {foe.level}).")
        name = Span(capitalized(relic.name), Role.ITEM)
        rows.append([styled(name, f" ({relic.power}). ", " ".join(ways))])
        if held and held.holder == identity(actor):
            rows.append([styled(relic.story, role=Role.DIM)])
    if not rows:
        raise Refusal("This world has no relics.")
    send(actor, TableView("Relics", rows, footer=styled("See: help relics", role=Role.HINT)))
