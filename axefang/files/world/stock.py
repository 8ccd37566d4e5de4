"""ZONES/STOCK.GZ: the stock game as it was when this game was made or last upgraded."""

import gzip
import hashlib
import re
import zlib
from io import BytesIO
from pathlib import Path

import msgspec

from axefang.files.disk import LARGEST_FILE, LINE_END, locate, read_bytes, read_text
from axefang.files.errors import BAD_JSON, FileError
from axefang.files.fields import plain
from axefang.files.framing import RESTORE
from axefang.files.game_dir import GameDir
from axefang.files.world.source import WorldSource

BASE = "STOCK.GZ"
VERSION = 1
_TEXTS = ("HELP", "MOTD", "HELP_TAB")


class _Versioned(msgspec.Struct):
    version: int


class Base(_Versioned):
    world: WorldSource
    texts: dict[str, str]  # the digest of each help file

    @classmethod
    def of(cls, world: WorldSource, stock: Path) -> "Base":
        return cls(VERSION, world, text_digests(stock))

    def packed(self) -> bytes:
        fields = {
            "version": self.version,
            "world": plain(msgspec.structs.asdict(self.world)),
            "texts": self.texts,
        }
        return gzip.compress(msgspec.json.encode(fields), compresslevel=6, mtime=0)


def base_file(game: GameDir) -> Path:
    return game.in_zones(BASE)


def read_base(path: Path) -> Base | None:
    if not path.exists():
        return None
    try:
        with gzip.open(BytesIO(read_bytes(path))) as file:
            data = file.read(LARGEST_FILE)  # what is cut off here is no longer JSON
        if (version := msgspec.json.decode(data, type=_Versioned).version) > VERSION:
            raise FileError(f"{path}: has format {version}. Upgrade Axe & Fang.")
        return msgspec.json.decode(data, type=Base)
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
