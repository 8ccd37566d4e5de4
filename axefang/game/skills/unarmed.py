"""The monk's unarmed skills."""

from axefang.game.characters import proficiency
from axefang.game.characters.effects import bestow
from axefang.game.core import hooks
from axefang.game.core.messages import Refusal, act, hint
from axefang.game.fighting import combat
from axefang.game.model.character import Character
from axefang.game.model.prototypes import Dice
from axefang.game.model.terms import Affect, Class
from axefang.game.parsing.args import Args
from axefang.game.skills.moves import edge, fumble, hurt, still_fighting, victim_of, weapon_of
from axefang.game.skills.table import active, levels, passive, tries

passive(
    "martial arts",
    levels(monk=1),
    "Your bare hands do the harm of a good weapon of your level. Practice improves their aim.",
)


def fist_dice(power: int) -> Dice:
    """Unarmed damage dice, which average about 3 + 0.8 a level."""
    count = 1 + power // 6
    return Dice(count, 6, max(0, round(3 + 0.8 * power - 3.5 * count)))


@hooks.swinging.listen
def _fight_unarmed(attacker: Character, victim: Character, blow: hooks.Blow) -> None:
    if not proficiency.knows(attacker, "martial arts"):
        return
    if not weapon_of(attacker):
        blow.dice = fist_dice(attacker.power)
        blow.to_hit += 2 if proficiency.attempt(attacker, "martial arts") else 0
    elif attacker.player and attacker.player.class_ is Class.MONK:
        hint(attacker, "unarmed", "A monk fights best with empty hands. Try: remove <weapon>")


@active("stun", levels(monk=9), cooldown=12, attack=True, short="stu", speech=False)
def stun(actor: Character, args: Args) -> None:
    """stun [someone]: strike a nerve with your bare fist, to leave a foe helpless for a turn."""
    victim = _unarmed_against(actor, args)
    if not tries(actor, "stun", edge(actor, victim)):
        fumble(actor, victim, "{actor} {jab} {target}, an inch from the place.")
    elif hurt(actor, victim, 1, "{actor} {jab} {target} just so, and {target:he} {freeze}."):
        bestow(victim, "stunned", 0.01, affects=[Affect.PARALYSIS], fades="You can move again.")


@active("flurry", levels(monk=18), cooldown=4, attack=True, short="flu", speech=False)
def flurry(actor: Character, args: Args) -> None:
    """flurry [someone]: three quick blows with your bare hands."""
    victim = _unarmed_against(actor, args)
    if not tries(actor, "flurry"):
        fumble(actor, victim, "{actor} {lose} count of {actor:his} hands.")
        return
    act("{actor:'s} hands blur.", actor=actor)
    for _ in range(3):
        combat.strike(actor, victim)
        if not still_fighting(actor, victim):
            return


@active("palm", levels(monk=24), cooldown=40, attack=True, short="pal", speech=False)
def palm(actor: Character, args: Args) -> None:
    """palm [someone]: one touch of your bare hand, which does the harm of six blows."""
    victim = _unarmed_against(actor, args)
    if tries(actor, "palm", edge(actor, victim)):
        hurt(actor, victim, 6, "{actor} {lay} one palm on {target}. Something inside gives way.")
    else:
        fumble(actor, victim, "{actor} {pat} {target}, to no effect.")


def _unarmed_against(actor: Character, args: Args) -> Character:
    victim = victim_of(actor, args)
    if weapon_of(actor):
        raise Refusal("That takes empty hands. Try: remove <weapon>")
    return victim
