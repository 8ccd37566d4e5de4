"""Wounds that go on doing damage, for as long as their victim fights."""

from axefang.game.characters.effects import bestow
from axefang.game.core import hooks
from axefang.game.core.messages import act
from axefang.game.fighting import combat
from axefang.game.model.character import Character
from axefang.game.skills.moves import blow_of, hours_of

BLEEDING, BURNING = "bleeding", "burning"
_TEMPLATES = {BLEEDING: "{actor:'s} wound runs.", BURNING: "{actor} {burn}."}


def afflict(actor: Character, victim: Character, name: str, blows: float, rounds: int) -> None:
    """Spread the damage of `blows` over some rounds. What an earlier wound has left is added."""
    earlier, marks = victim.effect(name), victim.live.marks
    left = earlier.power * marks.get(name, 0) if earlier else 0
    each_round = max(1, round((left + blows * blow_of(actor)) / rounds))
    bestow(victim, name, hours_of(rounds), power=each_round)
    marks[name], marks[f"{name} from"] = rounds, actor.id


@hooks.fight_turn.listen
def _suffer(victim: Character) -> None:
    marks = victim.live.marks
    for name, template in _TEMPLATES.items():
        if marks.get(name) and victim.exists and victim.hp > 0 and (wound := victim.effect(name)):
            marks[name] -= 1
            cause = Character.find(marks[f"{name} from"])
            if cause and cause.room is victim.room and cause.foe:
                act(template, actor=victim)
                combat.wound(victim, wound.power, cause)
