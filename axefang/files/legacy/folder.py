"""Finds and reads the files of a 1995 game, installed or flat, in any letter case."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

from axefang.files.disk import locate, read_bytes
from axefang.files.legacy.mending import Mender

# For each file: its installed folder, its other names, and what is lost if it is missing.
_FILES = {
    "WORLD.MUD": ("WORLD", (), "there are no rooms"),
    "MOB.MUD": ("MOBS", (), "there are no mobs"),
    "OBJ.MUD": ("OBJS", (), "there are no objects"),
    "ROOMS.MUD": ("TEXT/ROOMS", ("ROOM.MUD",), "rooms have no descriptions"),
    "MOBS.MUD": ("TEXT/MOBS", (), "mobs have no descriptions"),
    "ZONE.MUD": ("ZONES", (), "nothing loads"),
    "PC.MUD": ("PLAYER", (), "there are no characters"),
    "HELP": ("", (), "the stock one is used"),
    "MOTD": ("", (), "the stock one is used"),
    "HELP_TAB": ("DOCS", ("HYPER.DOC",), "the stock one is used"),
}


class OldFolder:
    def __init__(self, root: Path) -> None:
        self.root = root

    def find(self, name: str) -> Path | None:
        folder, others, _ = _FILES[name]
        homes = (locate(self.root, *folder.split("/")), self.root)
        # The program reads the other name, so that file is the live one where both are there.
        paths = (locate(home, each) for home in homes for each in (*others, name))
        return next(filter(Path.is_file, paths), None)

    def missing(self) -> list[str]:
        return [
            f"{name}: was not found, so {cost}."
            for name, (_, _, cost) in _FILES.items()
            if not self.find(name)
        ]

    def records(self, name: str, layout: Any, mender: Mender) -> dict[int, Any]:
        path = self.find(name)
        return dict(records_in(path, layout, mender)) if path else {}

    def item_file(self, name: str, number: int) -> Path | None:
        """DOS truncated the name and may have altered it, so match by initial and number."""
        files = self._item_files.get(str(number)[:3], [])
        exact = [path for path in files if path.stem.casefold() == name[:8].casefold()]
        odd = not (name.isascii() and name.isalnum())
        alike = [path for path in files if odd and path.stem[:1].casefold() == name[:1].casefold()]
        return next(iter(exact + alike), None)

    @cached_property
    def _item_files(self) -> dict[str, list[Path]]:
        players = locate(self.root, "PLAYER")
        found: dict[str, list[Path]] = {}
        for path in [*sorted(players.glob("*/*")), *players.glob("*"), *self.root.glob("*")]:
            if path.is_file():
                found.setdefault(path.suffix[1:], []).append(path)
        return found


def records_in(path: Path, layout: Any, mender: Mender) -> Iterator[tuple[int, Any]]:
    """By number. One that is all zeros was never written."""
    data, size = read_bytes(path), layout.sizeof()
    for number, start in enumerate(range(0, len(data), size)):
        record = data[start : start + size]
        if not record.strip(b"\0\x1a"):  # transfers pad a file with Ctrl-Z
            continue
        if len(record) < size:
            mender.about(path.name).note(f"record {number} is cut short, and is left out")
        else:
            yield number, layout.parse(record)
