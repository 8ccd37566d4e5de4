"""Mobs that cast, heal and breathe."""

from axefang.game.core.senses import sees
from axefang.game.magic.aiming import targets_given
from axefang.game.magic.attacks import ETCHED, NUMBED, Storm
from axefang.game.magic.book import SPELLS
from axefang.game.magic.casting import cast_spell, invoke, release
from axefang.game.magic.necromancy import SICKENED
from axefang.game.magic.spell import Aim, Cast, Spell, enemies_of, friends_of
from axefang.game.magic.templates import Buff, Harm, Heal, Hex
from axefang.game.mobs.behaviours import behaviour
from axefang.game.model.character import Character
from axefang.game.model.terms import GOD_LEVEL, Affect, Apply, Class
from axefang.game.model.world import chance, world

CASTS_PERCENT = 50  # of rounds
BREATHES_PERCENT = 30
BREATH_MANA = 10
CHARITY_LEVEL = 10

_REMEDIES = {Affect.POISON: "remove poison", Affect.BLIND: "cure blind"}
_BREATHS: dict[str, tuple[float, str, Buff | None]] = {
    "fire": (1.5, "a sheet of fire", None),
    "frost": (1.2, "a blizzard", NUMBED),
    "acid": (1.2, "a spray of acid", ETCHED),
    "gas": (1, "a yellow fog", SICKENED),
    "lightning": (1.5, "forked lightning", None),
}


def _repertoire(mob: Character, class_: Class) -> list[Spell]:
    """What it can afford, with the latest learned last."""
    known = [
        spell
        for spell in SPELLS.values()
        if spell.levels.get(class_, GOD_LEVEL + 1) <= mob.power and spell.mana <= mob.mana
    ]
    return sorted(known, key=lambda spell: spell.levels[class_])


def _attack(mob: Character, spells: list[Spell]) -> None:
    if not (foe := mob.foe) or not chance(CASTS_PERCENT):
        return
    harms = [
        spell
        for spell in spells
        if isinstance(work := spell.work, Harm)
        and not isinstance(work, Storm)
        and not work.spared(foe)
        # A hireling's earthquake would pick fights for its master.
        and not (spell.aim is Aim.FOES and mob.live.bond)
    ]
    hexes = [each for each in spells if isinstance(each.work, Hex) and not foe.effect(each.name)]
    if choices := (hexes if hexes and chance(25) else harms[-3:]):
        spell = world().dice.choice(choices)
        cast_spell(mob, spell, targets_given(spell.aim, mob, foe))


@behaviour("mage")
def mage(mob: Character) -> None:
    """Fights with a magic user's spells of its level, while its mana lasts."""
    _attack(mob, _repertoire(mob, Class.MAGIC_USER))


@behaviour("necromancer")
def necromancer(mob: Character) -> None:
    """Fights with life-draining spells and hexes of its level, while its mana lasts."""
    spells = _repertoire(mob, Class.NECROMANCER)
    _attack(mob, [each for each in spells if not isinstance(each.work, Harm) or each.work.drains])


@behaviour("priest")
def priest(mob: Character) -> None:
    """Heals itself and its party, and fights with a cleric's spells, while its mana lasts."""
    spells = _repertoire(mob, Class.CLERIC)
    cures = [spell for spell in spells if isinstance(spell.work, Heal)]
    patient = min(friends_of(mob), key=lambda each: each.health)
    if cures and patient.health < 50 and chance(CASTS_PERCENT):
        cast_spell(mob, cures[-1], targets_given(cures[-1].aim, mob, patient))
    else:
        _attack(mob, spells)


@behaviour("healer")
def healer(mob: Character) -> None:
    """Heals and cures players of up to level 10 who are in its room and not fighting, for free."""
    for each in mob.room.people:
        if each.player and each.level <= CHARITY_LEVEL and not each.foe and sees(mob, each):
            ailments = {affect for effect in each.effects for affect in effect.affects}
            remedies = [name for affect, name in _REMEDIES.items() if affect in ailments]
            if remedies or each.hp < each.max_hp:
                invoke(remedies[0] if remedies else "cure serious", mob.power, mob, each)


def _teach_breath(element: str, force: float, cloud: str, leaves: Buff | None) -> None:
    message = "{actor} {breathe} " + cloud + " over {target}!"
    harm = Harm(force, GOD_LEVEL, message, Apply.SAVING_BREATH, leaves=leaves)
    breath = Spell(0, f"{element} breath", BREATH_MANA, Aim.FOES, harm)

    def breathe(mob: Character) -> None:
        if mob.foe and mob.mana >= breath.mana and chance(BREATHES_PERCENT):
            mob.mana -= breath.mana
            fighting = [each for each in enemies_of(mob) if each.foe]
            release(Cast(breath, mob.power, mob, each) for each in fighting)

    breathe.__doc__ = f"Breathes {cloud} over all who fight it, for {BREATH_MANA} mana a time."
    behaviour(f"{element}_breath")(breathe)


for _element, _row in _BREATHS.items():
    _teach_breath(_element, *_row)
