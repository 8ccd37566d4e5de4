"""What a shell command reports of a world: its size, and the records that cannot be read."""

from dataclasses import dataclass
from pathlib import Path

from axefang.files.world.library import DiskLibrary
from axefang.files.world.merge import NOUNS
from axefang.files.world.source import KINDS, WorldSource


@dataclass
class Summary:
    """The size of a world that was written."""

    areas: int
    rooms: int
    mobs: int
    objects: int
    quests: int
    notes: list[str]
    backup: str | None = None

    @classmethod
    def of(cls, world: WorldSource, notes: list[str], backup: Path | None = None) -> "Summary":
        sizes = {name: len(world.section(name)) for name in NOUNS}
        return cls(**sizes, notes=notes, backup=str(backup) if backup else None)


def unreadable(library: DiskLibrary) -> list[str]:
    """Damaged records, and rooms that were cut off the end of their file."""
    lost = {section: set(library.table_of(kind).faults()) for section, kind in KINDS.items()}
    lost["rooms"] |= {number for _, _, number in library.lost_exits()}
    return [f"{NOUNS[section]} {number}" for section in lost for number in sorted(lost[section])]
