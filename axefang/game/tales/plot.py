"""A day's tale, assembled from the parts. It depends on nothing but them and the day."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple, TypeVar
from zlib import crc32

from msgspec.structs import replace

from axefang.game.model.terms import Direction
from axefang.game.private.dice import PortableDice
from axefang.game.tales.parts import Boon, Parts, Place, Puzzle, Spot, Twist

_T = TypeVar("_T")


class Kind(StrEnum):
    """Each is how a fork describes it."""

    START = "the beginning"
    FOE = "a foe"
    RIDDLE = "a riddle"
    TRAP = "a trap"
    CACHE = "loot"
    LAIR = "the end of it"


_KINDS = {"f": Kind.FOE, "r": Kind.RIDDLE, "t": Kind.TRAP, "c": Kind.CACHE}
# The rooms between the start and the lair. Two letters are a fork, whose ways meet again in the
# next room, so forks cannot be neighbours. Every way through has a puzzle, loot and three foes.
_PLANS = (
    "f c fr f t fc f",
    "r f ft c f fc f",
    "c f rt f fc f",
    "f tr c ff r fc f",
    "t f fc f rf c f",
    "fr f c ft f rt f",
    "f r ff c tf f",
    "c ft f r fc f tr f",
)


class Stop(NamedTuple):
    kind: Kind
    spot: Spot
    exits: dict[Direction, int]  # each to a place in `Plot.stops`
    right: int = 0  # a puzzle's right option, from 0
    gifts: tuple[tuple[Boon, str], ...] = ()


class Plot(NamedTuple):
    day: int
    teller: str
    twist: Twist
    place: Place
    stops: list[Stop]


def seed_of(day: int, purpose: str = "play") -> int:
    return crc32(f"{purpose} {day}".encode())


def plot_for(parts: Parts, day: int) -> Plot:
    """`day` is a date's ordinal."""
    dice = PortableDice(seed_of(day, "plot"))
    place = parts.places[day % len(parts.places)]  # in turn, so that none is back within a month
    hands: dict[Kind, Iterator[Spot]] = {
        Kind.FOE: _dealt("foes", parts.foes, day, _most("f")),
        Kind.RIDDLE: _dealt("riddles", parts.riddles, day, _most("r")),
        Kind.TRAP: _dealt("traps", parts.traps, day, _most("t")),
        Kind.CACHE: _dealt("caches", parts.caches, day, _most("c")),
    }
    gifts = {boon: iter(dice.sample(parts.gifts[boon], _most("c"))) for boon in Boon}
    side = dice.choice((Direction.EAST, Direction.WEST))
    stops, last = [Stop(Kind.START, place, {})], [0]
    for stage in next(_dealt("plans", _PLANS, day)).split():
        first = len(stops)
        for letter in dice.sample(stage, len(stage)):
            stops.append(_stop(_KINDS[letter], next(hands[_KINDS[letter]]), dice, gifts))
        last = _join(stops, last, list(range(first, len(stops))), side)
    stops.append(Stop(Kind.LAIR, place.foe, {}))
    _join(stops, last, [len(stops) - 1], side)
    teller = next(_dealt("tellers", parts.tellers, day))
    return Plot(day, teller, next(_dealt("twists", parts.twists, day)), place, stops)


def _most(letter: str) -> int:
    return max(plan.count(letter) for plan in _PLANS)


def _dealt(name: str, deck: Sequence[_T], day: int, hand: int = 1) -> Iterator[_T]:
    """The deck is shuffled only when it runs out, so near days share few parts."""
    shuffles, turn = divmod(day, len(deck) // hand)
    cards = PortableDice(seed_of(shuffles, name)).sample(deck, len(deck))
    return iter(cards[turn * hand :][:hand])


def _stop(kind: Kind, spot: Spot, dice: PortableDice, gifts: dict[Boon, Iterator[str]]) -> Stop:
    if isinstance(spot, Puzzle):
        options = tuple(dice.sample(spot.options, 3))
        return Stop(kind, replace(spot, options=options), {}, options.index(spot.options[0]))
    boons = dice.sample(list(Boon), 3) if kind is Kind.CACHE else []
    return Stop(kind, spot, {}, gifts=tuple((boon, next(gifts[boon])) for boon in boons))


def _join(stops: list[Stop], last: list[int], new: list[int], side: Direction) -> list[int]:
    """A fork is two sides of a square, so the map fits a grid. Returns `new`."""
    if len(last) == 2:
        for each, way in zip(last, (side, Direction.NORTH), strict=True):
            stops[each].exits[way] = new[0]
    else:
        stops[last[0]].exits.update(zip((Direction.NORTH, side), new, strict=False))
    return new
