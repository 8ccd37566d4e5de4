"""Every spell, by name and by the number that items store."""

from inspect import isfunction

from axefang.game.characters import proficiency
from axefang.game.magic import (
    attacks,
    crafts,
    healing,
    hexes,
    journeys,
    lore,
    necromancy,
    servants,
    wards,
)
from axefang.game.magic.spell import SPELL_NAMES, Spell
from axefang.game.magic.templates import Harm, Heal

__all__ = ["CASTABLE", "SPELLS", "SPELL_NAMES", "SPELL_NUMBERS"]

_SCHOOLS = (attacks, crafts, healing, hexes, journeys, lore, necromancy, servants, wards)
_ROWS: list[Spell] = [spell for school in _SCHOOLS for spell in school.SPELLS]

SPELLS = {spell.name: spell for spell in sorted(_ROWS, key=lambda spell: spell.number)}
SPELL_NUMBERS = {name: spell.number for name, spell in SPELLS.items()}
CASTABLE = SPELLS | {spell.name: spell for spell in attacks.UNTAUGHT}
SPELL_NAMES.update({number: name for name, number in SPELL_NUMBERS.items()})


def _help(spell: Spell) -> str:
    work = spell.work
    effect = " ".join(str(work.__doc__ if isfunction(work) else work).split())
    return f"cast {spell.name}: {effect}\n\nMana: {spell.mana}. Target: {spell.aim.value}."


for _spell in _ROWS:
    _sideline = not isinstance(_spell.work, Harm | Heal | servants.Raise)
    proficiency.teach(
        proficiency.Art(
            _spell.name,
            "spell",
            _spell.levels,
            _help(_spell),
            sideline=_sideline,
            attack=isinstance(_spell.work, Harm),
        )
    )
