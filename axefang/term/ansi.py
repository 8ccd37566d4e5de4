"""The escape sequences that BBS terminals and xterm agree on, and the colour scheme."""

import io
import os
import re
from functools import lru_cache

from blessed import Terminal

from axefang.text import Role


def _terminal() -> Terminal:
    """NO_COLOR is the host's wish, not the caller's, but blessed obeys it even when forced."""
    hidden = {name: os.environ.pop(name) for name in ("NO_COLOR",) if name in os.environ}
    try:
        return Terminal("ansi-bbs", io.StringIO(), force_styling=True)
    finally:
        os.environ.update(hidden)


TERMINAL = _terminal()

SCHEME = {
    Role.PLAIN: "",
    Role.TITLE: "bold_yellow",
    Role.FRAME: "bold_blue",
    Role.LABEL: "cyan",
    Role.VALUE: "bold_white",
    Role.DIM: "cyan",
    Role.PROMPT: "bold_cyan",
    Role.COMMAND: "bold_white",
    Role.HINT: "cyan",
    Role.GOOD: "bold_green",
    Role.WARNING: "bold_yellow",
    Role.ROOM: "bold_cyan",
    Role.EXIT: "bold_green",
    Role.ITEM: "green",
    Role.MOB: "yellow",
    Role.PLAYER: "bold_white",
    Role.SPEECH: "bold_white",
    Role.TELL: "bold_magenta",
    Role.SHOUT: "bold_yellow",
    Role.HIT: "bold_green",
    Role.HURT: "bold_red",
    Role.MAGIC: "bold_magenta",
    Role.GOLD: "bold_yellow",
}


def _colour(style: str) -> str:
    """Fold a reset and the style into one sequence: every byte counts on a modem."""
    parameters = re.findall(r"\d+", getattr(TERMINAL, style)) if style else []
    return f"\x1b[{';'.join(['0', *parameters])}m"


COLOURS = {role: _colour(style) for role, style in SCHEME.items()}
NORMAL = COLOURS[Role.PLAIN]
HOME = str(TERMINAL.home)
CLEAR_SCREEN = NORMAL + str(TERMINAL.clear)
CLEAR_TO_END_OF_ROW = str(TERMINAL.clear_eol)
CLEAR_BELOW = "\x1b[J"
SCROLL_ALL = "\x1b[r"
REPORT_FAR_CORNER = "\x1b[255;255H\x1b[6n"
NEWLINE = "\r\n"


@lru_cache(maxsize=256)
def go_to(row: int, column: int = 1) -> str:
    return f"\x1b[{row};{column}H"


def scroll_between(top: int, bottom: int) -> str:
    return f"\x1b[{top};{bottom}r"


def left(columns: int) -> str:
    return str(TERMINAL.move_left(columns))
