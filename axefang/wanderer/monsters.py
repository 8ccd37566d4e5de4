"""The monster, which makes for the player, and its babies, which follow the left-hand wall."""

from typing import NamedTuple

from axefang.wanderer.board import Board, Cell, E, Heading, N, S, W, position_of
from axefang.wanderer.physics import Cave, Event, settle
from axefang.wanderer.tiles import (
    ARRIVAL,
    BABY,
    CAGE,
    DIAMOND,
    EARTH,
    EMPTY,
    FILLER,
    MONSTER,
    PLAYER,
)

EATEN = "a hungry monster"
_OPEN = {EMPTY, EARTH, PLAYER, CAGE, BABY}
_LEFT_OF = {E: N, S: E, W: S, N: W}  # in the order that a baby first looks for its wall


class Baby(NamedTuple):
    cell: Cell
    heading: Heading
    covered: str = EMPTY


def move_monster(cave: Cave, player: Cell) -> None:
    if (start := cave.monster) is None:
        return
    board, here, prey = cave.board, position_of(start), position_of(player)
    across = W if here.column > prey.column else E
    along = N if here.row > prey.row else S
    farther_across = abs(here.column - prey.column) > abs(here.row - prey.row)
    steps = (across, along) if farther_across else (along, across)
    end = next((start + step for step in steps if board[start + step] in (EMPTY, PLAYER)), start)
    board[start] = EMPTY
    if board[end] == PLAYER:
        cave.deaths.append(EATEN)
    board[end] = MONSTER
    cave.monster = end


def hatch(written: Board, cell: Cell) -> Baby:
    """A baby as it starts, given the board as the file has it."""

    def is_wall(side: Heading) -> bool:
        tile = written[cell + side]
        # The original chooses while loading, before it has blanked the cells still to come.
        return side in (E, S) if tile in (ARRIVAL, FILLER) else tile not in _OPEN

    return Baby(cell, next((heading for heading, left in _LEFT_OF.items() if is_wall(left)), E))


def move_baby(cave: Cave, baby: Baby) -> Baby | None:
    """The baby after one step, or None if that took it into a cage."""
    board, left = cave.board, _LEFT_OF[baby.heading]
    ways = (way for way in (left, baby.heading, -left) if board[baby.cell + way] in _OPEN)
    heading = next(ways, -baby.heading)
    if baby.covered != BABY:
        board[baby.cell] = baby.covered
    if baby.covered == EMPTY:
        settle(cave.sweep(baby.cell, heading))
    cell = baby.cell + heading
    covered = board[cell]
    if covered == CAGE:
        board[cell] = DIAMOND
        cave.events.append(Event.CAGE)
        return None
    if covered == PLAYER:
        cave.deaths.append("the little monsters")
    board[cell] = BABY
    return Baby(cell, heading, covered)
