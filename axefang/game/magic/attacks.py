"""Spells that wound: the magic user's elements and the cleric's wrath."""

from axefang.game.core.messages import Refusal
from axefang.game.core.senses import is_outdoors
from axefang.game.magic.spell import Aim, Cast, Spell
from axefang.game.magic.templates import Buff, Harm
from axefang.game.model.terms import Apply, DamageKind
from axefang.game.rooms.weather import Sky, sky

CHILLED = Buff("It weakens", 4, "{target} {shiver}.", "You are warm again.", {Apply.STR: -1})
NUMBED = Buff("It numbs", 2, "{target} {go} numb.", "Your fingers thaw.", {Apply.HITROLL: -2})
ETCHED = Buff("It eats armour", 3, "{target} {smoke}.", "The acid is spent.", {Apply.ARMOR: 20})


class Storm(Harm, frozen=True):
    def __call__(self, cast: Cast) -> None:
        if not is_outdoors(cast.caster.room) or sky() < Sky.RAINING:
            raise Refusal("That takes open sky and rain. Try: weather")
        super().__call__(cast)

    def __str__(self) -> str:
        return f"{super().__str__()} It needs open sky and rain."


# fmt: off
SPELLS = (
    Spell(32, "magic missile", 6, Aim.FOE, mage=1, work=Harm(
        1, 5, "{actor:'s} magic missile thuds into {target}.", save=None)),
    Spell(53, "fire bolt", 8, Aim.FOE, mage=2, work=Harm(
        1.3, 6, "{actor:'s} bolt of fire scorches {target}.", kind=DamageKind.FIRE)),
    Spell(8, "chill touch", 9, Aim.FOE, mage=3, work=Harm(
        1.15, 7, "{actor:'s} cold hand closes on {target}.", leaves=CHILLED,
        kind=DamageKind.FROST)),
    Spell(5, "burning hands", 10, Aim.FOE, mage=5, work=Harm(
        1.3, 9, "Flame fans from {actor:'s} fingers over {target}.", kind=DamageKind.FIRE)),
    Spell(55, "ice bolt", 10, Aim.FOE, mage=6, work=Harm(
        1.3, 10, "{actor:'s} yard of ice breaks on {target}.", leaves=NUMBED,
        kind=DamageKind.FROST)),
    Spell(37, "shocking grasp", 11, Aim.FOE, mage=7, work=Harm(
        1.35, 11, "{actor:'s} grip jolts {target} from end to end.", kind=DamageKind.LIGHTNING)),
    Spell(30, "lightning bolt", 11, Aim.FOE, mage=9, work=Harm(
        1.4, 13, "{actor:'s} lightning goes through {target}.", kind=DamageKind.LIGHTNING)),
    Spell(10, "colour spray", 12, Aim.FOE, mage=11, work=Harm(
        1.45, 16, "{actor} {flay} {target} with seven colours.")),
    Spell(26, "fireball", 14, Aim.FOE, mage=15, work=Harm(
        1.55, 20, "{actor:'s} fireball bursts on {target}.", kind=DamageKind.FIRE)),
    Spell(78, "chain lightning", 22, Aim.FOES, mage=18, work=Harm(
        1.3, 22, "{actor:'s} lightning leaps to {target}.", kind=DamageKind.LIGHTNING)),
    Spell(79, "acid blast", 16, Aim.FOE, mage=20, work=Harm(
        1.65, 24, "{actor} {drench} {target} in acid.", leaves=ETCHED)),
    Spell(80, "meteor swarm", 28, Aim.FOES, mage=22, work=Harm(
        1.7, 24, "{actor} {bring} hot iron down on {target}.", kind=DamageKind.FIRE)),
    Spell(81, "disintegrate", 24, Aim.FOE, mage=24, work=Harm(
        2.3, 24, "{actor} {deny} that parts of {target} exist.")),

    Spell(61, "rebuke", 7, Aim.FOE, cleric=1, work=Harm(
        0.9, 6, "{actor:'s} rebuke leaves a mark on {target}.", save=None, kind=DamageKind.HOLY)),
    Spell(92, "searing light", 10, Aim.FOE, cleric=6, knight=20, work=Harm(
        1.15, 14, "{actor} {turn} a hard white light on {target}.", kind=DamageKind.HOLY)),
    Spell(23, "earthquake", 15, Aim.FOES, cleric=7, work=Harm(
        0.9, 16, "{actor} {shake} the ground from under {target}.", kind=DamageKind.BLUNT)),
    Spell(22, "dispel evil", 12, Aim.FOE, cleric=10, knight=23, work=Harm(
        1.45, 20, "{actor} {read} out the sins of {target}.", spares="all but evil",
        kind=DamageKind.HOLY)),
    Spell(6, "call lightning", 12, Aim.FOE, cleric=12, work=Storm(
        1.6, 20, "{actor} {point}, and the sky strikes {target}.", kind=DamageKind.LIGHTNING)),
    Spell(27, "harm", 14, Aim.FOE, cleric=15, work=Harm(
        1.3, 20, "{actor} {reopen} the old wounds of {target}.", kind=DamageKind.SHADOW)),
    Spell(82, "flame strike", 16, Aim.FOE, cleric=18, work=Harm(
        1.4, 24, "{actor} {stand} a pillar of fire on {target}.", kind=DamageKind.FIRE)),
    Spell(84, "holy word", 26, Aim.FOES, cleric=22, work=Harm(
        1.3, 24, "{actor:'s} one word staggers {target}.", spares="good", kind=DamageKind.HOLY)),
)

# Only triggers cast these: nobody learns them, and no item holds them.
UNTAUGHT = (
    Spell(0, "dispel good", 0, Aim.FOE, work=Harm(
        1.45, 20, "{actor} {hold} {target:'s} virtues against {target:him}.",
        spares="all but good", kind=DamageKind.SHADOW)),
)
# fmt: on
