"""Asking for the values of triggers, and showing them, by their kind."""

import re
from typing import Any

from axefang.files.socials import load_socials
from axefang.files.validation import Mistake
from axefang.files.world.trigger_reader import read_value
from axefang.game.magic.book import CASTABLE
from axefang.game.model.trigger_tables import _IN_BRACES, LONGEST_TEXT, Kind, Value
from axefang.game.model.triggers import home_area, listed
from axefang.game.parsing.interpreter import SOCIALS
from axefang.node.editors.kinds import MOBS, OBJECTS, QUESTS, ROOMS, Records
from axefang.node.editors.menu import EditSession
from axefang.node.editors.prompts import Unfit, answer, chosen, numbered_keys, several, whole
from axefang.node.editors.references import quest_choices
from axefang.term.dialog import Dialog, Say
from axefang.text import Role, Span, capitalized

_RECORDS: dict[Kind, tuple[Records[Any], ...]] = {
    Kind.ROOM: (ROOMS,),
    Kind.MOB: (MOBS,),
    Kind.WHO: (MOBS,),
    Kind.OBJECT: (OBJECTS,),
    Kind.THING: (MOBS, OBJECTS),
}
_FORMS = {
    Kind.TEXT: f"text, which may hold {_IN_BRACES}",
    Kind.SPEECH: f"text, which may hold {_IN_BRACES}",
    Kind.NAME: "a flag's name, in one word",
    Kind.PHRASES: "phrases with commas between, such as: pull/push lever, tug rope",
    Kind.AMOUNT: "points, dice or a share: 12, 2d6 or 20%",
    Kind.SWITCH: "yes or no",
    Kind.SPELL: "a spell's name",
    Kind.SOCIAL: "a social's name",
    Kind.QUEST: "a quest's name",
    Kind.ROOM: "a room's name",
    Kind.MOB: "a mob's name",
    Kind.WHO: "a mob's name",
    Kind.OBJECT: "an object's name",
    Kind.THING: "the name of a mob or object",
}
_TRUTHS = {1: ("yes", True), 0: ("no", False), 2: ("true", True), 3: ("false", False)}


def ask_value(
    session: EditSession[Any], name: str, spec: Value, now: Any, needed: bool
) -> Dialog[Any]:
    """None leaves it out."""
    if spec.kind is Kind.TRUE:
        return True

    def parse(line: str) -> Any:
        return None if line == "-" and not needed else parsed(session, line, spec)

    if advice := ". ".join(filter(None, [spec.help, _form(spec)])):
        yield Say(Span(f"{advice}.", Role.HINT))
    prompt = capitalized(name)
    if now is not None:
        yield Say(Span(f"Now: {shown(session, now, spec)}", Role.DIM))
        prompt += "" if needed else " (- for none)"
    elif not needed:
        prompt += f" [{'none' if spec.default is None else spec.default}]"
    return (yield from answer(prompt, parse, now, LONGEST_TEXT))


def _form(spec: Value) -> str:
    if spec.kind in (Kind.NUMBER, Kind.NUMBERS):
        noun = "A number" if spec.kind is Kind.NUMBER else "Numbers"
        return f"{noun} from {spec.least:,} to {spec.most:,}"
    forms = [each.replace("_", " ") for each in spec.choices]
    if spec.kind in _FORMS:
        forms.append(f"or {_FORMS[spec.kind]}" if forms else _FORMS[spec.kind])
    return ("Any of: " if spec.kind is Kind.CHOICES else "") + capitalized(", ".join(forms))


def parsed(session: EditSession[Any], line: str, spec: Value) -> Any:
    """The stored form of what was typed, checked as it would be in a file."""
    try:
        return read_value(_written(session, line, spec), spec)
    except Mistake as mistake:
        raise Unfit(mistake.message) from None


def _written(session: EditSession[Any], line: str, spec: Value) -> Any:
    match spec.kind:
        case Kind.NUMBER:
            return _number(line, spec)
        case Kind.NUMBERS:
            return [_number(word, spec) for word in line.replace(",", " ").split()]
        case Kind.PHRASES:
            return [each for each in line.split(",") if each.strip()]
        case Kind.SWITCH | Kind.TRUE:
            return chosen(_TRUTHS, line)
        case Kind.CHOICE:
            return chosen(numbered_keys(spec.choices), line)
        case Kind.CHOICES:
            return several(numbered_keys(spec.choices), line)
        case Kind.SPELL:
            return chosen({it.number: (name, name) for name, it in CASTABLE.items()}, line)
        case Kind.SOCIAL:
            load_socials()
            return chosen(numbered_keys(sorted(SOCIALS)), line)
        case Kind.QUEST:
            return chosen(quest_choices(session), line)
        case kind if kind in _RECORDS and line.lower() not in spec.choices:
            is_unsaved = session.kind in _RECORDS[kind] and not session.draft.key
            if is_unsaved and line.casefold() in _names(session.record.name):
                raise Unfit(f"Save this {session.kind.noun} once, and then a trigger can name it.")
            return _key(session, line, _RECORDS[kind])
    return line


def _names(name: str) -> tuple[str, ...]:
    return name.casefold(), re.sub(r"^(?:an?|the) ", "", name.casefold())


def _number(word: str, spec: Value) -> int:
    if (number := whole(word.removesuffix("%"))) is None:
        raise Unfit(f"Give a whole number from {spec.least:,} to {spec.most:,}.")
    return number


def _key(session: EditSession[Any], line: str, kinds: tuple[Records[Any], ...]) -> str:
    """Where either would do, `mob` or `obj` before the name says which."""
    if len(kinds) == 1:
        return str(session.named(kinds[0], line).key)
    noun, _, name = line.partition(" ")
    meant = [kind for kind in kinds if name and noun.lower().removesuffix("ect") == kind.noun]
    found, faults = {}, []
    for kind in meant or kinds:
        try:
            found[kind] = session.named(kind, name if meant else line)
        except Unfit as unfit:
            faults.append(f"{capitalized(kind.noun)}s: {unfit}")
    local = {kind: it for kind, it in found.items() if home_area(it) == session.area}
    if whole(line) is None and local:
        found = local
    if len(found) > 1:
        both = " or ".join(f"{kind.noun} {it.number} ({it.name})" for kind, it in found.items())
        raise Unfit(f"That fits more than one. Type {both}.")
    if not found:
        raise Unfit(" ".join(faults))
    [proto] = found.values()
    if OBJECTS in found and session.library.mob(proto.key):
        raise Unfit(f"A mob has the key {proto.key} too, and a trigger would take it for the mob.")
    return str(proto.key)


def shown(session: EditSession[Any], value: Any, spec: Value | None) -> str:
    if spec and spec.kind is Kind.QUEST:
        quest = QUESTS.load(session.library, value)
        return quest.name if quest else f"{value} (missing)"
    if spec and spec.kind in _RECORDS and value not in spec.choices:
        records = (kind.load(session.library, value) for kind in _RECORDS[spec.kind])
        return next((str(each.name) for each in records if each), f"{value} (missing)")
    if isinstance(value, bool):
        return "" if spec and spec.kind is Kind.TRUE else "yes" if value else "no"
    return " ".join(", ".join(map(str, listed(value))).split())
