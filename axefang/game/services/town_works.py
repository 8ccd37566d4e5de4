"""Works that players pay for: what each town can build, who gave, and what stands where."""

from typing import NamedTuple

from msgspec import Struct

from axefang.game.characters.experience import level_span
from axefang.game.core import hooks
from axefang.game.core.messages import hint, tell
from axefang.game.model.archive import ArchiveTable
from axefang.game.model.character import Character
from axefang.game.model.extras import Extra
from axefang.game.model.room import Plan, Room
from axefang.game.model.ruleset import is_modern
from axefang.game.model.terms import Shop
from axefang.game.model.world import world
from axefang.game.rooms.pathfinding import entry_of, is_town
from axefang.text import Role, counted

MOST_DONORS = 40  # kept for each work; the smallest gifts beyond that lose their names
_DONORS_SHOWN = 8
_DEAREST_STOREY = 200_000
_VIEW_SHARE = 20  # a new storey's rested bonus is this fraction of a level
_HINT_GOLD, _HINT_LEVEL = 1_000, 5
_FULL = 100  # hours of food or drink


class Work(NamedTuple):
    key: str  # stored, and also the word that names it
    price: int
    shop: Shop | None  # it stands with this keeper, or else at the way into the town
    benefit: str
    presence: str


PUMP = Work(
    *("pump", 400, None, "ends thirst and tiredness as you pass"),
    "A subscription pump stands here, giving exactly a pint to the stroke.",
)
STOCKPOT = Work(
    *("stockpot", 3_000, Shop.PUB, "feeds whoever comes into the pub"),
    "A public stockpot mutters on the hob, described as bottomless.",
)
DISPENSARY = Work(
    *("dispensary", 10_000, Shop.HEALER, "halves the healer's fees"),
    "A dispensary has been built on, with 212 drawers, all labelled.",
)
CARTSHED = Work(
    *("cartshed", 30_000, Shop.BLACKSMITH, "halves the fare out of town"),
    "The carrier's cartshed leans on the forge, a foot shorter than his cart.",
)
FEATHERBEDS = Work(
    *("featherbeds", 90_000, Shop.INN, "add half to the inn's rested bonus"),
    "Featherbeds air over the banister, from a goose much talked about.",
)
STRONGBOX = Work(
    *("strongbox", 250_000, Shop.GENERAL, "adds half to the gold of bounties"),
    "The bounty fund's strongbox has sunk two inches into the floor.",
)
TOWER = Work(
    *("tower", 20_000, None, "each new storey leaves everyone rested, once"),
    "The subscribers' tower stands {storeys} high, with scaffolding on top.",
)
WORKS = (PUMP, STOCKPOT, DISPENSARY, CARTSHED, FEATHERBEDS, STRONGBOX, TOWER)


class Fund(Struct, omit_defaults=True):
    built: int = 0  # only the tower is built more than once
    raised: int = 0  # toward the next
    given: int = 0  # in all
    donors: dict[str, int] = {}  # by name, the largest first
    latest: str = ""  # who last completed it


class _Climbed(Struct, frozen=True):
    storeys: dict[str, int] = {}  # by town


_FUNDS = ArchiveTable("works", dict[str, Fund])  # by town, and then by work
_CLIMBED = Extra("towers", _Climbed)


def town_at(room: Room) -> str | None:
    """The key of the town that a room is in, if works can be built there."""
    area = room.area_proto
    return area.key if is_town(area) and is_modern() else None


def funds_of(town: str) -> dict[str, Fund]:
    return {work.key: Fund() for work in WORKS} | (_FUNDS.get(town) or {})


def works_for(room: Room) -> list[Work]:
    """Those for which the room's town has a site."""
    mobs = (world().library.mob(load.mob) for load in Plan.of(room.area.key).loads.values())
    sites = {mob.shop for mob in mobs if mob and mob.shop}
    return [w for w in WORKS if (w.shop in sites if w.shop else entry_of(room.area_proto))]


def has_work(character: Character, work: Work) -> bool:
    """Whether the character is in a town that has built it."""
    town = town_at(character.room)
    return town is not None and funds_of(town)[work.key].built > 0


