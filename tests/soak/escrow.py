"""The gold and items that archive tables hold. A new kind of escrow is one row of `TABLES`."""

from typing import NamedTuple

from msgspec import json

from axefang.game.careers.rebirth import Estate
from axefang.game.community.chest import Chest
from axefang.game.duels.tickets import Ticket
from axefang.game.market.lots import Books, Lot
from axefang.game.post.parcels import Owed

STALL = "{}'s stall"
COFFER = "the company's chest"


class Held(NamedTuple):
    owner: str  # the identity in whose purse the gold counts, if any
    place: str  # where the ledger has the items, with {} for the owner's name
    gold: int = 0
    items: tuple = ()


# Each table's record type, and what a record holds, given its key.
TABLES = {
    "owed": (Owed, lambda key, owed: Held(key, "{}", owed.all_gold, owed.goods)),
    "estates": (Estate, lambda key, estate: Held(key, "{}", estate.gold, estate.items)),
    "lots": (Lot, lambda key, lot: Held(lot.seller, STALL, items=[lot.item])),
    "market": (Books, lambda key, books: Held("", "fees", books.fees)),
    "company chest": (Chest, lambda key, chest: Held("", COFFER, chest.gold, chest.items)),
    # `Trade` cuts every duel short, so its purse is the defender's.
    "duel tickets": (Ticket, lambda key, ticket: Held(ticket.defender, "", 2 * ticket.stake)),
}


def held_in(read_table):
    for table, (kind, held) in TABLES.items():
        for key, data in read_table(table).items():
            yield held(key, json.decode(data, type=kind))
