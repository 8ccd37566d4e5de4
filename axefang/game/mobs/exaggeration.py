"""Now and then a common mob spawns as an exaggerated one, tougher and richer."""

from axefang.game.core import hooks
from axefang.game.model.character import Character
from axefang.game.model.ruleset import EXAGGERATED, EXAGGERATED_GOLD_TIMES, is_modern, is_named
from axefang.game.model.terms import Act
from axefang.game.model.world import chance
from axefang.game.specials.size import grow

PERCENT = 10
_FROM_LEVEL = 4
_HP_TIMES = 1.6
_GROWTH = 30  # percent, which `measure` takes off again
_EXP_TIMES = 2.5

_ARTICLES = ("a", "an")


def _is_common(mob: Character) -> bool:
    """One that talks or has triggers has a part in some story, which its builder has tuned."""
    proto = mob.proto
    is_special = mob.is_protected or is_named(proto) or proto.triggers or proto.talk
    is_quarry = proto.level >= _FROM_LEVEL and proto.exp > 0 and mob.acts(Act.ISNPC)
    return is_quarry and not is_special and mob.name.partition(" ")[0].casefold() in _ARTICLES


def _exaggerate(mob: Character) -> None:
    mob.live.marks[EXAGGERATED] = 1
    mob.name = f"an exaggerated {mob.name.partition(' ')[2]}"
    mob.exp, mob.gold = round(mob.exp * _EXP_TIMES), mob.gold * EXAGGERATED_GOLD_TIMES
    mob.base_hp = round(mob.base_hp * _HP_TIMES)
    mob.hp = mob.max_hp
    grow(mob, _GROWTH)


@hooks.spawned.listen
def _exaggerate_some(mob: Character) -> None:
    if is_modern() and not mob.room.area_proto.town and _is_common(mob) and chance(PERCENT):
        _exaggerate(mob)
