"""A caster who types nothing in a fight still works a little magic, free, in each round."""

from typing import NamedTuple

from axefang.game.core import hooks
from axefang.game.core.clock import seconds_busy
from axefang.game.fighting import combat
from axefang.game.magic.templates import Harm
from axefang.game.model.character import Character
from axefang.game.model.ruleset import is_modern
from axefang.game.model.terms import GOD_LEVEL, Class, RoomFlag
from axefang.game.model.world import between, world

_FROM_LEVEL = 3


class _Cantrip(NamedTuple):
    force: float  # as a spell's
    templates: tuple[str, ...]


_CANTRIPS = {
    Class.MAGIC_USER: _Cantrip(
        0.65,
        (
            "{actor} {mutter}, and a spark finds {target}.",
            "{actor} {tell} a small lie, and it stings {target}.",
            "{actor:'s} stray syllable singes {target}.",
        ),
    ),
    Class.NECROMANCER: _Cantrip(
        0.65,
        (
            "{actor} {mutter}, and {target} {age} a week.",
            "{actor:'s} shadow leans on {target}.",
            "{actor} {look} at {target} as at a customer.",
        ),
    ),
    Class.CLERIC: _Cantrip(
        0.45,
        (
            "{actor} {mutter} a grace, and {target} {smart}.",
            "{actor} {mention} {target} in a short prayer.",
            "{actor:'s} disapproval settles on {target}.",
        ),
    ),
}


@hooks.fight_turn.listen
def _work_cantrip(caster: Character) -> None:
    cantrip = caster.player and _CANTRIPS.get(caster.player.class_)
    foe = caster.foe if cantrip and caster.exists else None
    if not (cantrip and foe and caster.level >= _FROM_LEVEL and is_modern()) or foe.master.player:
        return
    if seconds_busy(caster) or not combat.can_fight(caster) or caster.room.has(RoomFlag.NO_MAGIC):
        return
    harm = Harm(cantrip.force, GOD_LEVEL, "").mean(caster.power) * between(75, 125) / 100
    combat.narrate(world().dice.choice(cantrip.templates), caster, foe, hurts=True)
    combat.wound(foe, max(1, round(harm)), caster)
