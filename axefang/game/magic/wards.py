"""Spells that protect, strengthen and sharpen the senses."""

from axefang.game.core import hooks
from axefang.game.fighting import combat
from axefang.game.magic.spell import Aim, Spell
from axefang.game.magic.templates import Buff
from axefang.game.model.character import Character
from axefang.game.model.terms import Affect, Apply


@hooks.fight_turn.listen_at("haste")
def _strike_in_haste(fighter: Character) -> None:
    if fighter.effect("haste") and (foe := fighter.foe):
        combat.strike(fighter, foe)


def _sight(does: str, colour: str, *affects: Affect) -> Buff:
    message = "{target:'s} eyes take on a " + colour + " glint."
    return Buff(does, 30, message, f"The {colour} glint leaves your eyes.", affects=affects)


# fmt: off
SPELLS = (
    Spell(1, "armor", 5, Aim.FRIEND, mage=5, cleric=1, knight=7, work=Buff(
        "Turns blows aside", 24, "The air hardens round {target}.",
        "The air round you softens.", {Apply.ARMOR: -20})),
    Spell(54, "minor shield", 5, Aim.SELF, mage=1, work=Buff(
        "Turns a few blows aside", 24, "A disc like a tea tray circles {target}.",
        "Your small shield winks out.", {Apply.ARMOR: -10})),
    Spell(3, "bless", 5, Aim.FRIEND, cleric=5, knight=12, work=Buff(
        "Brings luck", 20, "{target} {are} blessed.",
        "Your blessing runs out.", {Apply.HITROLL: 2, Apply.SAVING_SPELL: -1})),
    Spell(39, "strength", 15, Aim.FRIEND, mage=7, work=Buff(
        "Adds muscle", 20, "{target:'s} sleeves grow tight.",
        "Your sleeves fit again.", {Apply.STR: 2})),
    Spell(34, "protection from evil", 10, Aim.FRIEND, cleric=6, knight=14, work=Buff(
        "Softens the blows of the evil", 24, "A chalk line draws itself round {target}.",
        "Your chalk line rubs away.", affects=(Affect.PROTECT_EVIL,))),
    Spell(36, "sanctuary", 60, Aim.FRIEND, cleric=13, work=Buff(
        "Halves all damage", 5, "A white glow settles on {target}.",
        "Your white glow fades.", affects=(Affect.SANCTUARY,))),
    Spell(72, "stone skin", 25, Aim.SELF, mage=16, work=Buff(
        "Turns most blows aside", 15, "{target:'s} skin turns to granite.",
        "Your skin is only skin again.", {Apply.ARMOR: -30})),
    Spell(83, "aegis", 40, Aim.PARTY, cleric=20, work=Buff(
        "Wards against steel, spells and breath", 15, "A bronze light covers {target}.",
        "The bronze light leaves you.",
        {Apply.ARMOR: -20, Apply.SAVING_SPELL: -3, Apply.SAVING_BREATH: -3})),
    Spell(71, "haste", 30, Aim.FRIEND, mage=17, work=Buff(
        "Gives one more blow each round", 10, "{target} {blur} at the edges.",
        "The world catches up with you.")),
    Spell(29, "invisibility", 10, Aim.FRIEND, mage=4, work=Buff(
        "Hides someone from sight until they fight", 24, "{target} {fade} from sight.",
        "You can be seen again.", affects=(Affect.INVISIBLE,))),
    Spell(62, "light", 5, Aim.SELF, mage=1, cleric=2, work=Buff(
        "Lights the room that you are in", 40, "A small flame takes station over {target}.",
        "Your small flame goes out.")),
    Spell(65, "water walk", 15, Aim.FRIEND, mage=10, cleric=8, work=Buff(
        "Crosses deep water without a boat", 30, "{target:'s} boots turn very dry.",
        "Your boots feel damp again.")),
    Spell(68, "pass door", 30, Aim.SELF, mage=19, necromancer=18, work=Buff(
        "Walks through any door that is not pickproof", 10, "{target} {grow} thin as smoke.",
        "You are solid again.")),
    Spell(66, "infravision", 5, Aim.FRIEND, mage=3, necromancer=1, work=_sight(
        "Sees in the dark", "copper")),
    Spell(18, "detect evil", 5, Aim.SELF, cleric=4, knight=5, work=_sight(
        "Shows who is evil", "red", Affect.DETECT_EVIL)),
    Spell(19, "detect invisibility", 5, Aim.SELF, mage=2, cleric=5, work=_sight(
        "Shows the invisible", "silver", Affect.DETECT_INVISIBLE)),
    Spell(20, "detect magic", 5, Aim.SELF, mage=2, cleric=3, work=_sight(
        "Shows what is magical", "blue", Affect.DETECT_MAGIC)),
    Spell(44, "sense life", 5, Aim.SELF, cleric=7, work=_sight(
        "Shows those who hide", "golden", Affect.SENSE_LIFE)),
)
# fmt: on
