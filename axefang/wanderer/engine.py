"""One screen of Wanderer, a turn at a time. The same moves always give the same game."""

from copy import copy
from enum import Enum, StrEnum, auto
from typing import NamedTuple, Self

from axefang.wanderer import tiles
from axefang.wanderer.board import Board, Cell, E, Frame, Heading, N, Position, S, W, position_of
from axefang.wanderer.monsters import EATEN, hatch, move_baby, move_monster
from axefang.wanderer.physics import Cave, Event, settle
from axefang.wanderer.screen import Screen

HEADINGS = {"h": W, "j": S, "k": N, "l": E}
WAIT = " "

_CAPSULE_MOVES = 250
_EXIT_POINTS = 250
_MONSTER_POINTS = 100
_STEP_POINTS = {tiles.EMPTY: 0, tiles.EARTH: 1, tiles.CAPSULE: 5, tiles.DIAMOND: 10}
_FATAL = {
    tiles.MINE: "an exploding landmine",
    tiles.MONSTER: EATEN,
    tiles.BABY: "walking into a monster",
}
_PUSHABLE = {
    tiles.BOULDER: (E, W),
    tiles.BALLOON: (E, W),
    tiles.WEST_ARROW: (N, S),
    tiles.EAST_ARROW: (N, S),
    tiles.THINGY: (N, E, S, W),
}
_BLANKS = str.maketrans({tiles.ARRIVAL: tiles.EMPTY, tiles.FILLER: tiles.EMPTY})


class Scoring(Enum):
    """The releases differ only in what a teleport or a cage is worth."""

    MAN_PAGE = 50
    RELEASE_3_2 = 20


class Outcome(StrEnum):
    PLAYING = auto()
    WON = auto()
    DEAD = auto()


class Turn(NamedTuple):
    """Applying the frames in order takes the old board to the new one."""

    frames: list[Frame]
    events: list[Event]


