"""The object editor, `buildobj`."""

from collections.abc import Iterator

from axefang.files.world.presets import with_grade
from axefang.game.items.liquids import LIQUIDS
from axefang.game.items.locks import Latch
from axefang.game.magic.book import SPELL_NUMBERS
from axefang.game.model.prototypes import VALUE_NAMES, ObjProto
from axefang.game.model.terms import GOD_LEVEL, Affect, Apply, Attack, ItemFlag, ItemType, Wear
from axefang.node.dialogs import dialog
from axefang.node.editors import fields, triggers
from axefang.node.editors.kinds import OBJECTS
from axefang.node.editors.menu import Editor, EditSession, Field, glimpse, number_shown, row, run
from axefang.node.editors.opening import choose_record
from axefang.node.editors.prompts import (
    AMOUNT,
    MODIFIER,
    WEALTH,
    Choices,
    agree,
    ask_choice,
    ask_flags,
    ask_line,
    ask_name,
    ask_number,
    names_of,
    shouted,
    terms,
)
from axefang.node.editors.references import ask_lock
from axefang.node.visit import Visit
from axefang.term.dialog import Dialog, Say
from axefang.text import Words

_UNUSED = ("", "", "", "")
_SPELLS = {0: ("none", 0)} | {number: (name, number) for name, number in SPELL_NUMBERS.items()}
_LATCHES = {place: (str(latch.name), latch) for place, latch in enumerate(Latch)}
_LISTED: dict[str, Choices[int]] = {
    "spell": _SPELLS,
    "spell2": _SPELLS,
    "spell3": _SPELLS,
    "attack": {attack.number: (shouted(attack), attack.number) for attack in Attack},
    "liquid": {place: (liquid.name, place) for place, liquid in enumerate(LIQUIDS)},
    "poisoned": {0: ("no", 0), 1: ("yes", 1)},
}
_RANGES = {
    "level": (0, GOD_LEVEL),
    "dice": (0, 255),
    "sides": (0, 255),
    "hours": (-1, MODIFIER[1]),
    "armor": MODIFIER,
}
_LABELS = {
    "level": "Spell level",
    "spell2": "Second spell",
    "spell3": "Third spell",
    "dice": "Number of dice",
    "sides": "Size of dice",
    "attack": "Weapon type",
    "ammo": "Kind of missile",
    "lock": "Key number",
    "latch": "Lid",
}


def _name(session: EditSession[ObjProto]) -> Dialog[None]:
    session.set(name=(yield from ask_name("Name", session.record.name)))
    session.set(keywords=(yield from ask_line("Keyword", session.record.keywords, 80)).lower())


def _type(session: EditSession[ObjProto]) -> Dialog[None]:
    """Reset each value whose meaning changes, or a sword's dice would become spells."""
    obj = session.record
    kind = yield from ask_choice("Type", obj.type, terms(ItemType), session.cols)
    meanings = zip(VALUE_NAMES.get(obj.type, _UNUSED), VALUE_NAMES.get(kind, _UNUSED), strict=True)
    values = (value * (old == new) for value, (old, new) in zip(obj.values, meanings, strict=True))
    session.set(type=kind, values=tuple(values))


def _amount(now: int) -> Dialog[int]:
    amount = yield from ask_number("Amount", abs(now), -MODIFIER[1], MODIFIER[1])
    if amount > 0 and (yield from agree("Is it negative", now < 0)):
        return -amount
    return max(-MODIFIER[1], min(amount, MODIFIER[1]))


def _apply_at(session: EditSession[ObjProto], place: int) -> Dialog[None]:
    applies = list(session.record.applies.items())
    old, amount = applies.pop(place) if place < len(applies) else (Apply.NONE, 0)
    apply = yield from ask_choice("Apply type", old, terms(Apply), session.cols)
    if apply is not Apply.NONE:
        applies = [each for each in applies if each[0] is not apply]
        applies.insert(place, (apply, (yield from _amount(amount if apply is old else 0))))
    session.set(applies=dict(applies))


def _applies(session: EditSession[ObjProto]) -> Dialog[None]:
    while picked := (yield from fields.pick_entry("Apply", _applied(session.record))):
        place, removing = picked
        if removing:
            applies = list(session.record.applies.items())
            session.set(applies=dict(applies[:place] + applies[place + 1 :]))
        else:
            yield from _apply_at(session, place)


def _applied(obj: ObjProto) -> list[str]:
    return [f"{shouted(apply)} {amount:+}" for apply, amount in obj.applies.items()]


