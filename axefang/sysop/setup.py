"""Makes a game directory that is ready for a BBS."""

import os
import re
import shlex
import shutil
import sys
from pathlib import Path

from axefang.door import config_text, read_config
from axefang.door.config import config_renamed
from axefang.door.errors import printable
from axefang.files.disk import write_file
from axefang.files.game_dir import GameDir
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

# How this system's script names its Python.
_PYTHON = re.compile(
    r'(?m)^@?("[^"]+"|\S+)(?= -P -m axefang )'
    if sys.platform == "win32"
    else r"(?m)(?<=^exec )(.+?)(?= -P -m axefang )"
)
# cmd.exe reads a batch file in the DOS code page.
_SCRIPT_ENCODING = "oem" if sys.platform == "win32" else "utf-8"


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
    on_windows = sys.platform == "win32"
    shell_python = "python3" if on_windows else _this_python()
    batch_python = _this_python() if on_windows else "python"
    batch = _BATCH.format(python=batch_python, config=CONFIG).replace("\n", "\r\n")
    texts = {
        CONFIG: config_text(board, sysop),
        "axe.sh": _SHELL.format(python=shell_python, config=CONFIG),
        # Not AXE.BAT: the manual's AXE.BAT calls the `axe` command, and would find this first.
        "DOOR.BAT": batch,
    }
    written = [game.root / name for name in texts if not (game.root / name).exists()]
    for path in written:
        encoding = _SCRIPT_ENCODING if path == launch_script(game) else "utf-8"
        mode = 0o770 if path.suffix == ".sh" else None
        write_file(path, texts[path.name].encode(encoding, "replace"), mode)
    return written


def _this_python() -> str:
    """Hosts start doors with a bare PATH, so a script names this very Python."""
    if sys.platform == "win32":
        return f'"{sys.executable}"'.replace("%", "%%")
    return shlex.quote(sys.executable)


def lost_python(game: GameDir) -> str | None:
    """The Python that the launch script names, if it is gone."""
    if not (launch_script(game).is_file() and (named := _PYTHON.search(_script_text(game)))):
        return None
    try:
        (python,) = shlex.split(named[1], posix=sys.platform != "win32")
    except ValueError:  # The sysop has made it something of their own.
        return None
    if sys.platform == "win32":
        python = python.strip('"').replace("%%", "%")
    python = os.path.expandvars(os.path.expanduser(python))  # noqa: PTH111 (never raises)
    return None if "$" in python or shutil.which(python) else python


def repair_script(game: GameDir) -> None:
    """Put this Python in the script. The sysop's own changes to it stay."""
    text = _PYTHON.sub(lambda _: _this_python(), _script_text(game))
    write_file(launch_script(game), text.encode(_SCRIPT_ENCODING, "surrogateescape"))


def _script_text(game: GameDir) -> str:
    return launch_script(game).read_bytes().decode(_SCRIPT_ENCODING, "surrogateescape")


def rename(game: GameDir, board: str | None, sysop: str | None) -> bool:
    """Put the names that are given in the config. Returns whether that changed it."""
    path = game.root / CONFIG
    config = read_config(path, 1)
    names = config.board if board is None else board, config.sysop if sysop is None else sysop
    if changed := tuple(map(printable, names)) != (config.board, config.sysop):
        write_file(path, config_renamed(path, *names).encode())
    return changed
