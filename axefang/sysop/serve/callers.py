"""What is known of a caller who comes with no drop file."""

import re

from msgspec.structs import replace

from axefang.door import Caller
from axefang.door.negotiation import MTTS_ANSI, MTTS_READER, MTTS_UTF8, Negotiation

# By terminal type. Any other, or none, is taken for a BBS terminal, which shows CP437.
_ENCODINGS = {
    "utf-8": r".*utf-?8|xterm|screen|tmux|linux|rxvt|putty|vt[2-5]\d\d|vte|gnome|konsole|st-"
    r"|alacritty|kitty|foot|wezterm|mintty|iterm|nsterm|ms-terminal|tintin|mudlet|blightmud",
    "ascii": r"vt1\d\d|vt52|vtnt|dumb|unknown|network|mushclient|[cz]mud",
}
_WITHOUT_ANSI = ("dumb", "vt52")


def caller_on(protocol: str, terminal: str, alias: str = "", tag: str = "") -> Caller:
    """Only a board vouches for a caller. It sends no user number, so its tag stands in."""
    terminal = terminal.lower()
    suited = (encoding for encoding, types in _ENCODINGS.items() if re.match(types, terminal))
    return Caller(
        name=alias,
        user_key=tag or None,
        tag=tag,
        served=True,
        format=protocol,
        channel=protocol,
        ansi=terminal not in _WITHOUT_ANSI,
        encoding=next(suited, "cp437"),
    )


def telnet_caller(negotiation: Negotiation) -> Caller:
    caller = caller_on("telnet", next(iter(negotiation.types), ""))
    if (mtts := negotiation.mtts) is not None:
        return replace(
            caller,
            ansi=bool(mtts & MTTS_ANSI),
            encoding="utf-8" if mtts & MTTS_UTF8 else "ascii",
            sure_of_encoding=True,
            reader=bool(mtts & MTTS_READER),
        )
    if negotiation.line_mode and caller.encoding == "cp437":  # which no MUD client expects
        return replace(caller, encoding="ascii")
    return caller
