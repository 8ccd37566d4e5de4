"""ZONES/<area>.added.gz: an area as it last arrived, the base of its next three-way update.

It outlives the area's removal, so that no other area gets the key that players' records hold.
"""

from pathlib import Path

from axefang.files.fields import plain
from axefang.files.game_dir import GameDir
from axefang.files.world._renaming import Renames
from axefang.files.world.source import WorldSource
from axefang.files.world.stock import VERSION, _packed, _read_packed, _Versioned

SUFFIX = ".added.gz"


class Added(_Versioned):
    source_key: str  # the area's key in the file that it came from
    world: WorldSource  # under this game's keys, without the records that the game already had
    renames: Renames
    origin: str = ""  # from `import-area`: the other game's records, as JSON

    @classmethod
    def of(cls, source_key: str, world: WorldSource, renames: Renames) -> "Added":
        return cls(VERSION, source_key, world, renames)

    def packed(self) -> bytes:
        return _packed(plain(self))


def added_file(game: GameDir, area: str) -> Path:
    return game.in_zones(area + SUFFIX)


def added_files(folder: Path) -> dict[str, Path]:
    """By area key."""
    paths = (path for path in sorted(folder.glob("*")) if path.name.lower().endswith(SUFFIX))
    return {path.name.lower().removesuffix(SUFFIX): path for path in paths}


def read_added(folder: Path) -> dict[str, Added]:
    return {key: _read_packed(path, Added) for key, path in added_files(folder).items()}
