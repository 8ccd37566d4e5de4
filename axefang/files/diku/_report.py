"""What an import tells the sysop."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from axefang.files.diku._converting import Conversion
from axefang.files.diku._licences import LICENCES
from axefang.files.diku._reading import Found
from axefang.files.errors import _printable


@dataclass
class AreaLine:
    key: str
    name: str
    dialect: str
    authors: list[str]
    levels: tuple[int, int]
    entry: str
    closed: bool


@dataclass
class Report:
    """Its counts are of the areas that were read, not of earlier ones that were joined to them."""

    areas: list[AreaLine]
    rooms: int
    mobs: int
    objects: int
    shops: int
    scripts: int
    scripts_attached: int
    scripts_imported: int
    changed: dict[str, int]
    left_out: dict[str, int]
    warnings: list[str]
    problems: list[str]  # every warning, and all that was faulty or left out
    notes: list[str]
    licences: dict[str, str]
    updated: list[str] = field(default_factory=list)  # areas that the game already had
    kept: list[str] = field(default_factory=list)  # a god's edits that stand
    backup: str | None = None
    report: str | None = None  # the file with the full lists

    @classmethod
    def of(cls, found: Found, keys: Sequence[str], conversion: Conversion) -> "Report":
        areas = [conversion.areas[key] for key in keys]
        protos = [conversion.world.areas[key] for key in keys]
        notes = [note for area in areas for note in area.notes]
        scripts = [each.place for area in areas for each in area.zone.scripts]
        came, left_out = conversion.scripts.came, conversion.scripts.left_out
        warnings = found.refused + [text for area, text in conversion.warnings if area in areas]
        lost = Counter(note.topic for note in notes if note.is_loss)
        lost += Counter({"faulty or unused parts of files": len(found.problems)})
        return cls(
            areas=[
                AreaLine(
                    it.key, it.name, area.dialect, [*it.authors], it.levels, it.entry, it.closed
                )
                for area, it in zip(areas, protos, strict=True)
            ],
            rooms=sum(len(area.zone.rooms) for area in areas),
            mobs=sum(len(area.zone.mobs) for area in areas),
            objects=sum(len(area.zone.objects) for area in areas),
            shops=sum(len(area.zone.shops) for area in areas) - lost["shops"],
            scripts=len(scripts),
            scripts_attached=sum(each in came or each in left_out for each in scripts),
            scripts_imported=sum(each in came and each not in left_out for each in scripts),
            changed=dict(Counter(note.topic for note in notes if not note.is_loss).most_common()),
            left_out=dict(lost.most_common()),
            warnings=_distinct(warnings),
            problems=_distinct(warnings + found.problems + [it.text for it in notes if it.is_loss]),
            notes=_distinct([note.text for note in notes if not note.is_loss]),
            licences={it.game: it.terms for area in areas for it in LICENCES[area.dialect]},
        )

    def in_full(self) -> str:
        areas = [
            f"{it.key}: {it.name}, levels {it.levels[0]}-{it.levels[1]}, entry {it.entry or 'none'}"
            for it in self.areas
        ]
        lists = {
            "Areas": areas,
            "Licences": [f"{game}: {terms}." for game, terms in self.licences.items()],
            "Edited in this game, and kept": self.kept,
            "Faulty or left out": self.problems,
            "Changed": self.notes,
        }
        return "\n".join("\n  ".join([f"{name}:", *it]) + "\n" for name, it in lists.items() if it)


def _distinct(lines: list[str]) -> list[str]:
    """And printable, since a file's name may hold anything."""
    return [_printable(line) for line in dict.fromkeys(lines)]
