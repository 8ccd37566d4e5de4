"""The words by which a warning tells which answer fits."""

import re

from axefang.game.core.messages import phrase
from axefang.game.model.character import Character
from axefang.game.model.prototypes import Answer, Special
from axefang.text import Role, Span, Text, plain

_CUES = {
    Answer.BRACE: "whole|wide|everywhere|everything|nowhere|all round|all sides|every side",
    Answer.SIDESTEP: "straight|spot|aims?|aiming|lines? up|in a line|exactly|overhead",
    Answer.INTERRUPT: "begins?|starts?|breath|gathers?|slowly|prepares?",
}
_CUE = re.compile("|".join(rf"\b(?P<{it}>{words})\b" for it, words in _CUES.items()), re.IGNORECASE)
# For a warning whose builder gave it no cue.
_STOCK = {
    Answer.BRACE: "There is nowhere to go.",
    Answer.SIDESTEP: "It is coming straight at {target}.",
    Answer.INTERRUPT: "It is coming on slowly.",
}


def answer_shown_by(text: str) -> Answer | None:
    """The last cue counts, since a mob's name comes first and may hold another."""
    cues = [found.lastgroup for found in _CUE.finditer(text)]
    return Answer(cues[-1] or "") if cues else None


def warning_of(special: Special, mob: Character, reader: Character) -> str:
    """A template. The cue is judged as it is read, since names and verb endings can change it."""
    words = plain(phrase(special.warning, reader, actor=mob, target=reader))
    is_clear = answer_shown_by(words) is special.answer
    return special.warning if is_clear else f"{special.warning} {_STOCK[special.answer]}"


def with_cue_marked(text: str) -> Text:
    *_, cue = _CUE.finditer(text)
    before, after = text[: cue.start()], text[cue.end() :]
    return Span(before, Role.WARNING), Span(cue[0], Role.VALUE), Span(after, Role.WARNING)
