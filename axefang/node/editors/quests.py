"""buildquest: the written quests, which mobs offer."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from axefang.files.world.library import DiskLibrary
from axefang.game.commands.building import Draft
from axefang.game.model.prototypes import Goal, QuestProto
from axefang.game.model.terms import GOD_LEVEL
from axefang.node.dialogs import dialog
from axefang.node.editors import fields
from axefang.node.editors.kinds import MOBS, OBJECTS, QUESTS, ROOMS, Records
from axefang.node.editors.menu import Editor, EditSession, Field, glimpse, row, run
from axefang.node.editors.opening import choose_listed
from axefang.node.editors.prompts import (
    WEALTH,
    Unfit,
    ask_choice,
    ask_flags,
    ask_line,
    ask_number,
    numbered_keys,
)
from axefang.node.editors.references import ask_objects, ask_record, quest_choices
from axefang.node.editors.saving import Save
from axefang.node.visit import Visit
from axefang.term.dialog import Dialog, Say
from axefang.text import Words

_DEEDS: dict[str, Records[Any]] = {"kill": MOBS, "bring": OBJECTS, "visit": ROOMS, "talk": MOBS}
_BY_TRIGGER = "trigger"
_COUNTED = ("kill", "bring", _BY_TRIGGER)


def _mob(key: str, label: str, name: str) -> Field:
    return fields.simple(key, label, name, lambda session, now: ask_record(session, MOBS, now))


def _after(session: EditSession[QuestProto]) -> Dialog[None]:
    now = frozenset(session.record.after)
    choices = quest_choices(session, *now)
    others = {number: it for number, it in choices.items() if it[1] != session.draft.key}
    if not others:
        yield Say("There is no other quest to come first.")
        return
    after = yield from ask_flags(now, others, session.cols)
    if after != now:
        session.set(after=tuple(sorted(after)))


def _deed(goal: Goal) -> str:
    return next((deed for deed in (*_DEEDS, _BY_TRIGGER) if getattr(goal, deed)), "kill")


def _goal_lines(session: EditSession[QuestProto]) -> Iterator[str]:
    for goal in session.record.goals:
        deed = _deed(goal)
        kind = _DEEDS.get(deed)
        target = kind.called(session.library, getattr(goal, deed)) if kind else f"({goal.text})"
        yield f"{deed} {target}" + (f" x {goal.count}" if goal.count > 1 else "")


def _goals(session: EditSession[QuestProto]) -> Dialog[None]:
    while picked := (yield from fields.pick_entry("Goal", list(_goal_lines(session)))):
        place, removing = picked
        if removing:
            _set_goal(session, place)
        else:
            yield from _edit_goal(session, place)


def _set_goal(session: EditSession[QuestProto], place: int, *goal: Goal) -> None:
    goals = session.record.goals
    session.set(goals=(*goals[:place], *goal, *goals[place + 1 :]))


def _edit_goal(session: EditSession[QuestProto], place: int) -> Dialog[None]:
    old = (*session.record.goals, Goal())[place]
    deeds = numbered_keys([*_DEEDS, _BY_TRIGGER])
    deed = yield from ask_choice("Deed", _deed(old), deeds, session.cols)
    key: str | bool = True
    if deed in _DEEDS and not (
        key := (yield from ask_record(session, _DEEDS[deed], getattr(old, deed)))
    ):
        return
    count = (yield from ask_number("How many", old.count, 1, 100)) if deed in _COUNTED else 1
    goal = replace(Goal(count=count, text=old.text, done=old.done), **{deed: key})
    _set_goal(session, place, goal)
    for name, label in (("text", "Its line in the quest log"), ("done", "Told when it is met")):
        goal = replace(goal, **{name: (yield from ask_line(label, getattr(goal, name)))})
        _set_goal(session, place, goal)


def _comes_first(library: DiskLibrary, quest: QuestProto) -> set[str]:
    seen: set[str] = set()
    waiting = list(quest.after)
    while waiting:
        if (key := waiting.pop()) not in seen and (earlier := QUESTS.load(library, key)):
            waiting += earlier.after
        seen.add(key)
    return seen


def _check(save: Save, draft: Draft, key: str, quest: QuestProto) -> None:
    needs = {
        "a giver (B)": quest.giver,
        "an offer (F)": quest.offer,
        "thanks (G)": quest.thanks,
        "a goal (I)": quest.goals or quest.receiver not in ("", quest.giver),
        "a log line for each trigger's goal (I)": all(it.text for it in quest.goals if it.trigger),
    }
    if lacking := [need for need, met in needs.items() if not met]:
        raise Unfit(f"The quest still needs {', '.join(lacking)}.")
    if key in _comes_first(save.hub.library, quest):
        raise Unfit(
            "The quest would have to be done before itself. Change what it comes after (E)."
        )


def _window(session: EditSession[QuestProto]) -> Iterator[Words]:
    quest, library = session.record, session.library
    yield row(("Name :", quest.name), ("Key :", session.draft.key or "(new)"))
    yield row(("Giver :", MOBS.called(library, quest.giver)))
    yield row(("Receiver :", MOBS.called(library, quest.receiver) or "the giver"))
    yield row(("Level :", quest.level), ("After :", ", ".join(quest.after)))
    yield row(("Offer :", glimpse(quest.offer)))
    yield row(("Thanks :", glimpse(quest.thanks)))
    yield row(("Gives :", ", ".join(OBJECTS.called(library, key) for key in quest.gives)))
    yield row(("Goals :", "; ".join(_goal_lines(session))))
    yield row(("Exp :", quest.exp), ("Gold :", quest.gold))
    yield row(("Prizes :", ", ".join(OBJECTS.called(library, key) for key in quest.prizes)))


EDITOR = Editor(
    kind=QUESTS,
    choose=choose_listed,
    window=_window,
    save_key="S",
    abort_key="X",
    finish=_check,
    fields=(
        fields.title("A"),
        _mob("B", "Giver", "giver"),
        _mob("C", "Receiver", "receiver"),
        fields.number("D", "Level", "level", 1, GOD_LEVEL),
        Field("E", "After", _after),
        fields.text("F", "Offer", "offer"),
        fields.text("G", "Thanks", "thanks"),
        fields.simple("H", "Gives", "gives", ask_objects),
        Field("I", "Goals", _goals),
        fields.number("J", "Exp", "exp", *WEALTH),
        fields.number("K", "Gold", "gold", *WEALTH),
        fields.simple("L", "Prizes", "prizes", ask_objects),
    ),
)


@dialog("buildquest")
def build_quest(visit: Visit, argument: str) -> Dialog[None]:
    return run(EDITOR, visit, argument)
