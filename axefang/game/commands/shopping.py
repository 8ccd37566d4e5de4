from collections.abc import Iterable
from typing import NamedTuple

from axefang.game.core import hooks
from axefang.game.core.messages import Refusal, act, send, tell
from axefang.game.core.placement import destroy
from axefang.game.core.reader_words import mark, uses_reader
from axefang.game.fighting.comparing import is_upgrade
from axefang.game.items.appraisal import shortfall
from axefang.game.items.encumbrance import objection_to_carrying
from axefang.game.model.character import Character
from axefang.game.model.gear import gear_of
from axefang.game.model.item import Item
from axefang.game.model.level_stats import gear_rent
from axefang.game.model.ruleset import daily_rent
from axefang.game.model.terms import ItemFlag, ItemType, Shop
from axefang.game.model.views import TableView
from axefang.game.model.world import world
from axefang.game.parsing.args import Args, answers_to
from axefang.game.parsing.counting import count_in, singulars
from axefang.game.parsing.interpreter import command
from axefang.game.parsing.phrases import chosen, why_not_carried
from axefang.game.players.art import show_art
from axefang.game.services.healers import REMEDIES, Remedy
from axefang.game.services.shop_labels import label
from axefang.game.services.shops import (
    asking_price,
    hand_over,
    is_plain_stock,
    offer,
    shelves,
    take_in,
    trade_of,
)
from axefang.text import Role, Span, Text, capitalized, styled

MOST_AT_ONCE = 50


class Ware(NamedTuple):
    """One line of the list."""

    keeper: Character
    name: str
    keywords: str
    price: int
    note: str
    goods: list[Item] | Remedy


@command("list", short="li", speech=False, hints="shop store browse")
def list_wares(actor: Character, args: Args) -> None:
    """list: see what a shopkeeper has for sale. A plus marks what beats your own gear."""
    keepers, wares = _keepers(actor), _wares(actor)
    rows = [
        [
            styled(str(number)),
            styled(f"{ware.price:,}", role=Role.GOLD),
            styled(ware.name, role=Role.ITEM),
            styled(_mark(actor, ware), Span(ware.note, Role.DIM)),
        ]
        for number, ware in enumerate(wares, 1)
    ]
    name, buys = capitalized(keepers[0].name), trade_of(keepers[0]).in_words
    if not rows:
        raise Refusal(f"{name} has nothing for sale, but buys {buys}.")
    has_plus = not uses_reader(actor) and any(_mark(actor, ware) for ware in wares)
    legend = "A + beats what you use. " * has_plus
    footer = styled(
        f"{legend}You have {actor.gold:,} gold. This shop buys {buys}. Try: buy <number>"
    )
    show_art(actor, "shop")
    commands = [[f"buy {number}"] for number in range(1, len(rows) + 1)]
    send(actor, TableView(f"{name} sells", rows, ["#", "Price", "Item", "Notes"], footer, commands))


def _mark(actor: Character, ware: Ware) -> Text:
    is_better = isinstance(ware.goods, list) and is_upgrade(actor, ware.goods[0])
    return styled(mark(actor, "+ ", "beats yours, "), role=Role.GOOD) if is_better else ()


@command("buy", short="bu", speech=False, hints="purchase")
def buy(actor: Character, args: Args) -> None:
    """buy [how many] <item or number>: buy from the list, as in `buy 3 bread` or `buy 2`."""
    wares = _wares(actor)
    count = _take_count(args, wares)
    if count is not None and not 1 <= count <= MOST_AT_ONCE:
        raise Refusal(f"You can buy from 1 to {MOST_AT_ONCE} at a time.")
    ware = _chosen(wares, args.rest())
    if ware.price > actor.gold:
        raise Refusal(f"That costs {ware.price:,} gold, and you have {actor.gold:,}.")
    if isinstance(ware.goods, Remedy):
        ware.goods.treat(actor)
        actor.gold -= ware.price
        ware.keeper.gold += ware.price
        template = "{actor} {pay} {price:,} gold, and {target} {see} to {actor:him}."
        act(template, actor=actor, target=ware.keeper, price=ware.price, role=Role.GOOD)
    elif ware.price:
        _buy_goods(actor, ware, ware.goods, count or 1)
    else:
        _junk(ware.keeper, ware.goods[0])


def _take_count(args: Args, wares: list[Ware]) -> int | None:
    """From before the name or after it, unless it is part of the name: `two handed sword`."""
    if "from" in (words := args.peek_all())[1:]:
        del args.words[words.index("from", 1) :]
    if len(args.words) > 1:
        args.skip("a", "an", "the", "some")
    if len(args.words) < 2 or any(answers_to(ware.keywords, args.words) for ware in wares):
        return None
    for place in (0, -1):
        if (count := count_in(args.words[place])) is not None:
            del args.words[place]
            args.skip("of")
            return count
    return None


