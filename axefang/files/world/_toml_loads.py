"""A room's `loads` as builders write them, and the loads that each stands for."""

from collections.abc import Iterator, Mapping
from typing import Annotated

from msgspec import Meta, Struct

from axefang.files.validation import Mistake, checked
from axefang.files.world.toml_reader import full_key
from axefang.game.model.prototypes import Load, ObjLoad, ObjProto
from axefang.game.model.terms import ItemType, Slot

MOST_ALIKE = 100  # the highest count in a load
DEEPEST_LOAD = 8  # containers around an object


class _Thing(Struct):
    obj: str = ""
    contents: "list[str | _Thing]" = []
    count: Annotated[int, Meta(ge=1, le=MOST_ALIKE)] = 1


class _Loading(_Thing):
    mob: str = ""
    wears: dict[Slot, str | _Thing] = {}
    carries: list[str | _Thing] = []


class _Loads(Struct):
    loads: list[_Loading]


def read_load(written: object) -> _Loading:
    """From a list of one entry, so that each gets a Mistake of its own."""
    [loading] = checked({"loads": written}, _Loads).loads
    return loading


def loaded_keys(thing: str | _Thing, area: str) -> Iterator[tuple[str, str, str]]:
    thing = _Thing(thing) if isinstance(thing, str) else thing
    inner = thing.contents
    if isinstance(thing, _Loading):
        inner = [*inner, *thing.wears.values(), *thing.carries]
        if thing.mob:
            yield "loads", "mobs", full_key(thing.mob, area)
    if thing.obj or not isinstance(thing, _Loading):
        yield "loads", "objects", full_key(thing.obj, area)
    for each in inner:
        yield from loaded_keys(each, area)


def expanded(known: Mapping[str, ObjProto], room: str, area: str, each: _Loading) -> list[Load]:
    if each.mob and not (each.obj or each.contents):
        gear = [*each.wears.items(), *((None, thing) for thing in each.carries)]
        objects = [load for slot, it in gear for load in _objects(known, area, it, slot)]
        return [Load(room, full_key(each.mob, area), tuple(objects))] * each.count
    if each.obj and not (each.mob or each.wears or each.carries):
        return [Load(room, "", (it,)) for it in _objects(known, area, each)]
    raise Mistake("Give a mob with wears and carries, or an obj with contents.", "loads")


def number_loaded(thing: str | _Thing, depth: int = 0) -> int:
    if depth > DEEPEST_LOAD:
        raise Mistake(f"Nest containers {DEEPEST_LOAD} deep at most.", "loads")
    if isinstance(thing, str):
        return 1
    gear = [*thing.wears.values(), *thing.carries] if isinstance(thing, _Loading) else []
    inside = sum(number_loaded(each, depth + 1) for each in thing.contents)
    return thing.count * (1 + inside + sum(map(number_loaded, gear)))


def _objects(
    known: Mapping[str, ObjProto], area: str, thing: str | _Thing, slot: Slot | None = None
) -> list[ObjLoad]:
    thing = _Thing(thing) if isinstance(thing, str) else thing
    key = full_key(thing.obj, area)
    if thing.contents and key in known and known[key].type is not ItemType.CONTAINER:
        raise Mistake(f'"{key}" has contents. Give it type = "container".', "loads")
    if slot and thing.count > 1:
        raise Mistake(f'A slot takes one "{key}". Put the others in carries.', "loads")
    contents = tuple(load for each in thing.contents for load in _objects(known, area, each))
    return [ObjLoad(key, slot, contents)] * thing.count
