"""A game of one life, from screen to screen."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from time import monotonic
from typing import Protocol

from axefang.call import Call
from axefang.call.speed import Speed
from axefang.door import Caller
from axefang.term.dialog import Dialog, EndPaint, Key, Paint, Wait
from axefang.term.keys import Name
from axefang.wanderer import views
from axefang.wanderer.attempt import Attempt
from axefang.wanderer.board import Frame
from axefang.wanderer.engine import WAIT, Outcome, Scoring
from axefang.wanderer.keys import Keys, Order
from axefang.wanderer.physics import Event
from axefang.wanderer.screen import load_screen

QUIT = "quitting the game"
FINISHED = "running out of screens"

_FRAME_SECONDS = 0.03
_MOST_FRAMES = 20
_WON_SECONDS = 0.7
_NEWS_SECONDS = 12


class Host(Protocol):
    """Stores the player's progress. Any of these methods may raise, to end the game."""

    def admits(self, number: int) -> bool:
        """Whether the player may go on to a screen."""

    def escaped(self, number: int, title: str) -> None: ...

    def news(self) -> str:
        """New text for the message line since the last call."""


class Wandering:
    """Its stats are current at every step, so they can be recorded however the game ends."""

    def __init__(
        self,
        call: Call,
        caller: Caller,
        host: Host,
        screens: Mapping[int, Path],
        number: int,
        keys: Keys,
        scoring: Scoring = Scoring.MAN_PAGE,
    ) -> None:
        self.number = number
        self.assisted = False  # by undo or restart
        self.cause: str | None = None  # of the game's end
        self._call, self._host, self._screens, self._keys = call, host, screens, keys
        self._slow = Speed(caller.baud).is_slow
        self._attempt = Attempt(load_screen(screens[number]), scoring)
        self._banked = 0
        self._loud = self._on_map = False
        self._remark = ""  # lasts until the next key
        self._news, self._news_until = "", 0.0
        self._next_key: str | None = None

    @property
    def score(self) -> int:
        return self._banked + self._attempt.game.score

    @property
    def death(self) -> str | None:
        game = self._attempt.game
        return game.cause if game.outcome is Outcome.DEAD else None

    def run(self) -> Dialog[None]:
        while self.cause is None:
            key = yield from self._key()
            meaning = self._keys.meaning(key)
            self._remark = ""
            if isinstance(meaning, Order):
                yield from self._obey(meaning)
            elif self.death:
                self.cause = self.death if key == Name.ENTER else None
            elif meaning:
                yield from self._move(meaning)
        yield EndPaint()

    def _key(self, page: list[views.Row] | None = None) -> Dialog[str]:
        key, self._next_key = self._next_key, None
        while key is None:
            if news := self._host.news():
                self._news, self._news_until = news, monotonic() + _NEWS_SECONDS
            yield Paint(page or views.picture(self._scene(), self._call.display))
            key = yield Key(interruptible=True)
        if monotonic() > self._news_until or not self._call.display.ansi:
            self._news = ""
        return key

    def _scene(self) -> views.Scene:
        game, key_for = self._attempt.game, self._keys.key_for
        remark = self._remark
        if self.death:
            remark = (
                f"Killed by {self.death}. Press {key_for(Order.UNDO)} to undo,"
                f" {key_for(Order.RESTART)} to restart, Enter to end."
            )
        return views.Scene(
            self.number,
            game,
            game.board,
            self._attempt.centre,
            self.score,
            self._keys,
            self._on_map,
            message=f"{remark} {self._news}".strip(),
            alarming=bool(self.death),
            is_fresh=not self._attempt.moves,
        )

    def _move(self, move: str) -> Dialog[None]:
        before = self._scene()
        game, start = self._attempt.game, self._attempt.game.player
        turn = self._attempt.play(move)
        if self._call.display.reader and move != WAIT and game.player == start:
            self._remark = "Blocked."
        if self._loud and {Event.DIAMOND, Event.CAGE}.intersection(turn.events):
            self._call.ring()
        if game.outcome is Outcome.WON:
            self._host.escaped(self.number, game.screen.title)
            self._remark = f"You are out of screen {self.number}!"
            yield Paint(views.picture(self._scene(), self._call.display))
            self._advance()
            yield Wait(_WON_SECONDS)
        elif self._call.display.ansi and not self._slow:
            yield from self._animate(replace(before, centre=self._attempt.centre), turn.frames)

    def _animate(self, scene: views.Scene, frames: Sequence[Frame]) -> Dialog[None]:
        """Show a turn up to its last frame. A key cuts that short, and is played next."""
        board = [list(row) for row in scene.board]
        stride = math.ceil(len(frames) / _MOST_FRAMES)
        shown = None
        for index, frame in enumerate(frames[:-1]):
            for (column, row), tile in frame:
                board[row][column] = tile
            if index % stride:
                continue
            moment = replace(scene, board=["".join(row) for row in board])
            if (picture := views.picture(moment, self._call.display)) != shown:
                yield Paint(shown := picture)
                if key := (yield Key(patience=_FRAME_SECONDS)):
                    self._next_key = key
                    return

    def _advance(self) -> None:
        number = next((each for each in self._screens if each > self.number), None)
        if number is None:
            self.cause = FINISHED
        elif self._host.admits(number):
            attempt = Attempt(load_screen(self._screens[number]), self._attempt.game.scoring)
            self._banked, self._attempt, self.number = self.score, attempt, number
        else:
            self._remark = f"Screen {number} opens once you have got out of this one."

    def _obey(self, order: Order) -> Dialog[None]:
        display = self._call.display
        match order:
            case Order.UNDO | Order.RESTART:
                self._go_back(order)
            case Order.MAP:
                scene = replace(self._scene(), on_map=True, message="Press a key.", alarming=False)
                board = views.without_monsters(scene.board)
                yield from self._key(views.picture(replace(scene, board=board), display))
            case Order.HELP:
                tiled = views.has_tiles(display) and not self._on_map
                for page in views.help_pages(self._keys, display, tiled):
                    yield from self._key(page)
            case Order.VIEW:
                self._on_map = not self._on_map
            case Order.CENTRE:
                self._attempt.centre = self._attempt.game.player
            case Order.LOUD | Order.QUIET:
                self._loud = order is Order.LOUD
                self._remark = f"The bell is {'on' if self._loud else 'off'}."
            case Order.JUMP if not self.death:
                self._advance()
            case Order.QUIT:
                self.cause = self.death or QUIT

    def _go_back(self, order: Order) -> None:
        if not self._attempt.moves:
            self._remark = "This is how the screen starts."
            return
        self.assisted = True
        if order is Order.UNDO:
            self._attempt.undo()
        else:
            self._attempt = Attempt(self._attempt.game.screen, self._attempt.game.scoring)
