"""What builders write: rooms, kinds of mob and kinds of object, each under a permanent key.

A field added here needs a default and no new file format: what the fixed records do not hold
is stored by name.
"""

from enum import StrEnum, auto
from typing import Annotated, Any, Protocol

from msgspec import Meta, Struct

from axefang.game.model._templates import FORMS, check_template
from axefang.game.model.terms import (
    GOD_LEVEL,
    Act,
    Affect,
    Apply,
    Attack,
    Class,
    DamageKind,
    Direction,
    DoorNoun,
    ExitFlag,
    ItemFlag,
    ItemType,
    Position,
    RoomFlag,
    Sector,
    Sex,
    Shop,
    Slot,
    Wear,
)

DOOR_WORD_LIMIT = 30

Name = Annotated[str, Meta(min_length=1, max_length=60)]
LONGEST_LINE = 240


Line = Annotated[str, Meta(max_length=LONGEST_LINE)]
Level = Annotated[int, Meta(ge=1, le=GOD_LEVEL)]
Score = Annotated[int, Meta(ge=3, le=25)]
Amount = Annotated[int, Meta(ge=0, le=65_535)]
Wealth = Annotated[int, Meta(ge=0, le=2_000_000_000)]
Modifier = Annotated[int, Meta(ge=-32_768, le=32_767)]


# An event with its options, `if`, `do` and `else`, as TOML has it. See `model/triggers.py`.
Trigger = dict[str, Any]


class Fixed(Struct, frozen=True, omit_defaults=True):
    """A value that play never changes."""


class Dice(Fixed, frozen=True):
    count: Amount = 1
    sides: Amount = 4
    plus: Amount = 0

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}" + (f"+{self.plus}" if self.plus else "")


class Abilities(Fixed, frozen=True):
    strength: Score = 13
    dexterity: Score = 13
    intelligence: Score = 13
    wisdom: Score = 13
    constitution: Score = 13


class Exit(Fixed, frozen=True):
    to: str = ""  # without a room the exit is shut off, and keeps its other settings
    noun: DoorNoun = DoorNoun.DOOR
    flags: frozenset[ExitFlag] = frozenset()
    lock: Amount = 0  # the first value of the key that fits
    hidden: bool = False  # not listed while it is closed
    word: Annotated[str, Meta(max_length=DOOR_WORD_LIMIT)] = ""  # one that `noun` does not list
    description: str = ""  # what looking that way shows

    @property
    def door_word(self) -> str:
        return self.word or self.noun.label


class RoomProto(Fixed, frozen=True, kw_only=True):
    key: str
    number: int
    name: Name
    area: str
    description: str = ""
    zone: Amount = 0
    sector: Sector = Sector.INSIDE
    lit: bool = False
    flags: frozenset[RoomFlag] = frozenset()
    exits: dict[Direction, Exit] = {}
    details: dict[str, str] = {}  # keywords, and what looking at them shows
    triggers: tuple[Trigger, ...] = ()


class Answer(StrEnum):
    """To a special move. Each can also be typed as its place here, from 1."""

    BRACE = auto()
    SIDESTEP = auto()
    INTERRUPT = auto()


class Special(Fixed, frozen=True, kw_only=True):
    """A move that a mob announces. In its texts, `{actor}` is the mob and `{target}` a player."""

    answer: Answer
    warning: Line
    lands: Line = ""
    fails: Line = ""
    phases: tuple[Annotated[int, Meta(ge=1, le=9)], ...] = ()  # none means all

    def __post_init__(self) -> None:
        for text in (self.warning, self.lands, self.fails):
            check_template(text, {"actor": FORMS, "target": FORMS})


class MobProto(Fixed, frozen=True, kw_only=True):
    key: str
    number: int
    name: Name  # as it reads inside a sentence: "a town guard"
    keywords: str = ""  # words that pick it out, besides those of its name
    presence: str = ""  # its line in a room
    description: str = ""
    level: Level = 1
    abilities: Abilities = Abilities()
    sex: Sex = Sex.NEUTER
    alignment: Annotated[int, Meta(ge=-1000, le=1000)] = 0
    acts: frozenset[Act] = frozenset({Act.ISNPC})
    affects: frozenset[Affect] = frozenset()
    position: Position = Position.STANDING
    hp: Amount = 12
    moves: Amount = 50
    mana: Amount = 50
    ac: Annotated[int, Meta(ge=-100, le=100)] = 100
    thac0: Annotated[int, Meta(ge=-20, le=20)] = 20  # the manual's "hitroll": lower is better
    damroll: Modifier = 0
    damage: Dice = Dice()
    attack: Attack = Attack.HIT
    shop: Shop | None = None
    guild: Class | None = None
    exp: Wealth = 100
    gold: Wealth = 0
    behaviour: str | tuple[str, ...] = ""  # what the SPEC flag makes it do
    talk: dict[str, str] = {}  # keywords and what it says of them; the first entry is its greeting
    protected: bool = False
    banker: bool = False
    wage: Wealth = 0  # a day's pay, if it is for hire
    weak: frozenset[DamageKind] = frozenset()  # without this or `resists`, both are derived
    resists: frozenset[DamageKind] = frozenset()
    named: bool | None = None  # without it, `is_named` goes by the stats
    specials: tuple[Special, ...] = ()
    triggers: tuple[Trigger, ...] = ()

    @property
    def behaviours(self) -> tuple[str, ...]:
        named = self.behaviour
        return tuple(dict.fromkeys(filter(None, [named] if isinstance(named, str) else named)))


