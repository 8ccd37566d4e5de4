"""The manual's numbered lists. Files store a member by its place in its list, so only append."""

from enum import StrEnum, auto
from functools import cache
from typing import Self

GOD_LEVEL = 25


class Term(StrEnum):
    @classmethod
    @cache
    def in_order(cls) -> tuple[Self, ...]:
        """Cached, since iterating over an enum is slow."""
        return tuple(cls)

    @property
    def number(self) -> int:
        return self.in_order().index(self)

    @classmethod
    def numbered(cls, number: int) -> Self:
        if not 0 <= number < len(members := cls.in_order()):
            raise ValueError(f"{cls.__name__} has no number {number}")
        return members[number]

    @property
    def label(self) -> str:
        return self.replace("_", " ")


class Direction(Term):
    NORTH = auto()
    EAST = auto()
    SOUTH = auto()
    WEST = auto()
    UP = auto()
    DOWN = auto()

    @property
    def opposite(self) -> "Direction":
        return _OPPOSITES[self]


WAYS = Direction.in_order()
_OPPOSITES = {way: WAYS[back] for way, back in zip(WAYS, (2, 3, 0, 1, 5, 4), strict=True)}


class Sector(Term):
    INSIDE = auto()
    CITY = auto()
    FIELD = auto()
    FOREST = auto()
    HILLS = auto()
    MOUNTAIN = auto()
    SHALLOW_WATER = auto()
    DEEP_WATER = auto()


class RoomFlag(Term):
    DARK = auto()
    DEATH = auto()
    NO_MOB = auto()
    INDOORS = auto()
    LAWFUL = auto()
    NEUTRAL = auto()
    CHAOTIC = auto()
    NO_MAGIC = auto()
    TUNNEL = auto()
    PRIVATE = auto()


class ExitFlag(Term):
    OPEN = auto()
    CLOSED = auto()
    LOCKED = auto()
    UNLOCKED = auto()
    MAGIC = auto()
    PICKPROOF = auto()
    ISDOOR = auto()


class ItemType(Term):
    UNDEFINED = auto()
    LIGHT = auto()
    SCROLL = auto()
    WAND = auto()
    STAFF = auto()
    WEAPON = auto()
    FIRE_WEAPON = auto()
    MISSILE = auto()
    TREASURE = auto()
    ARMOR = auto()
    POTION = auto()
    WORN = auto()
    OTHER = auto()
    TRASH = auto()
    TRAP = auto()
    CONTAINER = auto()
    NOTE = auto()
    LIQUID_CONTAINER = auto()
    KEY = auto()
    FOOD = auto()
    MONEY = auto()
    PEN = auto()
    BOAT = auto()


class ItemFlag(Term):
    """The manual's menu counts these from 1."""

    GLOW = auto()
    HUM = auto()
    DARK = auto()
    EVIL = auto()
    GOOD = auto()
    INVISIBLE = auto()
    MAGIC = auto()
    NODROP = auto()
    BLESS = auto()
    ANTI_EVIL = auto()
    ANTI_GOOD = auto()
    ANTI_NEUTRAL = auto()
    NOREMOVE = auto()


class Affect(Term):
    BLIND = auto()
    INVISIBLE = auto()
    DETECT_EVIL = auto()
    DETECT_INVISIBLE = auto()
    DETECT_MAGIC = auto()
    SENSE_LIFE = auto()
    HOLD = auto()
    SANCTUARY = auto()
    CURSE = auto()
    POISON = auto()
    PROTECT_EVIL = auto()
    PARALYSIS = auto()
    SLEEP = auto()
    SNEAK = auto()
    HIDE = auto()
    FEAR = auto()
    CHARM = auto()


class Wear(Term):
    TAKE = auto()
    FINGER = auto()
    NECK = auto()
    BODY = auto()
    HEAD = auto()
    LEGS = auto()
    FEET = auto()
    HANDS = auto()
    ARMS = auto()
    SHIELD = auto()
    ABOUT = auto()
    WAIST = auto()
    WRIST = auto()
    WIELD = auto()
    HOLD = auto()
    THROW = auto()


class Slot(Term):
    """Where a thing is worn, numbered as the zone file's E command numbers them."""

    LIGHT = auto()
    LEFT_FINGER = auto()
    RIGHT_FINGER = auto()
    NECK = auto()
    THROAT = auto()
    BODY = auto()
    HEAD = auto()
    LEGS = auto()
    FEET = auto()
    HANDS = auto()
    ARMS = auto()
    SHIELD = auto()
    ABOUT = auto()
    WAIST = auto()
    LEFT_WRIST = auto()
    RIGHT_WRIST = auto()
    WIELDED = auto()
    HELD = auto()


