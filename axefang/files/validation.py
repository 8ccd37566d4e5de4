"""Turns TOML that a person wrote into typed values, or says what to change."""

import difflib
import math
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from axefang.files.errors import FileError
from axefang.files.toml_syntax import UNREAD, read_leniently

DEEPEST_TOML = 32
# tomllib's time and memory grow with the square of a dotted name's length.
_ENDLESS_NAME = re.compile(
    r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){200}"""
)
_TOO_DEEP = f"Nest tables and lists {DEEPEST_TOML} deep at most."
_TOO_LONG = "A number has too many digits. Shorten it."

T = TypeVar("T")
_type_info: Callable[[Any], inspect.Type] = cache(inspect.type_info)
# How TOML holds each type, and what a builder calls it.
_FORMS: list[tuple[Any, tuple[type, ...], str]] = [
    (inspect.StrType, (str,), "text in quotes"),
    (inspect.IntType, (int,), "a whole number"),
    (inspect.FloatType, (int, float), "a number"),
    (inspect.BoolType, (bool,), "true or false"),
    (inspect.CollectionType | inspect.TupleType, (list, tuple), "a list in [ ]"),
    (inspect.StructType | inspect.DictType, (dict,), "a table"),
]


class Mistake(Exception):
    """An error and its fix, with the field it is in. With no text, it was already reported."""

    def __init__(self, message: str, field: str = "") -> None:
        self.message, self.field = message, field.strip(".")
        self._others: list[Mistake] = []
        super().__init__(f"{self.field}: {message}" if self.field else message)

    @property
    def parts(self) -> list["Mistake"]:
        """This one, and those that were found with it."""
        return [self, *self._others]

    @staticmethod
    def raise_all(mistakes: Iterable["Mistake"]) -> None:
        if found := list(mistakes):
            first = Mistake(found[0].message, found[0].field)
            first._others = found[1:]
            raise first from None


@contextmanager
def blaming(where: object) -> Iterator[None]:
    try:
        yield
    except Mistake as mistake:
        raise FileError(*(f"{where}: {each}" for each in mistake.parts)) from None


def suggest(word: object, choices: Iterable[object], otherwise: str = "") -> str:
    names = [str(each) for each in choices]
    if close := difflib.get_close_matches(str(word).lower(), names, 1):
        return f'Did you mean "{close[0]}"?'
    return otherwise or f"Choose from: {', '.join(names)}."


def parse_toml(text: str, name: object) -> dict[str, Any]:
    document, errors = parse_leniently(text, name)
    if errors or document is None:
        raise FileError(*errors)
    return document


def parse_leniently(text: str, name: object) -> tuple[dict[str, Any] | None, list[str]]:
    """As much as can be parsed, and a line for each syntax error."""
    if _ENDLESS_NAME.search(text):
        return None, [f"{name}: {_TOO_DEEP}"]
    try:
        document, errors = read_leniently(text)
        _check_bounds(document, DEEPEST_TOML)
    except RecursionError:
        return None, [f"{name}: {_TOO_DEEP}"]
    except ValueError:
        return None, [f"{name}: {_TOO_LONG}"]
    except Mistake as mistake:
        return None, [f"{name}: {mistake}"]
    return document, [f"{name}, line {row}: {cure}" for row, cure in errors.items()]


def _check_bounds(value: Any, depth_left: int) -> None:
    if isinstance(value, dict | list):
        if depth_left < 0:
            raise Mistake(_TOO_DEEP)
        for each in value.values() if isinstance(value, dict) else value:
            _check_bounds(each, depth_left - 1)
    elif isinstance(value, int) and value.bit_length() > 63:
        raise Mistake(_TOO_LONG)


def checked(data: Any, kind: type[T], field: str = "") -> T:
    """`field` is the data's location, for error messages."""
    Mistake.raise_all(_mistakes(data, _type_info(kind), field))
    try:
        return msgspec.convert(data, kind, str_keys=True)
    except msgspec.ValidationError as error:
        fault, _, place = str(error).partition(" - at ")
        raise Mistake(
            fault if fault.endswith((".", "?")) else f"{fault}.",
            field + place.rpartition("$")[2].rstrip("`"),
        ) from None


