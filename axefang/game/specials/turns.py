"""A mob's side of a special move: announcing it, holding its blows, and landing it."""

from axefang.game.core import hooks
from axefang.game.core.clock import delay
from axefang.game.core.messages import act, hint, phrase, tell
from axefang.game.fighting import combat
from axefang.game.model.character import Character
from axefang.game.model.prototypes import Answer, Special
from axefang.game.model.ruleset import is_modern, is_named
from axefang.game.model.world import between, world
from axefang.game.specials import named
from axefang.game.specials.answers import (
    PENDING,
    USUAL_ROUNDS,
    rounds_of_warning,
    take_answer,
    threat_to,
    warn,
)
from axefang.game.specials.cues import warning_of, with_cue_marked
from axefang.game.specials.repertoire import specials_of
from axefang.text import Role, plain

# Shares of the player's full hit points. A named foe's grows with each in a row that lands.
ORDINARY_HARM, NAMED_HARM, ESCALATION = 0.12, 0.2, 1.5
_HARM_PER_LEVEL = 1.1  # for each that the mob has over the player
_NAMED_HARM_PER_LEVEL = 1.15  # on top of that, for each after the first
# Shares of the mob's, for the counter-blow.
ORDINARY_COUNTER, NAMED_COUNTER = 0.15, 0.09
# Rounds from one move's landing to the next's warning.
_ORDINARY_REST, _NAMED_REST = 4, 2

LAST_MOVE = "last special"  # marks
_DUE, _MISSED = "special in", "missed in a row"
_FAILS = {
    Answer.BRACE: "It breaks over {target}, and {target:he} {stay} put.",
    Answer.SIDESTEP: "It comes down where {target} {were}.",
    Answer.INTERRUPT: "{target} {get} in first, and it comes to nothing.",
}
_COUNTERS = (
    "{target} is wide open, and {actor} {make} the most of it!",
    "{target} is off balance, and {actor} {help} {target:him} on {target:his} way!",
    "That leaves an opening. {actor} {put} everything through it!",
)
_CORRECTIONS = {
    Answer.BRACE: "That wanted bracing for.",
    Answer.SIDESTEP: "That wanted a sidestep.",
    Answer.INTERRUPT: "That wanted interrupting.",
}


@hooks.engaged.listen
def _start_afresh(fighter: Character) -> None:
    for mark in (PENDING, _DUE, _MISSED, combat.HOLDING_BLOWS):
        fighter.live.marks.pop(mark, None)


@hooks.fight_turn.listen_at("specials")
def _take_turn(mob: Character) -> None:
    if mob.player or mob.live.bond or not mob.foe or not is_modern():
        return
    if not (specials := specials_of(mob.proto)):
        return
    marks = mob.live.marks
    marks[_DUE] = marks.get(_DUE, between(1, 2)) - 1
    if PENDING not in marks:
        marks.pop(combat.HOLDING_BLOWS, None)
    if marks[_DUE] > 0:
        return
    if PENDING in marks:
        _land(mob, specials[min(marks[PENDING], len(specials)) - 1])
    elif combat.can_fight(mob) or is_named(mob.proto):
        _announce(mob, specials)


def _targets(mob: Character) -> list[Character]:
    """Players, never their servants. An ordinary mob picks on one, and a named foe on all."""
    foe = mob.foe.master if mob.foe else None
    is_for_all = is_named(mob.proto)
    return [
        each
        for each in mob.room.people
        if each.player
        and (each is foe or (is_for_all and each.foe is mob))
        and (each.is_god or each.power - mob.level < named.OUTGROWN)
    ]


def _announce(mob: Character, specials: tuple[Special, ...]) -> None:
    targets, marks = _targets(mob), mob.live.marks
    if not targets or any(map(threat_to, targets)):  # one answer at a time
        return
    phase = marks.get(named.PHASE, 1)
    fitting = [n for n, it in enumerate(specials, 1) if not it.phases or phase in it.phases]
    fresh = [n for n in fitting if n != marks.get(LAST_MOVE)] or fitting
    if not fresh:
        return
    marks[PENDING] = marks[LAST_MOVE] = world().dice.choice(fresh)
    marks[_DUE] = rounds = max(map(rounds_of_warning, targets))
    marks[named.SLOWED] = 100 * (USUAL_ROUNDS + _NAMED_REST) // (rounds + _NAMED_REST)
    marks[combat.HOLDING_BLOWS] = 1
    delay(mob, rounds + 0.5)  # which holds up its behaviours too
    special = specials[marks[PENDING] - 1]
    for player in targets:
        words = plain(phrase(warning_of(special, mob, player), player, actor=mob, target=player))
        warn(player, mob, with_cue_marked(words), special.answer)
    # Somebody in another fight would take the warning for their own.
    present = (each for each in mob.room.people if each.awake and each.foe in (None, mob))
    watchers = [each for each in present if each not in targets]
    act(special.warning, actor=mob, target=targets[0], to=watchers)


def _land(mob: Character, special: Special) -> None:
    marks = mob.live.marks
    targets = [each for each in mob.room.people if threat_to(each) is mob]
    del marks[PENDING]
    marks.pop(combat.HOLDING_BLOWS, None)
    marks[_DUE] = _NAMED_REST if is_named(mob.proto) else _ORDINARY_REST
    is_spoilt = not combat.can_fight(mob) and not is_named(mob.proto)
    if is_spoilt:
        act("{actor} {are} in no position to go through with it.", actor=mob, role=Role.GOOD)
    for player in targets:
        answer = take_answer(player)
        if is_spoilt or not mob.exists or player.room is not mob.room:
            continue
        if answer is special.answer:
            _foil(mob, player, special, len(targets))
        else:
            _suffer(mob, player, special, answer)
        if player.exists and mob.exists:
            hooks.answered(player, mob, special.answer, answer is special.answer)


def _foil(mob: Character, player: Character, special: Special, sharers: int) -> None:
    assert player.player
    player.live.marks.pop(_MISSED, None)
    player.player.hints_seen.add(f"answered {special.answer}")
    act(special.fails or _FAILS[special.answer], actor=mob, target=player, role=Role.GOOD)
    if named.is_guarded(mob):
        share = NAMED_COUNTER * named.advantage(player, mob) * (1 + sharers) / (2 * sharers)
        share /= named.stamina(mob)
    else:
        share = ORDINARY_COUNTER * min(1, named.advantage(player, mob))
    mob.live.marks[combat.HOLDING_BLOWS] = 1
    delay(mob, 1.5)
    named.lay_open(mob)
    combat.narrate(world().dice.choice(_COUNTERS), player, mob, hurts=True)
    combat.wound(mob, max(1, round(share * mob.max_hp)), player, "counter")


def _suffer(mob: Character, player: Character, special: Special, answer: Answer | None) -> None:
    share = ORDINARY_HARM
    if named.is_guarded(mob):
        missed = player.live.marks.get(_MISSED, 0)
        player.live.marks[_MISSED] = missed + 1
        share = NAMED_HARM * ESCALATION**missed
        share *= _NAMED_HARM_PER_LEVEL ** max(0, mob.level - player.power - 1)
    share *= _HARM_PER_LEVEL ** (mob.level - player.power)
    lands = special.lands or "{actor} {catch} {target} with all of it."
    combat.narrate(lands, mob, player, hurts=True)
    if answer:
        tell(player, _CORRECTIONS[special.answer], role=Role.DIM)
    elif rounds_of_warning(player) == USUAL_ROUNDS:
        hint(player, "warning", "For more time to answer a move, type: display warning long")
    combat.wound(player, max(1, round(share * player.max_hp)), mob, "special")
