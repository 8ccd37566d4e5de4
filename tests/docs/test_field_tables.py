"""The tables of world TOML in docs/world.md agree with the types that it is read into."""

import json
import re

import pytest
from msgspec.inspect import IntType, type_info

from axefang.files.world import _toml_loads, presets, source
from axefang.game.model import prototypes as protos
from axefang.game.model.terms import Term
from tests.support.manual import table

PAGE = "docs/world.md"
# Where two types have a field of one name, the later one says how it is written.
TYPES = {
    "Fields of world.toml": [source._Areas, protos.Landmarks],
    "Area fields": [protos.AreaProto],
    "Room fields": [protos.RoomProto, source._Numbered, _toml_loads._Loads],
    "Exit fields": [protos.Exit],
    "Load fields": [_toml_loads._Loading],
    "Mob fields": [protos.MobProto, source._Numbered, presets._Built],
    "Special move fields": [protos.Special],
    "Object fields": [protos.ObjProto, source._Numbered, presets._Graded],
    "Quest fields": [protos.QuestProto],
    "Goal fields": [protos.Goal],
}
TABLE_NAMES = {"key", "quests"}  # given by a table's heading, and not written as fields


def words(cell):
    return re.findall(r"`(\w+)`", cell)


@pytest.mark.parametrize("heading", TYPES)
def test_each_field_is_listed_with_its_range_and_default(heading):
    rows = {name.strip("`"): cells for name, *cells in table(PAGE, heading)}
    fields = {each.name: each for kind in TYPES[heading] for each in type_info(kind).fields}
    assert set(rows) == set(fields) - TABLE_NAMES
    for name, (values, default, _) in rows.items():
        field = fields[name]
        if isinstance(bounds := field.type, IntType):
            top = "or more" if bounds.le is None else f"to {bounds.le:,}"
            assert values == f"{bounds.ge:,} {top}", name
        if isinstance(field.default, int | str | tuple) and field.default not in ("", ()):
            assert default == f"`{json.dumps(field.default)}`", name
        if default == "required":
            assert field.required, name


def test_each_type_of_object_has_the_names_of_its_values():
    rows = table(PAGE, "Object values")
    listed = {
        kind: tuple(name.strip("`") for name in names)
        for kinds, *names in rows
        for kind in words(kinds)
    }
    assert listed == protos.VALUE_NAMES


def test_each_word_list_is_whole_and_in_order():
    listed = [words(cell) for _, cell in table(PAGE, "Word lists")]
    lists = [list(each) for each in Term.__subclasses__() if each.__module__ == Term.__module__]
    assert sorted(listed) == sorted(lists)
