"""Prompts for another record, which take its name, its number or its key."""

from typing import Any

from axefang.game.model.prototypes import VALUE_NAMES
from axefang.game.model.terms import ItemType
from axefang.node.editors.kinds import OBJECTS, QUESTS, Records
from axefang.node.editors.menu import EditSession
from axefang.node.editors.prompts import MODIFIER, Choices, Unfit, answer, titled_keys, whole
from axefang.term.dialog import Dialog, Say
from axefang.text import Role, Span


def ask_record(
    session: EditSession[Any], kind: Records[Any], now: str, label: str = "", optional: bool = True
) -> Dialog[str]:
    """Returns its key."""

    def parse(line: str) -> str:
        return "" if optional and line == "-" else str(session.named(kind, line).key)

    if now:
        yield Say(Span(f"Now: {kind.called(session.library, now)}", Role.DIM))
    prompt = f"{label or f'Which {kind.noun}'}, by name or number"
    key = yield from answer(prompt + (" (- for none)" if optional and now else ""), parse, now)
    if key and key != now:
        yield Say(Span(f"That is {kind.noun} {kind.called(session.library, key)}.", Role.DIM))
    return key


def ask_objects(session: EditSession[Any], now: tuple[str, ...]) -> Dialog[tuple[str, ...]]:
    def parse(line: str) -> tuple[str, ...]:
        names = []
        for part in [] if line == "-" else line.split(","):
            words = part.split()
            names += words if all(":" in it or it.isdecimal() for it in words) else [part]
        return tuple(session.named(OBJECTS, name).key for name in names)

    return answer("List the objs, with commas between (- for none)", parse, now)


def ask_lock(session: EditSession[Any], now: int) -> Dialog[int]:
    def parse(line: str) -> int:
        if (number := whole(line)) is not None:
            if not 0 <= number <= MODIFIER[1]:
                raise Unfit(f"Give a key's name, or a number from 0 to {MODIFIER[1]:,}.")
            return number
        key = session.named(OBJECTS, line, lambda obj: obj.type is ItemType.KEY)
        if key.type is not ItemType.KEY:
            raise Unfit(f"Obj {key.number}, {key.name}, is not of the type KEY.")
        if (lock := key.values[VALUE_NAMES[key.type].index("lock")]) <= 0:
            raise Unfit(f"That key fits no lock yet. Give it a number: buildobj {key.number}")
        return int(lock)

    return answer(f"Key, by its name or its key number (0 for none) [{now}]", parse, now)


def quest_choices(session: EditSession[Any], *also: str) -> Choices[str]:
    """`also` are keys to list even if their quests are gone."""
    names = {key: quest.name for key, quest in QUESTS.all(session.library).items()}
    names = dict.fromkeys(also, "missing") | names
    return titled_keys({key: names[key] for key in sorted(names)})
