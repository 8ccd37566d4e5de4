"""Every binary layout. Users' files depend on them: a change needs a new format version."""

from functools import lru_cache
from typing import Any

from construct import (
    Array,
    Bytes,
    Const,
    ExprAdapter,
    FixedSized,
    Flag,
    GreedyBytes,
    Int8sl,
    Int8ul,
    Int16sl,
    Int16ul,
    Int32sl,
    Int32ul,
    Int64sl,
    Int64ul,
    PaddedString,
    Struct,
)

from axefang.files.game_dir import MAGIC
from axefang.game.model.terms import (
    Act,
    Affect,
    Apply,
    Attack,
    Class,
    Direction,
    DoorNoun,
    ExitFlag,
    ItemFlag,
    ItemType,
    Position,
    Race,
    RoomFlag,
    Sector,
    Sex,
    Term,
    Wear,
)

VERSION = 1
KEY_BYTES = 80
NO_ROOM = -1


def _text(size: int) -> Any:
    """UTF-8, padded with NULs. What is too long is cut between two characters."""
    return ExprAdapter(
        FixedSized(size, GreedyBytes),
        lambda data, _: data.partition(b"\0")[0].decode(),
        lambda text, _: text.encode()[:size].decode(errors="ignore").encode(),
    )


def _clamped(field: Any) -> Any:
    """A signed number that stops at the ends of its range."""
    limit = 1 << field.sizeof() * 8 - 1
    return ExprAdapter(
        field, lambda number, _: number, lambda number, _: max(-limit, min(limit - 1, number))
    )


def _term(kind: type[Term], first: int = 0) -> Any:
    return ExprAdapter(
        Int8ul,
        lambda number, _: kind.numbered(number - first),
        lambda term, _: kind(term).number + first,
    )


def _flags(kind: type[Term], field: Any = Int32ul) -> Any:
    return ExprAdapter(
        field,
        lambda bits, _: [term for bit, term in enumerate(kind.in_order()) if bits >> bit & 1],
        lambda terms, _: sum(1 << kind(term).number for term in terms),
    )


# Every version keeps this header, so that an old release can tell a newer file from a damaged one.
HEADER = Struct(
    "magic" / Const(MAGIC),
    "kind" / PaddedString(4, "ascii"),
    "version" / Int16ul,
    "record_size" / Int16ul,
)

_IDENTITY = ("key" / _text(KEY_BYTES), "number" / Int32ul, "name" / _text(240))
_TEXT = "text" / Struct("offset" / Int64ul, "length" / Int32ul, "crc" / Int32ul)
_TEXT_AT = Struct(*_IDENTITY).sizeof()  # in rooms, mobs and objects alike
_SCORES = ("strength", "dexterity", "intelligence", "wisdom", "constitution")
_ABILITIES = "abilities" / Struct(*(name / _clamped(Int8sl) for name in _SCORES))

EXIT = Struct(
    "to" / Int32sl,
    "noun" / _term(DoorNoun),
    "flags" / _flags(ExitFlag, Int16ul),
    "lock" / Int16ul,
)


@lru_cache(maxsize=1024)
def _exit_bytes(to: int, noun: str, flags: tuple[str, ...], lock: int) -> Any:
    return EXIT.build({"to": to, "noun": noun, "flags": flags, "lock": lock})


# Exits are most of the work on a room, and repeat: most are absent, and neighbours share the rest.
_CACHED_EXIT = ExprAdapter(
    Bytes(EXIT.sizeof()),
    lambda data, _: _parsed_exit(data),
    lambda exit, _: _exit_bytes(exit["to"], exit["noun"], tuple(exit["flags"]), exit["lock"]),
)
_parsed_exit = lru_cache(maxsize=1024)(EXIT.parse)

ROOM = Struct(
    *_IDENTITY,
    _TEXT,
    "zone" / Int16ul,
    "sector" / _term(Sector),
    "lit" / Flag,
    "flags" / _flags(RoomFlag),
    "exits" / Struct(*(direction.value / _CACHED_EXIT for direction in list(Direction)[:6])),
)

MOB = Struct(
    *_IDENTITY,
    _TEXT,
    "level" / Int8ul,
    _ABILITIES,
    "sex" / _term(Sex),
    "alignment" / Int16sl,
    "acts" / _flags(Act),
    "affects" / _flags(Affect, Int64ul),
    "position" / _term(Position),
    "hp" / Int16ul,
    "moves" / Int16ul,
    "mana" / Int16ul,
    "ac" / Int16sl,
    "thac0" / Int16sl,
    "damroll" / Int16sl,
    "damage" / Struct("count" / Int16ul, "sides" / Int16ul, "plus" / Int16ul),
    "attack" / _term(Attack),
    "spec_class" / Int8ul,
    "exp" / Int32ul,
    "gold" / Int32ul,
)

OBJECT = Struct(
    *_IDENTITY,
    _TEXT,
    "keywords" / _text(80),
    "type" / _term(ItemType),
    "apply" / _term(Apply),
    "apply_amount" / Int16sl,
    "flags" / _flags(ItemFlag),
    "affects" / _flags(Affect, Int64ul),
    "wear" / _flags(Wear),
    "values" / Array(4, Int16sl),
    "weight" / Int16ul,
    "cost" / Int32ul,
    "rent" / Int32ul,
)

_POOLS = ("hp", "base_hp", "mana", "base_mana", "moves", "base_moves")

PC = Struct(
    "name" / _text(160),
    "player"
    / Struct(
        "number" / Int32ul,
        "password" / _text(160),
        "owner" / _text(160),
        "race" / _term(Race, first=1),
        "class_" / _term(Class, first=1),
        "created" / _clamped(Int64sl),
        "last_played" / _clamped(Int64sl),
    ),
    "sex" / _term(Sex),
    "level" / _clamped(Int16sl),
    "exp" / _clamped(Int64sl),
    "gold" / _clamped(Int64sl),
    _ABILITIES,
    *(pool / _clamped(Int32sl) for pool in _POOLS),
    "alignment" / _clamped(Int16sl),
    "room_key" / _text(KEY_BYTES),
)
