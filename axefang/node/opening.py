"""Fits the digest on the screen that it shares with the first room."""

from textwrap import wrap

from axefang.game.model.character import Character
from axefang.game.model.events import Message, Open, Status
from axefang.game.model.world import world
from axefang.game.post.digest import digest
from axefang.node.screens.views import lay_out
from axefang.term.dialog import Display, Page, Say
from axefang.text import Text, plain, styled

_SCREEN_ROWS = 24
_OTHER_ROWS = 5  # the digest's title, two blank rows, the status bar and the prompt


def prepend_digest(character: Character, node: int, display: Display) -> None:
    """Call it last in the login's transaction, with the character as it was on file."""
    lines: list[Text] = []
    for to, event in world().outbox:
        if to == node and not isinstance(event, Open | Status):
            for step in lay_out(event, display):
                if isinstance(step, Page):
                    lines += map(styled, step.lines)
                elif isinstance(step, Say):
                    lines.append(styled(step.words))
    taken = sum(len(wrap(plain(line), display.width)) or 1 for line in lines)
    if view := digest(character, display.width, _SCREEN_ROWS - _OTHER_ROWS - taken):
        world().outbox[:0] = [(node, view), (node, Message(()))]
