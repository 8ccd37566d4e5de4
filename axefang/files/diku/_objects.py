"""Converts objects. Power and price come from where an object is found, not from its file."""

from collections.abc import Callable
from dataclasses import dataclass

from axefang.files.diku import _names as names
from axefang.files.diku._area import Area, label
from axefang.files.diku._mobs import attack_named
from axefang.files.diku._records import Dialect, Obj
from axefang.files.diku._text import details_of, noun_of, prose
from axefang.files.fields import Fields
from axefang.files.world.presets import with_grade
from axefang.game.items.liquids import LIQUIDS
from axefang.game.items.locks import Latch
from axefang.game.magic.book import SPELL_NUMBERS, SPELLS
from axefang.game.model.level_stats import gear_price, purse
from axefang.game.model.prototypes import VALUE_NAMES, ObjProto
from axefang.game.model.terms import GOD_LEVEL, Apply, Attack, ItemFlag, ItemType, Wear

_TYPES = {each.value: each for each in ItemType} | {
    "drink": ItemType.LIQUID_CONTAINER,
    "fountain": ItemType.LIQUID_CONTAINER,
    "pill": ItemType.POTION,
    "clothing": ItemType.ARMOR,
}
_MAGIC = (ItemType.POTION, ItemType.SCROLL, ItemType.WAND, ItemType.STAFF)
_GEAR = (ItemType.WEAPON, ItemType.ARMOR)
_MAY_BE_KEYS = ("key", "other", "trash", "treasure")
_LOWER_IS_BETTER = ("armor", "saving")
_MOST_BONUSES = 2
_PLAIN_PRICES = {ItemType.BOAT: 150, ItemType.CONTAINER: 40, ItemType.KEY: 0, ItemType.TRASH: 1}
_PLAIN_PRICE = 20
_LEVELS = {spell.number: spell.levels.values() for spell in SPELLS.values()}
_ABOVE_ITS_FINDER = 2  # levels


@dataclass
class Source:
    """The easiest way to get an object."""

    level: int  # of the weakest mob or area that has it
    worth: float  # the highest cost at which looting it pays no more than it should
    is_loot: bool = False
    is_sold: bool = False


def may_be_key(obj: Obj) -> bool:
    return obj.type in _MAY_BE_KEYS


def convert_object(area: Area, obj: Obj, source: Source, lock: int) -> ObjProto:
    """`lock` is a container's, or the one that this object is the key to."""
    kind = _TYPES.get(obj.type, ItemType.OTHER)
    kind = ItemType.KEY if lock and may_be_key(obj) else kind
    wear = frozenset(map(Wear, obj.wear - ({"take"} if obj.type == "fountain" else set())))
    spells = _spells(area, obj) if kind in _MAGIC else []
    kind = ItemType.OTHER if kind in _MAGIC and not spells else kind
    is_graded = kind in (*_GEAR, *_MAGIC, ItemType.TREASURE) or bool(
        obj.applies and wear - {Wear.TAKE}
    )
    grade = _grade(area, obj, kind, source, spells)
    usual = with_grade({"grade": grade, "type": kind.value})
    cost = usual["cost"] if is_graded else _plain_price(obj, kind)
    if not source.is_sold:
        cost = min(cost, max(1, int(source.worth)))
    values = usual["values"] | _values(area, obj, kind, grade, spells, source) | {"lock": lock}
    first, second, third, fourth = (values.get(it, 0) for it in VALUE_NAMES.get(kind, ("",) * 4))
    keywords, details = area.text(obj.keywords).lower(), details_of(obj.details, area.dialect)
    own = next((words for words in details if set(words.split()) & set(keywords.split())), "")
    description = details[own] if own else ""
    if set(own.split()) <= set(keywords.split()):
        details.pop(own, None)
    return ObjProto(
        key=area.key_of(obj),
        number=obj.vnum,
        name=noun_of(obj.name, area.dialect, "something"),
        keywords=keywords,
        presence=area.text(obj.presence),
        description=description,
        type=kind,
        flags=frozenset(map(ItemFlag, obj.flags)),
        wear=wear | ({Wear.HOLD} if kind is ItemType.LIGHT and wear else set()),
        applies=_applies(obj, grade) if is_graded else {},
        values=(first, second, third, fourth),
        weight=_within(obj.weight, 0, 25 if kind in _GEAR and wear else 1000),
        cost=0 if kind is ItemType.MONEY else cost,
        rent=usual.get("rent", 0) if is_graded else 0,
        writing=prose(obj.description, area.dialect) or (description if obj.type == "note" else ""),
        details=details,
    )


def _within(number: int, least: int, most: int) -> int:
    return max(least, min(most, number))


def _number(obj: Obj, place: int) -> int:
    return value if isinstance(value := obj.values[place], int) else 0


def _plain_price(obj: Obj, kind: ItemType) -> int:
    return min(max(1, obj.cost), _PLAIN_PRICES.get(kind, _PLAIN_PRICE))


