"""`build` on a mob and `grade` on an object expand to default stats. Explicit values win."""

from msgspec import Struct

from axefang.files.fields import Fields
from axefang.files.validation import checked
from axefang.game.model import level_stats
from axefang.game.model.prototypes import Level
from axefang.game.model.terms import ItemType

# Prices as multiples of `gear_price`. Consumables and treasure have no rent.
_GEAR = {ItemType.WEAPON: 1.75, ItemType.FIRE_WEAPON: 1.5, ItemType.ARMOR: 1}
_GOODS = {
    ItemType.POTION: 0.25,
    ItemType.SCROLL: 0.25,
    ItemType.WAND: 1,
    ItemType.STAFF: 1.5,
    ItemType.TREASURE: 0.25,
}


class _Built(Struct):
    build: level_stats.Build
    level: Level = 1


class _Graded(Struct):
    grade: Level
    type: ItemType = ItemType.UNDEFINED


def with_build(table: Fields) -> Fields:
    if "build" not in table:
        return table
    mob = checked(_only(table, "build", "level"), _Built)
    usual = level_stats.mob_figures(mob.level, mob.build)
    return usual | {"damage": str(usual["damage"])} | _without(table, "build")


def with_grade(table: Fields) -> Fields:
    if "grade" not in table:
        return table
    obj = checked(_only(table, "grade", "type"), _Graded)
    share = _GOODS.get(obj.type) or _GEAR.get(obj.type, 1)
    usual: Fields = {"cost": round(share * level_stats.gear_price(obj.grade))}
    if obj.type not in _GOODS:
        usual["rent"] = level_stats.gear_rent(obj.grade)
    fields = usual | _without(table, "grade")
    if isinstance(values := table.get("values", {}), dict):
        fields["values"] = _usual_values(obj) | values
    return fields


def _usual_values(obj: _Graded) -> Fields:
    if obj.type is ItemType.WEAPON:
        dice = level_stats.weapon_dice(obj.grade)
        return {"dice": dice.count, "sides": dice.sides}
    return {"armor": level_stats.armor_value(obj.grade)} if obj.type is ItemType.ARMOR else {}


def _only(table: Fields, *names: str) -> Fields:
    return {name: table[name] for name in names if name in table}


def _without(table: Fields, unwanted: str) -> Fields:
    return {name: value for name, value in table.items() if name != unwanted}
