"""One attempt at one screen: the game, the viewport and the undo history."""

from axefang.wanderer.board import Position
from axefang.wanderer.engine import Game, Outcome, Scoring, Turn
from axefang.wanderer.physics import Event
from axefang.wanderer.screen import Screen

_MOVES_A_SNAPSHOT = 50  # undo replays from the latest, so memory and delay both stay small


class Attempt:
    def __init__(self, screen: Screen, scoring: Scoring) -> None:
        self.game = Game(screen, scoring)
        self.centre = self.game.player
        self.moves: list[str] = []
        self._snapshots: list[tuple[Game, Position]] = []

    def play(self, move: str) -> Turn:
        if len(self.moves) % _MOVES_A_SNAPSHOT == 0:
            self._snapshots.append((self.game.copy(), self.centre))
        self.moves.append(move)
        turn = self.game.play(move)
        if Event.TELEPORT in turn.events:
            self.centre = self.game.player
        elif self.game.outcome is Outcome.PLAYING:
            self.centre = scrolled(self.centre, self.game.player)
        return turn

    def undo(self) -> None:
        """Take back the last move. There must be one."""
        self.game, self.centre = self._snapshots.pop()
        kept = len(self._snapshots) * _MOVES_A_SNAPSHOT
        self.moves, again = self.moves[:kept], self.moves[kept:-1]
        for move in again:
            self.play(move)


def scrolled(centre: Position, player: Position) -> Position:
    """The view stays still until the player nears its edge, and then jumps."""
    return Position(
        _followed(centre.column, player.column, slack=3, leap=6, least=4, most=35),
        _followed(centre.row, player.row, slack=2, leap=5, least=2, most=13),
    )


def _followed(centre: int, player: int, slack: int, leap: int, least: int, most: int) -> int:
    if player < centre - slack:
        return max(least, centre - leap)
    return min(most, centre + leap) if player > centre + slack else centre