class Game:
    def __init__(self, screen: Screen, scoring: Scoring = Scoring.MAN_PAGE) -> None:
        written = Board(screen.rows)
        self.screen = screen
        self.scoring = scoring
        self.outcome = Outcome.PLAYING
        self.score = 0
        self.moves_left = screen.move_limit
        self.diamonds = 0
        self.needed = len(written.find(tiles.DIAMOND) + written.find(tiles.CAGE))
        self._player = written.find(tiles.PLAYER)[-1]
        self._arrival = _last(written.find(tiles.ARRIVAL))
        self._babies = [hatch(written, cell) for cell in written.find(tiles.BABY)]
        board = Board([row.translate(_BLANKS) for row in screen.rows])
        self._cave = Cave(board, _last(written.find(tiles.MONSTER)))

    @property
    def board(self) -> list[str]:
        return self._cave.board.rows()

    @property
    def player(self) -> Position:
        return position_of(self._player)

    @property
    def cause(self) -> str | None:
        """What killed the player: the last thing, if several did."""
        return self._cave.deaths[-1] if self._cave.deaths else None

    @property
    def monster_alive(self) -> bool:
        return self._cave.monster is not None

    def copy(self) -> Self:
        twin = copy(self)
        twin._cave = self._cave.copy()
        twin._babies = self._babies.copy()
        return twin

    def play(self, move: str) -> Turn:
        """Take a turn. Any move but h, j, k or l is a wait, and none counts once the game ends."""
        cave = self._cave
        cave.events = []
        if self.outcome is Outcome.PLAYING:
            self._player_acts(HEADINGS.get(move))
        if self.outcome is Outcome.PLAYING:
            self._monsters_act()
            if cave.deaths:
                self.outcome = Outcome.DEAD
        return Turn(cave.board.take_frames(), cave.events)

    def _player_acts(self, heading: Heading | None) -> None:
        cave = self._cave
        if heading is None or self._player + heading not in cave.board:
            self._use_move()
            return
        tile = cave.board[self._player + heading]
        if tile in _STEP_POINTS:
            self._step(tile, heading)
        elif tile in _FATAL:
            cave.deaths.append(_FATAL[tile])
        elif tile == tiles.EXIT and self.diamonds == self.needed:
            self.score += _EXIT_POINTS
            self.outcome = Outcome.WON
        elif tile == tiles.TELEPORT:
            self._teleport(self._player + heading)
        elif self._can_push(tile, heading):
            self._push(tile, heading)
        else:
            cave.events.append(Event.BLOCKED)

    def _use_move(self) -> None:
        if self.moves_left is not None:
            self.moves_left -= 1
            if self.moves_left == 0:
                self._cave.deaths.append("running out of time")

    def _go(self, cell: Cell) -> Cell:
        """Put the player on a cell, and return the one vacated."""
        vacated, self._player = self._player, cell
        self._cave.board[vacated] = tiles.EMPTY
        self._cave.board[cell] = tiles.PLAYER
        return vacated

    def _step(self, tile: str, heading: Heading) -> None:
        self.score += _STEP_POINTS[tile]
        if tile == tiles.DIAMOND:
            self.diamonds += 1
            self._cave.events.append(Event.DIAMOND)
        elif tile == tiles.CAPSULE:
            self._cave.events.append(Event.CAPSULE)
            if self.moves_left is not None:
                self.moves_left += _CAPSULE_MOVES
        vacated = self._go(self._player + heading)
        settle(self._cave.sweep(vacated, heading))
        self._use_move()

    def _teleport(self, teleport: Cell) -> None:
        cave = self._cave
        cave.board[teleport] = tiles.EMPTY
        if self._arrival is None:
            cave.events.append(Event.BLOCKED)
            return
        self.score += self.scoring.value
        cave.events.append(Event.TELEPORT)
        vacated = self._go(self._arrival)
        corners = (vacated + corner for corner in (N + E, S + E, S + W, N + W))
        for cell in (teleport, vacated, *corners):
            settle(cave.wake(cell))
            if cave.deaths:
                break

    def _can_push(self, tile: str, heading: Heading) -> bool:
        beyond = self._cave.board[self._player + 2 * heading]
        yields = beyond == tiles.EMPTY or (beyond == tiles.MONSTER and tile != tiles.BALLOON)
        return yields and heading in _PUSHABLE.get(tile, ())

    def _push(self, tile: str, heading: Heading) -> None:
        cave, beyond = self._cave, self._player + 2 * heading
        if cave.board[beyond] == tiles.MONSTER:
            self.score += _MONSTER_POINTS
            cave.stop_monster()
        cave.board[beyond] = tile
        vacated = self._go(self._player + heading)
        if tile == tiles.THINGY:
            settle(cave.sweep(vacated, heading))
        else:
            for cell in _woken_by_push(tile, vacated, heading):
                settle(cave.wake(cell))
        self._use_move()

    def _monsters_act(self) -> None:
        cave = self._cave
        if cave.bounty_due:
            cave.bounty_due = False
            self.score += _MONSTER_POINTS
        deaths = len(cave.deaths)  # only a death that they cause stops them
        cave.board.begin_frame()
        move_monster(cave, self._player)
        waiting, self._babies = self._babies, []
        for baby in waiting:
            moved = move_baby(cave, baby) if len(cave.deaths) == deaths else baby
            if moved is None:
                self.score += self.scoring.value
            else:
                self._babies.append(moved)


def _last(cells: list[Cell]) -> Cell | None:
    return cells[-1] if cells else None


def _woken_by_push(tile: str, vacated: Cell, heading: Heading) -> tuple[Cell, ...]:
    beyond = vacated + 2 * heading
    if heading in (N, S):
        flank = vacated if heading == S else vacated + N
        return vacated, flank + W, flank + E, beyond + W, beyond + E
    onward = S if tile == tiles.BOULDER else N
    return beyond + onward, vacated - heading, vacated, vacated - onward, vacated + onward


def replay(screen: Screen, moves: str, scoring: Scoring = Scoring.MAN_PAGE) -> dict[str, object]:
    """Where some moves lead, ready for JSON."""
    game = Game(screen, scoring)
    for move in moves:
        game.play(move)
    return {
        "outcome": game.outcome.value,
        "score": game.score,
        "moves_left": game.moves_left,
        "diamonds": game.diamonds,
        "cause": game.cause,
        "board": game.board,
    }
