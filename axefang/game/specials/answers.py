"""A player's side of a special move: the warning, the three answers, and each class's way."""

from axefang.game.core.messages import Refusal, act, hint, send, tell
from axefang.game.core.reader_words import uses_reader
from axefang.game.model.character import Character
from axefang.game.model.events import Message
from axefang.game.model.prototypes import Answer
from axefang.game.model.terms import Class
from axefang.text import Role, Span, Text, Words

USUAL_ROUNDS, LONG_ROUNDS = 2, 4  # of warning
PENDING = "special"  # a mob's mark: the move that it has announced, from 1
_WARNED_BY, _ANSWER = "warned by", "answer"  # a player's

# What each class does to brace, to sidestep and to interrupt.
_CLASS_LINES = {
    Class.WARRIOR: (
        "You set your feet and tuck your chin in.",
        "You shift your weight to the back foot.",
        "You reverse your grip, pommel first.",
    ),
    Class.KNIGHT: (
        "You go down on one knee behind your guard.",
        "You prepare to give way, as at a door.",
        "You raise a gauntlet, on a point of order.",
    ),
    Class.BARBARIAN: (
        "You lean into it.",
        "You get ready to charge somewhere else.",
        "You pull your head back, to use it.",
    ),
    Class.THIEF: (
        "You get behind the nearest thing that is not yours.",
        "You arrange to have been elsewhere.",
        "You pick up a handful of the ground.",
    ),
    Class.ASSASSIN: (
        "You fold yourself small, and go slack.",
        "You pick a shadow, one pace to the left.",
        "You choose a nerve, and wait for it.",
    ),
    Class.MONK: (
        "You sink your weight into the earth.",
        "You leave the matter to your heels.",
        "You put out two fingers.",
    ),
    Class.MAGIC_USER: (
        "You state that there is a wall in front of you.",
        "You begin to have been standing a yard away.",
        "You spot a flaw in the argument.",
    ),
    Class.CLERIC: (
        "You put yourself in the hands of the office.",
        "You listen for a call to stand aside.",
        "You fill your lungs for an early amen.",
    ),
    Class.NECROMANCER: (
        "You let yourself go stiff and cold.",
        "You start to slip out, leaving your outline.",
        "You reach for the bones inside it.",
    ),
}
_LESSONS = {
    Answer.BRACE: "That covers everything, so there is no dodging it.",
    Answer.SIDESTEP: "That is aimed at one spot, so be on another.",
    Answer.INTERRUPT: "That takes time to get ready, so spoil it.",
}


def rounds_of_warning(player: Character) -> int:
    usual = "long" if uses_reader(player) else "usual"
    chosen = player.player.display.get("warning", usual) if player.player else usual
    return LONG_ROUNDS if chosen == "long" else USUAL_ROUNDS


def threat_to(player: Character) -> Character | None:
    """The mob whose announced move the player has yet to face."""
    mob = Character.find(player.live.marks.get(_WARNED_BY))
    is_coming = mob and PENDING in mob.live.marks and mob.room is player.room and mob.foe
    return mob if is_coming else None


def warn(player: Character, mob: Character, warning: Text, fitting: Answer) -> None:
    assert player.player
    player.live.marks[_WARNED_BY] = mob.id
    player.live.marks.pop(_ANSWER, None)
    cue = "".join(span.text for span in warning if span.role is Role.VALUE)
    send(player, Message(warning, cue=cue))
    if player.player.guide_off or f"answered {fitting}" in player.player.hints_seen:
        tell(player, *_choices(), role=Role.DIM)
        if not any(f"answered {each}" in player.player.hints_seen for each in Answer):
            hint(player, "moves", "A word of the warning says which to press. Try: help answers")
    else:
        lesson = f"Hint: {_LESSONS[fitting]} Quickly, press {_digit(fitting)} or type: "
        tell(player, lesson, Span(fitting.value, Role.COMMAND), role=Role.HINT)


def _digit(answer: Answer) -> int:
    return list(Answer).index(answer) + 1


def _choices() -> list[Words]:
    return [it for each in Answer for it in (f"  {_digit(each)} ", Span(each.value, Role.COMMAND))]


def answer_ready(player: Character) -> Answer | None:
    digit = player.live.marks.get(_ANSWER, 0)
    return list(Answer)[digit - 1] if digit else None


def take_answer(player: Character) -> Answer | None:
    """The move has come: what the player had ready for it."""
    answer = answer_ready(player)
    for mark in (_WARNED_BY, _ANSWER):
        player.live.marks.pop(mark, None)
    return answer


def choose_answer(actor: Character, answer: Answer) -> None:
    assert actor.player
    if threat_to(actor) is None:
        raise Refusal("No move is coming. That is for when a foe announces one. See: help answers")
    actor.live.marks[_ANSWER] = _digit(answer)
    act(_CLASS_LINES[actor.player.class_][_digit(answer) - 1], actor=actor, to=[actor])
