"""Makes a game directory that is ready for a BBS."""

import shlex
import sys
from pathlib import Path

from axefang.door import config_text
from axefang.files.disk import write_file
from axefang.files.tree import GameDir
from axefang.share.lifecycle import opened

CONFIG = "node.cfg"

_SHELL = """\
#!/bin/sh
# For the BBS to run: axe.sh NODE [--drop FILE] [other options]
exec {python} -m axefang "$(dirname "$0")/{config}" "$@"
"""

_BATCH = """\
@echo off
rem For the BBS to run: DOOR.BAT NODE [--drop FILE] [other options]
{python} -m axefang "%~dp0{config}" %*
"""


def set_up(game: GameDir, board: str, sysop: str) -> list[Path]:
    """Returns the files that it wrote. What is already there is left alone."""
    with opened(game):
        pass
    # Hosts start doors with a bare PATH, so name this very Python where it can run the script.
    on_windows = sys.platform == "win32"
    shell_python = "python3" if on_windows else shlex.quote(sys.executable)
    batch_python = f'"{sys.executable}"' if on_windows else "python"
    batch = _BATCH.format(python=batch_python, config=CONFIG).replace("\n", "\r\n")
    texts = {
        CONFIG: config_text(board, sysop),
        "axe.sh": _SHELL.format(python=shell_python, config=CONFIG),
        # Not AXE.BAT: the manual's AXE.BAT calls the `axe` command, and would find this first.
        "DOOR.BAT": batch,
    }
    written = [game.root / name for name in texts if not (game.root / name).exists()]
    for path in written:
        write_file(path, texts[path.name].encode())
        if path.suffix == ".sh":
            path.chmod(0o770)
    return written
