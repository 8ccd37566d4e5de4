"""A call's final messages. A BBS clears the screen when its door exits, so they wait for a key."""

from contextlib import closing, suppress
from textwrap import wrap
from threading import Thread

from axefang.door.link import Link
from axefang.door.stdio import StdioLink, is_run_by_hand

READING_SECONDS = 4
PRESS_A_KEY = "Press a key."

_USUAL_WIDTH = 79


def turn_away(link: Link, words: str) -> None:
    """For a call that cannot begin. It closes the link."""
    with closing(link), suppress(OSError):
        if isinstance(link, StdioLink) and is_run_by_hand():
            return
        rows = ["", *wrap(words, _USUAL_WIDTH), PRESS_A_KEY, ""]
        link.write("\r\n".join(rows).encode("ascii", "replace"))
        reader = Thread(target=link.read, name="reader", daemon=True)
        reader.start()
        reader.join(READING_SECONDS)