def _grade(area: Area, obj: Obj, kind: ItemType, source: Source, spells: list[int]) -> int:
    if spells:  # a strong spell is never cheap
        return max(min(_LEVELS[each], default=1) for each in spells)
    if obj.level > 0:
        grade = area.level(obj.level)
    elif source.is_sold and kind is ItemType.WEAPON:
        grade = _number(obj, 1) * (_number(obj, 2) + 1) - 4
    elif source.is_sold:
        grade = 2 * (_number(obj, 0) - 2) if kind is ItemType.ARMOR else 1 + len(obj.applies) * 4
    else:
        grade = source.level
    if source.is_loot or not source.is_sold:
        grade = min(grade, source.level + _ABOVE_ITS_FINDER)
    grade = _within(grade, 1, GOD_LEVEL - 1)
    # A shop must ask the full price, so what is also loot gets a grade that loot can bear.
    while source.is_loot and source.is_sold and grade > 1 and gear_price(grade) > source.worth:
        grade -= 1
    return grade


def _spells(area: Area, obj: Obj) -> list[int]:
    spells = []
    for value in obj.values[3:4] if obj.type in ("wand", "staff") else obj.values[1:4]:
        if isinstance(value, str):
            name = value.lower()
        elif value == names.CIRCLE_IDENTIFY and names.is_circle(area.dialect):
            name = "identify"
        else:
            name = names.name_at(names.SPELLS[area.dialect], value).replace("_", " ")
        if number := SPELL_NUMBERS.get(names.SPELL_SYNONYMS.get(name, name)):
            spells.append(number)
        elif value not in ("", "NONE", "reserved", 0, -1):
            area.lost("spells that we lack", f"{label(obj)} loses the spell {value}.")
    return spells


def _values(
    area: Area, obj: Obj, kind: ItemType, grade: int, spells: list[int], source: Source
) -> Fields:
    def number(place: int, least: int, most: int) -> int:
        return _within(_number(obj, place), least, most)

    match kind:
        case ItemType.WEAPON:
            word = obj.values[3]
            word = (
                word if isinstance(word, str) else names.name_at(names.ATTACKS[area.dialect], word)
            )
            return {"attack": attack_named(word, Attack.SLASH).number}
        case ItemType.ARMOR if obj.type == "clothing":
            return {"armor": 1}
        case ItemType.LIGHT:
            is_endless = _number(obj, 2) < 0 or (
                not _number(obj, 2) and names.is_merc(area.dialect)
            )
            return {"hours": -1 if is_endless else number(2, 0, 999)}
        case ItemType.POTION | ItemType.SCROLL:
            return {"level": grade} | dict(zip(("spell", "spell2", "spell3"), spells, strict=False))
        case ItemType.WAND | ItemType.STAFF:
            charges = number(2, 1, 5)
            return {"level": grade, "capacity": charges, "charges": charges, "spell": spells[0]}
        case ItemType.CONTAINER:
            capacity = number(0, 1, 200 if "take" in obj.wear else 5000)
            return {"capacity": capacity, "latch": _latch(area, obj)}
        case ItemType.LIQUID_CONTAINER:
            known = [each.name for each in LIQUIDS]
            liquid = obj.values[2]
            liquid = known.index(liquid) if liquid in known else _number(obj, 2)
            size = 30_000 if obj.type == "fountain" else number(0, 1, 500)
            return {
                "capacity": size,
                "drinks": size if obj.type == "fountain" else number(1, 0, size),
                "liquid": liquid if 0 <= liquid < len(known) else 0,
                "poisoned": number(3, 0, 1),
            }
        case ItemType.FOOD:
            return {"hours": number(0, 1, 24), "poisoned": number(3, 0, 1)}
        case ItemType.MONEY:
            return {"coins": number(0, 1, max(1, min(purse(source.level), int(source.worth / 2))))}
    return {}


def _latch(area: Area, obj: Obj) -> int:
    latch = obj.values[1]
    if isinstance(latch, str) and area.dialect is Dialect.ROM:
        return sum(1 << place for place, letter in enumerate("ABCD") if letter in latch)
    return max(0, _number(obj, 1)) & sum(Latch)


_LIMITS: dict[str, Callable[[int], int]] = {
    "hit": lambda grade: 2 * grade,
    "mana": lambda grade: 2 * grade,
    "move": lambda grade: 2 * grade + 5,
    "armor": lambda grade: 1 + grade // 3,
    "hitroll": lambda grade: 1 + grade // 8,
    "damroll": lambda grade: 1 + grade // 10,
}


def _applies(obj: Obj, grade: int) -> dict[Apply, int]:
    applies, bonuses = {}, 0
    for name, amount in dict(obj.applies).items():
        limit = _LIMITS[name](grade) if name in _LIMITS else 1 + grade // 16
        is_bonus = (amount < 0) == name.startswith(_LOWER_IS_BETTER)
        bonuses += bool(is_bonus and amount)
        if amount and (not is_bonus or bonuses <= _MOST_BONUSES):
            applies[Apply(name)] = _within(amount, -limit, limit)
    return applies
