"""ZONES/STOCK.GZ: the stock game as it was when this game was made or last upgraded."""

import gzip
import hashlib
import re
import zlib
from io import BytesIO
from pathlib import Path
from typing import TypeVar

import msgspec

from axefang import __version__
from axefang.files.disk import LARGEST_FILE, LINE_END, locate, read_bytes, read_text
from axefang.files.errors import BAD_JSON, FileError
from axefang.files.fields import plain
from axefang.files.framing import RESTORE
from axefang.files.game_dir import GameDir
from axefang.files.world._renaming import Renames
from axefang.files.world.source import WorldSource

BASE = "STOCK.GZ"
VERSION = 1
_TEXTS = ("HELP", "MOTD", "HELP_TAB")


class _Versioned(msgspec.Struct):
    version: int


class _Released(_Versioned):
    release: str = ""


_V = TypeVar("_V", bound=_Versioned)


class Base(_Versioned):
    world: WorldSource  # under this game's keys
    texts: dict[str, str]  # the digest of each help file
    renames: Renames = msgspec.field(default_factory=Renames)  # where a god had used a key first
    release: str = ""  # which 2.1 and earlier did not record

    @classmethod
    def of(cls, world: WorldSource, stock: Path) -> "Base":
        return cls(VERSION, world, text_digests(stock), release=__version__)

    def packed(self) -> bytes:
        fields = {
            "version": self.version,
            "world": plain(msgspec.structs.asdict(self.world)),
            "texts": self.texts,
            "release": self.release,
        }
        if self.renames != Renames():
            fields["renames"] = self.renames
        return _packed(fields)


def base_file(game: GameDir) -> Path:
    return game.in_zones(BASE)


def read_base(path: Path) -> Base | None:
    return _read_packed(path, Base) if path.exists() else None


def is_upgrade_due(game: GameDir) -> bool:
    """Whether its stock world is another release's. `check` reports a file that is damaged."""
    try:
        return _read_packed(base_file(game), _Released).release != __version__
    except (FileError, OSError):
        return False


def _packed(content: object) -> bytes:
    return gzip.compress(msgspec.json.encode(content), compresslevel=6, mtime=0)


def _read_packed(path: Path, kind: type[_V]) -> _V:
    try:
        with gzip.open(BytesIO(read_bytes(path))) as file:
            data = file.read(LARGEST_FILE)  # a longer one is truncated, and fails as JSON
        if (version := msgspec.json.decode(data, type=_Versioned).version) > VERSION:
            raise FileError(f"{path}: has format {version}. Upgrade Axe & Fang.")
        return msgspec.json.decode(data, type=kind)
    except (gzip.BadGzipFile, EOFError, zlib.error, *BAD_JSON):
        raise FileError(f"{path}: is damaged. {RESTORE}") from None


def text_files(game: GameDir) -> dict[str, Path]:
    return dict(zip(_TEXTS, (game.help, game.motd, game.help_table), strict=True))


def stock_texts(game: GameDir, stock: Path) -> dict[Path, bytes]:
    return {
        path: locate(stock, "text", name).read_bytes() for name, path in text_files(game).items()
    }


def text_digests(stock: Path) -> dict[str, str]:
    return {name: digest(locate(stock, "text", name)) for name in _TEXTS}


def digest(path: Path) -> str:
    """Line endings do not count. A missing file has an empty one."""
    return text_digest(read_text(path)) if path.exists() else ""


def text_digest(text: str) -> str:
    return hashlib.sha256(re.sub(LINE_END, "\n", text).encode()).hexdigest()
