"""What falls, flies, floats and explodes when a cell is disturbed.

One cell update (`wake`) causes others, thousands deep. So each is a generator that yields
the wakes that it causes, and `settle` runs them on a stack of its own.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from typing import Self

from axefang.wanderer.board import Board, Cell, E, Heading, N, S, W
from axefang.wanderer.tiles import (
    BACK_SLOPE,
    BALLOON,
    BOMB,
    BOULDER,
    EAST_ARROW,
    EMPTY,
    FORWARD_SLOPE,
    MONSTER,
    PLAYER,
    ROCK,
    THINGY,
    WEST_ARROW,
)

Chain = Iterator["Chain"]


class Event(StrEnum):
    BLOCKED = auto()
    DIAMOND = auto()
    CAPSULE = auto()
    TELEPORT = auto()
    CAGE = auto()
    MONSTER_KILLED = auto()
    EXPLOSION = auto()


@dataclass(frozen=True, eq=False)
class Mover:
    tile: str
    heading: Heading
    turns: dict[str, tuple[Heading, ...]]  # the sides that it tries, by what it runs into
    lands_on: tuple[str, ...]
    cause: str | None  # the cause of death, if it kills


def _turns(back: Heading, forward: Heading, *boulder: Heading) -> dict[str, tuple[Heading, ...]]:
    return {BACK_SLOPE: (back,), FORWARD_SLOPE: (forward,), BOULDER: boulder}


_CRUSHED = (EMPTY, MONSTER, BOMB)
_PIERCED = (*_CRUSHED, BALLOON)
_BOULDER = Mover(BOULDER, S, _turns(E, W, W, E), _CRUSHED, "a falling boulder")
_WEST_ARROW = Mover(WEST_ARROW, W, _turns(N, S, N, S), _PIERCED, "a speeding arrow")
_EAST_ARROW = Mover(EAST_ARROW, E, _turns(S, N, N, S), _PIERCED, "a speeding arrow")
_BALLOON = Mover(BALLOON, N, _turns(W, E, W, E), (EMPTY,), None)
_MOVERS = (_BOULDER, _WEST_ARROW, _EAST_ARROW, _BALLOON)
_THINGY_PUSHERS = (_BOULDER, _EAST_ARROW, _WEST_ARROW, _BALLOON)

_WAKEFUL = {EMPTY, BOULDER, BACK_SLOPE, FORWARD_SLOPE, MONSTER, PLAYER, BALLOON}
_SWEEPS = {
    E: (0, W, N, S, N + W, S + W),
    W: (0, E, S, N, S + E, N + E),
    S: (0, N, W, E, N + W, N + E),
    N: (0, S, E, W, S + E, S + W),
}
_BLAST = [down + across for down in (N, 0, S) for across in (W, 0, E)]
_AFTERSHOCKS = ((N + W, E), (S + W, N), (N + E, S), (S + E, W))


def settle(chain: Chain) -> None:
    stack = [chain]
    while stack:
        if (nested := next(stack[-1], None)) is None:
            stack.pop()
        else:
            stack.append(nested)


@dataclass
class Cave:
    """The board, and whatever else a wake can change."""

    board: Board
    monster: Cell | None  # the one that moves
    bounty_due: bool = False
    armed: bool = False
    deaths: list[str] = field(default_factory=list)  # one turn can hold several
    events: list[Event] = field(default_factory=list)

    def copy(self) -> Self:
        return replace(self, board=self.board.copy(), deaths=[*self.deaths], events=[])

    def stop_monster(self) -> None:
        self.monster = None
        self.events.append(Event.MONSTER_KILLED)

    def sweep(self, cell: Cell, heading: Heading) -> Chain:
        """Wake a cell that something has just left, and those beside and behind it."""
        for offset in _SWEEPS[heading]:
            yield self.wake(cell + offset)

    def wake(self, cell: Cell) -> Chain:
        """Move whatever can fall, fly or float into a cell."""
        board = self.board
        if board[cell] == THINGY:
            yield self._wake_around_thingy(cell)
        if board[cell] not in _WAKEFUL and not (board[cell] == BOMB and self.armed):
            return
        landings = {mover: self._landing(mover, cell) for mover in _MOVERS}
        for mover, landing in landings.items():
            if landing is None or not self._can_go(mover, cell, landing):
                continue
            start, ahead = cell - mover.heading, landing + mover.heading
            board.begin_frame()
            board[start] = EMPTY
            if mover.cause:
                self.armed = True
                # The original looks for an east arrow's bomb where a west arrow would land.
                fuse = landings[_WEST_ARROW] if mover is _EAST_ARROW else landing
                if fuse is not None and board[fuse] == BOMB:
                    yield self._explode(fuse)
                    return
            yield self._land(mover, start, landing)
            # The blow falls on the cell ahead even if the mover has since rolled elsewhere.
            if mover.cause and self._strike(ahead, mover.cause):
                return
        if board[cell] == EMPTY:
            yield self._draw_thingy(cell)

    def _landing(self, mover: Mover, cell: Cell) -> Cell | None:
        board = self.board
        if board[cell] not in mover.turns:
            return cell
        for side in mover.turns[board[cell]]:
            clear = board[cell] != BOULDER or board[cell + side] == EMPTY
            if clear and board[cell + side - mover.heading] == EMPTY:
                return cell + side
        return None

    def _can_go(self, mover: Mover, cell: Cell, landing: Cell) -> bool:
        return (
            self.board[cell - mover.heading] == mover.tile
            and self.board[landing] in mover.lands_on
            and not (mover is _BALLOON and self.board[cell] in (BALLOON, BOMB))
        )

    def _land(self, mover: Mover, start: Cell, landing: Cell) -> Chain:
        self._crush_monster(landing)
        self.board[landing] = mover.tile
        yield self.wake(landing + mover.heading)
        if mover.cause:
            self.armed = False
        yield self.sweep(start, mover.heading)

    def _strike(self, cell: Cell, cause: str) -> bool:
        """Kill what stands in a cell, and say whether that was the player."""
        self._crush_monster(cell)
        if fatal := self.board[cell] == PLAYER:
            self.deaths.append(cause)
        return fatal

    def _crush_monster(self, cell: Cell) -> None:
        if self.board[cell] == MONSTER:
            self.board[cell] = EMPTY
            self.bounty_due = True
            self.stop_monster()

    def _wake_around_thingy(self, cell: Cell) -> Chain:
        deaths = len(self.deaths)
        for side in (N, S, W, E):
            if self.board[cell + side] == EMPTY:
                yield self.wake(cell + side)
        del self.deaths[deaths:]

    def _draw_thingy(self, cell: Cell) -> Chain:
        board = self.board
        for pusher in _THINGY_PUSHERS:
            thingy, start = cell - pusher.heading, cell - 2 * pusher.heading
            if board[thingy] == THINGY and board[start] == pusher.tile:
                board.begin_frame()
                board[cell], board[thingy], board[start] = THINGY, pusher.tile, EMPTY
                yield self.wake(cell + pusher.heading)
                yield self.sweep(start, -pusher.heading)
                return

    def _explode(self, bomb: Cell) -> Chain:
        board, deaths = self.board, len(self.deaths)
        self.events.append(Event.EXPLOSION)
        board[bomb] = EMPTY
        for cell in (bomb + offset for offset in _BLAST):
            if board[cell] == ROCK:
                continue
            self._strike(cell, "an exploding bomb")
            if board[cell] == BOMB:
                yield self._explode(cell)
            board[cell] = EMPTY
        if len(self.deaths) == deaths:
            for corner, heading in _AFTERSHOCKS:
                yield self.sweep(bomb + corner, heading)
