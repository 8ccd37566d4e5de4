import logging

from axefang.files.help_table import read_help_table
from axefang.game.model.ruleset import is_modern
from axefang.game.parsing.area_help import area_topics
from axefang.game.parsing.help_topics import explain
from axefang.game.parsing.interpreter import rank_of
from axefang.node.dialogs import dialog
from axefang.node.screens.art import show_help_screen
from axefang.node.visit import Visit
from axefang.term.dialog import Dialog, Page, Say
from axefang.text import Role, Span, styled

log = logging.getLogger(__name__)

_MORE = styled(
    Span("help newbie", Role.COMMAND),
    " ",
    Span("help topics", Role.COMMAND),
    " ",
    Span("commands", Role.COMMAND),
)


@dialog("help")
def show_help(visit: Visit, question: str) -> Dialog[None]:
    """The files are read each time, so the sysop's edits show at once."""
    game = visit.hub.game
    if not question and game.help.is_file():
        yield from show_help_screen(game.help, visit.call.display)
        if visit.call.display.page:  # nothing in a file can be tapped
            yield Say(_MORE)
        return
    with visit.hub.reading():
        rank, modern = rank_of(visit.actor), is_modern()
        of_areas = area_topics(visit.actor)
    try:
        written = read_help_table(game.help_table)
    except OSError as error:
        log.info("No help topics from the sysop: %s", error)
        written = []
    yield Page(explain(question or "topics", rank, written, modern, of_areas))
