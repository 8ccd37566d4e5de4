"""What the readers give, alike for every dialect.

Records keep the source's numbers (vnums), levels and text, colour codes included. Flags, types and
spells are lower-case names, since their numbers differ between dialects.
"""

from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import NamedTuple


class Dialect(StrEnum):
    DIKU = auto()
    CIRCLE = auto()
    TBA = auto()
    MERC = auto()
    ENVY = auto()
    ROM = auto()
    SMAUG = auto()


class Kind(StrEnum):
    """Each kind has vnums of its own."""

    ROOM = auto()
    MOB = auto()
    OBJECT = auto()


class Place(NamedTuple):
    file: str
    line: int

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}"


@dataclass(eq=False, kw_only=True)
class Script:
    """A DG script (tba) or a MOBprogram (Merc, Envy, ROM, SMAUG), unparsed."""

    place: Place
    body: str
    vnum: int | None = None  # a program written inside its owner's record has none
    name: str = ""
    # DG: the flag word as written, such as "gh" or "192". Programs: "greet", "all_greet", "rand".
    event: str = ""
    argument: str = ""  # DG: the argument line. Programs: the phrase or percentage
    number: int = 0  # DG only: usually a chance
    kind: Kind = Kind.MOB  # what it was written for


class Attachment(NamedTuple):
    """A record's use of a numbered script. ROM states the event here, and not with the body."""

    vnum: int
    event: str = ""
    argument: str = ""


@dataclass(eq=False, kw_only=True)
class Record:
    place: Place
    vnum: int
    name: str = ""
    keywords: str = ""
    presence: str = ""  # its line in a room
    description: str = ""
    flags: set[str] = field(default_factory=set)
    details: list[tuple[str, str]] = field(default_factory=list)  # keywords and text
    scripts: list[Script | Attachment] = field(default_factory=list)


@dataclass(kw_only=True)
class Exit:
    to: int | None
    description: str = ""
    keywords: str = ""
    flags: set[str] = field(default_factory=set)  # door, closed, locked, pickproof, hidden
    key: int | None = None


@dataclass(eq=False, kw_only=True)
class Room(Record):
    sector: str = "inside"
    # 0 to 5 are ours; then northeast, northwest, southeast, southwest; from 10, by keyword.
    exits: dict[int, Exit] = field(default_factory=dict)


@dataclass(eq=False, kw_only=True)
class Mob(Record):
    level: int = 1
    alignment: int = 0
    affects: set[str] = field(default_factory=set)
    hp: int = 0  # the mean of its dice
    gold: int = 0
    position: str = "standing"
    sex: str = "neuter"
    attack: str = ""


@dataclass(eq=False, kw_only=True)
class Obj(Record):
    type: str = "other"
    wear: set[str] = field(default_factory=set)
    values: list[int | str] = field(default_factory=list)  # a word where the file has one
    applies: list[tuple[str, int]] = field(default_factory=list)
    level: int = 0  # 0 where the file has none
    weight: int = 0  # in pounds
    cost: int = 0
    timer: int = 0  # the hours until its timer script runs, or 0 for never


class Reset(NamedTuple):
    """`numbers` are in Diku's order, without the first, which says whether the last one ran."""

    place: Place
    letter: str
    numbers: tuple[int, ...]


class Shop(NamedTuple):
    keeper: int
    buys: tuple[str, ...]  # object types
    goods: tuple[int, ...] = ()  # an .are shop sells what its keeper is given


@dataclass(eq=False, kw_only=True)
class Zone:
    file: str
    dialect: Dialect
    name: str = ""
    number: int | None = None  # an .are file has none
    authors: str = ""
    rooms: dict[int, Room] = field(default_factory=dict)
    mobs: dict[int, Mob] = field(default_factory=dict)
    objects: dict[int, Obj] = field(default_factory=dict)
    resets: list[Reset] = field(default_factory=list)
    shops: list[Shop] = field(default_factory=list)
    specials: list[tuple[int, str]] = field(default_factory=list)  # a mob and its routine
    helps: list[tuple[str, str]] = field(default_factory=list)  # keywords and text
    scripts: list[Script] = field(default_factory=list)  # all that it defines, attached or not


def kind_of(record: Record) -> Kind:
    if isinstance(record, Room):
        return Kind.ROOM
    return Kind.MOB if isinstance(record, Mob) else Kind.OBJECT
