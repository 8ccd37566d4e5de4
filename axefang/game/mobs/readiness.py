"""Whether a mob is free to act, and on whom."""

from axefang.game.characters.cooldowns import is_running
from axefang.game.core.clock import after, seconds_busy
from axefang.game.core.senses import sees
from axefang.game.fighting.hostility import may_harm
from axefang.game.model.character import Character
from axefang.game.model.terms import Act, Affect, Position
from axefang.game.model.world import world

GRACE_SECONDS = 20  # for a caller to read the first screen


def usual_position(mob: Character) -> Position:
    position = mob.proto.position
    return Position.STANDING if position is Position.FIGHTING else position


def is_able(mob: Character) -> bool:
    """Whether it can do anything by itself. Being attacked rouses one that is held or seated."""
    if not mob.acts(Act.ISNPC) or not mob.awake or seconds_busy(mob):
        return False
    if mob.has(Affect.PARALYSIS) or mob.has(Affect.SLEEP):
        return False
    on_its_feet = mob.position is usual_position(mob) is Position.STANDING
    return mob.foe is not None or (on_its_feet and not mob.has(Affect.HOLD))


def is_at_large(mob: Character) -> bool:
    """Able to act, not fighting and not following anyone."""
    return not mob.foe and not mob.leader and is_able(mob)


def may_pick_on(mob: Character, victim: Character) -> bool:
    if victim.is_god or (victim.player and 0 <= world().now - victim.live.since < GRACE_SECONDS):
        return False
    return sees(mob, victim) and may_harm(mob, victim)


def seize_moment(mob: Character, every_rounds: int, timer: str = "behaviour") -> bool:
    """True at most once in so many rounds. Each behaviour names a timer of its own."""
    if is_running(mob, timer, every_rounds):
        return False
    mob.cooldowns[timer] = after(every_rounds - 0.5)
    return True
