"""The defensive skills that only modern rules have."""

from axefang.game.characters.effects import bestow, dispel
from axefang.game.core import hooks
from axefang.game.core.messages import Refusal, act
from axefang.game.fighting import combat
from axefang.game.model.character import Character
from axefang.game.parsing.args import Args
from axefang.game.skills.moves import heal, hours_of, hurt
from axefang.game.skills.table import active, levels, tries
from axefang.text import Role

_REVERSED_BLOWS = 3
_OWED = "reversed"  # marks one who has caught a blow, with the attacker's id


@active("bulwark", levels(warrior=19), delay=1, cooldown=20, modern=True, speech=False)
def _bulwark(actor: Character, args: Args) -> None:
    """bulwark: dig in, and take half harm from everything for four rounds."""
    _require_fight(actor)
    if tries(actor, "bulwark", 20):
        bestow(actor, "bulwark", hours_of(4), fades="You are no longer part of the landscape.")
        act("{actor} {dig} in, and could be put on a map.", actor=actor, role=Role.GOOD)
    else:
        act("{actor} {shuffle} for a footing.", actor=actor)


@hooks.harming.listen
def _stand_firm(victim: Character, attacker: Character | None, damage: hooks.Damage) -> None:
    if victim.effect("bulwark"):
        damage.amount /= 2


@active("inhale", levels(monk=12), delay=1, cooldown=40, modern=True, speech=False)
def _inhale(actor: Character, args: Args) -> None:
    """inhale: take one proper breath, even in a fight, and regain a sixth of your hit points."""
    if actor.hp >= actor.max_hp:
        raise Refusal("The breath that you have will do.")
    if tries(actor, "inhale", 20):
        heal(actor, max(1, actor.max_hp // 6))
        act("{actor} {take} one breath, all the way down.", actor=actor, role=Role.GOOD)
    else:
        act("{actor} {hiccup}.", actor=actor)


@active("overturn", levels(monk=15), delay=1, cooldown=10, modern=True, speech=False)
def _overturn(actor: Character, args: Args) -> None:
    """overturn: catch your foe's next ordinary blow, and hand it back three times as hard."""
    _require_fight(actor)
    if tries(actor, "overturn"):
        bestow(actor, "overturn", hours_of(4))
        act("{actor} {hold} out an open hand, and {wait}.", actor=actor)
    else:
        act("{actor} {hold} out the wrong hand.", actor=actor)


@hooks.swinging.listen
def _catch_the_blow(attacker: Character, victim: Character, blow: hooks.Blow) -> None:
    is_able = not blow.foiled and victim.foe is attacker and combat.can_fight(victim)
    if is_able and dispel(victim, "overturn"):
        blow.foiled = "{target} {catch} {actor:'s} blow, and {keep} it."
        victim.live.marks[_OWED] = attacker.id


@hooks.fight_turn.listen
def _hand_it_back(monk: Character) -> None:
    owed = monk.live.marks.pop(_OWED, None)
    if (foe := monk.foe) and foe.id == owed and combat.can_fight(monk):
        hurt(monk, foe, _REVERSED_BLOWS, "{actor} {return} {target:'s} blow, with interest.")


def _require_fight(actor: Character) -> None:
    if not actor.foe:
        raise Refusal("That is for the middle of a fight.")
