"""The folder that `import-area --out` writes: area files, and a record of where they came from."""

from hashlib import sha256
from pathlib import Path

from msgspec.structs import replace

from axefang.files.diku._converting import Conversion
from axefang.files.diku._origins import Origin
from axefang.files.diku._planning import Choices, placed
from axefang.files.diku._reading import Found
from axefang.files.disk import read_bytes, write_file
from axefang.files.errors import FileError
from axefang.files.journal import Journal
from axefang.files.world.export import world_texts
from axefang.files.world.source import INDEX
from axefang.files.world.stock import VERSION, _packed, _read_packed, _Versioned
from axefang.files.world.toml_writer import table

ORIGINS = "origins.gz"

_HEADING = "# Written by axefang import-area. To add these to a game: axefang build FOLDER --add\n"


class _Imports(_Versioned):
    count: int = 0  # the areas' version, so that `build --add` takes them as an update
    origins: dict[str, str] = {}
    digests: dict[str, str] = {}  # of the files as written, to tell which have been edited


class OutFolder:
    def __init__(self, folder: Path, found: Found, choices: Choices) -> None:
        self._folder, path = folder, folder / ORIGINS
        Journal.of_export(folder).recover()
        self._last = _read_packed(path, _Imports) if path.exists() else _Imports(VERSION)
        if not self._last.count and (folder / INDEX).exists():
            raise FileError(f"{folder}: already holds a world. Name another folder.")
        earlier = {key: Origin.unpacked(text, path) for key, text in self._last.origins.items()}
        new = placed(found, choices, earlier, {each.stem.lower() for each in folder.glob("*")})
        self.keys, self._origins = list(new), earlier | new
        self.conversion = Conversion(self._origins, {}, ())

    def write(self, aside: Path) -> None:
        """A file that was edited since the last import is first copied aside."""
        folder, count = self._folder, self._last.count + 1
        texts = self._texts(str(count))
        for name in texts:
            old = read_bytes(folder / name) if (folder / name).is_file() else None
            if old is not None and _digest(old) != self._last.digests.get(name):
                write_file(aside / name, old)
        files = {name: text.encode() for name, text in texts.items()}
        origins = {key: each.packed() for key, each in self._origins.items()}
        record = _Imports(VERSION, count, origins, {n: _digest(it) for n, it in files.items()})
        files[ORIGINS] = _packed(record)
        change = {folder / name: data for name, data in files.items()}
        Journal.of_export(folder).replace(change, last=folder / INDEX)

    def _texts(self, version: str) -> dict[str, str]:
        world = self.conversion.world
        world.areas = {key: replace(area, version=version) for key, area in world.areas.items()}
        texts = world_texts(world, whole=False)
        for key in world.areas:
            texts[f"{key}.toml"] = texts[f"{key}.toml"].replace("]\n", f']\nkey = "{key}"\n', 1)
        # With a start, the folder can also be checked or built as a world of its own.
        places = sorted(world.areas.values(), key=lambda area: (not area.entry, not area.town))
        start = dict.fromkeys(("start", "morgue"), places[0].entry) if places[0].entry else {}
        return texts | {INDEX: _HEADING + table([], {"areas": world.area_keys} | start)}


def _digest(data: bytes) -> str:
    return sha256(data).hexdigest()
