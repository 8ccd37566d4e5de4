"""Effects that wear off. They count time in play only."""

from collections.abc import Iterable

from axefang.game.core import hooks
from axefang.game.core.clock import HOUR_ROUNDS, after
from axefang.game.core.messages import act, tell
from axefang.game.core.placement import refresh_boosts
from axefang.game.model.character import Character, Effect
from axefang.game.model.terms import Affect, Apply
from axefang.game.model.world import world
from axefang.text import Role

AFFLICTIONS = {
    *(Affect.BLIND, Affect.HOLD, Affect.CURSE, Affect.POISON),
    *(Affect.PARALYSIS, Affect.SLEEP, Affect.FEAR, Affect.CHARM),
}


def bestow(
    character: Character,
    name: str,
    hours: float,
    applies: dict[Apply, int] | None = None,
    affects: Iterable[Affect] = (),
    fades: str = "",
    power: int = 0,
) -> None:
    """An effect replaces one of the same name, so nothing stacks with itself."""
    effect = Effect(
        name=name,
        until=after(hours * HOUR_ROUNDS),
        applies=applies or {},
        affects=frozenset(affects),
        fades=fades,
        power=power,
    )
    character.effects = [*(each for each in character.effects if each.name != name), effect]
    refresh_boosts(character)


def dispel(character: Character, name: str) -> bool:
    return _end(character, [each for each in character.effects if each.name == name])


def cure(character: Character, affect: Affect) -> bool:
    """End an affect, unless something worn gives it. Returns whether it was there and is gone."""
    if not character.has(affect):
        return False
    if affect in character.proto.affects:
        character.live.shaken_off.add(affect)
    _end(character, [each for each in character.effects if affect in each.affects])
    refresh_boosts(character)
    return not character.has(affect)


def poison(character: Character, hours: float) -> None:
    if not character.is_god:
        bestow(character, "poison", hours, {Apply.STR: -2}, [Affect.POISON], "The sickness passes.")
        act("{actor} {turn} green with poison.", actor=character, role=Role.WARNING)


@hooks.fight_turn.listen_at("effects")
def expire(character: Character) -> None:
    _end(character, [each for each in character.effects if each.until <= world().now])


@hooks.tick.listen_at("effects")
def _expire_in_peace(character: Character, ticks: int) -> None:
    expire(character)


def _end(character: Character, ending: list[Effect]) -> bool:
    for effect in ending:
        character.effects.remove(effect)
        if effect.fades:
            tell(character, effect.fades, role=Role.MAGIC)
    if ending:
        refresh_boosts(character)
    return bool(ending)
