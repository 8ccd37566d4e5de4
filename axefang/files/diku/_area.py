"""One area while it is converted: what its numbers mean, and the notes made about it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from axefang.files.diku._origins import Origin
from axefang.files.diku._records import Kind, Record, Script, kind_of
from axefang.files.diku._text import one_line
from axefang.game.model.terms import Direction


class Note(NamedTuple):
    topic: str  # what the report counts it under
    text: str
    is_loss: bool


@dataclass
class Index:
    """The areas of one world. Where two claim a number, the earlier answers for it."""

    homes: dict[tuple[Kind, int], "Area"] = field(default_factory=dict)
    scripts: dict[int, Script] = field(default_factory=dict)

    def add(self, area: "Area") -> None:
        for record in area.records():
            self.homes.setdefault((kind_of(record), record.vnum), area)
        self.scripts = area.scripts | self.scripts


class Area:
    """It is the `Context` of its scripts."""

    def __init__(self, name: str, origin: Origin, index: Index) -> None:
        self.name, self.origin, self._index = name, origin, index
        self.zone, self.dialect = origin.zone, origin.zone.dialect
        self.scripts = {each.vnum: each for each in self.zone.scripts if each.vnum is not None}
        self.ways: dict[tuple[int, int], Direction] = {}  # by room and exit number
        self.notes: list[Note] = []
        self._own: dict[Kind, dict[int, Any]] = {
            Kind.ROOM: self.zone.rooms,
            Kind.MOB: self.zone.mobs,
            Kind.OBJECT: self.zone.objects,
        }
        index.add(self)

    def records(self) -> Iterator[Record]:
        return (record for records in self._own.values() for record in records.values())

    def home(self, kind: Kind, vnum: int | None) -> "Area | None":
        if vnum is None:
            return None
        return self if vnum in self._own[kind] else self._index.homes.get((kind, vnum))

    def key(self, kind: Kind, vnum: int | None) -> str | None:
        home = self.home(kind, vnum)
        return f"{home.name}:{kind[0]}{vnum}" if home else None

    def key_of(self, record: Record) -> str:
        return f"{self.name}:{kind_of(record)[0]}{record.vnum}"

    def record(self, kind: Kind, vnum: int) -> Any:
        home = self.home(kind, vnum)
        return home._own[kind][vnum] if home else None

    def script(self, vnum: int) -> Script | None:
        return self.scripts.get(vnum) or self._index.scripts.get(vnum)

    def level(self, level: int) -> int:
        return self.origin.scale(level)

    def direction(self, room: int, number: int) -> Direction | None:
        if 0 <= number < len(Direction):
            return Direction.numbered(number)
        home = self.home(Kind.ROOM, room)
        return home.ways.get((room, number)) if home else None

    def text(self, text: str) -> str:
        return one_line(text, self.dialect)

    def changed(self, topic: str, text: str) -> None:
        self.notes.append(Note(topic, text, False))

    def lost(self, topic: str, text: str) -> None:
        self.notes.append(Note(topic, text, True))


def label(record: Record) -> str:
    return f"{record.place}: {kind_of(record)} {record.vnum}"
