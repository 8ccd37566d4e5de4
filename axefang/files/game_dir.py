"""The paths in a game directory."""

from pathlib import Path

from msgspec import Struct

from axefang.files.disk import locate, read_bytes

MAGIC = b"AXEFANG\x1a"  # Ctrl-Z stops DOS from typing the rest


def stock_data() -> Path:
    package = Path(__file__).resolve().parents[1]
    return package / "data" if (package / "data").is_dir() else package.parent / "data"


def has_magic(path: Path) -> bool:
    return path.is_file() and read_bytes(path, 0, len(MAGIC)) == MAGIC


class _Place:
    """A path that is looked up at each use, in any letter case."""

    def __init__(self, *names: str) -> None:
        self.names = names

    def __get__(self, game: "GameDir", owner: type) -> Path:
        return locate(game.root, *self.names)


class GameDir(Struct, frozen=True):
    root: Path

    settings = _Place("axefang.toml")
    help = _Place("HELP")
    motd = _Place("MOTD")
    help_table = _Place("DOCS", "HELP_TAB")
    room_file = _Place("WORLD", "WORLD.MUD")
    mob_file = _Place("MOBS", "MOB.MUD")
    object_file = _Place("OBJS", "OBJ.MUD")
    room_text = _Place("TEXT", "ROOMS", "ROOMS.MUD")
    mob_text = _Place("TEXT", "MOBS", "MOBS.MUD")
    object_text = _Place("TEXT", "OBJS", "OBJS.MUD")
    zones = _Place("ZONES")
    zone_file = _Place("ZONES", "ZONE.MUD")
    world_toml = _Place("ZONES", "world.toml")
    players = _Place("PLAYER")
    pc_file = _Place("PLAYER", "PC.MUD")
    data = _Place("DATA")
    unfinished = _Place("DATA", "UNFINISHED")  # there while the game is being made
    host_key = _Place("DATA", "SSH_HOST.KEY")
    logs = _Place("LOGS")
    backups = _Place("BACKUPS")

    def area_file(self, key: str) -> Path:
        return self.in_zones(f"{key}.toml")

    def in_zones(self, name: str) -> Path:
        return locate(self.zones, name)

    @property
    def record_files(self) -> list[Path]:
        fixed = [self.room_file, self.mob_file, self.object_file]
        return [*fixed, self.room_text, self.mob_text, self.object_text]

    @property
    def exists(self) -> bool:
        # In this order, so that a game which another node is making is never seen early.
        return has_magic(self.room_file) and not self.unfinished.exists()
