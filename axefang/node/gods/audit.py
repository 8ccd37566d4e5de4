"""LOGS/gods.log: one line for each god command."""

import logging

from axefang.files.log import append_line
from axefang.node.dialogs import dialog
from axefang.node.visit import Visit
from axefang.term.dialog import Dialog

log = logging.getLogger(__name__)


@dialog("audit")
def write_audit(visit: Visit, deed: str) -> Dialog[None]:
    append_line(visit.hub.game, "gods.log", deed)
    yield from ()
