"""Prompts for another record, which take its name, its number or its key."""

from typing import Any

from axefang.files.world._keys import free_locks, locks_in
from axefang.game.model.prototypes import VALUE_NAMES, ObjProto
from axefang.game.model.terms import ItemType
from axefang.game.parsing.args import answers_to
from axefang.node.editors.kinds import OBJECTS, QUESTS, Records
from axefang.node.editors.menu import EditSession
from axefang.node.editors.prompts import MODIFIER, Choices, Unfit, answer, titled_keys, whole
from axefang.node.gods.names import keywords_of
from axefang.term.dialog import Dialog, Say
from axefang.text import Role, Span

_MOST_KEYS = 6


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
    """A number is a lock's, never an object's. So it says which keys fit."""
    library = session.library

    def parse(line: str) -> int:
        if line.casefold() == "new":
            return next(free_locks(locks_in(library.rooms, library.objects)))
        if (number := whole(line)) is not None:
            if not 0 <= number <= MODIFIER[1]:
                raise Unfit(f"Give a key's name, or a number from 0 to {MODIFIER[1]:,}.")
            return number
        key = _key_named(session, line)
        if key.type is not ItemType.KEY:
            raise Unfit(f"Obj {key.number}, {key.name}, is not of the type KEY.")
        if (lock := _lock_of(key)) <= 0:
            raise Unfit(f"That key fits no lock yet. Give it a number: buildobj {key.number}")
        return lock

    prompt = f"Key, by its name or its key number (0 for none, or new) [{now}]"
    lock = yield from answer(prompt, parse, now)
    if lock and lock != now:
        names = [key.name for key in _keys(session) if _lock_of(key) == lock][:_MOST_KEYS]
        yield Say(Span(f"Key number {lock} fits {', '.join(names) or 'no saved key'}.", Role.DIM))
    return lock


def _keys(session: EditSession[Any]) -> list[ObjProto]:
    return [each for each in session.library.objects if each.type is ItemType.KEY]


def _lock_of(key: ObjProto) -> int:
    return key.values[VALUE_NAMES[key.type].index("lock")]


def _key_named(session: EditSession[Any], name: str) -> ObjProto:
    try:
        return session.named(OBJECTS, name, lambda obj: obj.type is ItemType.KEY)
    except Unfit:
        fitting = [key for key in _keys(session) if answers_to(keywords_of(key), name.split())]
        if len(fitting) < 2:
            raise Unfit("No key has that name. Give a key's name, a key number, or new.") from None
        shown = "; ".join(f"{_lock_of(key)} {key.name}" for key in fitting[:_MOST_KEYS])
        more = "; and others" if fitting[_MOST_KEYS:] else ""
        raise Unfit(f"That fits more than one. Give its key number: {shown}{more}.") from None


def quest_choices(session: EditSession[Any], *also: str) -> Choices[str]:
    """`also` are keys to list even if their quests are gone."""
    names = {key: quest.name for key, quest in QUESTS.all(session.library).items()}
    names = dict.fromkeys(also, "missing") | names
    return titled_keys({key: names[key] for key in sorted(names)})
