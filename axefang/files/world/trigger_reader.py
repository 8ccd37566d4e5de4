"""Checks triggers as people write them against the tables, and gives them their stored form."""

import re
from collections.abc import Callable, Iterable
from typing import Annotated, Any

from msgspec import Meta

from axefang.files.validation import Mistake, checked, suggest
from axefang.game.model._templates import FORMS, check_template, fields_in
from axefang.game.model.prototypes import Trigger
from axefang.game.model.trigger_tables import (
    CONDITIONS,
    DEEPEST,
    EVENTS,
    LONGEST_TEXT,
    MOST_STEPS,
    MOST_TRIGGERS,
    PLACEHOLDERS,
    STEPS,
    Kind,
    Owner,
    Value,
)
from axefang.game.model.triggers import (
    Table,
    branches_of,
    condition_specs,
    listed,
    step_name,
    step_specs,
    trigger_specs,
    values_in,
)

_MOST_PHRASES = 60
_NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,39}")
_AMOUNT = re.compile(r"[1-9]\d{0,4}|[1-9]\d?d[1-9]\d{0,2}(?:\+\d{1,4})?|(?:100|[1-9]\d?)%")
_PEOPLE = ("actor", "owner", "foe")
_FORMS = {name: (*FORMS, "name") if name in _PEOPLE else () for name in PLACEHOLDERS}
_NEEDS_ACTOR = ("tell", "take", "gold", "charge", "steal", "exp", "quest", "progress")


def read_triggers(written: Any, owner: Owner) -> list[Trigger]:
    """Keys stay as they are written. Raises a Mistake, with a part for each wrong trigger."""
    if not isinstance(written, list):
        raise Mistake("Start each trigger with a heading in double brackets.", "triggers")
    if len(written) > MOST_TRIGGERS:
        raise Mistake(f"Give one {owner} {MOST_TRIGGERS} triggers at most.", "triggers")
    triggers, mistakes = [], []
    for number, each in enumerate(written, 1):
        try:
            triggers.append(read_trigger(each, owner, f"triggers.{number}"))
        except Mistake as mistake:
            mistakes += mistake.parts
    Mistake.raise_all(mistakes)
    return triggers


def read_trigger(written: Any, owner: Owner, path: str = "") -> Trigger:
    fields = dict(checked(written, dict[str, Any], path))
    events = [name for name, event in EVENTS.items() if owner in event.owners]
    on = fields.pop("on", None)
    if on is None:
        raise Mistake(f"It is missing. Choose from: {', '.join(events)}.", f"{path}.on")
    if on not in events:
        others = EVENTS[on].owners if on in list(EVENTS) else ()
        cure = f"It is for {'s and '.join(others)}s." if others else suggest(on, events)
        raise Mistake(f'This {owner} has no event "{on}". {cure}', f"{path}.on")
    trigger = {"on": on} | _table(fields, trigger_specs({"on": on}), path, 0)
    _check_whole(trigger, path)
    return trigger


def _check_whole(trigger: Trigger, path: str) -> None:
    on, values = trigger["on"], values_in(trigger)
    event = EVENTS[on]
    lists = [found.value for found in values if found.spec.kind is Kind.STEPS]
    lists += [each for found in values if found.spec.kind is Kind.BRANCHES for each in found.value]
    names = [step_name(step) for steps in lists for step in steps]
    if len(names) > MOST_STEPS:
        raise Mistake(f"Give one trigger {MOST_STEPS} steps at most.", f"{path}.do")
    if "else" in trigger and "if" not in trigger:
        raise Mistake("Give the trigger an `if`, or remove this.", f"{path}.else")
    if "block" in names and not (event.blockable or event.replaces):
        raise Mistake(f'"{on}" comes after its deed, so nothing can block it.', f"{path}.do")
    if "allow" in names and not event.replaces:
        raise Mistake(f'"{on}" allows its deed anyway. Remove `allow`.', f"{path}.do")
    if not event.has_actor and (name := next(filter(_NEEDS_ACTOR.__contains__, names), None)):
        raise Mistake(f'"{on}" has no actor, which `{name}` needs.', f"{path}.do")
    if any(_decides_late(trigger.get(name, [])) for name in ("do", "else")):
        raise Mistake("A deed does not wait. Put `block` and `allow` before `wait`.", f"{path}.do")
    texts = (found.value for found in values if found.spec.kind in (Kind.TEXT, Kind.SPEECH))
    if on != "speech" and any(name == "words" for text in texts for name, _ in fields_in(text)):
        raise Mistake('Only a "speech" trigger has {words} to repeat.', f"{path}.do")


def _decides_late(steps: list[Table], has_waited: bool = False) -> bool:
    for step in steps:
        if has_waited and step_name(step) in ("block", "allow"):
            return True
        if any(_decides_late(each, has_waited) for each in branches_of(step)):
            return True
        has_waited |= "wait" in step
    return False


def _table(fields: Table, specs: dict[str, Value], path: str, depth: int) -> Table:
    if depth > DEEPEST:
        raise Mistake(f"Nest branches and conditions {DEEPEST} deep at most.", path)
    for name in fields:
        if name not in specs:
            raise Mistake(f"There is no such name here. {suggest(name, specs)}", f"{path}.{name}")
    for name, spec in specs.items():
        if spec.required and name not in fields:
            raise Mistake(f"It is missing. {spec.help}.", f"{path}.{name}")
    return {
        name: read_value(fields[name], spec, f"{path}.{name}", depth)
        for name, spec in specs.items()
        if name in fields
    }


