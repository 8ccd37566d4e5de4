"""The records of Axe & Fang 1.18: packed, little-endian, and numbered by their place in a file."""

from typing import Any

from construct import (
    Array,
    Bytes,
    ExprAdapter,
    Int8sl,
    Int8ul,
    Int16sl,
    Int16ul,
    Int32sl,
    Int32ul,
    Padding,
    Struct,
)

from axefang.game.model.prototypes import Abilities


def _text(size: int) -> Any:
    """CP437. What follows the first NUL is leftover memory."""
    return ExprAdapter(
        Bytes(size),
        lambda data, _: data.partition(b"\0")[0].decode("cp437"),
        lambda text, _: text.encode("cp437").ljust(size, b"\0"),
    )


ROOM_TEXT = _text(1000)
MOB_TEXT = _text(480)

ROOM = Struct(
    Padding(2),
    "name" / _text(60),
    "sector" / Int8ul,
    "lit" / Int8ul,
    "flags" / Int16ul,
    "zone" / Int16ul,
    "nouns" / Array(6, Int8ul),
    "exit_flags" / Array(6, Int8ul),
    "locks" / Array(6, Int16ul),
    Padding(6),
    "destinations" / Array(6, Int16ul),  # 0 for no exit
)


def _body(*own_fields: Any) -> Any:
    """Mobs and players share a record, but for the seven bytes at offset 111."""
    return Struct(
        Padding(2),
        "name" / _text(41),
        "password" / _text(11),
        "abilities" / Struct(*(name / Int8ul for name in Abilities.__struct_fields__)),
        Padding(10),
        "sex" / Int8ul,
        "race" / Int8ul,
        "age_days" / Int16ul,
        "created" / Int32ul,
        "last_saved" / Int32ul,
        "alignment" / Int16sl,
        "acts" / Int8ul,
        "affects" / Int32ul,  # junk in a player
        "position" / Int8ul,
        Padding(5),
        "hp" / Int16sl,
        "max_hp" / Int16ul,
        "mana" / Int16sl,
        "max_mana" / Int16ul,
        "moves" / Int16sl,
        "max_moves" / Int16ul,
        "ac" / Int16sl,
        "practices" / Int8ul,
        "hitroll" / Int8sl,
        "damroll" / Int8sl,
        *own_fields,
        "class_" / Int8ul,  # a mob's shop or guild
        "level" / Int8ul,
        "exp" / Int32sl,
        "gold" / Int32sl,
        "skills" / Array(53, Int8ul),
        Padding(26),
        "room" / Int16ul,
        Padding(2),
    )


MOB = _body("sides" / Int16ul, "dice" / Int16ul, "plus" / Int16sl, "attack" / Int8ul)
PLAYER = _body("food" / Int16sl, "drink" / Int16sl, Padding(3))

OBJECT = Struct(
    "number" / Int16ul,
    "name" / _text(40),
    "keywords" / _text(20),
    "type" / Int8ul,
    "apply" / Int8ul,
    "apply_amount" / Int8sl,
    "affects" / Int32ul,
    "flags" / Int16ul,
    "wear" / Int16ul,
    "figures" / Array(4, Int16sl),
    "weight" / Int16ul,
    "cost" / Int32ul,
    "rent" / Int32ul,
    Padding(2),
)