def lacking(work: Work, fund: Fund) -> int:
    """The gold that would complete it, or its next storey."""
    if work is not TOWER and fund.built:
        return 0
    return max(
        1, min(work.price * (fund.built + 1), max(work.price, _DEAREST_STOREY)) - fund.raised
    )


def contribute(town: str, work: Work, donor: str, gold: int) -> bool:
    """Record a gift of no more than is lacking. Returns whether it completes the work."""
    funds = funds_of(town)
    fund = funds[work.key]
    completes = gold >= lacking(work, fund)
    fund.raised += gold
    fund.given += gold
    fund.donors[donor] = fund.donors.get(donor, 0) + gold
    fund.donors = dict(sorted(fund.donors.items(), key=lambda each: -each[1])[:MOST_DONORS])
    if completes:
        fund.built, fund.raised, fund.latest = fund.built + 1, 0, donor
    _FUNDS.put(town, funds)
    return completes


def rename_donor(name: str, new_name: str) -> None:
    """With no new name the gifts stand unnamed, so that a namesake does not inherit them."""
    for town, funds in _FUNDS.all().items():
        for fund in funds.values():
            renamed = ((new_name if each == name else each, n) for each, n in fund.donors.items())
            fund.donors = {each: gold for each, gold in renamed if each}
            fund.latest = new_name if fund.latest == name else fund.latest
        _FUNDS.put(town, funds)


def plaque(work: Work, fund: Fund) -> str:
    shown = list(fund.donors.items())[:_DONORS_SHOWN]
    gifts = [f"{name} ({gold:,})" for name, gold in shown]
    if rest := fund.given - sum(gold for _, gold in shown):
        gifts.append(f"persons unnamed ({rest:,})")
    last = f" The last coin was {fund.latest}'s." if fund.latest else ""
    return f"The plaque on the {work.key} reads: GIVEN BY {', '.join(gifts)}.{last}"


def _standing_in(room: Room) -> dict[Work, Fund]:
    """The archive is read only in the few rooms that are sites."""
    if not (town := town_at(room)):
        return {}
    sites: set[Shop | None] = {each.proto.shop for each in room.people if each.proto.shop}
    if (entry := entry_of(room.area_proto)) and entry.key == room.key:
        sites.add(None)
    here = [work for work in WORKS if work.shop in sites]
    funds = funds_of(town) if here else {}
    return {work: funds[work.key] for work in here if funds[work.key].built}


@hooks.furnishing.listen
def _show_works(viewer: Character, fixtures: list[hooks.Fixture]) -> None:
    for work, fund in _standing_in(viewer.room).items():
        presence = work.presence.format(storeys=counted(fund.built, "storey"))
        fixtures.append(hooks.Fixture(work.key, presence, plaque(work, fund)))


@hooks.arrived.listen
@hooks.entered.listen
def _enjoy_works(visitor: Character) -> None:
    if visitor.player and not visitor.is_god and town_at(visitor.room):
        enjoy(visitor)


@hooks.arrived.listen
def _mention_works(visitor: Character) -> None:
    can_spare = visitor.gold >= _HINT_GOLD and visitor.level >= _HINT_LEVEL
    if visitor.player and can_spare and not visitor.is_god and town_at(visitor.room):
        hint(visitor, "donate", "The town builds what its callers pay for. Type: donate")


def enjoy(visitor: Character) -> None:
    """Give a player the good of the works in the room."""
    player, town = visitor.player, visitor.room.proto.area
    assert player
    works = _standing_in(visitor.room)
    if PUMP in works and (2 * player.drink < _FULL or 2 * visitor.moves < visitor.max_moves):
        player.drink, visitor.moves = max(player.drink, _FULL), visitor.max_moves
        tell(visitor, "You put your head under the pump, and feel new.", role=Role.GOOD)
    if STOCKPOT in works and 2 * player.food < _FULL:
        player.food = _FULL
        tell(visitor, "You are handed a bowl from the stockpot, and watched.", role=Role.GOOD)
    if TOWER in works and (seen := _CLIMBED.get(visitor).storeys).get(town) != works[TOWER].built:
        _CLIMBED.set(visitor, _Climbed(seen | {town: works[TOWER].built}))
        player.rested_exp += level_span(visitor) // _VIEW_SHARE
        view = "You climb the tower's new storey. From there it all looks smaller: you are rested."
        tell(visitor, view, role=Role.GOOD)
