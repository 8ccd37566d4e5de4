"""Passive skills that add attacks or damage."""

from axefang.game.core import hooks
from axefang.game.core.messages import act
from axefang.game.fighting import combat
from axefang.game.model.character import Character
from axefang.game.model.ruleset import is_modern
from axefang.game.skills.table import levels, passive, triggers

OPENING = "riposte"  # marks a character who has blocked an attack since their last turn

passive(
    "second attack",
    levels(warrior=4, knight=5, barbarian=5, assassin=5, monk=5, thief=5),
    "A second blow in each round of a fight.",
)
passive(
    "third attack",
    levels(warrior=15, monk=15, assassin=18, knight=18, barbarian=21, thief=19),
    "A third blow, in up to three rounds of four.",
)
passive("fourth attack", levels(warrior=24), "A fourth blow, in up to half of the rounds.")
passive(
    "enhanced damage",
    levels(barbarian=7, warrior=6, knight=13, thief=13, assassin=24),
    "Your blows do a quarter more harm.",
)
passive(
    "critical",
    levels(assassin=7, barbarian=18, warrior=18, thief=22),
    "Up to one blow in six finds a weak spot, and does double harm.",
)
passive(
    "riposte",
    levels(warrior=21, monk=21, thief=24),
    "When you have dodged or parried, you answer with an extra blow.",
)
passive(
    "archery",
    levels(assassin=2, warrior=10, thief=7, barbarian=2),
    "What you shoot hits more often, and up to half as hard again.",
    sideline=True,
)

_EXTRA_ATTACKS = {"second attack": 100, "third attack": 75, "fourth attack": 50}


@hooks.swinging.listen
def _add_weight(attacker: Character, victim: Character, blow: hooks.Blow) -> None:
    if triggers(attacker, "enhanced damage"):
        blow.times *= 1.25
    if triggers(attacker, "critical", 16):
        blow.times *= 2


@hooks.fight_turn.listen_at("extra attacks")
def _press_the_attack(fighter: Character) -> None:
    opening = fighter.live.marks.pop(OPENING, None)
    if (foe := _within_reach(fighter)) and opening == foe.id and triggers(fighter, "riposte"):
        if not is_modern():  # where it would break the round's report in two
            act("{actor} {see} an opening.", actor=fighter, to=[fighter])
        combat.strike(fighter, foe)
    for name, percent in _EXTRA_ATTACKS.items():
        if (foe := _within_reach(fighter)) and triggers(fighter, name, percent):
            combat.strike(fighter, foe)


def _within_reach(fighter: Character) -> Character | None:
    return fighter.foe if fighter.exists and combat.can_fight(fighter) else None
