"""Turns TOML that a person wrote into typed values, or says what to change."""

import difflib
import math
import re
import tomllib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from axefang.files.errors import FileError

DEEPEST_TOML = 32
# tomllib's time and memory grow with the square of a dotted name's length.
_ENDLESS_NAME = re.compile(
    r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){200}"""
)
_TOO_DEEP = f"Nest tables and lists {DEEPEST_TOML} deep at most."
_TOO_LONG = "A number has too many digits. Shorten it."

T = TypeVar("T")
_type_info: Callable[[Any], inspect.Type] = cache(inspect.type_info)
_TYPE_WORDS = {
    "`str`": "text in quotes",
    "`int`": "a whole number",
    "`float`": "a number",
    "`bool`": "true or false",
    "`array`": "a list",
    "`object`": "a table",
}


class Mistake(Exception):
    """A fault and its cure, with the field that it lies in."""

    def __init__(self, message: str, field: str = "") -> None:
        self.message, self.field = message, field.lstrip(".")
        super().__init__(f"{self.field}: {message}" if self.field else message)


@contextmanager
def blaming(where: object) -> Iterator[None]:
    try:
        yield
    except Mistake as mistake:
        raise FileError(f"{where}: {mistake}") from None


def suggest(word: object, choices: Iterable[object], otherwise: str = "") -> str:
    names = [str(each) for each in choices]
    if close := difflib.get_close_matches(str(word).lower(), names, 1):
        return f'Did you mean "{close[0]}"?'
    return otherwise or f"Choose from: {', '.join(names)}."


def parse_toml(text: str, name: object) -> dict[str, Any]:
    if _ENDLESS_NAME.search(text):
        raise FileError(f"{name}: {_TOO_DEEP}")
    try:
        document = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        fault, _, place = str(error).partition(" (at ")
        line = found[0] if (found := re.search(r"\d+", place)) else text.rstrip().count("\n") + 1
        raise FileError(
            f"{name}, line {line}: {fault}."
            ' Write each name once, as name = 12 or name = "text", and start comments with #.'
        ) from None
    except RecursionError:
        raise FileError(f"{name}: {_TOO_DEEP}") from None
    except ValueError:
        raise FileError(f"{name}: {_TOO_LONG}") from None
    with blaming(name):
        _check_bounds(document, DEEPEST_TOML)
    return document


def _check_bounds(value: Any, depth_left: int) -> None:
    if isinstance(value, dict | list):
        if depth_left < 0:
            raise Mistake(_TOO_DEEP)
        for each in value.values() if isinstance(value, dict) else value:
            _check_bounds(each, depth_left - 1)
    elif isinstance(value, int) and value.bit_length() > 63:
        raise Mistake(_TOO_LONG)


def checked(data: Any, kind: type[T]) -> T:
    _check(data, _type_info(kind), "")
    try:
        return msgspec.convert(data, kind, str_keys=True)
    except msgspec.ValidationError as error:
        fault, _, place = str(error).partition(" - at ")
        fault = fault.replace("Object missing required field", "Add the field")
        fault = re.sub(r"^Expected (.*?)(, got .*)?$", r"Make it \1", fault)
        for name, words in _TYPE_WORDS.items():
            fault = fault.replace(name, words)
        raise Mistake(f"{fault}.", place.rpartition("$")[2].rstrip("`")) from None


def _check(data: Any, info: inspect.Type, path: str) -> None:
    """Finds the unknown names that msgspec would skip, or refuse without a hint."""
    match info, data:
        case inspect.Metadata(), _:
            _check(data, info.type, path)
        case inspect.UnionType(), _:
            for each in info.types:
                _check(data, each, path)
        case inspect.StructType(), dict():
            _check_fields(data, {each.encode_name: each.type for each in info.fields}, path)
        case inspect.DictType(), dict():
            for key, value in data.items():
                _check(key, info.key_type, path)
                _check(value, info.value_type, f"{path}.{key}")
        case inspect.CollectionType(), list():
            for value in data:
                _check(value, info.item_type, path)
        case _:
            _check_value(data, info, path)


def _check_fields(data: dict[str, Any], fields: dict[str, inspect.Type], path: str) -> None:
    for name, value in data.items():
        if name not in fields:
            raise Mistake(f"There is no such name. {suggest(name, fields)}", f"{path}.{name}")
        _check(value, fields[name], f"{path}.{name}")


def _check_value(value: Any, info: inspect.Type, path: str) -> None:
    if isinstance(value, float) and not math.isfinite(value):
        raise Mistake("Make it an ordinary number.", path)
    if isinstance(info, inspect.EnumType):
        info = inspect.LiteralType(tuple(each.value for each in info.cls))
    if isinstance(info, inspect.LiteralType) and value not in info.values:
        raise Mistake(f'"{value}" is not a choice. {suggest(value, info.values)}', path)
