"""What all the editors share: the pause, the draft, the menu and the save."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple

from msgspec.structs import replace

from axefang.files.world.library import DiskLibrary
from axefang.game.commands.building import Claim, Claims, Draft, drafts_of
from axefang.game.core.messages import Refusal
from axefang.game.core.placement import pause, resume
from axefang.game.model.workshops import is_limited
from axefang.node.editors._limits import NOT_YOURS, owns
from axefang.node.editors.kinds import AREAS, Kind, P, R, Records
from axefang.node.editors.prompts import Unfit, agree, answer
from axefang.node.editors.saving import Save, builder, fields_of, merged, saving
from axefang.node.visit import Visit
from axefang.term.dialog import Choice, Dialog, Say
from axefang.text import Role, Span, Text, Words, capitalized, styled


class EditSession(Generic[R]):
    """One god's edit of one record. Each change is saved as a draft at once."""

    def __init__(self, visit: Visit, kind: Kind[R], draft: Draft) -> None:
        self.visit = visit
        self.kind = kind
        self.draft = draft
        self.record = kind.made_of(draft.fields)

    @property
    def cols(self) -> int:
        return self.visit.call.display.cols

    @property
    def library(self) -> DiskLibrary:
        with self.visit.hub.reading():
            return self.visit.hub.library

    @property
    def area(self) -> str:
        """Where names are looked for first."""
        return self.draft.key if self.kind is AREAS else self.draft.area

    def named(self, kind: Records[P], words: str, suits: Callable[[P], bool] = bool) -> P:
        return kind.named(self.library, words, self.area, suits)

    def set(self, **changes: object) -> None:
        if (record := replace(self.record, **changes)) != self.record:
            self.record = self.kind.made_of(fields_of(record))
            self.draft.fields = fields_of(record)
            self.file()

    def file(self) -> None:
        with self.visit.hub.transaction():
            drafts_of(builder(self.visit)).put(_command(self.kind), self.draft)


Edit = Callable[[EditSession[Any]], Dialog[None]]


class Field(NamedTuple):
    key: str
    label: str
    edit: Edit


@dataclass(frozen=True, kw_only=True)
class Editor(Generic[R]):
    kind: Kind[R]
    choose: Callable[[Visit, Any, str], Dialog[Draft | None]]  # given the kind and the argument
    window: Callable[[EditSession[R]], Iterable[Words]]
    fields: Sequence[Field]
    save_key: str
    abort_key: str
    menu_entry: str = "({}-{}"
    # Runs in the saving transaction, once the record is stored. It may add to the save or stop it.
    finish: Callable[[Save, Draft, str, R], None] | None = None


def row(*cells: tuple[str, object]) -> Text:
    """A line of a status window, from labels and their values."""
    pairs = (
        (Span(f"{label} ", Role.LABEL), Span(f"{' '.join(str(value).split())}  ", Role.VALUE))
        for label, value in cells
    )
    return styled(*pairs)


def glimpse(words: str, width: int = 56) -> str:
    return words if len(words) <= width else words[: width - 3] + "..."


def number_shown(bench: EditSession[Any]) -> int:
    """A new record shows the number that it would get if it were saved now."""
    number: int = bench.record.number
    return number if number >= 0 else len(bench.library.table_of(type(bench.record)))


def yes_no(truth: object) -> str:
    return "Yes" if truth else "No"


def run(editor: Editor[R], visit: Visit, argument: str) -> Dialog[None]:
    kind = editor.kind
    with _paused(visit) as name:
        article = "an" if kind.noun[0] in "aeiou" else "a"
        yield Say(
            f"Hello {name}. The world will pause for you while you build {article} {kind.noun}."
        )
        draft = yield from _offer_draft(visit, kind)
        if draft := draft or (yield from editor.choose(visit, kind, argument)):
            if _is_anothers(visit, kind, draft):
                if not draft.key:
                    raise Refusal(NOT_YOURS)
                yield Say(Span("This is not yours, so you can look but not save.", Role.WARNING))
            yield from _work(editor, EditSession(visit, kind, draft))


def _is_anothers(visit: Visit, kind: Kind[R], draft: Draft) -> bool:
    with visit.hub.reading():
        god, is_new_area = builder(visit), kind.noun == AREAS.noun and not draft.key
        return is_limited(god) and not (is_new_area or owns(god, draft.area))


def _command(kind: Kind[R]) -> str:
    return f"build{kind.noun}"


