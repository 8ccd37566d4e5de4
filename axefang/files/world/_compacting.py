"""Each save of a room, mob or object appends its text. This drops the texts that were replaced."""

from struct import Struct
from typing import Any

from axefang.files import layouts
from axefang.files.framing import is_sealed, seal, unseal
from axefang.files.game_dir import GameDir
from axefang.files.journal import Journal
from axefang.files.world.records import MOBS, OBJECTS, ROOMS, Kind

_LEAST_WASTE = 32_768  # bytes. It must also be a third of the file
_PLACE = Struct("<QI")  # the start of `layouts._TEXT`


def compact_texts(game: GameDir) -> None:
    """Nobody else may have the game open, since nodes remember where each text is."""
    for kind in (ROOMS, MOBS, OBJECTS):
        _compact(game, kind)


def _compact(game: GameDir, kind: Kind[Any]) -> None:
    fixed_path, text_path = kind.paths(game)
    records = kind.fixed.split(kind.fixed.read(fixed_path))
    old = kind.text.header + kind.text.read(text_path)
    if any(any(record) and not is_sealed(record) for record in records):
        return  # a damaged record's text may be all that is left of it
    fixed, text = bytearray(kind.fixed.header), bytearray(kind.text.header)
    for record in records:
        if any(record):
            body = bytearray(unseal(record))
            offset, length = _PLACE.unpack_from(body, layouts._TEXT_AT)
            _PLACE.pack_into(body, layouts._TEXT_AT, len(text), length)
            text += old[offset : offset + length]
            record = seal(bytes(body))
        fixed += record
    if len(old) - len(text) > max(_LEAST_WASTE, len(old) // 3):
        Journal.of(game).replace({text_path: bytes(text), fixed_path: bytes(fixed)}, fixed_path)