def _mistakes(data: Any, info: inspect.Type, path: str) -> Iterator[Mistake]:
    """msgspec would skip unknown names, stop at the first mistake, and speak of Python's types."""
    match info, data:
        case _ if data is UNREAD:
            yield Mistake("", path)
        case inspect.Metadata(), _:
            yield from _mistakes(data, info.type, path)
        case inspect.UnionType(), _:
            yield from _union_mistakes(data, info, path)
        case inspect.StructType(), dict():
            yield from _field_mistakes(data, info.fields, path)
        case inspect.DictType(), dict():
            for key, value in data.items():
                yield from _mistakes(key, info.key_type, f"{path}.{key}")
                yield from _mistakes(value, info.value_type, f"{path}.{key}")
        case inspect.CollectionType(), list():
            for value in data:
                yield from _mistakes(value, info.item_type, path)
        case inspect.TupleType(), list() if len(data) == len(info.item_types):
            for value, each in zip(data, info.item_types, strict=True):
                yield from _mistakes(value, each, path)
        case _ if cure := _cure(data, info):
            yield Mistake(cure, path)


def _union_mistakes(data: Any, union: inspect.UnionType, path: str) -> Iterator[Mistake]:
    kinds = [each for each in union.types if not isinstance(each, inspect.NoneType)]
    if data is None and union.includes_none:
        return
    if fitting := [each for each in kinds if len(kinds) == 1 or _has_form(data, each)]:
        yield from _mistakes(data, fitting[0], path)
    else:
        yield Mistake(f"Make it {' or '.join(map(_described, kinds))}.", path)


def _field_mistakes(
    data: dict[str, Any], fields: Iterable[inspect.Field], path: str
) -> Iterator[Mistake]:
    known = {each.encode_name: each for each in fields}
    hints = ""
    for name, value in data.items():
        if name in known:
            yield from _mistakes(value, known[name].type, f"{path}.{name}")
        else:
            hints += (hint := suggest(name, known))
            yield Mistake(f"There is no such name. {hint}", f"{path}.{name}")
    for name, field in known.items():
        if field.required and name not in data:
            cure = f"It is missing. Add it, as {_described(field.type)}."
            yield Mistake("" if f'"{name}"' in hints else cure, f"{path}.{name}")


def _cure(value: Any, info: inspect.Type) -> str | None:
    if isinstance(value, float) and not math.isfinite(value):
        return "Make it an ordinary number."
    if isinstance(info, inspect.EnumType | inspect.LiteralType):
        choices = _choices(info)
        return None if value in choices else f'"{value}" is not a choice. {suggest(value, choices)}'
    if not _has_form(value, info):
        is_quoted = isinstance(value, str) and re.fullmatch(r"-?[0-9.]+|true|false", value)
        return f"Make it {_described(info)}{', with no quotes' if is_quoted else ''}."
    return None if _is_in_range(value, info) else f"Make it {_described(info)}."


@cache
def _choices_of(terms: Any) -> tuple[Any, ...]:
    return tuple(each.value for each in terms)


def _choices(info: inspect.EnumType | inspect.LiteralType) -> tuple[Any, ...]:
    return _choices_of(info.cls) if isinstance(info, inspect.EnumType) else info.values


@cache
def _form_of(kind: type) -> tuple[tuple[type, ...], str]:
    forms = ((types, words) for kinds, types, words in _FORMS if issubclass(kind, kinds))
    return next(forms, ((), "a word in quotes"))


def _has_form(value: Any, info: inspect.Type) -> bool:
    types = _form_of(type(info))[0]
    return not types or (isinstance(value, types) and isinstance(value, bool) == (bool in types))


def _is_in_range(value: Any, info: inspect.Type) -> bool:
    match info:
        case inspect.IntType() | inspect.FloatType():
            return (info.ge is None or value >= info.ge) and (info.le is None or value <= info.le)
        case inspect.StrType():
            return (info.min_length or 0) <= len(value) <= (info.max_length or math.inf)
        case inspect.TupleType():
            return len(value) == len(info.item_types)
    return True


def _described(info: inspect.Type) -> str:
    words = _form_of(type(info))[1]
    match info:
        case inspect.Metadata():
            return _described(info.type)
        case inspect.IntType() | inspect.FloatType() if info.ge is not None:
            return f"{words} from {info.ge} " + ("up" if info.le is None else f"to {info.le}")
        case inspect.StrType() if info.max_length:
            return f"{words}, of {info.min_length or 0} to {info.max_length} characters"
        case inspect.TupleType():
            return f"a list of {len(info.item_types)} in [ ]"
    return words