def _condition(written: Any, path: str, depth: int) -> Table:
    fields = checked(written, dict[str, Any], path)
    if not (specs := condition_specs(fields)):
        raise Mistake(f"This is no condition. {suggest(next(iter(fields), ''), CONDITIONS)}", path)
    others = {name: row.value for name, row in CONDITIONS.items()}  # to suggest after a typo
    return _table(fields, specs | others, path, depth + 1)


def _step(written: Any, path: str, depth: int) -> Table:
    fields = checked(written, dict[str, Any], path)
    names = [name for name in fields if name in STEPS]
    if not names:
        raise Mistake(f"This is no step. {suggest(next(iter(fields), ''), STEPS)}", path)
    if len(names) > 1:
        raise Mistake(f"Give {names[0]} and {names[1]} a pair of braces each.", path)
    return _table(fields, step_specs(fields), path, depth + 1)


def _each(written: Any, read: Callable[[Any, str, int], Any], path: str, depth: int) -> list[Any]:
    if not (entries := listed(written)):
        raise Mistake("It is empty. Fill it, or remove it.", path)
    return [read(each, f"{path}.{number}", depth) for number, each in enumerate(entries, 1)]


def _steps(written: Any, path: str, depth: int) -> list[Table]:
    return _each(written, _step, path, depth)


def read_value(written: Any, spec: Value, path: str = "", depth: int = 0) -> Any:
    """One value in its stored form, or a Mistake."""
    match spec.kind:
        case Kind.CONDITION:
            return _condition(written, path, depth)
        case Kind.CONDITIONS:
            return _each(written, _condition, path, depth)
        case Kind.STEPS:
            return _steps(written, path, depth)
        case Kind.BRANCHES:
            return _each(written, _steps, path, depth)
    return _simple(written, spec, path)


def _simple(written: Any, spec: Value, path: str) -> Any:
    match spec.kind:
        case Kind.NUMBER:
            return _number(written, spec, path)
        case Kind.NUMBERS:
            return _each(written, lambda each, *_: _number(each, spec, path), path, 0)
        case Kind.CHOICE:
            return _choice(written, spec.choices, path)
        case Kind.CHOICES:
            chosen = _each(written, lambda each, *_: _choice(each, spec.choices, path), path, 0)
            return chosen if len(chosen) > 1 else chosen[0]
        case Kind.PHRASES:
            return _phrases(written, path)
        case Kind.SWITCH:
            return checked(written, bool, path)
        case Kind.TRUE if written is not True:
            raise Mistake("Make it true, or remove the step.", path)
        case Kind.TRUE:
            return True
        case Kind.AMOUNT:
            if not _AMOUNT.fullmatch(amount := str(written).replace(" ", "").lower()):
                raise Mistake('Write points as 12, dice as "2d6" or a share as "20%".', path)
            return int(amount) if amount.isdecimal() else amount
    return _words(written, spec, path)


def _words(written: Any, spec: Value, path: str) -> str:
    text = checked(written, str, path)
    if not text.strip() or len(text) > LONGEST_TEXT:
        raise Mistake(f"Make it 1 to {LONGEST_TEXT:,} characters long.", path)
    match spec.kind:
        case Kind.TEXT | Kind.SPEECH:
            try:
                check_template(text, _FORMS, spec.kind is Kind.TEXT)
            except ValueError as error:
                raise Mistake(str(error), path) from None
            return text
        case Kind.LABEL:
            return text
        case Kind.SPELL:
            from axefang.game.magic.book import CASTABLE  # too slow to load at every launch

            return _choice(text, CASTABLE, path)
        case Kind.NAME | Kind.SOCIAL if not _NAME.fullmatch(text.strip().lower()):
            raise Mistake("Make the name of a-z, 0-9, _ and -, 40 long at most.", path)
    return text.strip().lower()


def _number(written: Any, spec: Value, path: str) -> int:
    bounded: Any = Annotated[int, Meta(ge=spec.least, le=spec.most)]
    number: int = checked(written, bounded, path)
    return number


def _choice(written: Any, choices: Iterable[str], path: str) -> str:
    spellings = {each.replace("_", " "): each for each in choices}
    typed = " ".join(checked(written, str, path).lower().replace("_", " ").split())
    if typed not in spellings:
        raise Mistake(f'"{written}" is not a choice. {suggest(written, choices)}', path)
    return spellings[typed]


def _phrases(written: Any, path: str) -> list[str]:
    phrases = [" ".join(each.lower().split()) for each in checked(listed(written), list[str], path)]
    if not 0 < len(phrases) <= _MOST_PHRASES:
        raise Mistake(f"List 1 to {_MOST_PHRASES} phrases.", path)
    for phrase in phrases:
        if len(phrase) > 200 or not all(map(re.compile(r"\w").search, re.split("[ /]", phrase))):
            cure = 'Write words, as in "pull lever" or "pull/push lever", 200 characters at most.'
            raise Mistake(f'"{phrase[:40]}" is no phrase. {cure}', path)
    return phrases
