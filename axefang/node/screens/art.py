"""Screens that come from files."""

import logging
from pathlib import Path

from axefang.files.tree import stock_data
from axefang.node.visit import Visit
from axefang.term.dialog import Dialog, Draw, Say
from axefang.text import Role, Span

log = logging.getLogger(__name__)

ART_COLUMNS = 78


def show_title(visit: Visit) -> Dialog[None]:
    display = visit.call.display
    if display.ansi and display.encoding != "ascii" and display.width >= ART_COLUMNS:
        yield Draw((stock_data() / "art" / "title.ans").read_bytes(), clear=True)
    else:
        yield Say(Span("A X E   &   F A N G", Role.TITLE))
    yield Say(Span("─" * min(display.width, ART_COLUMNS), Role.FRAME))
    if visit.board:
        yield Say(f"Welcome, caller of {visit.board}.")
    yield Say(Span("Give your character's name, or a new name to begin.", Role.HINT))


def show_file(path: Path) -> Dialog[None]:
    """The sysop may have removed it, which means that there is nothing to show."""
    try:
        art = path.read_bytes()
    except OSError as error:
        log.info("Nothing to show: %s", error)
    else:
        yield Draw(art, paged=True)
        yield Say()
