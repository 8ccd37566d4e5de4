import gc
import os
import shutil
from contextlib import ExitStack
from itertools import count
from pathlib import Path
from random import Random

import pytest

from axefang.game.core import hooks
from tests.support.stock import QUICK_SCRYPT, copy_stock_game
from tests.support.town import proving_ground, town_of

# Or each of hundreds of door processes would compile the whole package anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


@pytest.fixture(autouse=True)
def short_cuts(request, monkeypatch):
    """In this process only, and not where files are themselves the subject."""
    if not request.path.is_relative_to(Path(__file__).with_name("files")):
        monkeypatch.setattr("axefang.share.lifecycle.create_game", copy_stock_game)
        monkeypatch.setattr("axefang.files.passwords._COST", QUICK_SCRYPT)


@pytest.fixture(autouse=True)
def seeded_hubs(monkeypatch):
    """Each hub in this process rolls dice of its own, and the same ones in every run."""
    seeds = count()
    monkeypatch.setattr("axefang.share.hub.Random", lambda: Random(next(seeds)))


@pytest.fixture
def samples():
    """Files written by other programs, which are not ours to ship."""
    if not (folder := os.environ.get("AXEFANG_SAMPLES")):
        pytest.skip("AXEFANG_SAMPLES does not name a folder of samples")
    return Path(folder)


@pytest.fixture
def tool():
    """Find a system program. Without it a test skips, except under CI, where it fails."""

    def find(name):
        if path := shutil.which(name):
            return path
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        return stop(f"{name} is not installed")

    return find


@pytest.fixture
def build_town():
    """Make a town with more TOML in its area, or other settings. Its rules are classic."""
    with ExitStack() as towns:
        yield lambda extra="", **options: towns.enter_context(
            town_of(proving_ground(extra), **{"rules": "classic"} | options)
        )


@pytest.fixture
def town(build_town):
    return build_town()


# `make test-slow` runs these, so that `make test` takes under five minutes.
SLOW = (
    "tests/hosts/",
    "tests/fuzz/",
    "tests/calls/test_faults.py",
    "tests/calls/test_launch.py",
    "tests/calls/test_line.py",
    "tests/calls/test_terminals.py",
    "tests/calls/test_vouching.py",
    "tests/formats/test_upgrading.py",
    "tests/calls/test_what_loads.py",
    "tests/game/test_random_play.py",
    "tests/sysop/keeping/test_damage.py",
    "tests/sysop/keeping/test_every_file.py",
    "tests/sysop/keeping/test_tale_and_monster.py",
    "tests/sysop/test_whole_changes.py",
    "tests/world/test_pace.py",
    "tests/world/test_quests.py",
)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.nodeid.startswith(SLOW):
            item.add_marker("slow")


def pytest_addoption(parser):
    parser.addoption("--reverse-ties", action="store_true", help="Reverse each stage of each hook.")


def pytest_configure(config):
    if config.getoption("--reverse-ties"):
        hooks.load_rules()
        for hook in [each for each in gc.get_objects() if isinstance(each, hooks.Hook)]:
            hook._listeners.reverse()
            hook._listeners.sort(key=hook._ranks.get)
