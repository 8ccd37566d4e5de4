"""Fits the digest, the first room and the login's notices on one screen."""

from msgspec.structs import replace

from axefang.game.model.character import Character
from axefang.game.model.events import Event, Message
from axefang.game.model.views import RoomView
from axefang.game.post.digest import LEAST_ROWS, digest, rows_wanted
from axefang.node.screens.columns import wrapped
from axefang.node.screens.views import lay_out
from axefang.term.dialog import Display, Page, Say
from axefang.text import Role, plain, styled

_OTHER_ROWS = 5  # the digest's title, two blank rows, the status bar and the prompt


def fit_opening(character: Character, events: list[Event], display: Display) -> list[Event]:
    """The login's events, with the digest first. The character is as it was on file.

    For a returning caller, the room's description and map give way first. Then notices move to
    `recap`, advice before news. Warnings stay, even if the screen must scroll.
    """
    assert character.player
    events = list(events)
    moved: list[str] = []

    def rows_left() -> int:
        return display.rows - _OTHER_ROWS - sum(_height(each, display) for each in events)

    def is_over() -> bool:
        """With nothing to tell, there is no title or blank row either."""
        if rows_left() >= LEAST_ROWS:
            return False
        return bool(moved) or rows_left() < (rows_wanted(character, display.width) or -2)

    if (character.player.last_played or character.level > 1) and is_over():
        events = [_shortened(each) for each in events]
        notices = [each for each in events if isinstance(each, Message) and _can_wait(each)]
        notices.sort(key=lambda each: each.text[0].role is Role.HINT)
        while notices and is_over():
            events.remove(notice := notices.pop())
            moved.append(plain(notice.text))
    view = digest(character, display.width, rows_left(), moved[::-1])
    return [view, Message(()), *events] if view else events


def _shortened(event: Event) -> Event:
    return replace(event, description="", plots=[]) if isinstance(event, RoomView) else event


def _can_wait(notice: Message) -> bool:
    if not notice.text or notice.speaker is not None:
        return False
    return notice.text[0].role is not Role.WARNING and not plain(notice.text).startswith("Guide:")


def _height(event: Event, display: Display) -> int:
    rows = 0
    for step in lay_out(event, display):
        if isinstance(step, Page | Say):
            for line in step.lines if isinstance(step, Page) else [step.words]:
                rows += len(list(wrapped(styled(line), display.width, display))) or 1
    return rows
