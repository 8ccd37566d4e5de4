"""LOGS/gods.log: one line for each god command."""

import logging
import time

from axefang.files.disk import make_file, make_folder
from axefang.files.log import LARGEST_LOG
from axefang.node.dialogs import dialog
from axefang.node.visit import Visit
from axefang.term.dialog import Dialog

log = logging.getLogger(__name__)


@dialog("audit")
def write_audit(visit: Visit, deed: str) -> Dialog[None]:
    path = visit.hub.game.logs / "gods.log"
    line = "".join(each if each.isprintable() else ascii(each)[1:-1] for each in deed)
    try:
        make_folder(path.parent)
        make_file(path)
        with path.open("a", encoding="utf-8") as file:
            file.write(f"{time.strftime('%Y-%m-%d %H:%M:%S')} {line}\n")
            full = file.tell() > LARGEST_LOG
        if full:
            path.replace(path.with_suffix(".old"))
    except OSError as error:
        log.error("%s cannot be written (%s): %s", path, error.strerror, line)
    yield from ()
