"""When a talent acts. Each writes its own half of the talent's description."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from axefang.game.characters.proficiency import ARTS
from axefang.game.magic.book import SPELLS
from axefang.game.magic.templates import Heal
from axefang.game.model.character import Character

_FAILING_HEALTH = 50  # percent

Event = Literal["use", "answer", "kill", "turn", "wound", "loss", "evasion"]
_ORDINALS = {2: "second", 3: "third", 4: "fourth", 5: "fifth", 6: "sixth"}


class Moment(NamedTuple):
    words: str
    event: Event
    holds: Callable[[Character, str], object] = lambda hero, art: True
    every: int = 1  # it acts on each nth time, counted across fights
    once_a_foe: bool = False


def _each(every: int, what: str) -> str:
    return f"Every {_ORDINALS[every]} {what}" if every > 1 else f"Every {what}"


def using(*arts: str) -> Moment:
    return Moment("After a " + " or ".join(arts), "use", lambda hero, art: art in arts)


def attack_skill(every: int) -> Moment:
    return Moment(_each(every, "attack skill"), "use", lambda hero, art: ARTS[art].attack, every)


def attack_spell(every: int) -> Moment:
    return attack_skill(every)._replace(words=_each(every, "attack spell"))


def any_spell(every: int) -> Moment:
    """One that heals or harms, so that a healer loses nothing by healing."""

    def holds(hero: Character, art: str) -> bool:
        return art in SPELLS and (ARTS[art].attack or isinstance(SPELLS[art].work, Heal))

    return Moment(_each(every, "spell that heals or harms"), "use", holds, every)


def wounded(every: int) -> Moment:
    return Moment(_each(every, "time that you are hit"), "wound", every=every)


def evading(every: int) -> Moment:
    return Moment(_each(every, "blow that you dodge or block"), "evasion", every=every)


def rounds(every: int) -> Moment:
    return Moment(_each(every, "round of fighting"), "turn", every=every)


ANSWER = Moment("When you answer a move rightly", "answer")
KILL = Moment("When you kill something worth experience", "kill")
FIRST_ROUND = Moment("In your first round with a foe", "turn", once_a_foe=True)
FOE_FAILING = Moment(
    f"When a foe first falls under {_FAILING_HEALTH}% health",
    "turn",
    lambda hero, art: hero.foe and hero.foe.health < _FAILING_HEALTH,
    once_a_foe=True,
)
LOSS = Moment("For each third of your health that foes take", "loss")
