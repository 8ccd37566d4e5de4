"""The escape sequences that BBS terminals and xterm agree on, and the colour scheme."""

from functools import lru_cache

from axefang.text import Role

_INKS = ("black", "red", "green", "yellow", "blue", "magenta", "cyan", "white")
_PARAMETERS = {"bold": 1} | {name: code for code, name in enumerate(_INKS, 30)}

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
    parameters = "".join(f";{_PARAMETERS[word]}" for word in style.split("_") if word)
    return f"\x1b[0{parameters}m"


COLOURS = {role: _colour(style) for role, style in SCHEME.items()}
NORMAL = COLOURS[Role.PLAIN]
HOME = "\x1b[H"
CLEAR_SCREEN = f"{NORMAL}\x1b[2J{HOME}"
CLEAR_TO_END_OF_ROW = "\x1b[K"
CLEAR_BELOW = "\x1b[J"
SCROLL_ALL = "\x1b[r"
TO_LAST_ROW = "\r\x1b[255B"
REPORT_CURSOR = "\x1b[6n"
REPORT_FAR_CORNER = f"\x1b[255;255H{REPORT_CURSOR}"
NEWLINE = "\r\n"


@lru_cache(maxsize=256)
def go_to(row: int, column: int = 1) -> str:
    return f"\x1b[{row};{column}H"


def scroll_between(top: int, bottom: int) -> str:
    """The game never sends this: see `frame`."""
    return f"\x1b[{top};{bottom}r"


def left(columns: int) -> str:
    return f"\x1b[{columns}D"


def right(columns: int) -> str:
    return f"\x1b[{columns}C" if columns else ""


def up(rows: int) -> str:
    return "\x1b[A" if rows == 1 else f"\x1b[{rows}A"
