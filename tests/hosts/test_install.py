"""What a sysop installs, in a clean environment. Slow: run with `make test-install`."""

import os
import subprocess
import sys
import venv
from pathlib import Path

import pytest

REPO = Path(__file__).parents[2]

pytestmark = [pytest.mark.install, pytest.mark.timeout(600)]


def wheel(folder):
    pip = [sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps"]
    subprocess.run([*pip, "--wheel-dir", folder, REPO], check=True)
    return next(folder.glob("axefang-*.whl"))


def git_url(folder):
    """This installs the last commit, without what is not yet committed."""
    return "git+" + REPO.as_uri()


@pytest.mark.parametrize("source", [wheel, git_url])
def test_a_clean_install_plays_from_another_folder(board, source):
    board.remove_game()
    programs = board.folder / "venv" / "bin"
    venv.create(programs.parent)
    pip = [sys.executable, "-m", "pip", "--python", programs / "python", "install", "--quiet"]
    subprocess.run([*pip, source(board.folder)], check=True)
    elsewhere = {"cwd": board.folder, "env": {"PATH": os.defpath, "HOME": str(board.folder)}}
    board.piped([programs / "axefang", "local"], **elsewhere).create("Ann").quit()
    assert board.show("Ann")["level"] == 25
    scores = subprocess.check_output([programs / "wanderer", "-s"], text=True, **elsewhere)
    assert "score" in scores.lower()
