"""The barbarian's skills: berserk and warcry."""

from axefang.game.characters.effects import bestow
from axefang.game.core.messages import Refusal, act
from axefang.game.model.character import Character
from axefang.game.model.terms import Apply
from axefang.game.parsing.args import Args
from axefang.game.skills.brawling import enemies_of
from axefang.game.skills.table import active, levels, tries
from axefang.text import Role


@active("berserk", levels(barbarian=3), delay=1, cooldown=40, short="be", speech=False)
def berserk(actor: Character, args: Args) -> None:
    """berserk: for 30 rounds, hit more often and harder, and be easier to hit."""
    if not tries(actor, "berserk"):
        act("{actor} {go} red in the face, but no further.", actor=actor)
        return
    rage = {Apply.HITROLL: 2, Apply.DAMROLL: 1 + actor.power // 8, Apply.ARMOR: 30}
    bestow(actor, "berserk", 3, rage, fades="You get your temper back.")
    act("{actor} {lose} {actor:his} temper entirely.", actor=actor, role=Role.WARNING)


@active("warcry", levels(barbarian=9), delay=1, cooldown=12, short="war", speech=False)
def warcry(actor: Character, args: Args) -> None:
    """warcry: roar, so that all who fight your party aim badly for ten rounds."""
    if not (enemies := enemies_of(actor)):
        raise Refusal("Save your breath for a fight.")
    if not tries(actor, "warcry"):
        act("{actor} {fill} {actor:his} lungs, and {cough}.", actor=actor)
        return
    act("{actor} {roar} a full account of what {actor:he} {mean} to do.", actor=actor)
    for enemy in enemies:
        bestow(enemy, "shaken", 1, {Apply.HITROLL: -3}, fades="Your hands stop shaking.")
        act("{actor} {believe} it.", actor=enemy)
