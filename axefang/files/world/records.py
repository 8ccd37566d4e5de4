"""Rooms, mobs and objects, to and from a fixed record with its variable part."""

import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Generic, Protocol, TypeVar

import msgspec

from axefang.files import layouts
from axefang.files.errors import BAD_JSON, Damaged
from axefang.files.fields import Fields, assemble, plain, remainder
from axefang.files.framing import Format, seal, unseal
from axefang.files.game_dir import GameDir
from axefang.game.model.prototypes import MobProto, ObjProto, RoomProto
from axefang.game.model.terms import Apply, Class, Direction, DoorNoun, Shop

P = TypeVar("P", RoomProto, MobProto, ObjProto)

_NO_EXIT = {"to": layouts.NO_ROOM, "noun": DoorNoun.DOOR, "flags": [], "lock": 0}
# A shop or guild beyond those of 1995 has no number here, and is stored by name.
_SPEC_CLASSES: dict[int, Fields] = {
    **{10 + shop.number: {"shop": shop} for shop in list(Shop)[:10]},
    **{20 + guild.number: {"guild": guild} for guild in list(Class)[:9]},
}


class Numbering(Protocol):
    """How one game directory numbers its rooms."""

    def number_of(self, key: str) -> int | None: ...
    def key_of(self, number: int) -> str | None: ...


class Kind(msgspec.Struct, Generic[P], frozen=True):
    noun: str
    model: type[P]
    fixed: Format
    text: Format
    paths: Callable[[GameDir], tuple[Path, Path]]  # the fixed records, and their text
    to_record: Callable[[Fields, Numbering], Fields]
    from_record: Callable[[Fields, Numbering], Fields]

    def encode(self, proto: P, rooms: Numbering, text_offset: int) -> tuple[bytes, bytes]:
        """The fixed record, and the variable part that belongs at that offset of the text file."""
        trial = self._packed(proto, rooms)
        text = msgspec.json.encode(remainder(plain(proto), self._held(trial, rooms)[0])) + b"\n"
        place = {"offset": text_offset, "length": len(text), "crc": zlib.crc32(text)}
        body, pointer = bytearray(unseal(trial)), layouts._TEXT.build(place)
        body[layouts._TEXT_AT : layouts._TEXT_AT + len(pointer)] = pointer  # packing is slow
        return seal(bytes(body)), text

    def _packed(self, proto: P, rooms: Numbering) -> bytes:
        """The fixed record, without the place of its text. Raises if a field does not fit."""
        fields = self.to_record(plain(proto, defaults=True), rooms)
        return self.fixed.pack(fields | {"text": {"offset": 0, "length": 0, "crc": 0}})

    def decode(self, record: bytes, rooms: Numbering, read: Callable[[int, int], bytes]) -> P:
        held, place = self._held(record, rooms)
        text = read(place["offset"], place["length"])
        if zlib.crc32(text) != place["crc"]:
            raise Damaged("the checksum of its text is wrong")
        try:
            return assemble(self.model, held, msgspec.json.decode(text))
        except BAD_JSON as error:
            raise Damaged(str(error)) from error

    def _held(self, record: bytes, rooms: Numbering) -> tuple[Fields, Fields]:
        fields = self.fixed.unpack(record)
        place = fields.pop("text")
        return self.from_record(fields, rooms), place


def _room_to_record(room: Fields, rooms: Numbering) -> Fields:
    exits = dict.fromkeys(map(str, Direction), _NO_EXIT)
    for direction, exit in room["exits"].items():
        number = rooms.number_of(exit["to"])
        exits[direction] = exit | {"to": layouts.NO_ROOM if number is None else number}
    return room | {"exits": exits}


def _room_from_record(record: Fields, rooms: Numbering) -> Fields:
    exits = {
        direction: exit | {"to": rooms.key_of(exit["to"]) or ""}
        for direction, exit in record["exits"].items()
        if exit != _NO_EXIT
    }
    return record | {"exits": exits}


def _mob_to_record(mob: Fields, _: Numbering) -> Fields:
    numbers = (n for n, spec in _SPEC_CLASSES.items() if spec.items() <= mob.items())
    return mob | {"spec_class": next(numbers, 0)}


def _mob_from_record(record: Fields, _: Numbering) -> Fields:
    spec = _SPEC_CLASSES.get(record.pop("spec_class"), {})
    return record | spec


def _object_to_record(obj: Fields, _: Numbering) -> Fields:
    apply, amount = next(iter(obj["applies"].items()), (Apply.NONE, 0))
    return obj | {"apply": apply, "apply_amount": amount}


def _object_from_record(record: Fields, _: Numbering) -> Fields:
    apply, amount = record.pop("apply"), record.pop("apply_amount")
    return record | {"applies": {} if apply is Apply.NONE else {apply.value: amount}}


ROOMS = Kind(
    "room",
    RoomProto,
    Format("ROOM", layouts.ROOM),
    Format("RTXT"),
    lambda game: (game.room_file, game.room_text),
    _room_to_record,
    _room_from_record,
)
MOBS = Kind(
    "mob",
    MobProto,
    Format("MOBS", layouts.MOB),
    Format("MTXT"),
    lambda game: (game.mob_file, game.mob_text),
    _mob_to_record,
    _mob_from_record,
)
OBJECTS = Kind(
    "object",
    ObjProto,
    Format("OBJS", layouts.OBJECT),
    Format("OTXT"),
    lambda game: (game.object_file, game.object_text),
    _object_to_record,
    _object_from_record,
)
