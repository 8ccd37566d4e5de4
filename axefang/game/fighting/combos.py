"""Opening and finishing combinations. Anyone in the room may finish what another set up."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from axefang.game.characters.combinations import COMBINATIONS, OPEN_ROUNDS, Combination
from axefang.game.characters.cooldowns import is_running
from axefang.game.characters.proficiency import ARTS, knows
from axefang.game.core import hooks
from axefang.game.core.clock import after
from axefang.game.core.messages import act, phrase, tell
from axefang.game.model.character import Character
from axefang.game.model.ruleset import is_modern
from axefang.text import Role, Span

_in_use: ContextVar[tuple[Character, str] | None] = ContextVar("in_use", default=None)


@contextmanager
def using(actor: Character, name: str) -> Iterator[None]:
    """The damage that the actor does meanwhile is that of this skill or spell."""
    token = _in_use.set((actor, name))
    try:
        yield
    finally:
        _in_use.reset(token)


def _art_used(attacker: Character | None, victim: Character) -> str:
    actor, name = _in_use.get() or (None, "")
    counts = actor and actor is attacker and actor.player and not victim.player
    return name if counts and is_modern() else ""


@hooks.harming.listen
def _finish(victim: Character, attacker: Character | None, damage: hooks.Damage) -> None:
    if not (attacker and (name := _art_used(attacker, victim))):
        return
    for combination in COMBINATIONS:
        if name in combination.finishers and is_running(victim, combination.state, OPEN_ROUNDS):
            del victim.cooldowns[combination.state]
            damage.amount *= combination.times
            act(combination.payoff, actor=victim, to=[attacker], role=Role.GOOD)
            return


@hooks.wounded.listen
def _set_up_by_damage(victim: Character, attacker: Character | None, harm: int) -> None:
    set_up(attacker, victim)


def set_up(attacker: Character | None, victim: Character) -> None:
    """A setup that does no damage calls this when it works."""
    if victim.hp <= 0 or not (name := _art_used(attacker, victim)):
        return
    for combination in COMBINATIONS:
        if name in combination.setups:
            if not is_running(victim, combination.state, OPEN_ROUNDS):
                for each in victim.room.people:
                    if each.foe is victim:
                        _cue(each, victim, combination)
            victim.cooldowns[combination.state] = after(OPEN_ROUNDS)


def _cue(reader: Character, victim: Character, combination: Combination) -> None:
    """Names the latest finisher that the reader has learned and can use in time."""
    if not reader.player:
        return
    class_, closes = reader.player.class_, after(OPEN_ROUNDS)
    known = [ARTS[name] for name in combination.finishers if knows(reader, name)]
    if ready := [art for art in known if reader.cooldowns.get(art.name, 0) < closes]:
        art = max(ready, key=lambda art: art.levels.get(class_, 0))
        template = "{actor} {are} {state}. Now: "
        tell(
            reader,
            phrase(template, reader, Role.HINT, actor=victim, state=combination.state),
            Span(f"cast {art.name}" if art.kind == "spell" else art.name, Role.COMMAND),
        )