class ObjProto(Fixed, frozen=True, kw_only=True):
    key: str
    number: int
    name: Name
    keywords: str = ""
    presence: str = ""
    description: str = ""
    type: ItemType = ItemType.UNDEFINED
    flags: frozenset[ItemFlag] = frozenset()
    affects: frozenset[Affect] = frozenset()
    wear: frozenset[Wear] = frozenset()
    applies: dict[Apply, Modifier] = {}
    values: tuple[Modifier, Modifier, Modifier, Modifier] = (0, 0, 0, 0)
    weight: Amount = 0
    cost: Wealth = 0
    rent: Wealth = 0
    writing: str = ""  # what `read` shows
    owner: str = ""  # the only character who may open or take it
    details: dict[str, str] = {}
    triggers: tuple[Trigger, ...] = ()


Proto = RoomProto | MobProto | ObjProto

# What an object's four values mean. An empty name marks one that its type does not use.
VALUE_NAMES: dict[ItemType, tuple[str, str, str, str]] = {
    ItemType.LIGHT: ("", "", "hours", ""),
    ItemType.SCROLL: ("level", "spell", "spell2", "spell3"),
    ItemType.POTION: ("level", "spell", "spell2", "spell3"),
    ItemType.WAND: ("level", "capacity", "charges", "spell"),
    ItemType.STAFF: ("level", "capacity", "charges", "spell"),
    ItemType.WEAPON: ("", "dice", "sides", "attack"),
    ItemType.FIRE_WEAPON: ("ammo", "dice", "sides", ""),
    ItemType.MISSILE: ("ammo", "dice", "sides", "attack"),
    ItemType.ARMOR: ("armor", "", "", ""),
    ItemType.WORN: ("armor", "", "", ""),
    ItemType.TRAP: ("charges", "dice", "sides", "poisoned"),
    ItemType.CONTAINER: ("capacity", "latch", "lock", ""),
    ItemType.NOTE: ("language", "", "", ""),
    ItemType.LIQUID_CONTAINER: ("capacity", "drinks", "liquid", "poisoned"),
    ItemType.KEY: ("lock", "", "", ""),
    ItemType.FOOD: ("hours", "", "", "poisoned"),
    ItemType.MONEY: ("coins", "", "", ""),
}


class Goal(Fixed, frozen=True, kw_only=True):
    """One of the four is set, to a key, unless it is left to a trigger."""

    kill: str = ""
    bring: str = ""
    visit: str = ""
    talk: str = ""
    trigger: bool = False  # met only by a trigger's `progress` step
    count: Annotated[int, Meta(ge=1, le=100)] = 1
    text: str = ""  # its line in the quest log, which should say where to go
    done: str = ""  # told when it is met


class QuestProto(Fixed, frozen=True, kw_only=True):
    name: Name
    giver: str
    receiver: str = ""  # who ends it, if not the giver
    level: Level = 1  # the lowest at which it is offered
    after: tuple[str, ...] = ()  # quests that must be done first
    offer: str
    thanks: str
    gives: tuple[str, ...] = ()  # objects handed over at the start
    goals: tuple[Goal, ...] = ()
    exp: Wealth = 0
    gold: Wealth = 0
    prizes: tuple[str, ...] = ()


class AreaProto(Fixed, frozen=True, kw_only=True):
    key: str
    name: Name
    summary: str = ""
    levels: tuple[Level, Level] = (1, GOD_LEVEL)
    respawn_minutes: Annotated[int, Meta(ge=1)] = 5
    entry: str = ""  # the room where travellers arrive
    directions: str = ""
    town: bool = False
    closed: bool = False  # to mortals
    known: bool = False  # so that players can travel to it before they have found it
    authors: tuple[str, ...] = ()
    licence: str = ""
    credits: tuple[str, ...] = ()  # the games that it comes from, named at each login
    help: dict[str, str] = {}  # keywords and their help topic
    version: Annotated[str, Meta(max_length=40)] = ""  # compared by the numbers in it
    id: str = ""  # random, from the editor: tells it from other boards' areas of the same key
    quests: dict[str, QuestProto] = {}  # by the part of the key after the colon


class Landmarks(Fixed, frozen=True, kw_only=True):
    """The places and things that the rules must know, which differ from world to world."""

    start: str
    morgue: str
    vaults: str = ""  # the room where `wander` works
    starting_gear: tuple[str, ...] = ()
    guided_quests: tuple[str, ...] = ()  # what the guide leads a newcomer through, in order


class ObjLoad(Fixed, frozen=True):
    key: str
    slot: Slot | None = None
    contents: tuple["ObjLoad", ...] = ()


class Load(Fixed, frozen=True):
    """An entry of the zone file: a mob with its gear, or without a mob one object on the floor."""

    room: str
    mob: str = ""
    objects: tuple[ObjLoad, ...] = ()


class Library(Protocol):
    """Finds prototypes by key. One that is missing or unreadable is None."""

    @property
    def landmarks(self) -> Landmarks: ...
    def room(self, key: str) -> RoomProto | None: ...
    def mob(self, key: str) -> MobProto | None: ...
    def obj(self, key: str) -> ObjProto | None: ...
    def area(self, key: str) -> AreaProto | None: ...
    @property
    def area_keys(self) -> list[str]: ...
    def numbered(self, kind: type[Proto], number: int) -> Proto | None: ...
