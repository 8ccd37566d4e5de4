"""Writes prototypes as world TOML, such that reading it gives back exactly the same."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from typing import Any, TypeVar

from msgspec.structs import replace

from axefang.files.fields import Fields, plain
from axefang.files.validation import Mistake
from axefang.files.world.source import MOST_ALIKE
from axefang.files.world.toml_reader import (
    MARGIN,
    NOT_NPC,
    SPELL_VALUES,
    VALUE_TERMS,
    door_fields,
    respelt,
    short_key,
    unwrapped,
)
from axefang.game.model.prototypes import (
    VALUE_NAMES,
    AreaProto,
    Exit,
    Load,
    MobProto,
    ObjLoad,
    ObjProto,
    RoomProto,
)
from axefang.game.model.terms import Act, Direction

T = TypeVar("T")

WIDTH = 78
_LINE_EACH = ("exits", "details", "talk", "help")  # tables written as `exits.north = ...`
_NEWER = ("authors", "licence", "version", "id", "known", "credits", "help")
_ESCAPES = {'"': '\\"', "\\": "\\\\", "\n": "\\n", "\t": "\\t"}


def area_toml(area: AreaProto, defaults: bool = False) -> str:
    fields = plain(replace(area, entry=short_key(area.entry, area.key)), defaults=defaults)
    # Left out while empty, so that a file from 2.1.0 is not taken for a hand-edited one.
    omitted = ["key", "quests", *(name for name in _NEWER if not getattr(area, name))]
    tables = [table(["area"], {n: v for n, v in fields.items() if n not in omitted})]
    for name, quest in area.quests.items():
        tables.append(
            table(["quests", name], plain(respelt(quest, lambda key: short_key(key, area.key))))
        )
    return "\n".join(tables)


def in_compass_order(room: RoomProto) -> dict[Direction, Exit]:
    return {way: room.exits[way] for way in Direction if way in room.exits}


def room_table(room: RoomProto, loads: Sequence[Load], area: str) -> Fields:
    fields: Fields = plain(room)
    if room.area == area:
        del fields["area"]
    if room.exits:
        fields["exits"] = {way: _exit(exit, area) for way, exit in in_compass_order(room).items()}
    if loads:
        fields["loads"] = [_counted(_load(load, area), count) for load, count in _runs(loads)]
    return fields


def _exit(exit: Exit, area: str) -> Any:
    fields = plain(exit) | ({"to": short_key(exit.to, area)} if exit.to else {})
    with suppress(Mistake):
        if door_fields(exit.word) == {"noun": exit.noun, "word": exit.word}:
            fields["noun"] = fields.pop("word")
    return fields["to"] if list(fields) == ["to"] else fields


def _load(load: Load, area: str) -> Fields:
    if not load.mob:
        return _object(load.objects[0], area)
    fields = {
        "mob": short_key(load.mob, area),
        "wears": {each.slot: _bare(_object(each, area)) for each in load.objects if each.slot},
        "carries": _objects([each for each in load.objects if not each.slot], area),
    }
    return {name: value for name, value in fields.items() if value}


def _object(load: ObjLoad, area: str) -> Fields:
    contents = {"contents": _objects(load.contents, area)} if load.contents else {}
    return {"obj": short_key(load.key, area), **contents}


def _objects(loads: Iterable[ObjLoad], area: str) -> list[Any]:
    return [_bare(_counted(_object(load, area), count)) for load, count in _runs(loads)]


def _bare(fields: Fields) -> Any:
    return fields["obj"] if len(fields) == 1 else fields


def _counted(fields: Fields, count: int) -> Fields:
    return fields | {"count": count} if count > 1 else fields


def _runs(things: Iterable[T]) -> Iterator[tuple[T, int]]:
    for thing, alike in groupby(things):
        for left in range(len(list(alike)), 0, -MOST_ALIKE):
            yield thing, min(left, MOST_ALIKE)


def mob_table(mob: MobProto) -> Fields:
    fields: Fields = plain(mob)
    if "acts" in fields:
        acts = [act for act in fields["acts"] if act != Act.ISNPC]
        fields["acts"] = acts if Act.ISNPC in mob.acts else [*acts, NOT_NPC]
    if "damage" in fields:
        fields["damage"] = str(mob.damage)
    return fields


def object_table(obj: ObjProto) -> Fields:
    fields: Fields = plain(obj)
    names = VALUE_NAMES.get(obj.type, ("", "", "", ""))
    values = {name: value for name, value in zip(names, obj.values, strict=True) if value}
    if values and "" not in values:
        fields["values"] = {name: _value(name, value) for name, value in values.items()}
    return fields


def _value(name: str, number: int) -> str | int:
    from axefang.game.magic.book import SPELL_NAMES  # too slow to load at every launch

    if name in VALUE_TERMS and 0 <= number < len(VALUE_TERMS[name]):
        return VALUE_TERMS[name].numbered(number)
    return SPELL_NAMES.get(number, number) if name in SPELL_VALUES else number


def table(heading: Sequence[str], fields: Fields) -> str:
    path = ".".join(map(_name, heading))
    lines = [f"[{path}]"] if heading else []
    for name, value in fields.items():
        if name in _LINE_EACH:
            lines += [_line(f"{name}.{_name(key)}", each) for key, each in value.items()]
        elif name != "triggers":
            lines.append(_line(_name(name), value))
    for trigger in fields.get("triggers", ()):
        lines += ["", f"[[{path}.triggers]]", *map(_line, trigger, trigger.values())]
    return "".join(f"{line}\n" for line in lines)


def _line(name: str, value: Any) -> str:
    line = f"{name} = {_inline(value)}"
    if isinstance(value, str) and (len(line) > WIDTH or "\n" in value):
        lines = _laid_out(value).split("\n")
        if len(lines) > 1:
            block = "\n".join(_escaped(each, keep='"') for each in lines)
            return f'{name} = """\n' + re.sub(r'"(?="|\Z)', r'\\"', block) + '"""'
    elif isinstance(value, list) and len(line) > WIDTH:
        return "\n".join([f"{name} = [", *(f"  {_inline(each)}," for each in value), "]"])
    return line


def _laid_out(text: str) -> str:
    """Wrapped, if unwrapping gives it back."""
    wrapped = "\n\n".join(
        textwrap.fill(each, WIDTH, break_long_words=False, break_on_hyphens=False)
        for each in text.split("\n\n")
    )
    return wrapped if unwrapped(wrapped) == text else _guarded(text)


def _guarded(text: str) -> str:
    return text if unwrapped(text) == text else MARGIN + text.replace("\n", f"\n{MARGIN}")


def _inline(value: Any) -> str:
    if isinstance(value, str):
        return f'"{_escaped(_guarded(value))}"'
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    if isinstance(value, dict):
        pairs = ", ".join(f"{_name(name)} = {_inline(each)}" for name, each in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    return str(value).lower()


def _name(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else f'"{_escaped(name)}"'


def _escaped(text: str, keep: str = "") -> str:
    def spelt(each: str) -> str:
        if each in _ESCAPES and each != keep:
            return _ESCAPES[each]
        if each.isprintable():
            return each
        return f"\\u{ord(each):04X}" if ord(each) <= 0xFFFF else f"\\U{ord(each):08X}"

    return "".join(map(spelt, text))
