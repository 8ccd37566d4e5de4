"""A short call to an installed copy: python -m tests.hosts.short_call FOLDER_OF_ITS_PROGRAMS"""

import os
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.board import Board


def short_call(board, programs):
    board.remove_game()
    elsewhere = {"cwd": board.folder, "env": {"PATH": os.defpath, "HOME": str(board.folder)}}

    def run(program, *words):
        return subprocess.check_output([programs / program, *words], text=True, **elsewhere)

    ann = board.piped([programs / "axefang", "local"], **elsewhere).create("Ann")
    bob = board.piped([programs / "axefang", "local"], **elsewhere).create("Bob")
    bob.do("\x1b[Dtell ann well met", "well met")  # an arrow key loads blessed
    ann.expect("well met")
    bob.quit()
    ann.quit()
    assert "Ann" in run("axefang", "players", "list")
    assert "No problems." in run("axefang", "check")
    run("axefang", "backup")
    assert "score" in run("wanderer", "-s").lower()
    assert "ERROR" not in board.log, board.log


if __name__ == "__main__":
    with TemporaryDirectory() as folder, closing(Board(Path(folder))) as board:
        short_call(board, Path(sys.argv[1]))
    print("The call went well.")