@contextmanager
def _paused(visit: Visit) -> Iterator[str]:
    with visit.hub.transaction():
        god = builder(visit)
        pause(god)
        name = god.name
    try:
        yield name
    finally:
        # If another node has taken the character over, that node has unpaused it.
        with suppress(Refusal), visit.hub.transaction():
            Claims.standing().pop(visit.actor.name, None)
            resume(visit.actor)


def _offer_draft(visit: Visit, kind: Kind[R]) -> Dialog[Draft | None]:
    with visit.hub.reading():
        draft = drafts_of(builder(visit)).get(_command(kind))
    if draft is None:
        return None
    yield Say(f"You have an unsaved draft of {kind.title(kind.made_of(draft.fields))}.")
    if (yield from agree("Go on with it? No throws it away", default=True)):
        return draft
    _discard(visit, kind)
    return None


def _discard(visit: Visit, kind: Kind[R]) -> None:
    with visit.hub.transaction():
        drafts_of(builder(visit)).remove(_command(kind))


def _work(editor: Editor[R], session: EditSession[R]) -> Dialog[None]:
    edits = {field.key: field.edit for field in editor.fields}
    labels = {field.key: field.label for field in editor.fields}
    labels |= {editor.save_key: "Save", editor.abort_key: "Abort"}

    def parse(line: str) -> str:
        keys = {word.upper(): key for key, label in labels.items() for word in (key, label)}
        if line.upper() not in keys:
            raise Unfit(
                f"Type a key of the menu. {editor.save_key} saves, {editor.abort_key} aborts."
            )
        return keys[line.upper()]

    if typing := session.draft.typing:
        if field := next((each for each in editor.fields if each.label == typing), None):
            yield from field.edit(session)
        else:
            yield Say(Span(f"To finish your half-typed text, open it again: {typing}", Role.HINT))
    while True:
        yield from _show(editor, session, labels)
        offered = [Choice(key, labels[key]) for key in _in_order(editor, labels)]
        key = yield from answer("Choice", parse, "", offered=offered)
        if key == editor.abort_key:
            _discard(session.visit, session.kind)
            yield Say("Aborted. Nothing is saved.")
            return
        if key == editor.save_key:
            if (yield from saving(session.visit, lambda save: _save(editor, session, save))):
                return
        elif key:
            yield from edits[key](session)


def _in_order(editor: Editor[R], labels: dict[str, str]) -> list[str]:
    digits_first = editor.save_key.isdigit()
    return sorted(labels, key=lambda key: (key.isdigit() != digits_first, len(key), key))


def _show(editor: Editor[R], session: EditSession[R], labels: dict[str, str]) -> Dialog[None]:
    rivals = _claim(session)
    yield Say(Span("-" * (session.cols - 1), Role.FRAME))
    for line in editor.window(session):
        yield Say(line)
    yield Say(Span("-" * (session.cols - 1), Role.FRAME))
    lines = [""]
    for entry in (editor.menu_entry.format(key, labels[key]) for key in _in_order(editor, labels)):
        if len(lines[-1]) + len(entry) >= session.cols:
            lines.append("")
        lines[-1] += entry + " "
    for line in [] if session.visit.call.display.page else lines:  # A page has buttons.
        yield Say(Span(line.rstrip(), Role.COMMAND))
    for name in rivals:
        yield Say(Span(f"{name} is editing this {session.kind.noun} too.", Role.WARNING))


def _claim(session: EditSession[R]) -> list[str]:
    """Returns the names of the other gods who have this record open."""
    if not session.draft.key:
        return []
    visit, subject = session.visit, f"{session.kind.noun} {session.draft.key}"
    with visit.hub.transaction():
        visit.seat.clear_dead_nodes()
        god, claims = builder(visit), Claims.standing()
        claims[god.name] = Claim(god.id, visit.seat.node, subject)
        return [name for name, it in claims.items() if it.subject == subject and name != god.name]


def _save(editor: Editor[R], session: EditSession[R], save: Save) -> str:
    kind, draft, record, key = session.kind, session.draft, session.record, session.draft.key
    if not key:
        key, record = kind.christened(save.hub, draft.area, record)
    elif found := kind.load(save.hub.library, key):
        # Decode it first, so that a field added since the draft was saved is not a change.
        opened = fields_of(kind.made_of(draft.opened)) if draft.opened else None
        if fields_of(found) != opened:
            save.warn(
                f"{capitalized(kind.title(found))} has been changed since you opened it."
                " Saving lays your changes over those, and keeps the rest."
            )
            record = kind.made_of(merged(opened, fields_of(record), fields_of(found)))
    save.put(kind, key, record)
    if editor.finish:
        editor.finish(save, draft, key, record)
    drafts_of(save.god).remove(_command(kind))
    return kind.title(record)
