"""The kinds of field that the editors' tables are made of."""

from collections.abc import Callable, Sequence
from typing import Any

from axefang.node.editors.menu import Edit, EditSession, Field, glimpse
from axefang.node.editors.prompts import (
    Choices,
    Unfit,
    agree,
    answer,
    ask_choice,
    ask_flags,
    ask_line,
    ask_name,
    ask_number,
    whole,
)
from axefang.term.dialog import Ask, Dialog, Page, Say
from axefang.text import Role, Span

TEXT_LIMIT = 4000
ENTRY_LIMIT = 30


def simple(key: str, label: str, name: str, asking: Callable[[Any, Any], Dialog[Any]]) -> Field:
    """`asking` is given the edit session and the current value, and returns the new value."""

    def edit(session: EditSession[Any]) -> Dialog[None]:
        session.set(**{name: (yield from asking(session, getattr(session.record, name)))})

    return Field(key, label, edit)


def title(key: str) -> Field:
    return simple(key, "Name", "name", lambda _, now: ask_name("Name", now))


def line(key: str, label: str, name: str) -> Field:
    return simple(key, label, name, lambda _, now: ask_line(label, now))


def number(key: str, label: str, name: str, low: int, high: int) -> Field:
    return simple(key, label, name, lambda _, now: ask_number(label, now, low, high))


def switch(key: str, label: str, name: str, question: str) -> Field:
    return simple(key, label, name, lambda _, now: agree(question, now))


def choice(key: str, label: str, name: str, choices: Choices[Any]) -> Field:
    return simple(
        key, label, name, lambda session, now: ask_choice(label, now, choices, session.cols)
    )


def flags(key: str, label: str, name: str, choices: Choices[Any]) -> Field:
    return simple(key, label, name, lambda session, now: ask_flags(now, choices, session.cols))


def text(key: str, label: str, name: str) -> Field:
    return simple(key, label, name, lambda session, now: ask_text(session, label, now))


def ask_text(bench: EditSession[Any], label: str, now: str) -> Dialog[str]:
    """The small text editor. Each line goes into the draft as it is entered."""
    draft = bench.draft
    if now:
        yield Page([Span(each, Role.DIM) for each in now.split("\n")])
    yield Say(
        Span(f"{label}: type it below, and end with @. A blank line parts paragraphs.", Role.HINT)
    )
    lines = draft.lines if draft.typing == label else []
    for each in lines:
        yield Say(f"] {each}")
    ended = ""
    while not ended:
        line = yield Ask(Span("] ", Role.PROMPT), limit=TEXT_LIMIT, terminator="@")
        typed, ended, _ = line.strip().partition("@")
        if len("\n".join([*lines, typed])) > TEXT_LIMIT and typed:
            yield Say(
                Span(f"That line is left out: {TEXT_LIMIT:,} characters fill it.", Role.WARNING)
            )
        elif typed or (lines and lines[-1]):
            lines.append(typed.strip())
            draft.typing, draft.lines = label, lines
            bench.file()
    paragraphs = (" ".join(each.split()) for each in "\n".join(lines).split("\n\n"))
    written = "\n\n".join(filter(None, paragraphs))
    question = "Replace the old text with this" if written else "Replace the old text with nothing"
    if written and not now:
        question = "Keep this text"
    replacing = yield from agree(question, default=bool(written))
    if draft.typing == label:
        draft.typing, draft.lines = "", []
        if not replacing or written == now:  # or the saved draft would keep the new text
            bench.file()
    return written if replacing else now


def pick_entry(noun: str, entries: Sequence[str]) -> Dialog[tuple[int, bool] | None]:
    """A place in a list, one past the end for a new entry, and whether to remove what is there."""

    def parse(typed: str) -> tuple[int, bool]:
        place = len(entries) + 1 if typed.lower() in ("n", "new") else whole(typed) or 0
        if place == len(entries) + 1 > ENTRY_LIMIT:
            raise Unfit(f"There is room for {ENTRY_LIMIT} at most.")
        if not place or not -len(entries) <= place <= len(entries) + 1:
            raise Unfit("Type new, a number to change, -number to remove, or Enter to go back.")
        return abs(place) - 1, place < 0

    yield Page(
        [f"{place:2} {glimpse(' '.join(it.split()), 74)}" for place, it in enumerate(entries, 1)]
    )
    prompt = f"{noun}: new, number to change, -number to remove, Enter when done"
    return (yield from answer(prompt, parse, None))


def keyworded(name: str, noun: str, advice: str) -> Edit:
    """Edits a table of keywords and their texts, keeping its order."""

    def edit(session: EditSession[Any]) -> Dialog[None]:
        yield Say(Span(advice, Role.HINT))
        while True:
            entries = list(getattr(session.record, name).items())
            picked = yield from pick_entry(noun, [f"{words}: {said}" for words, said in entries])
            if picked is None:
                return
            place, removing = picked
            old, said = entries.pop(place) if place < len(entries) else ("", "")
            if not removing:
                words = (yield from ask_name("Keywords", old)).lower()
                if words in dict(entries):
                    yield Say(Span("Another entry has those very keywords.", Role.WARNING))
                    continue
                if words and (said := (yield from ask_text(session, f'{noun} "{words}"', said))):
                    entries.insert(place, (words, said))
            session.set(**{name: dict(entries)})

    return edit


def details(key: str) -> Field:
    advice = "A detail is what players see when they look at one of its keywords."
    return Field(key, "Details", keyworded("details", "Detail", advice))
