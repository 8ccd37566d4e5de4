"""Casting spells, with mana and skill or for free."""

from collections.abc import Iterable

from axefang.game.characters import proficiency
from axefang.game.core import hooks
from axefang.game.core.clock import delay
from axefang.game.core.messages import Refusal, act, hint, tell
from axefang.game.fighting.combos import using
from axefang.game.items.heavy_armor import spell_penalty
from axefang.game.magic.aiming import targets_given
from axefang.game.magic.book import CASTABLE
from axefang.game.magic.spell import Cast, Spell, Target
from axefang.game.model.character import Character
from axefang.game.model.terms import Affect, RoomFlag
from axefang.text import Role


def require_magic(caster: Character) -> None:
    if caster.is_god:
        return
    if caster.room.has(RoomFlag.NO_MAGIC):
        raise Refusal("Everything here has been measured. Magic will not work.")
    if caster.has(Affect.PARALYSIS):
        raise Refusal("You cannot move a finger.")


def release(casts: Iterable[Cast]) -> None:
    """Run each cast whose target still exists. If every one refuses, so does this."""
    refusals, worked = [], False
    for cast, room in [(cast, cast.caster.room) for cast in casts]:
        target = cast.target
        if not cast.caster.exists or not (isinstance(target, str) or target.exists):
            continue
        if isinstance(target, Character) and target.room is not room:
            continue
        try:
            with using(cast.caster, cast.spell.name):
                cast.spell.work(cast)
            worked = True
        except Refusal as refusal:
            refusals.append(refusal)
    if not worked:
        raise refusals[0] if refusals else Refusal("The spell finds nothing to work on.")


def cast_spell(caster: Character, spell: Spell, targets: list[Target]) -> None:
    """Cast from one's own mana and skill. A spell that refuses costs nothing."""
    require_magic(caster)
    cost = 0 if caster.is_god else spell.mana
    if caster.mana < cost:
        raise Refusal(f"That takes {cost} mana, and you have {caster.mana}. Try: rest")
    penalty = spell_penalty(caster)
    if worked := caster.is_god or proficiency.attempt(caster, spell.name, -penalty):
        release(Cast(spell, caster.power, caster, target) for target in targets)
    else:
        cost //= 2
        act("{actor} {stumble} over a spell, and {lose} it.", actor=caster, role=Role.MAGIC)
        if penalty:
            hint(caster, "heavy armour", "Heavy armour spoils your spells. See: spells")
        if any(art.name == spell.name for art in proficiency.worth_practising(caster)):
            hint(caster, "miscast", "Your guild can make a spell surer. Try: practice")
    caster.mana = max(0, caster.mana - cost)
    delay(caster, 1)
    if worked:
        hooks.used(caster, spell.name)


def invoke(spell_name: str, level: int, caster: Character, target: Target | None = None) -> bool:
    """Cast a spell without mana, skill or delay. If it cannot work, the caster is told why."""
    spell = CASTABLE[spell_name]
    try:
        require_magic(caster)
        targets = targets_given(spell.aim, caster, target)
        release(Cast(spell, level, caster, each) for each in targets)
    except Refusal as refusal:
        tell(caster, str(refusal))
        return False
    return True
