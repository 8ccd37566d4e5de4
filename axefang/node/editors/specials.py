"""A mob's special moves, and whether it is a named foe."""

from msgspec.structs import replace

from axefang.game.model.prototypes import LONGEST_LINE, Answer, MobProto, Special
from axefang.game.specials.cues import answer_shown_by
from axefang.node.editors.fields import pick_entry
from axefang.node.editors.menu import EditSession
from axefang.node.editors.prompts import Choices, Unfit, answer, ask_choice, ask_line, whole
from axefang.term.dialog import Dialog, Say
from axefang.text import Role, Span

NAMED: Choices[bool | None] = {0: ("By its stats", None), 1: ("Yes", True), 2: ("No", False)}
_ANSWERS = {number: (each.value, each) for number, each in enumerate(Answer, 1)}
_TEXTS = {"warning": "Warning", "lands": "When it lands", "fails": "When it is answered"}
_ADVICE = (
    "With none, it may have moves that suit its level. In a text, {actor} is the mob and {target}"
    " the player. A warning needs a cue for its answer: see help answers."
)


def edit_specials(session: EditSession[MobProto]) -> Dialog[None]:
    yield Say(Span(_ADVICE, Role.HINT))
    while True:
        specials = list(session.record.specials)
        picked = yield from pick_entry("Move", [f"{it.answer}: {it.warning}" for it in specials])
        if picked is None:
            return
        place, removing = picked
        old = specials.pop(place) if place < len(specials) else None
        if not removing and (new := (yield from _edited(session, old))):
            specials.insert(place, new)
        session.set(specials=tuple(specials))


def _edited(session: EditSession[MobProto], old: Special | None) -> Dialog[Special | None]:
    special = old or Special(answer=Answer.BRACE, warning="")
    fitting = yield from ask_choice("Answer", special.answer, _ANSWERS, session.cols)
    special = replace(special, answer=fitting)
    for name, label in _TEXTS.items():
        special = yield from _with_text(special, name, label)
        if not special.warning:
            return None
    if answer_shown_by(special.warning) is not fitting:
        yield Say(Span(f"It has no cue for {fitting}, so the game will add one.", Role.HINT))
    prompt = f"Phases [{' '.join(map(str, special.phases)) or 'all'}]"
    return replace(special, phases=(yield from answer(prompt, _phases, special.phases)))


def _with_text(special: Special, name: str, label: str) -> Dialog[Special]:
    while True:
        text = yield from ask_line(label, getattr(special, name), LONGEST_LINE)
        try:
            changed = replace(special, **{name: text})
            changed.__post_init__()
            return changed
        except ValueError as error:
            yield Say(Span(str(error), Role.WARNING))


def _phases(line: str) -> tuple[int, ...]:
    numbers = [whole(each) or 0 for each in line.replace(",", " ").split() if each != "all"]
    if not all(1 <= each <= 9 for each in numbers):
        raise Unfit("Give numbers from 1 to 9, or all.")
    return tuple(sorted(set(numbers)))
