"""A feature's own typed state on a player's character, saved under a name in `Player.extras`."""

import logging
from typing import Any, Generic, TypeVar

from msgspec import Struct, ValidationError, convert, json

from axefang.game.model.character import Character

_log = logging.getLogger(__name__)

_State = TypeVar("_State", bound=Struct)
_names: set[str] = set()


class Extra(Generic[_State]):
    """Declared once, in the feature's module: `CLAN = Extra("clan", Membership)`.

    The struct is frozen and has a default for every field. Its name, its fields' names and their
    defaults are stored data, so they never change. Entries are kept as plain JSON values, so one
    that this release does not know is saved again as it was loaded.
    """

    def __init__(self, name: str, kind: type[_State]) -> None:
        if name in _names:
            raise ValueError(f"there is already an Extra named {name!r}")
        config = kind.__struct_config__
        if not config.frozen or config.array_like:
            raise TypeError(f"{kind.__name__} must be a frozen Struct, and not array_like")
        self._name = name
        self._kind = kind
        self._defaults = _as_json(kind())
        _names.add(name)

    def get(self, character: Character) -> _State:
        """A copy, to be changed through `set`. What is absent or damaged takes its default."""
        entry = self._entry(character)
        try:
            return self._typed(entry)
        except ValidationError as error:
            _log.error("%s's %s is damaged (%s).", character.name, self._name, error)
        usable: dict[str, Any] = {}
        for field, value in entry.items():
            if self._fits(trial := usable | {field: value}):
                usable = trial
        return self._typed(usable)

    def set(self, character: Character, value: _State) -> None:
        """Store the fields that differ from their defaults, beside any that the struct lacks."""
        if not character.player:
            raise ValueError(f"{character.name} is a mob, and cannot keep {self._name!r}")
        fields = _as_json(value)
        self._typed(fields)  # a wrong type fails now, not at every later read
        known, defaults = self._kind.__struct_encode_fields__, self._defaults
        entry = {name: each for name, each in self._entry(character).items() if name not in known}
        entry |= {
            name: each for name, each in fields.items() if (name, each) not in defaults.items()
        }
        if entry:
            character.player.extras[self._name] = entry
        else:
            self.clear(character)

    def clear(self, character: Character) -> None:
        """Remove the whole entry, unknown fields included."""
        if character.player:
            character.player.extras.pop(self._name, None)

    def _entry(self, character: Character) -> dict[str, Any]:
        entry = character.player.extras.get(self._name) if character.player else None
        return entry if isinstance(entry, dict) else {}

    def _typed(self, fields: dict[str, Any]) -> _State:
        return convert(fields, self._kind, str_keys=True)

    def _fits(self, fields: dict[str, Any]) -> bool:
        try:
            self._typed(fields)
        except ValidationError:
            return False
        return True


def _as_json(value: Struct) -> dict[str, Any]:
    """With sets sorted, so that an equal value never looks like a change to the commit."""
    return json.decode(json.encode(value, order="deterministic"), type=dict[str, Any])
