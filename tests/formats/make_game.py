"""Makes the game that stands for today's format version: python -m tests.formats.make_game"""

import shutil
from contextlib import closing
from pathlib import Path

from axefang.files.game_dir import GameDir
from axefang.files.layouts import VERSION
from axefang.files.passwords import hash_password
from axefang.files.world.build import start_game
from axefang.files.world.source import parse_world
from axefang.files.world.stock import Base
from axefang.game.characters.effects import bestow
from axefang.game.core.placement import create_item, equip
from axefang.game.fighting.death import die
from axefang.game.model.settings import Settings
from axefang.game.model.terms import Affect, Apply, Slot
from axefang.game.post.boards import pin
from axefang.game.post.mail import deliver
from tests.support.builders import Builder

INDEX = 'areas = ["mill"]\nstart = "mill:yard"\nmorgue = "mill:chapel"'
MILL = """
[area]
name = "The Mill"
levels = [1, 9]
entry = "yard"

[rooms.yard]
name = "Mill Yard"
description = "Flour dusts the cobbles."
sector = "city"
lit = true
details.wheel = "It turns."
exits.north = "chapel"
exits.down = { to = "cellar", noun = "grate", flags = ["isdoor", "closed", "locked"], lock = 3 }
loads = [{ mob = "miller", wears = { wielded = "flail" } }]

[rooms.chapel]
name = "Chapel"
lit = true
exits.south = "yard"

[rooms.cellar]
name = "Cellar"
lit = true
exits.up = { to = "yard", noun = "grate", flags = ["isdoor", "closed", "locked"], lock = 3 }
loads = [{ mob = "rat", count = 2 }, { obj = "sack", contents = ["ring"] }]

[mobs.miller]
name = "the miller"
level = 9
acts = ["sentinel"]
damage = "2d4+1"
talk.hello = "Mind the wheel."

[mobs.rat]
name = "a rat"
acts = ["sentinel"]

[objects.flail]
name = "a flail"
type = "weapon"
wear = ["take", "wield"]
values = { dice = 1, sides = 6 }
applies = { hitroll = 1, damroll = 2 }

[objects.sack]
name = "a sack"
type = "container"
wear = ["take"]
values = { capacity = 50 }

[objects.ring]
name = "a jet ring"
wear = ["take"]

[objects.key]
name = "an iron key"
type = "key"
wear = ["take"]
values = { lock = 3 }

[quests.rats]
name = "Rats"
giver = "miller"
offer = "Kill the rats."
thanks = "Quieter."
gives = ["key"]
goals = [{ kill = "rat", count = 2 }]
gold = 40
"""


def make(game):
    world = parse_world({"world.toml": INDEX, "mill.toml": MILL})
    start_game(game, world, Base(1, world, {}), settings=Settings(rent="free", daily_backups=0))
    game.help.write_text("Ask the miller.\n")
    game.motd.write_text("The mill is open.\n")
    game.help_table.write_text("MILL\nIt grinds.\n#\n")
    with (
        closing(Builder(game, "Hilda", 1, sysop=True)) as hilda,
        closing(Builder(game, "Osric", 2, level=6)) as osric,
    ):
        _play(osric)
        _build(hilda, osric.visit.character_id)
    shutil.rmtree(game.root / "BULLETINS")
    for path in game.data.iterdir():
        if path.name != "POST.DB":
            shutil.rmtree(path) if path.is_dir() else path.unlink()


def _play(osric):
    osric.type("talk miller", "unlock grate", "open grate", "down", "get sack", "alias k kill rat")
    with osric.hub.transaction():
        body = osric.visit.actor
        die(next(each for each in body.room.people if not each.player), body)
        body.gold = 77
        die(body, body)
        body.player.password = hash_password("millstone")
        equip(body, create_item("mill:flail", body, name="a notched flail"), Slot.WIELDED)
        create_item("mill:ring", create_item("mill:sack", create_item("mill:sack", body)), cost=9)
        bestow(body, "owl sight", 24, {Apply.WIS: 2}, [Affect.SANCTUARY])


def _build(hilda, osric_id):
    with hilda.hub.transaction() as world:
        body = hilda.visit.actor
        equip(body, create_item("mill:flail", body), Slot.WIELDED)
        deliver(body, world.find(osric_id), ["Welcome to the caf\u00e9."])
        pin(body, "general", ["Flour for sale."])
    hilda.type("alias home goto 0", "buildroom 1", "1", "Chapel of Ease", "7")
    hilda.type("buildroom 2", "1", "Wine Cellar", "9", "Casks line the walls.")


if __name__ == "__main__":
    folder = Path(__file__).parent / f"version-{VERSION}"
    folder.mkdir()  # one that is there is never made again
    make(GameDir(folder))
