"""Which rules are in force, and which mobs they treat as named or exaggerated."""

from axefang.game.model.character import Character
from axefang.game.model.level_stats import MOB_EXP, mob_figures
from axefang.game.model.prototypes import MobProto, ObjProto
from axefang.game.model.world import world

EXAGGERATED = "exaggerated"  # a mark on a mob
EXAGGERATED_GOLD_TIMES = 4

_IMPORTED = "legacy:"  # the start of every key that came from 1995
_USUAL_HP = [mob_figures(level)["hp"] for level in range(1, len(MOB_EXP) + 1)]


def is_modern() -> bool:
    rules = world().settings.rules
    if rules == "auto":
        return not world().library.landmarks.start.startswith(_IMPORTED)
    return rules == "modern"


def daily_rent(proto: ObjProto) -> int:
    """Modern fights are longer, so a call earns less, and full rent would take too much of it."""
    return (proto.rent + 1) // 2 if is_modern() else proto.rent


def is_named(proto: MobProto) -> bool:
    """Unless its builder says, one with about the hit points and worth of `build = "named"`."""
    if proto.named is not None:
        return proto.named
    usual = proto.level - 1
    return proto.hp >= 1.7 * _USUAL_HP[usual] and proto.exp >= 2.5 * MOB_EXP[usual]


def is_exaggerated(mob: Character) -> bool:
    """Whether it spawned tougher and richer than its prototype."""
    return EXAGGERATED in mob.live.marks


def own_purse(mob: Character) -> int:
    """The gold that it spawned with. Bonuses count only this, or gifts to a mob would multiply."""
    return min(mob.gold, mob.proto.gold * (EXAGGERATED_GOLD_TIMES if is_exaggerated(mob) else 1))
