"""Stores by name the model's fields that a fixed record has no place for."""

from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import NODEFAULT, Struct

from axefang.game.model.terms import Term

Fields = dict[str, Any]
T = TypeVar("T")


def plain(value: Any, *, defaults: bool = False) -> Any:
    """As `msgspec.to_builtins`, but dicts keep their order and equal values give equal bytes."""
    if isinstance(value, Struct):
        config = value.__struct_config__
        tag = {} if config.tag is None else {config.tag_field: config.tag}
        return tag | {
            name: plain(getattr(value, attribute), defaults=defaults)
            for attribute, name, default in _fields(type(value))
            if defaults or not _says_nothing(getattr(value, attribute), default)
        }
    if isinstance(value, dict):
        return {plain(key): plain(each, defaults=defaults) for key, each in value.items()}
    if isinstance(value, set | frozenset):
        value = sorted(value, key=lambda each: each.number if isinstance(each, Term) else each)
    if isinstance(value, list | tuple):
        return [plain(each, defaults=defaults) for each in value]
    return msgspec.to_builtins(value)


def _says_nothing(value: Any, default: Any) -> bool:
    return default is not NODEFAULT and value == default


@cache
def _fields(kind: type[Struct]) -> list[tuple[str, str, Any]]:
    return [
        (
            each.name,
            each.encode_name,
            each.default if each.default_factory is NODEFAULT else each.default_factory(),
        )
        for each in msgspec.structs.fields(kind)
    ]


def remainder(whole: Fields, held: Fields) -> Fields:
    """The fields that must be merged into `held` to give `whole`."""
    rest = {}
    for name in held | whole:
        if name not in held:
            rest[name] = whole[name]
        elif name not in whole or whole[name] == held[name]:
            continue
        elif not isinstance(held[name], dict):
            rest[name] = whole[name]
        elif inner := remainder(whole[name], held[name]):
            rest[name] = inner
    return rest


def overlay(held: Any, rest: Any) -> Any:
    if not (isinstance(held, dict) and isinstance(rest, dict)):
        return rest
    return held | {name: overlay(held.get(name), value) for name, value in rest.items()}


def assemble(kind: type[T], held: Fields, rest: Fields) -> T:
    return msgspec.convert(overlay(held, rest), kind, str_keys=True)
