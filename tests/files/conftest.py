# ruff: noqa: E501
import pytest

from axefang.files.game_dir import GameDir
from axefang.files.world.build import write_world
from axefang.files.world.source import parse_world

INDEX = """
areas = ["town", "cave"]
start = "town:square"
morgue = "cave:pit"
starting_gear = ["town:spear"]
"""
TOWN = '''
[area]
name = "Town"

[rooms.square]
name = "Plaça del Drac 龍"
description = """
One
line.

Two."""
sector = "city"
lit = true
flags = ["no_mob", "private", "lawful"]
exits.down = { to = "cave:pit", noun = "grate", flags = ["isdoor", "locked"], lock = 3, hidden = true }
exits.up = { noun = "skylight" }
details.well = "Deep."
details.bucket = "Leaky."
loads = [
  { mob = "guard", wears = { wielded = "spear" }, carries = [{ obj = "bag", contents = ["ring"] }] },
  { obj = "bag", contents = [{ obj = "bag", contents = ["ring"] }, "spear"], count = 2 },
]

[mobs.guard]
name = "a guard"
acts = ["sentinel"]
damage = "2d4+1"
shop = "pub"
guild = "warrior"
ac = -30
abilities = { strength = 18 }

[mobs.master]
name = "a master"
guild = "necromancer"

[objects.spear]
name = "a spear"
type = "weapon"
values = { dice = 1, sides = 6, attack = "pierce" }
applies = { hitroll = 1, damroll = -2 }

[objects.bag]
name = "a bag"
type = "container"

[objects.ring]
name = "a ring"
keywords = "ééééééééééééééééééééééééééééééééééééééééééééé band"
'''
CAVE = """
[area]
name = "Cave"
levels = [2, 5]

[rooms.pit]
number = 4
name = "Pit"
exits.up = "town:square"

[rooms.nook]
name = "Nook"
exits.west = "pit"
loads = [{ mob = "town:master", count = 2 }]
"""


@pytest.fixture
def texts():
    return {"world.toml": INDEX, "town.toml": TOWN, "cave.toml": CAVE}


@pytest.fixture
def source(texts):
    return parse_world(texts)


@pytest.fixture
def game(tmp_path):
    return GameDir(tmp_path / "game")


@pytest.fixture
def built(game, source):
    write_world(game, source)
    return game


@pytest.fixture
def spoil():
    def flip(path, offset):
        data = bytearray(path.read_bytes())
        data[offset] ^= 0x55
        path.write_bytes(data)

    return flip


@pytest.fixture
def snapshot():
    return lambda root: {path: path.read_bytes() for path in root.rglob("*") if path.is_file()}
