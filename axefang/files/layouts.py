"""Every binary layout. Users' files depend on them: a change needs a new format version."""

from collections.abc import Callable
from functools import lru_cache
from struct import Struct, calcsize
from typing import Any, NamedTuple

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


class _Field(NamedTuple):
    code: str  # for `struct`
    load: Callable[[Any], Any] = lambda stored: stored
    dump: Callable[[Any], Any] = lambda value: value


class _Layout:
    """Named fields, little-endian and without padding."""

    def __init__(self, **fields: _Field) -> None:
        self._fields = fields
        self._struct = Struct("<" + "".join(field.code for field in fields.values()))

    def sizeof(self) -> int:
        return self._struct.size

    def parse(self, data: bytes) -> dict[str, Any]:
        stored = zip(self._fields.items(), self._struct.unpack(data), strict=True)
        return {name: field.load(value) for (name, field), value in stored}

    def build(self, values: dict[str, Any]) -> bytes:
        fields = self._fields.items()
        return self._struct.pack(*(field.dump(values.get(name)) for name, field in fields))


_U8, _U16, _U32, _U64 = map(_Field, "BHIQ")
_I8, _I16, _I32, _I64 = map(_Field, "bhiq")
_VALUES = Struct("<4h")


def _nested(layout: _Layout) -> _Field:
    return _Field(f"{layout.sizeof()}s", layout.parse, layout.build)


def _text(size: int) -> _Field:
    """UTF-8, padded with NULs. What is too long is cut between two characters."""
    return _Field(
        f"{size}s",
        lambda data: data.partition(b"\0")[0].decode(),
        lambda text: text.encode()[:size].decode(errors="ignore").encode(),
    )


def _clamped(field: _Field) -> _Field:
    """A signed number that stops at the ends of its range."""
    limit = 1 << calcsize("<" + field.code) * 8 - 1
    return field._replace(dump=lambda number: max(-limit, min(limit - 1, number)))


def _term(kind: type[Term], first: int = 0) -> _Field:
    return _U8._replace(
        load=lambda number: kind.numbered(number - first),
        dump=lambda term: kind(term).number + first,
    )


def _flags(kind: type[Term], field: _Field = _U32) -> _Field:
    every = kind.in_order()
    return field._replace(
        load=lambda bits: [
            t for bit, t in enumerate(every[: bits.bit_length()]) if bits >> bit & 1
        ],
        dump=lambda terms: sum(1 << kind(term).number for term in terms),
    )


# Every version keeps this header, so that an old release can tell a newer file from a damaged one.
HEADER = _Layout(
    magic=_Field(f"{len(MAGIC)}s", dump=lambda _: MAGIC),
    kind=_text(4),
    version=_U16,
    record_size=_U16,
)

_IDENTITY = {"key": _text(KEY_BYTES), "number": _U32, "name": _text(240)}
_TEXT = _Layout(offset=_U64, length=_U32, crc=_U32)
_TEXT_AT = _Layout(**_IDENTITY).sizeof()  # in rooms, mobs and objects alike
_SCORES = ("strength", "dexterity", "intelligence", "wisdom", "constitution")
_ABILITIES = _nested(_Layout(**dict.fromkeys(_SCORES, _clamped(_I8))))

EXIT = _Layout(to=_I32, noun=_term(DoorNoun), flags=_flags(ExitFlag, _U16), lock=_U16)
# Exits are most of the work on a room, and most are absent.
_CACHED_EXIT = _nested(EXIT)._replace(load=lru_cache(maxsize=32)(EXIT.parse))

ROOM = _Layout(
    **_IDENTITY,
    text=_nested(_TEXT),
    zone=_U16,
    sector=_term(Sector),
    lit=_Field("?"),
    flags=_flags(RoomFlag),
    exits=_nested(_Layout(**{way.value: _CACHED_EXIT for way in list(Direction)[:6]})),
)

MOB = _Layout(
    **_IDENTITY,
    text=_nested(_TEXT),
    level=_U8,
    abilities=_ABILITIES,
    sex=_term(Sex),
    alignment=_I16,
    acts=_flags(Act),
    affects=_flags(Affect, _U64),
    position=_term(Position),
    hp=_U16,
    moves=_U16,
    mana=_U16,
    ac=_I16,
    thac0=_I16,
    damroll=_I16,
    damage=_nested(_Layout(count=_U16, sides=_U16, plus=_U16)),
    attack=_term(Attack),
    spec_class=_U8,
    exp=_U32,
    gold=_U32,
)

OBJECT = _Layout(
    **_IDENTITY,
    text=_nested(_TEXT),
    keywords=_text(80),
    type=_term(ItemType),
    apply=_term(Apply),
    apply_amount=_I16,
    flags=_flags(ItemFlag),
    affects=_flags(Affect, _U64),
    wear=_flags(Wear),
    values=_Field("8s", lambda data: list(_VALUES.unpack(data)), lambda four: _VALUES.pack(*four)),
    weight=_U16,
    cost=_U32,
    rent=_U32,
)

_POOLS = ("hp", "base_hp", "mana", "base_mana", "moves", "base_moves")

PC = _Layout(
    name=_text(160),
    player=_nested(
        _Layout(
            number=_U32,
            password=_text(160),
            owner=_text(160),
            race=_term(Race, first=1),
            class_=_term(Class, first=1),
            created=_clamped(_I64),
            last_played=_clamped(_I64),
        )
    ),
    sex=_term(Sex),
    level=_clamped(_I16),
    exp=_clamped(_I64),
    gold=_clamped(_I64),
    abilities=_ABILITIES,
    **dict.fromkeys(_POOLS, _clamped(_I32)),
    alignment=_clamped(_I16),
    room_key=_text(KEY_BYTES),
)