def _values(session: EditSession[ObjProto]) -> Dialog[None]:
    if session.record.type not in VALUE_NAMES:
        yield Say(f"The type {shouted(session.record.type)} has no extra values. B sets the type.")
    for place, name in enumerate(VALUE_NAMES.get(session.record.type, ())):
        if name:
            values = list(session.record.values)
            values[place] = yield from _ask_value(session, name, values[place])
            session.set(values=tuple(values))


def _grade(session: EditSession[ObjProto]) -> Dialog[None]:
    yield Say("A grade sets the usual value, rent, and dice or armour, for gear of that level.")
    if grade := (yield from ask_number("Grade, or 0 to keep the figures", 0, 0, GOD_LEVEL)):
        obj = session.record
        usual = with_grade({"grade": grade, "type": obj.type.value})
        values = zip(VALUE_NAMES.get(obj.type, _UNUSED), obj.values, strict=True)
        session.set(
            cost=usual["cost"],
            rent=usual.get("rent", 0),
            values=tuple(usual["values"].get(name, now) for name, now in values),
        )


def _ask_value(session: EditSession[ObjProto], name: str, now: int) -> Dialog[int]:
    label, cols = _LABELS.get(name, name.capitalize()), session.cols
    if name == "lock":
        return (yield from ask_lock(session, now))
    if name == "latch":
        return sum((yield from ask_flags(frozenset(Latch(now & 15)), _LATCHES, cols)))
    if name in _LISTED:
        return (yield from ask_choice(label, now, _LISTED[name], cols))
    return (yield from ask_number(label, now, *_RANGES.get(name, (0, MODIFIER[1]))))


def _meaning(kind: ItemType, place: int, value: int) -> str:
    if kind is ItemType.UNDEFINED:
        return "Bad item type"
    name = VALUE_NAMES.get(kind, _UNUSED)[place]
    label = _LABELS.get(name, name.capitalize() or "Unused")
    if name == "latch":
        return f"{label}: {' '.join(str(each.name) for each in Latch(value & 15)) or 'none'}"
    return f"{label}: {_LISTED[name].get(value, ('unknown',))[0]}" if name in _LISTED else label


def _window(session: EditSession[ObjProto]) -> Iterator[Words]:
    obj = session.record
    apply, amount = next(iter(obj.applies.items()), (Apply.NONE, 0))
    further = [("Also :", ", ".join(_applied(obj)[1:]))] if len(obj.applies) > 1 else []
    yield row(("Obj Num :", number_shown(session)), ("Key :", obj.key or "(new)"))
    yield row(("Obj Name :", obj.name), ("Keyword :", obj.keywords))
    yield row(("Obj Type :", obj.type.label.upper()))
    yield row(("Apply Type :", shouted(apply)), ("Amount :", amount), *further)
    yield row(("Value :", obj.cost), ("Weight :", obj.weight), ("Cost to Rent :", obj.rent))
    yield row(("Spec Flags :", names_of(obj.flags)))
    yield row(("Affects :", names_of(obj.affects)))
    yield row(("Wear Flag :", names_of(obj.wear)))
    for place, value in enumerate(obj.values):
        yield row((f"Values {place} :", f"{value} - {_meaning(obj.type, place, value)}"))
    yield row(("Description :", glimpse(obj.description)))
    yield row(("Room Line :", glimpse(obj.presence)))
    yield row(
        ("Writing :", glimpse(obj.writing, 24)),
        ("Details :", len(obj.details)),
        ("Owner :", obj.owner),
        ("Triggers :", len(obj.triggers)),
    )


EDITOR = Editor(
    kind=OBJECTS,
    choose=choose_record,
    window=_window,
    save_key="J",
    abort_key="K",
    fields=(
        Field("A", "Name", _name),
        Field("B", "Type", _type),
        Field("C", "Apply", lambda session: _apply_at(session, 0)),
        fields.number("D", "Value", "cost", *WEALTH),
        fields.number("E", "Weight", "weight", *AMOUNT),
        fields.number("F", "Cost to rent", "rent", *WEALTH),
        fields.flags("G", "Spec Flag", "flags", terms(ItemFlag, first=1)),
        fields.flags("H", "Affect Flags", "affects", terms(Affect)),
        Field("I", "Extra Values", _values),
        fields.flags("W", "Wear Flags", "wear", terms(Wear)),
        fields.text("L", "Description", "description"),
        fields.line("M", "Room Line", "presence"),
        fields.text("N", "Writing", "writing"),
        fields.details("O"),
        Field("P", "More Applies", _applies),
        fields.line("Q", "Owner", "owner"),
        Field("R", "Grade", _grade),
        triggers.field("T"),
    ),
)


@dialog("buildobj")
def build_object(visit: Visit, argument: str) -> Dialog[None]:
    return run(EDITOR, visit, argument)
