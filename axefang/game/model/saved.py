"""A character as it is kept between calls."""

from typing import Any, Literal

from msgspec import Struct

from axefang.game.model.character import Character
from axefang.game.model.terms import Slot


class SavedItem(Struct, omit_defaults=True):
    key: str = ""
    slot: Slot | None = None
    changes: dict[str, Any] = {}
    contents: list["SavedItem"] = []
    left_at: Literal["morgue", "inn"] | None = None


class SavedCharacter(Struct):
    character: Character  # with id 0, no item ids and nothing in `live`
    items: list[SavedItem]
