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
case $0 in */*) here=${{0%/*}} ;; *) here=. ;; esac
exec {python} -P -m axefang "$here/{config}" "$@"
"""

_BATCH = """\
@echo off
rem For the BBS to run: DOOR.BAT NODE [--drop FILE] [other options]
{python} -P -m axefang "%~dp0{config}" %*
"""


def launch_script(game: GameDir) -> Path:
    return game.root / ("DOOR.BAT" if sys.platform == "win32" else "axe.sh")


def is_roots_alone(game: GameDir) -> bool:
    status = game.root.stat()
    return sys.platform != "win32" and status.st_uid == status.st_gid == 0


def set_up(game: GameDir, board: str, sysop: str) -> list[Path]:
    """Returns the files that it wrote. What is already there is left alone."""
    if not game.exists:
        with opened(game):
            pass
    # Hosts start doors with a bare PATH, so name this very Python where it can run the script.
    on_windows = sys.platform == "win32"
    shell_python = "python3" if on_windows else shlex.quote(sys.executable)
    batch_python = f'"{sys.executable}"'.replace("%", "%%") if on_windows else "python"
    batch = _BATCH.format(python=batch_python, config=CONFIG).replace("\n", "\r\n")
    texts = {
        CONFIG: config_text(board, sysop),
        "axe.sh": _SHELL.format(python=shell_python, config=CONFIG),
        # Not AXE.BAT: the manual's AXE.BAT calls the `axe` command, and would find this first.
        "DOOR.BAT": batch,
    }
    written = [game.root / name for name in texts if not (game.root / name).exists()]
    for path in written:
        # cmd.exe reads a batch file in the DOS code page.
        encoding = "oem" if on_windows and path.suffix == ".BAT" else "utf-8"
        write_file(path, texts[path.name].encode(encoding, "replace"))
        if path.suffix == ".sh":
            path.chmod(0o770)
    return written
