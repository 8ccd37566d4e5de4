"""Collects mistakes in TOML, so that one run reports them all."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Self, TypeVar

from axefang.files.errors import FileError
from axefang.files.fields import Fields
from axefang.files.validation import Mistake, parse_leniently

T = TypeVar("T")

_MOST_MISTAKES = 200
_MOST_TRIES = 6
_STAND_INS = {"name": "?"}  # placeholders for required fields


class Proofreader:
    """On leaving its `with`, it raises one FileError with a line for each mistake."""

    def __init__(self) -> None:
        self._lines: dict[str, None] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _trace: object) -> None:
        if not error:
            self.stop_if_any()

    def stop_if_any(self) -> None:
        if self._lines:
            raise FileError(*self._lines)

    def note(self, *lines: str) -> None:
        self._lines |= dict.fromkeys(lines)
        if len(self._lines) > _MOST_MISTAKES:
            raise FileError(*self._lines, "TOML: There may be more. Put these right first.")

    @contextmanager
    def at(self, where: object) -> Iterator[None]:
        """Record a mistake raised in the block, and continue after the block."""
        try:
            yield
        except Mistake as mistake:
            self.note(*(f"{where}: {each}" for each in mistake.parts if each.message))

    def document(self, text: str, name: object) -> Fields | None:
        document, lines = parse_leniently(text, name)
        self.note(*lines)
        return document

    def salvaged(self, where: object, fields: Fields, convert: Callable[[Fields], T]) -> T | None:
        """Convert without the invalid fields, so that the valid ones can still be checked."""
        told: set[str] = set()
        for _ in range(_MOST_TRIES):
            try:
                return convert(fields)
            except Mistake as mistake:
                with self.at(where):  # a removed field is not reported as missing
                    Mistake.raise_all(each for each in mistake.parts if each.field not in told)
                for each in mistake.parts:
                    fields, removed = _without(fields, each.field.split("."))
                    told |= {each.field, removed}
        return None


def _without(fields: Fields, path: list[str]) -> tuple[Fields, str]:
    """Remove the deepest existing field on this path. Returns the rest, and that field's path."""
    name, *rest = path
    if isinstance(inner := fields.get(name), dict) and rest and rest[0] in inner | _STAND_INS:
        inner, removed = _without(inner, rest)
        return fields | {name: inner}, f"{name}.{removed}"
    if name in _STAND_INS and fields.get(name) != _STAND_INS[name]:
        return fields | {name: _STAND_INS[name]}, name
    return {key: value for key, value in fields.items() if key != name}, name
