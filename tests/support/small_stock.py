"""A small stock game in two releases, and an area to add to it."""

import shutil

from axefang.files.game_dir import stock_data

_INDEX = (
    'areas = {}\nstart = "town:square"\nmorgue = "town:square"\nstarting_gear = ["town:club"]\n'
)
_TOWN = """
[area]
name = "Town"
directions = "Here"
[rooms.square]
name = "{square}"
exits.north = "yard"
{more}
loads = [{{ mob = "beadle", wears = {{ wielded = "club" }} }}, {{ obj = "chest" }}]
[rooms.yard]
name = "Yard"
exits.south = "square"
loads = [{{ mob = "rat", count = {rats} }}]
[mobs.beadle]
name = "the beadle"
[mobs.rat]
name = "a rat"
[objects.club]
name = "a club"
description = "{square} issue."
[objects.chest]
name = "a chest"
type = "container"
"""


def _area(name, rooms):
    parts = [f'[area]\nname = "{name}"\n[mobs.newt]\nname = "a newt"\n']
    parts += [f'[rooms.r{n}]\nname = "{name} {n}"\n' for n in range(rooms)]
    parts[-1] += 'loads = [{ mob = "newt", carries = ["peat"] }]\n[objects.peat]\nname = "peat"\n'
    return "".join(parts)


def _write(folder, **texts):
    folder.mkdir(parents=True)
    for name, text in texts.items():
        (folder / f"{name}.toml").write_text(text)
    return folder


def older_stock(folder):
    shutil.copytree(stock_data() / "text", folder / "text")
    town = _TOWN.format(square="Square", more="", rats=2)
    _write(
        folder / "world", world=_INDEX.format(["town", "cave"]), town=town, cave=_area("Cave", 1)
    )
    return folder


def newer_stock(folder, rooms=3):
    """A moor in place of the cave, another rat, and changes to a room, an object and MOTD."""
    shutil.copytree(stock_data() / "text", folder / "text")
    (folder / "text" / "MOTD").write_text("Newer.\n")
    town = _TOWN.format(square="Plaza", more='exits.west = "moor:r0"', rats=3)
    moor = _area("Moor", rooms)
    _write(folder / "world", world=_INDEX.format(["town", "moor"]), town=town, moor=moor)
    return folder


def loose_area(folder, rooms=3):
    return _write(folder, world='areas = ["fen"]\n', fen=_area("Fen", rooms))