class Apply(Term):
    NONE = auto()
    STR = auto()
    DEX = auto()
    INT = auto()
    WIS = auto()
    CON = auto()
    SEX = auto()
    CLASS = auto()
    LEVEL = auto()
    AGE = auto()
    MANA = auto()
    HIT = auto()
    MOVE = auto()
    GOLD = auto()
    EXP = auto()
    ARMOR = auto()
    HITROLL = auto()
    DAMROLL = auto()
    SAVING_PARA = auto()
    SAVING_ROD = auto()
    SAVING_PETRI = auto()
    SAVING_BREATH = auto()
    SAVING_SPELL = auto()


class Attack(Term):
    HIT = auto()
    BLUDGEON = auto()
    PIERCE = auto()
    SLASH = auto()
    WHIP = auto()
    CLAW = auto()
    BITE = auto()
    STING = auto()
    CRUSH = auto()


class DamageKind(Term):
    """Not in the 1995 manual."""

    EDGE = auto()
    POINT = auto()
    BLUNT = auto()
    FIRE = auto()
    FROST = auto()
    LIGHTNING = auto()
    HOLY = auto()
    SHADOW = auto()


class Act(Term):
    SPEC = auto()
    SENTINEL = auto()
    SCAVENGER = auto()
    ISNPC = auto()
    NICE_THIEF = auto()
    AGGRESSIVE = auto()
    WIMPY = auto()
    STAY_ZONE = auto()


class Sex(Term):
    NEUTER = auto()
    MALE = auto()
    FEMALE = auto()


class Race(Term):
    HUMAN = auto()
    ELF = auto()
    HALF_ELF = auto()
    DWARF = auto()
    ORC = auto()
    HALF_ORC = auto()
    DROW = auto()
    GNOME = auto()
    GIANT = auto()
    TROLL = auto()
    OGRE = auto()


class Class(Term):
    NECROMANCER = auto()
    MAGIC_USER = auto()
    CLERIC = auto()
    THIEF = auto()
    ASSASSIN = auto()
    MONK = auto()
    WARRIOR = auto()
    KNIGHT = auto()
    BARBARIAN = auto()


class Shop(Term):
    PUB = auto()
    BLACKSMITH = auto()
    GENERAL = auto()
    BLACK_MARKET = auto()
    MAGIC = auto()
    ALCHEMIST = auto()
    INN = auto()
    HEALER = auto()
    BOATMAN = auto()
    STABLE = auto()


class Position(Term):
    DEAD = auto()
    MORTALLY_WOUNDED = auto()
    INCAPACITATED = auto()
    STUNNED = auto()
    SLEEPING = auto()
    RESTING = auto()
    SITTING = auto()
    FIGHTING = auto()
    STANDING = auto()

    def below(self, other: "Position") -> bool:
        return _POSITION_RANKS[self] < _POSITION_RANKS[other]


_POSITION_RANKS = {position: position.number for position in Position}


class DoorNoun(Term):
    DOOR = auto()
    IRON_DOOR = auto()
    STONE_DOOR = auto()
    WOOD_DOOR = auto()
    ROCK_LEDGE = auto()
    METAL_GATE = auto()
    WOOD_GATE = auto()
    CUPBOARD = auto()
    CURTAIN = auto()
    TAPESTRY = auto()
    PARTITION = auto()
    SCREEN = auto()
    THORNBUSH = auto()
    GRATE = auto()
    TRAPDOOR = auto()
    LEDGE = auto()
    STUMP = auto()
    SLAB = auto()
    TREE_TRUNK = auto()
    CREVICE = auto()
    CRACK = auto()
    SKYLIGHT = auto()
    BOULDER = auto()
    ROCK = auto()
    ALTAR = auto()
    LID = auto()
    PORTCULLIS = auto()
    SHUTTERS = auto()
    DRAWBRIDGE = auto()
    BARS = auto()
    CRATE = auto()
    LOG = auto()
    WEBS = auto()
    PORTAL = auto()
    MIRROR = auto()
    DRAIN = auto()
    ENTRYWAY = auto()
    STEP = auto()
    EDGE = auto()
    CLOSET = auto()
    BLOCK = auto()
    PICTURE = auto()
    STATUE = auto()
    JUNK = auto()


RODS = (ItemType.WAND, ItemType.STAFF)
