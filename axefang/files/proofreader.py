"""Reads on past mistakes in TOML, so that one run tells of them all."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Self, TypeVar

from axefang.files.errors import FileError
from axefang.files.fields import Fields
from axefang.files.validation import Mistake, parse_leniently

T = TypeVar("T")

MOST_MISTAKES = 200
_MOST_TRIES = 6
_STAND_INS = {"name": "?"}  # for what nothing can do without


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
        if len(self._lines) > MOST_MISTAKES:
            raise FileError(*self._lines, "TOML: There may be more. Put these right first.")

    @contextmanager
    def at(self, where: object) -> Iterator[None]:
        """A mistake ends the block, and no more than the block."""
        try:
            yield
        except Mistake as mistake:
            self.note(*(f"{where}: {each}" for each in mistake.parts if each.message))

    def document(self, text: str, name: object) -> Fields | None:
        document, lines = parse_leniently(text, name)
        self.note(*lines)
        return document

    def salvaged(self, where: object, fields: Fields, convert: Callable[[Fields], T]) -> T | None:
        """Converted without its wrong fields, so that what the right ones name can be checked."""
        told: set[str] = set()
        for _ in range(_MOST_TRIES):
            try:
                return convert(fields)
            except Mistake as mistake:
                with self.at(where):  # one that was taken out is not missing
                    Mistake.raise_all(each for each in mistake.parts if each.field not in told)
                for each in mistake.parts:
                    fields, removed = _without(fields, each.field.split("."))
                    told |= {each.field, removed}
        return None


def _without(fields: Fields, path: list[str]) -> tuple[Fields, str]:
    """The fields without the last on this path that is there, and that one's own path."""
    name, *rest = path
    if isinstance(inner := fields.get(name), dict) and rest and rest[0] in inner | _STAND_INS:
        inner, removed = _without(inner, rest)
        return fields | {name: inner}, f"{name}.{removed}"
    if name in _STAND_INS and fields.get(name) != _STAND_INS[name]:
        return fields | {name: _STAND_INS[name]}, name
    return {key: value for key, value in fields.items() if key != name}, name
