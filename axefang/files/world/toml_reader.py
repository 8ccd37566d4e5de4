"""Expands the short forms of world TOML into the fields of the prototypes.

What has the wrong type passes through, for the type check to report.
"""

import re
from collections.abc import Callable
from datetime import date
from functools import partial
from typing import Any

from msgspec.structs import replace

from axefang.files.fields import Fields
from axefang.files.validation import Mistake, checked, suggest
from axefang.files.world.presets import with_build, with_grade
from axefang.files.world.trigger_reader import read_triggers
from axefang.game.model.prototypes import DOOR_WORD_LIMIT, VALUE_NAMES, QuestProto
from axefang.game.model.terms import Act, Attack, DoorNoun, ItemType, Term
from axefang.game.model.trigger_tables import Owner
from axefang.game.model.triggers import respelt_trigger

# Those of an object's values that may be written as a word.
VALUE_TERMS: dict[str, type[Term]] = {"attack": Attack}
SPELL_VALUES = ("spell", "spell2", "spell3")  # and those that may be a spell's name
NOT_NPC = "not_isnpc"  # in a mob's acts, turns off the implied ISNPC flag
MARGIN = "|"
# The fields that hold keys, and the part of the world in which each is found.
GOAL_TARGETS = {"kill": "mobs", "bring": "objects", "visit": "rooms", "talk": "mobs"}
QUEST_KEYS = {
    "giver": "mobs",
    "receiver": "mobs",
    "after": "quests",
    "gives": "objects",
    "prizes": "objects",
}
_DICE = re.compile(r"(\d{1,9})d(\d{1,9})(?:\+(\d{1,9}))?")


def full_key(key: Any, area: str) -> Any:
    return f"{area}:{key}" if isinstance(key, str) and key and ":" not in key else key


def short_key(key: str, area: str) -> str:
    return key.removeprefix(f"{area}:")


def respelt(quest: QuestProto, spell: Callable[[str], str]) -> QuestProto:
    """The quest with each key in it passed through `spell`."""

    def changed(entry: Any, *names: str) -> Any:
        keys = {name: getattr(entry, name) for name in names}
        for name, key in keys.items():
            keys[name] = spell(key) if isinstance(key, str) else tuple(map(spell, key))
        return replace(entry, **keys)

    goals = tuple(changed(goal, *GOAL_TARGETS) for goal in quest.goals)
    return replace(changed(quest, *QUEST_KEYS), goals=goals)  # type: ignore[no-any-return]


def unwrapped(value: Any) -> Any:
    """Single newlines become spaces, and a blank line separates paragraphs.

    Lines that all start with the margin are kept as they are, without it.
    """
    if isinstance(value, dict):
        return {name: unwrapped(each) for name, each in value.items()}
    if isinstance(value, list):
        return [unwrapped(each) for each in value]
    if not isinstance(value, str) or "\n" not in value:
        return value
    lines = value.removesuffix("\n").split("\n")
    if all(line.startswith(MARGIN) for line in lines):
        return "\n".join(line.removeprefix(MARGIN) for line in lines)
    paragraphs = re.split(r"\n\s*\n", value.strip())
    return "\n\n".join(" ".join(map(str.strip, each.split("\n"))) for each in paragraphs)


def _area_fields(table: Fields) -> Fields:
    fields = dict(table)
    for typed, name in (("license", "licence"), ("author", "authors")):
        if typed in fields:
            if name in fields:
                raise Mistake(f"It says the same as {name}. Remove one.", f"area.{typed}")
            fields[name] = fields.pop(typed)
    if isinstance(authors := fields.get("authors"), str):
        fields["authors"] = [name.strip() for name in authors.split(",") if name.strip()]
    if type(version := fields.get("version")) in (int, float, date):
        fields["version"] = str(version)
    return fields


def _with_triggers(table: Fields, owner: Owner, area: str) -> Fields:
    if "triggers" not in table:
        return table
    triggers = read_triggers(table["triggers"], owner)
    spell = partial(full_key, area=area)
    return table | {"triggers": [respelt_trigger(each, spell) for each in triggers]}


def room_fields(table: Fields, area: str) -> Fields:
    fields = {"area": area} | _with_triggers(table, Owner.ROOM, area)
    fields.pop("loads", None)
    if isinstance(exits := fields.get("exits"), dict):
        fields["exits"] = {direction: _exit(exit, area) for direction, exit in exits.items()}
    return fields


def _exit(exit: Any, area: str) -> Fields:
    fields = exit if isinstance(exit, dict) else {"to": exit}
    if isinstance(noun := fields.get("noun"), str):
        fields = fields | door_fields(noun, fields.get("word", ""))
    return fields | {"to": full_key(fields.get("to", ""), area)}


def door_fields(written: str, word: str = "") -> Fields:
    """A door word is one of the stored nouns if it can be, and the exit's own `word` if not."""
    typed = " ".join(written.replace("_", " ").split())
    if listed := next((each for each in DoorNoun if each.label == typed.lower()), None):
        return {"noun": listed.value, "word": word}
    if not re.search(r"[^\W\d]", typed) or len(typed) > DOOR_WORD_LIMIT:
        raise Mistake(f"Make it a word or two, {DOOR_WORD_LIMIT} characters at most.", "noun")
    return {"noun": DoorNoun.DOOR.value, "word": typed}


def mob_fields(table: Fields, area: str) -> Fields:
    table = with_build(_with_triggers(table, Owner.MOB, area))
    fields = dict(table)
    if isinstance(acts := table.get("acts"), list):
        fields["acts"] = (
            [act for act in acts if act != NOT_NPC] if NOT_NPC in acts else [*acts, Act.ISNPC.value]
        )
    if isinstance(damage := table.get("damage"), str):
        if not (dice := _DICE.fullmatch(damage.replace(" ", "").lower())):
            raise Mistake('Write dice as "2d4" or "2d4+1".', "damage")
        count, sides, plus = map(int, dice.groups("0"))
        fields["damage"] = {"count": count, "sides": sides, "plus": plus}
    return fields


def object_fields(table: Fields, area: str) -> Fields:
    table = with_grade(_with_triggers(table, Owner.OBJECT, area))
    if not isinstance(values := table.get("values"), dict):
        return table
    kind = checked(table.get("type", ItemType.UNDEFINED.value), ItemType, "type")
    names = VALUE_NAMES.get(kind, ("", "", "", ""))
    for name in values:
        if not name or name not in names:
            cure = suggest(name, filter(None, names)) if any(names) else "List four numbers."
            raise Mistake(f'The type "{kind}" has no value "{name}". {cure}', f"values.{name}")
    return table | {"values": [_value(name, values.get(name, 0)) for name in names]}


def _value(name: str, value: Any) -> Any:
    if isinstance(value, str) and name in VALUE_TERMS:
        return checked(value, VALUE_TERMS[name], f"values.{name}").number
    if isinstance(value, str) and name in SPELL_VALUES:
        return _spell_number(value, f"values.{name}")
    return int(value) if isinstance(value, bool) else value


def _spell_number(written: str, field: str) -> int:
    from axefang.game.magic.book import SPELL_NUMBERS  # too slow to load at every launch

    name = " ".join(written.replace("_", " ").lower().split())
    if name not in SPELL_NUMBERS:
        cure = suggest(name, SPELL_NUMBERS)
        raise Mistake(f'There is no spell "{written}". {cure}', field)
    return SPELL_NUMBERS[name]
