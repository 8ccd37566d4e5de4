"""Fixes old values to fit the present model, and lists each change."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, TypeVar, cast

import msgspec
from msgspec import inspect

from axefang.files.fields import Fields, plain

T = TypeVar("T")

_CONTROL = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]|[\x00-\x08\x0b-\x1f\x7f]")
_PARAGRAPH = re.compile(r"\n\s*\n|(?<=[.!?\"']) *\n {2,}")


@dataclass(frozen=True)
class Mender:
    subject: str = ""
    notes: list[str] = field(default_factory=list)

    def about(self, subject: str) -> "Mender":
        return Mender(subject, self.notes)

    def note(self, what: str) -> None:
        self.notes.append(f"{self.subject}: {what}.")

    def changed(self, label: str, old: object, new: T) -> T:
        if old != new:
            self.note(f"{label} was {old}, and is now {new}")
        return new

    def within(self, label: str, value: int, low: int, high: int) -> int:
        return self.changed(label, value, max(low, min(high, value)))

    def pick(self, label: str, number: int, among: Sequence[T], otherwise: T, first: int = 0) -> T:
        if 0 <= number - first < len(among):
            return among[number - first]
        return self.changed(label, number, otherwise)

    def name(self, text: str, otherwise: str) -> str:
        return one_line(text) or self.changed("name", "blank", otherwise)

    def build(self, model: type[T], **fields: Any) -> T:
        """With each number brought into the range that the model gives it."""
        for name, (low, high) in _ranges(cast(type, model)).items():
            if name in fields:
                fields[name] = self.within(name, fields[name], low, high)
        return msgspec.convert(plain(fields), model)


@cache
def _ranges(model: type) -> Fields:
    info = inspect.type_info(model)
    assert isinstance(info, inspect.StructType)
    return {
        each.name: (each.type.ge, each.type.le)
        for each in info.fields
        if isinstance(each.type, inspect.IntType) and None not in (each.type.ge, each.type.le)
    }


def flags_in(bits: int, order: Iterable[T]) -> set[T]:
    return {flag for bit, flag in enumerate(order) if bits >> bit & 1}


def one_line(text: str) -> str:
    return " ".join(_CONTROL.sub("", text).split())


def reflowed(text: str) -> str:
    """Lines were ended by hand. A blank line, or an indent after a sentence, starts a paragraph."""
    paragraphs = _PARAGRAPH.split(_CONTROL.sub("", re.sub(r"\r*\n|\r", "\n", text)))
    return "\n\n".join(filter(None, map(one_line, paragraphs)))
