"""The areas, travel and recall commands."""

from math import ceil

from axefang.game.characters.parties import party_here, trails
from axefang.game.core import hooks
from axefang.game.core.clock import seconds_left
from axefang.game.core.messages import Refusal, act, hint, onlookers, send, tell
from axefang.game.core.reader_words import uses_reader
from axefang.game.items.money import debit
from axefang.game.model.character import Character
from axefang.game.model.level_stats import purse
from axefang.game.model.prototypes import AreaProto
from axefang.game.model.room import Room
from axefang.game.model.terms import GOD_LEVEL, Position, RoomFlag
from axefang.game.model.views import TableView
from axefang.game.model.world import world
from axefang.game.parsing.args import Args, answers_to
from axefang.game.parsing.interpreter import command
from axefang.game.rooms.movement import is_held, transport
from axefang.game.rooms.pathfinding import all_areas, areas_by_distance, entry_of, is_town
from axefang.game.rooms.terrain import objection_to_entering
from axefang.game.services.town_works import CARTSHED, has_work
from axefang.text import Role, Span, Text, counted, styled

FARES_FROM_LEVEL = 5
RECALL_SECONDS = 180
_WHISTLED = "whistled"  # a cooldown, from the first recall where magic fails
_WHISTLE_SECONDS = 900
RECALL_MOVES = 30  # or all that are left, so that nobody is stranded by being tired


@hooks.arrived.listen
@hooks.entered.listen
def _learn_the_way(player: Character) -> None:
    if not player.player or player.live.area in player.player.known_areas:
        return
    area = player.room.area_proto
    player.player.known_areas.add(area.key)
    if area.entry and not is_town(area) and area.levels[0] > 1:
        advice = "The carrier will bring you back to any place that you have found. Try: travel"
        hint(player, "travel", advice)


def _knows(player: Character, area: AreaProto) -> bool:
    assert player.player
    return player.is_god or area.key in player.player.known_areas


def _may_ride(player: Character, area: AreaProto) -> bool:
    return area.known or _knows(player, area)


def _areas_for(player: Character) -> list[AreaProto]:
    fit = [each for each in all_areas() if not each.closed and each.levels[0] < GOD_LEVEL]
    return sorted(all_areas() if player.is_god else fit, key=lambda a: (not a.town, a.levels))


def _named(areas: list[AreaProto], words: list[str]) -> AreaProto:
    wanted = [word for word in words if word.casefold() not in ("to", "the")]
    fitting = [each for each in areas if answers_to(f"{each.name} {each.key}", wanted)]
    if not fitting:
        raise Refusal("No place goes by that name. For the list, try: areas")
    return max(fitting, key=lambda each: each.key == " ".join(wanted).casefold())


def _levels(area: AreaProto) -> str:
    return "{}-{}".format(*area.levels)


@command("areas", position=Position.SLEEPING, short="are", speech=False, motionless=True)
def areas(actor: Character, args: Args) -> None:
    """areas [name]: list the places, with their levels and the way there, or read about one.

    A star marks those that suit your level, and a plus those that you have yet to visit.
    """
    places = _areas_for(actor)
    if args:
        area = _named(places, args.words)
        tell(actor, Span(area.name, Role.TITLE), f", for levels {_levels(area)}. {area.summary}")
        if area.directions:
            tell(actor, f"{area.directions}.")
        return
    if uses_reader(actor):
        rows = [[styled(_in_words(actor, each))] for each in places]
        send(actor, TableView("Areas", rows, footer=styled("See also: travel")))
        return
    rows = [[_marks(actor, each), *_particulars(each)] for each in places]
    footer = styled("* suits your level   + not yet visited   See also: travel", role=Role.DIM)
    send(actor, TableView("Areas", rows, ["", "Levels", "Place, and the way there"], footer))


def _suits(player: Character, area: AreaProto) -> bool:
    return not area.town and area.levels[0] <= player.level <= area.levels[1]


def _in_words(player: Character, area: AreaProto) -> str:
    facts = {
        "a town" if area.town else "levels {} to {}".format(*area.levels): True,
        "suits your level": _suits(player, area),
        "not yet visited": not _knows(player, area),
        "closed": area.closed,
    }
    holding = ", ".join(fact for fact, holds in facts.items() if holds)
    return f"{area.name}, {holding}. {area.directions}"


def _marks(player: Character, area: AreaProto) -> Text:
    suits = _suits(player, area)
    return styled("*" if suits else " ", " " if _knows(player, area) else "+", role=Role.GOOD)


def _particulars(area: AreaProto) -> list[Text]:
    way = area.directions[:1].lower() + area.directions[1:]
    notes = ("(closed)" if area.closed else "") + way
    place = styled(Span(area.name, Role.TITLE), f": {notes}" if notes else "")
    return [styled("town" if area.town else _levels(area), role=Role.VALUE), place]


def fare(player: Character) -> int:
    if player.is_god or player.level < FARES_FROM_LEVEL:
        return 0
    return purse(player.level) // (2 if has_work(player, CARTSHED) else 1)


