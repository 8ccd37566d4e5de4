"""Necromancy: spells that drain one body to restore another."""

from axefang.game.magic.servants import use_up
from axefang.game.magic.spell import Aim, Cast, Spell
from axefang.game.magic.templates import Buff, Harm, Heal, mend
from axefang.game.model.terms import Affect, Apply, DamageKind

SICKENED = Buff("It poisons", 6, "{target} {sicken}.", "The plague passes.", {}, (Affect.POISON,))


def consume_corpse(cast: Cast) -> None:
    """Turns a corpse into 20 mana, and 2 hit points for each of your levels."""
    caster = cast.caster
    cast.show("{actor} {breathe} in, and {target} falls to ash.")
    use_up(cast.item, caster)
    mend(caster, 2 * cast.level)
    caster.mana = min(caster.max_mana, caster.mana + 20)


# fmt: off
SPELLS = (
    Spell(76, "leech life", 8, Aim.FOE, necromancer=1, work=Harm(
        0.9, 7, "{actor} {draw} a red thread out of {target}.", drains=50, kind=DamageKind.SHADOW)),
    Spell(56, "mind thrust", 9, Aim.FOE, necromancer=4, work=Harm(
        1, 9, "{actor} {put} a sharp thought into {target}.", save=None, kind=DamageKind.POINT)),
    Spell(91, "vampiric touch", 11, Aim.FOE, necromancer=8, work=Harm(
        1.05, 14, "{actor:'s} touch turns {target} grey.", drains=50, kind=DamageKind.SHADOW)),
    Spell(25, "energy drain", 14, Aim.FOE, mage=13, work=Harm(
        1.15, 20, "{actor} {drain} the warmth from {target}.", drains=40, kind=DamageKind.SHADOW)),
    Spell(60, "burst veins", 15, Aim.FOE, necromancer=17, work=Harm(
        1.55, 24, "{actor} {make} a fist, and something bursts in {target}.")),
    Spell(88, "plague", 24, Aim.FOES, necromancer=22, work=Harm(
        1.1, 24, "{actor:'s} black breath settles on {target}.", leaves=SICKENED,
        kind=DamageKind.SHADOW)),
    Spell(90, "reap soul", 22, Aim.FOE, necromancer=24, work=Harm(
        1.8, 24, "{actor} {pull} something pale half out of {target}.", drains=50,
        kind=DamageKind.SHADOW)),
    Spell(57, "mend flesh", 18, Aim.PARTY, necromancer=7, work=Heal(
        6, 1, "Black stitches run across {target}.")),
    Spell(58, "tough skin", 8, Aim.FRIEND, necromancer=3, work=Buff(
        "Tans the living hide", 24, "{target:'s} skin turns to boot leather.",
        "Your skin softens.", {Apply.ARMOR: -10})),
    Spell(87, "bone armor", 25, Aim.SELF, necromancer=19, work=Buff(
        "Grows ribs on the outside", 15, "Plates of bone close over {target}.",
        "Your bone plates drop off.", {Apply.ARMOR: -20, Apply.SAVING_PETRI: -3})),
    Spell(86, "consume corpse", 0, Aim.CORPSE, consume_corpse, necromancer=5),
)
# fmt: on
