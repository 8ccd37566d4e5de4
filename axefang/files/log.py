"""The logs, which every node appends to. A node's stderr may be the caller's screen."""

import errno
import logging
import time
from contextlib import suppress
from pathlib import Path

from axefang.files.disk import make_file, make_folder
from axefang.files.game_dir import GameDir

LARGEST_LOG = 1_000_000
CHAT_LOG = "chat.log"


def _append(path: Path, line: str) -> None:
    """Opens the file for each entry, so that any node can roll it over."""
    make_file(path)
    if path.is_fifo():  # opening it would wait for a reader
        raise OSError(errno.EINVAL, "it is a pipe")
    with path.open("a", encoding="utf-8", errors="backslashreplace") as file:
        file.write(f"{line}\n")
        full = file.tell() > LARGEST_LOG
    if full:
        with suppress(OSError):  # the next entry tries again
            path.replace(path.with_suffix(".old"))


class _LogFile(logging.Handler):
    def __init__(self, game: GameDir) -> None:
        super().__init__()
        self._game = game
        self.took_last_entry = False

    def emit(self, record: logging.LogRecord) -> None:
        self.took_last_entry = False
        with suppress(OSError):  # a full disk must not end a call
            path = self._game.logs / "axefang.log"
            if self._game.data.joinpath("LOCKS").exists():  # or the folder is not ours
                make_folder(path.parent)
            _append(path, self.format(record))
            self.took_last_entry = True


def log_to(game: GameDir) -> None:
    logging.basicConfig(
        level=logging.INFO,
        format="%(asctime)s [%(process)d] %(levelname)s %(message)s",
        handlers=[_LogFile(game)],
        force=True,
    )


def took_last_entry() -> bool:
    return any(
        isinstance(each, _LogFile) and each.took_last_entry for each in logging.root.handlers
    )


def append_line(game: GameDir, name: str, words: str) -> None:
    """Add one dated line to a log other than the main one, which gets it if that fails."""
    path = game.logs / name
    line = "".join(each if each.isprintable() else ascii(each)[1:-1] for each in words)
    try:
        make_folder(path.parent)
        _append(path, f"{time.strftime('%Y-%m-%d %H:%M:%S')} {line}")
    except OSError as error:
        logging.getLogger(__name__).error(
            "%s cannot be written (%s): %s", path, error.strerror, line
        )
