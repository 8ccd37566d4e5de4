"""Each imported area as it was read, kept so that later imports can update it and join up with it.

An `Origin` and the records in it are stored, so their fields are never renamed.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import PurePath

import msgspec

from axefang.files.diku._records import Dialect, Zone
from axefang.files.errors import BAD_JSON, FileError
from axefang.files.framing import RESTORE
from axefang.files.world._keys import short_name, unused
from axefang.game.model.terms import GOD_LEVEL

_TOP_MORTAL = {
    Dialect.DIKU: 24,  # really 20, but its levels fit ours as they are
    Dialect.CIRCLE: 30,
    Dialect.TBA: 30,
    Dialect.MERC: 36,
    Dialect.ENVY: 50,
    Dialect.ROM: 51,
    Dialect.SMAUG: 50,
}


@dataclass(frozen=True)
class Scale:
    """Maps one range of levels onto another."""

    theirs: tuple[int, int]
    ours: tuple[int, int]

    @classmethod
    def usual(cls, dialect: Dialect) -> "Scale":
        return cls((1, _TOP_MORTAL[dialect] * GOD_LEVEL // (GOD_LEVEL - 1)), (1, GOD_LEVEL))

    def __call__(self, level: int) -> int:
        (low, high), (least, most) = self.theirs, self.ours
        share = (level - low) / (high - low) if high > low else 0.5
        return round(least + (most - least) * min(1, max(0, share)))


@dataclass(eq=False)
class Origin:
    world: str
    zone: Zone
    scale: Scale
    entry: int | None = None  # the sysop's choice
    is_open: bool = False

    def packed(self) -> str:
        return msgspec.json.encode(self).decode()

    @classmethod
    def unpacked(cls, text: str, where: object) -> "Origin":
        try:
            return msgspec.json.decode(text, type=cls)
        except BAD_JSON:
            raise FileError(f"{where}: is damaged. {RESTORE}") from None


def earlier_key(new: Origin, earlier: Mapping[str, Origin]) -> str | None:
    same_world = ((key, each) for key, each in earlier.items() if each.world == new.world)
    return next((key for key, each in same_world if _is_same_area(new.zone, each.zone)), None)


def _is_same_area(one: Zone, other: Zone) -> bool:
    """By its numbers, and by its own name or else most of its rooms' names."""
    ours, theirs = ((it.rooms or it.mobs or it.objects) for it in (one, other))
    common = ours.keys() & theirs.keys()
    alike = sum(ours[vnum].name == theirs[vnum].name for vnum in common)
    if one.name and one.name == other.name:
        return bool(common) and (alike > 0 or one.file == other.file)
    return 2 * alike > max(len(ours), len(theirs))


def new_key(origin: Origin, is_taken: Callable[[str], bool]) -> str:
    zone = origin.zone
    name = short_name(PurePath(zone.file).stem, "area") if zone.number is None else zone.number
    return unused(f"{origin.world}-{name}", is_taken)


def is_world_name(name: str) -> bool:
    return re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,19}", name) is not None
