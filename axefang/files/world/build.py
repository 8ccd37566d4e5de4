"""Makes a game directory, and the world files in it."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from string import ascii_uppercase

import tomli_w
from msgspec.structs import replace

from axefang.files.disk import locate, make_folder
from axefang.files.errors import FileError
from axefang.files.fields import plain
from axefang.files.game_dir import GameDir, has_magic, stock_data
from axefang.files.journal import Journal
from axefang.files.players import PC_FILE
from axefang.files.settings import settings_text
from axefang.files.world.records import MOBS, OBJECTS, ROOMS, Kind, Numbering, P
from axefang.files.world.source import WorldSource, read_world
from axefang.files.world.stock import Base, base_file, stock_texts
from axefang.files.world.toml_writer import area_toml, in_compass_order
from axefang.game.model.prototypes import AreaProto, Landmarks
from axefang.game.model.settings import Settings

_DEFAULTS = Settings(  # of a new game
    godhood="chosen", deeds=True, god_powers="own_areas", signups_per_address=5, deleted_days=30
)
_INDEX_HEADING = "# The areas of this world, and the places and things that the rules must know.\n"


class _RoomNumbers:
    def __init__(self, source: WorldSource) -> None:
        self._numbers = {key: room.number for key, room in source.rooms.items()}
        self._keys = {number: key for key, number in self._numbers.items()}

    def number_of(self, key: str) -> int | None:
        return self._numbers.get(key)

    def key_of(self, number: int) -> str | None:
        return self._keys.get(number)


def write_world(
    game: GameDir,
    source: WorldSource,
    zone: bytes | None = None,
    used: Mapping[str, int] = {},
    others: Mapping[Path, bytes | None] = {},
) -> None:
    """Replace the world files, and any `others` with them, atomically.

    `used` counts the numbers that were ever given out, by section. They stay taken.
    """
    from axefang.files.world.zone import zone_text  # every launch imports this module

    rooms = _RoomNumbers(source)
    files = {
        game.world_toml: index_text(source.area_keys, source.landmarks).encode(),
        game.zone_file: zone_text(source).encode() if zone is None else zone,
    }
    for key, area in source.areas.items():
        files[game.area_file(key)] = area_text(area).encode()
    files |= _table_files(game, OBJECTS, source.objects.values(), rooms, used.get("objects", 0))
    files |= _table_files(game, MOBS, source.mobs.values(), rooms, used.get("mobs", 0))
    ordered = [replace(room, exits=in_compass_order(room)) for room in source.rooms.values()]
    files |= _table_files(game, ROOMS, ordered, rooms, used.get("rooms", 0))
    Journal.of(game).replace({**others, **files}, last=game.room_file)


def index_text(area_keys: list[str], landmarks: Landmarks) -> str:
    return _INDEX_HEADING + tomli_w.dumps({"areas": area_keys} | plain(landmarks))


def area_text(area: AreaProto) -> str:
    return area_toml(area, defaults=True)


def _table_files(
    game: GameDir, kind: Kind[P], protos: Iterable[P], rooms: Numbering, used: int
) -> dict[Path, bytes]:
    fixed, text = bytearray(kind.fixed.header), bytearray(kind.text.header)
    for proto in sorted(protos, key=lambda proto: proto.number):
        record, part = kind.encode(proto, rooms, len(text))
        fixed += bytes(kind.fixed.offset(proto.number) - len(fixed)) + record
        text += part
    fixed_path, text_path = kind.paths(game)
    return {text_path: bytes(text), fixed_path: bytes(fixed).ljust(kind.fixed.offset(used), b"\0")}


def create_game(game: GameDir, settings: Settings = _DEFAULTS) -> None:
    """Make the stock game, unless a game is there. The caller keeps other nodes out."""
    Journal.of(game).recover()
    if game.exists:
        return
    refuse_other_games(game)  # first, as reading the stock world takes seconds
    source = read_world(stock_data() / "world")
    start_game(game, source, Base.of(source, stock_data()), settings=settings)


def start_game(
    game: GameDir,
    source: WorldSource,
    base: Base | None,
    zone: bytes | None = None,
    settings: Settings = _DEFAULTS,
) -> None:
    """Make a game of any world, where there is none."""
    refuse_other_games(game)
    kept = {
        game.settings: settings_text(settings).encode(),
        **stock_texts(game, stock_data()),
        game.pc_file: PC_FILE.header,
    }
    others: dict[Path, bytes | None] = {
        path: data for path, data in kept.items() if not path.exists()
    }
    others |= {base_file(game): base.packed() if base else None, game.unfinished: None}
    for folder in (game.logs, *(locate(game.players, letter) for letter in ascii_uppercase)):
        make_folder(folder)
    write_world(game, source, zone, others=others)


def refuse_1995_game(game: GameDir) -> None:
    unzipped = [locate(game.root, name) for name in ("WORLD.MUD", "MOB.MUD", "OBJ.MUD")]
    binary = [path for path in (*game.record_files, *unzipped, game.pc_file) if path.exists()]
    if binary and not any(map(has_magic, binary)):
        raise FileError(
            f"{binary[0]}: belongs to a 1995 game, which is left as it is."
            f' To bring it along, run: axefang import "{game.root}" --dir NEW_FOLDER'
        )


def refuse_other_games(game: GameDir) -> None:
    if Journal.of(game).is_unfinished:
        raise FileError(
            f"{game.root}: a change to its world was cut short. The next call finishes it,"
            " and so does: axefang check"
        )
    if game.unfinished.exists():  # an older release was interrupted while creating these files
        return
    refuse_1995_game(game)
    if any(path.exists() for path in (*game.record_files, game.zone_file, game.world_toml)):
        raise FileError(
            f"{game.room_file}: is missing or damaged, and other world files are there."
            " Restore it from a backup, or start a new game in another folder."
        )
    if game.pc_file.exists():
        PC_FILE.check(game.pc_file)