@command("travel", position=Position.RESTING, short="trav", speech=False, triggers=False)
def travel(actor: Character, args: Args) -> None:
    """travel [place]: ride the carrier's cart to a place that you have visited, or list them.

    The cart is said to be very fast, and so it is. It stops anywhere in a town, and at the way
    into every other area. One fare covers the party that you lead, and comes from your purse and
    then your bank. Below level 5 it is free. From anywhere else, try: recall
    """
    assert actor.player
    price = fare(actor)
    if not args:
        stops = (each for each in _areas_for(actor) if _may_ride(actor, each) and entry_of(each))
        known = ", ".join(each.name for each in stops) or "nowhere yet"
        cost = counted(price, "gold coin") if price else "nothing"
        tell(actor, f"The carrier will take you to: {known}. The fare is {cost}.")
        tell(actor, "In a town or at the way into an area, type: travel <place>", role=Role.HINT)
        return
    area = _named([each for each in _areas_for(actor) if entry_of(each)], args.words)
    if not _may_ride(actor, area):
        raise Refusal(f"You must find {area.name} on foot first. For the way, try: areas")
    here = actor.room.area_proto
    if not is_town(here) and actor.room_key != here.entry:
        raise Refusal("The cart stops only in towns and at the way into each area. Try: recall")
    entry = entry_of(area)
    assert entry
    there = Room.at(entry.key)
    if objection := _objection_to_going(actor, there):
        raise Refusal(objection)
    if actor.gold + actor.player.bank < price:
        raise Refusal(
            f"The fare is {counted(price, 'gold coin')}, and the carrier gives no credit."
        )
    debit(actor, price)
    if price:
        tell(actor, f"You pay the carrier {counted(price, 'gold coin')}.", role=Role.GOLD)
    for rider in [actor, *_passengers(actor, there)]:
        _carry(rider, there, "{actor} {climb} on the carrier's cart, which is already there.")


def _passengers(leader: Character, there: Room) -> list[Character]:
    riders = []
    for each in party_here(leader):
        if each.player and trails(each, leader):
            if objection := _objection_to_going(each, there):
                tell(each, f"You are left behind. {objection}", role=Role.WARNING)
            else:
                riders.append(each)
    return riders


def _objection_to_going(player: Character, there: Room) -> str | None:
    if player.foe or any(each.foe is player for each in player.room.people):
        return "Not in the middle of a fight! To get away, try: flee"
    if is_held(player) or not player.awake:
        return "You cannot move a foot."
    if player.room is there:
        return "You are there already."
    return objection_to_entering(player, there)


def _carry(player: Character, there: Room, leaving: str) -> None:
    act(leaving, actor=player)
    player.position = Position.STANDING
    transport(player, there)
    if player.exists:
        act("{actor} {are} set down in a cloud of dust.", actor=player, to=onlookers(player))


def _home_of(player: Character) -> Room:
    towns = {
        area.key: entry
        for area in _areas_for(player)
        if area.town and _knows(player, area) and (entry := entry_of(area))
    }
    here, start = player.live.area, world().library.landmarks.start
    is_plain = here in towns or all(each.key == start for each in towns.values())
    areas = [here] if is_plain else areas_by_distance(here)  # which reads some sixty rooms
    return Room.at(next((towns[key].key for key in areas if key in towns), start))


def _is_unheard(player: Character) -> bool:
    """Only for a while, or a room without magic or a way out would keep a character for good."""
    left = seconds_left(player, _WHISTLED, _WHISTLE_SECONDS)
    has_waited = 0 < left <= _WHISTLE_SECONDS - RECALL_SECONDS
    return player.room.has(RoomFlag.NO_MAGIC) and not (player.is_god or has_waited)


def objection_to_recall(player: Character) -> str | None:
    if _is_unheard(player):
        return "No whistle carries from this place. Try again from another, or in three minutes."
    if (seconds := seconds_left(player, "recall", RECALL_SECONDS)) and not player.is_god:
        return f"The horse is blown. Try again in {counted(ceil(seconds), 'second')}."
    return _objection_to_going(player, _home_of(player))


@command("recall", position=Position.RESTING, short="reca", speech=False, triggers=False)
def recall(actor: Character, args: Args) -> None:
    """recall: whistle for the carrier, and run behind his cart to the nearest town that you know.

    It costs 30 moves and no gold, and works once in three minutes. It does not work in a fight,
    and where magic fails you must whistle again after three minutes. Hirelings and servants come
    too; other players whistle for themselves.
    """
    if _is_unheard(actor) and not seconds_left(actor, _WHISTLED, _WHISTLE_SECONDS):
        actor.cooldowns[_WHISTLED] = world().now + _WHISTLE_SECONDS
    if objection := objection_to_recall(actor):
        raise Refusal(objection)
    actor.cooldowns.pop(_WHISTLED, None)
    actor.moves = max(0, actor.moves - RECALL_MOVES)
    actor.cooldowns["recall"] = world().now + RECALL_SECONDS
    _carry(actor, _home_of(actor), "{actor} {whistle}, and {catch} the tail of the carrier's cart.")
