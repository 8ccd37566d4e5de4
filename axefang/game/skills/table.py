"""How a skill is declared, and what it costs to use one."""

from collections.abc import Callable
from inspect import cleandoc
from math import ceil
from typing import NamedTuple, Unpack

from axefang.game.characters import proficiency
from axefang.game.core import hooks
from axefang.game.core.clock import after, delay, seconds_left
from axefang.game.core.messages import Refusal
from axefang.game.fighting.combos import using
from axefang.game.model.character import Character
from axefang.game.model.ruleset import is_modern
from axefang.game.model.terms import Class, Position
from axefang.game.model.world import chance, world
from axefang.game.parsing.args import Args
from axefang.game.parsing.interpreter import Action, Command, Traits, register
from axefang.text import counted


class Timing(NamedTuple):
    """A skill's lag and cooldown, in rounds."""

    delay: int
    cooldown: int


TIMINGS: dict[str, Timing] = {}
_WORKED = "skill worked"  # a mark, from the roll until the end of the command


def levels(**by_class: int) -> dict[Class, int]:
    return {Class(name): level for name, level in by_class.items()}


def passive(name: str, taught: dict[Class, int], help: str, sideline: bool = False) -> None:
    proficiency.teach(proficiency.Art(name, "skill", taught, help, passive=True, sideline=sideline))


def active(
    name: str,
    taught: dict[Class, int],
    *,
    delay: int = 2,
    cooldown: int = 0,
    position: Position = Position.FIGHTING,
    thievish: bool = False,
    sideline: bool = False,
    attack: bool = False,
    modern: bool = False,
    **traits: Unpack[Traits],
) -> Callable[[Action], Action]:
    """Make a function a skill, and a command named by the skill's first word.

    Its docstring is the help of both. It raises its refusals first, then calls `tries`.
    """

    def decorate(action: Action) -> Action:
        def checked(actor: Character, args: Args) -> None:
            _require_ready(actor, name)
            with using(actor, name):
                action(actor, args)
            if actor.live.marks.pop(_WORKED, 0):
                hooks.used(actor, name)

        help = f"{cleandoc(action.__doc__ or '')}\n\nIt takes {counted(delay, 'round')}"
        help += f", and once it works you must wait {cooldown} to repeat it." if cooldown else "."
        TIMINGS[name] = Timing(delay, cooldown)
        proficiency.teach(
            proficiency.Art(
                name,
                "skill",
                taught,
                help,
                thievish=thievish,
                sideline=sideline,
                attack=attack,
                modern=modern,
            )
        )
        register(Command(name.split()[0], checked, help, position, **traits))
        return action

    return decorate


def tries(actor: Character, name: str, modifier: int = 0) -> bool:
    """Roll for an active skill. Any try takes time; only a success starts the cooldown."""
    timing = TIMINGS[name]
    delay(actor, timing.delay)
    worked = proficiency.attempt(actor, name, modifier)
    if worked:
        actor.live.marks[_WORKED] = 1
    if worked and timing.cooldown and not actor.is_god:
        actor.cooldowns[name] = after(timing.cooldown)
    return worked


def triggers(character: Character, name: str, percent: float = 100) -> bool:
    """Whether a passive skill acts now, as it would `percent` of the time if it were perfect.

    Mobs have none: their prototypes say how well they fight.
    """
    return (
        proficiency.knows(character, name)
        and chance(percent)
        and proficiency.attempt(character, name)
    )


def seconds_to_wait(character: Character, name: str, cooldown: int) -> int:
    return ceil(seconds_left(character, name, cooldown * world().settings.round_seconds))


def usable_attacks(character: Character) -> list[str]:
    """The attack skills that it knows and need not wait for, the latest learned first.

    Each is its own command. One may still refuse, for want of a weapon or a shield.
    """
    if not character.player:
        return []
    return [
        art.name
        for art in reversed(proficiency.curriculum(character.player.class_, is_modern()))
        if art.attack and art.name in TIMINGS and proficiency.knows(character, art.name)
        if not seconds_to_wait(character, art.name, TIMINGS[art.name].cooldown)
    ]


def _require_ready(actor: Character, name: str) -> None:
    if proficiency.ARTS[name].modern and not is_modern():
        raise Refusal("No guild in this world teaches that. For what yours does, try: skills")
    if actor.player and not proficiency.knows(actor, name):
        if level := proficiency.ARTS[name].levels.get(actor.player.class_):
            raise Refusal(f"You learn that at level {level}. For what you can do now, try: skills")
        raise Refusal("Your guild does not teach that. For what it does, try: skills")
    if seconds := seconds_to_wait(actor, name, TIMINGS[name].cooldown):
        raise Refusal(f"You can do that again in {counted(seconds, 'second')}.")
