"""Goods on sale. A lot is an archive record, written in the transaction that takes its item."""

from msgspec import Struct

from axefang.game.core import hooks
from axefang.game.core.clock import DAY_SECONDS, has_come, is_new_day, today
from axefang.game.core.messages import Refusal, hint
from axefang.game.items.encumbrance import objection_to_carrying
from axefang.game.model.archive import ArchiveTable
from axefang.game.model.character import Character
from axefang.game.model.item import Item
from axefang.game.model.saved import SavedItem
from axefang.game.model.world import world
from axefang.game.players.identity import identity, on_delete, on_rename, owner_id
from axefang.game.players.login import restore_item
from axefang.game.post.goods import (
    TRADING_LEVEL,
    pack,
    pay_rent_on,
    require_tradable,
    require_trader,
    sample,
    shop_value,
    spend_allowance,
)
from axefang.game.post.notes import is_since_last_call
from axefang.game.post.parcels import owe, report, waiting_for
from axefang.game.post.suggestions import Suggestion, suggests

_MOST_LOTS = 300
MOST_FROM_ONE = 5
DAYS = 7
_FEE_PERCENT = 5
_MOST_TIMES_COST = 10


class Lot(Struct, kw_only=True):
    number: int
    seller: str  # an identity
    seller_name: str
    owner: str
    item: SavedItem
    price: int
    at: float
    billed_day: int

    @property
    def sample(self) -> Item:
        return sample(self.item)

    @property
    def fee(self) -> int:
        return -(-self.price * _FEE_PERCENT // 100)

    @property
    def is_over(self) -> bool:
        return not world().settings.market or has_come(
            self.at + DAYS * DAY_SECONDS, (DAYS + 1) * DAY_SECONDS
        )


class Books(Struct):
    last: int = 0  # Numbers are never reused, so nobody buys a lot that replaced the one shown.
    fees: int = 0  # all the gold that the market has taken out of the game


_LOTS = ArchiveTable("lots", Lot)
_NUMBERS = ArchiveTable("sellers", list[int])  # by identity, so that a login reads only its own
_BOOKS = ArchiveTable("market", Books)


def _books() -> Books:
    return _BOOKS.get("books") or Books()


def all_lots() -> list[Lot]:
    """Newest first, with any that are over."""
    return list(_LOTS.range(reverse=True).values())


def lots_of(seller: Character) -> list[Lot]:
    numbers = _NUMBERS.get(identity(seller)) or []
    return [lot for number in numbers if (lot := _LOTS.get(_key(number)))]


def open_lots() -> list[Lot]:
    """Newest first. Those that are over go back to their sellers."""
    lots = all_lots()
    for lot in lots:
        if lot.is_over:
            _report_unsold(lot)
            _return(lot)
    return [lot for lot in lots if not lot.is_over]


def _report_unsold(lot: Lot) -> None:
    shut = "" if world().settings.market else " before the market shut"
    report(lot.seller, "market", f"Nobody bought {lot.sample.name}{shut}.")


def sell(seller: Character, item: Item, price: int) -> Lot:
    require_trader(seller)
    who, on_sale = identity(seller), open_lots()
    if waiting_for(who).goods:
        raise Refusal("The carrier is still holding goods of yours. First: parcel collect")
    if len(lots_of(seller)) >= MOST_FROM_ONE:
        raise Refusal(f"Your stall holds {MOST_FROM_ONE} lots, and is full. See: market mine")
    if len(on_sale) >= _MOST_LOTS:
        raise Refusal("Every stall is taken. Try tomorrow.")
    require_tradable(item)
    most = item.proto.cost * _MOST_TIMES_COST
    if not 1 <= price <= most:
        raise Refusal(f"The assessor allows from 1 to {most:,} gold for {item.name}.")
    spend_allowance(seller, shop_value(item) - price)
    books = _books()
    books.last += 1
    lot = Lot(
        number=books.last,
        seller=who,
        seller_name=seller.name,
        owner=owner_id(seller),
        item=pack(item),
        price=price,
        at=world().now,
        billed_day=seller.player.billed_day if seller.player else 0,
    )
    _BOOKS.put("books", books)
    _LOTS.put(_key(lot.number), lot)
    _NUMBERS.put(who, [*(_NUMBERS.get(who) or []), lot.number])
    return lot


def buy(buyer: Character, lot: Lot) -> Item:
    """The caller tells the buyer."""
    if lot.seller == identity(buyer):
        raise Refusal(f"That is your own. To have it back: market take {lot.number}")
    require_trader(buyer)
    if lot.owner == owner_id(buyer):
        raise Refusal("The clerk records no sale within one household.")
    if lot.price > buyer.gold:
        raise Refusal(f"That costs {lot.price:,} gold, and you have {buyer.gold:,}.")
    _require_room(buyer, lot)
    spend_allowance(buyer, lot.price - lot.fee - shop_value(lot.sample))
    item = hand_over(lot, buyer)
    buyer.gold -= lot.price
    books = _books()
    books.fees += lot.fee
    _BOOKS.put("books", books)
    report(lot.seller, "market", f"{buyer.name} bought {item.name} for {lot.price:,} gold.")
    owe(lot.seller, lot.price - lot.fee)
    return item


def hand_over(lot: Lot, taker: Character) -> Item:
    _require_room(taker, lot)
    _remove(lot)
    return restore_item(lot.item, taker)


def close_stall(seller: Character) -> list[SavedItem]:
    """The caller must put the goods somewhere."""
    lots = lots_of(seller)
    for lot in lots:
        _remove(lot)
    return [lot.item for lot in lots]


def _require_room(taker: Character, lot: Lot) -> None:
    if objection_to_carrying(taker, item := lot.sample):
        raise Refusal(f"You could not carry {item.name}. Make room first.")


def _key(number: int) -> str:
    return f"{number:010}"


def _remove(lot: Lot) -> None:
    _LOTS.remove(_key(lot.number))
    if rest := [each for each in _NUMBERS.get(lot.seller) or [] if each != lot.number]:
        _NUMBERS.put(lot.seller, rest)
    else:
        _NUMBERS.remove(lot.seller)


def _return(*lots: Lot) -> None:
    """Of one seller."""
    for lot in lots:
        _remove(lot)
    if lots:
        owe(lots[0].seller, items=[lot.item for lot in lots])


@hooks.entered.listen_at("market")
def _settle_stall(seller: Character) -> None:
    """Before the inn's bill, which then covers whatever comes back."""
    lots = lots_of(seller)
    over = [lot for lot in lots if lot.is_over]
    for lot in over:
        _report_unsold(lot)
    due = [lot for lot in lots if not lot.is_over and is_new_day(lot.billed_day)]
    if pay_rent_on(seller, [lot.item for lot in due], "at market"):
        for lot in due:
            lot.billed_day = today()
            _LOTS.put(_key(lot.number), lot)
    else:
        report(identity(seller), "market", "You could not pay your stall's rent, so it is cleared.")
        over += due
    _return(*over)


@hooks.levelled.listen
def _introduce_market(player: Character) -> None:
    """A level after it opens, since duels open at the same one."""
    if world().settings.market and player.level > TRADING_LEVEL and not player.is_god:
        hint(player, "market", "You can trade with players who are away. In a town: market")


@suggests
def _suggest_market(character: Character) -> Suggestion | None:
    if not world().settings.market or character.level < TRADING_LEVEL:
        return None
    assert character.player
    for lot in _LOTS.range(reverse=True, limit=MOST_FROM_ONE + 1).values():
        is_new = is_since_last_call(character, lot.at) and not lot.is_over
        is_ignored = lot.seller_name.casefold() in character.player.ignoring
        if is_new and not is_ignored and lot.owner != owner_id(character):
            return Suggestion("market", f"See {lot.sample.name}, on sale at {lot.price:,} gold.")
    return None


@on_delete.listen
def _forget(seller: Character) -> None:
    """Its goods are deleted with it, as those in its pack are."""
    close_stall(seller)


@on_rename.listen
def _rename(seller: Character, _: str) -> None:
    for lot in lots_of(seller):
        lot.seller_name = seller.name
        _LOTS.put(_key(lot.number), lot)