def _buy_goods(actor: Character, ware: Ware, goods: list[Item], count: int) -> None:
    supply = goods[:1] * count if is_plain_stock(ware.keeper, goods[0]) else goods[:count]
    bought: list[Item] = []
    hitch = "{target} {have} no more for now." if len(supply) < count else None
    for item in supply:
        if objection := objection_to_carrying(actor, item):
            hitch = objection
            break
        if ware.price > actor.gold:
            hitch = "{actor} cannot afford any more."
            break
        actor.gold -= ware.price
        ware.keeper.gold += ware.price
        bought.append(hand_over(ware.keeper, item, actor))
    if bought:
        what = ware.name + (f" (x{len(bought)})" if len(bought) > 1 else "")
        total = ware.price * len(bought)
        act("{actor} {buy} {what} for {total:,} gold.", actor=actor, what=what, total=total)
        if goods[0].proto.rent > gear_rent(actor.level + 4) and world().settings.rent != "free":
            warning = (
                f"It rents for {daily_rent(goods[0].proto):,} gold a day, which is steep. See: bill"
            )
            tell(actor, warning, role=Role.WARNING)
        if warning_of_level := shortfall(actor, bought[0]):
            tell(actor, warning_of_level, role=Role.WARNING)
    if hitch:
        act(hitch, actor=actor, target=ware.keeper, item=goods[0], to=[actor])
    for item in bought:
        hooks.obtained(actor, item)


@command("sell", short="se", speech=False)
def sell(actor: Character, args: Args) -> None:
    """sell <item>: sell something that you carry. `sell all` skips what the shop does not want.

    A shop pays up to half of what a thing costs, and less for one that is partly used. Something
    of no value, offered by name, is thrown away.
    """
    keepers = _keepers(actor)
    wholesale = args.peek().partition(".")[0] in ("all", "everything")
    words, wanted = args.rest().split(), False
    for item in chosen(actor, words, actor.inventory, why_not_carried(actor, words)):
        keeper = _best_buyer(keepers, item)
        objection = _objection_to_parting(item)
        if wholesale and ((gear := gear_of(item)).improved or gear.title):
            tell(actor, f"You keep {item.name}. To sell it, name it.", role=Role.DIM)
            wanted = True
            continue
        if not (objection or item.proto.cost or wholesale or item.type is ItemType.MONEY):
            _junk(keeper, item)
        elif objection := objection or _objection_to_buying(keeper, item):
            if not wholesale:
                raise Refusal(objection)
        elif (price := offer(keeper, item)) > keeper.gold:
            act("{actor} cannot afford {item} just now.", actor=keeper, item=item, to=[actor])
            wanted = True
        else:
            keeper.gold -= price
            actor.gold += price
            act("{actor} {sell} {item} for {price:,} gold.", actor=actor, item=item, price=price)
            take_in(keeper, item)
            wanted = True
    if wholesale and not wanted:
        raise Refusal("This shop wants none of that. To ask why, try: value <item>")


@command("value", short="v", speech=False)
def value(actor: Character, args: Args) -> None:
    """value <item>: ask what a shopkeeper would pay for something."""
    keepers, things = _keepers(actor), [*actor.inventory, *actor.equipment.values()]
    for item in chosen(actor, args.rest().split(), things, "You have nothing like that."):
        keeper = _best_buyer(keepers, item)
        if objection := _objection_to_buying(keeper, item):
            tell(actor, objection)
        else:
            template = "{actor} would pay {price:,} gold for {item}."
            act(template, actor=keeper, price=offer(keeper, item), item=item, to=[actor])


def _keepers(actor: Character) -> list[Character]:
    if keepers := [each for each in actor.room.people if each.proto.shop and each is not actor]:
        return keepers
    raise Refusal("There is no shopkeeper here.")


def _wares(actor: Character) -> list[Ware]:
    wares = []
    for keeper in _keepers(actor):
        if keeper.proto.shop is Shop.HEALER:
            wares += [
                Ware(keeper, r.name, f"{r.name} {r.note}", r.price_for(actor), r.note, r)
                for r in REMEDIES
            ]
        for goods in shelves(keeper):
            item = goods[0]
            wares.append(
                Ware(keeper, item.name, item.keywords, asking_price(item), label(item), goods)
            )
    return wares


def _chosen(wares: list[Ware], words: str) -> Ware:
    for number, ware in enumerate(wares, 1):
        if words.removeprefix("#") == str(number):
            return ware
    wanted = [word for word in words.casefold().split() if word not in ("a", "an", "the", "some")]
    # A whole word beats a prefix, one that the list shows beats one that it does not, and
    # "arrows" finds an arrow.
    ranked = sorted(wares, key=lambda ware: not set(wanted) <= set(ware.name.lower().split()))
    ranked.sort(key=lambda ware: not set(wanted) <= set(ware.keywords.lower().split()))
    for forms in ([[word] for word in wanted], [[word, *singulars(word)] for word in wanted]):
        for ware in ranked if wanted else ():
            if all(any(answers_to(ware.keywords, [form]) for form in each) for each in forms):
                return ware
    raise Refusal("Nothing like that is for sale. Try: list")


def _best_buyer(keepers: Iterable[Character], item: Item) -> Character:
    return max(keepers, key=lambda each: (item.type in trade_of(each).buys, offer(each, item)))


def _objection_to_parting(item: Item) -> str | None:
    if ItemFlag.NODROP in item.flags:
        return f"You can't let go of {item.name}."
    if item.item_ids:
        return f"Empty {item.name} first."
    if item.proto.owner:
        return f"No shop will take {item.name}, which has its owner's name on it."
    return None


def _objection_to_buying(keeper: Character, item: Item) -> str | None:
    trade = trade_of(keeper)
    if item.type is ItemType.MONEY:
        return "Nobody buys money."
    if item.type not in trade.buys:
        return f"{capitalized(keeper.name)} does not want {item.name}, and buys {trade.in_words}."
    if not offer(keeper, item):
        return f"{capitalized(keeper.name)} would give nothing for {item.name}."
    return None


def _junk(keeper: Character, item: Item) -> None:
    act("{actor} {find} {item} worthless, and {throw} it away.", actor=keeper, item=item)
    destroy(item)
