"""The written parts from which tales are assembled. `files/tales.py` reads them in."""

from enum import StrEnum, auto

from msgspec import Struct

from axefang.game.model.prototypes import Answer
from axefang.game.model.terms import Attack, Sex


class _Part(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pass


class Spot(_Part, frozen=True, kw_only=True):
    room: str
    description: str


class Foe(Spot, frozen=True, kw_only=True):
    name: str
    sex: Sex = Sex.NEUTER
    attack: Attack
    sizes: tuple[str, str]  # what the hero says to embellish it, and to do so outrageously
    answer: Answer  # to its own move
    warning: str


class Puzzle(Spot, frozen=True, kw_only=True):
    """A riddle or a trap. Its description holds all that is needed."""

    options: tuple[str, str, str]  # the right one first
    reason: str


class Boon(StrEnum):
    EDGE = auto()
    ARMOR = auto()
    FLASK = auto()
    MEAL = auto()
    PROOF = auto()


class Place(Spot, frozen=True, kw_only=True):
    title: str
    ending: str
    foe: Foe


class Twist(_Part, frozen=True, kw_only=True):
    text: str
    swigs: int = 2
    edge: int = 0  # added to the hero's blows
    harm: int = 100  # per cent, that the hero takes
    foe_hp: int = 100  # per cent


class Parts(_Part, frozen=True, kw_only=True):
    tellers: list[str]
    twists: list[Twist]
    places: list[Place]
    foes: list[Foe]
    riddles: list[Puzzle]
    traps: list[Puzzle]
    caches: list[Spot]
    gifts: dict[Boon, list[str]]
