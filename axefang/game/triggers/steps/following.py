"""A mob that tags along. It joins no party, and stays in its area."""

from contextlib import suppress
from functools import partial

from axefang.game.core.messages import Refusal, act
from axefang.game.model.character import Character
from axefang.game.model.terms import Direction
from axefang.game.model.triggers import Table
from axefang.game.model.world import world
from axefang.game.rooms.movement import walk
from axefang.game.rooms.terrain import suits_mob
from axefang.game.triggers.run import Run
from axefang.game.triggers.state import note_changed
from axefang.game.triggers.steps.table import step

_FOLLOWS = "follows"  # a mark, which holds an id


@step("follow")
def _follow(run: Run, starts: bool, _: Table) -> None:
    mob, actor = run.mob, run.actor_here
    if mob and not starts:
        mob.live.marks.pop(_FOLLOWS, None)
    elif mob and actor and mob.live.marks.get(_FOLLOWS) != actor.id:
        mob.live.marks[_FOLLOWS] = actor.id
        note_changed(mob)
        act("{actor} now {follow} {target}.", actor=mob, target=actor)


def stop_if_left(mob: Character) -> bool:
    """Whether it is now following nobody."""
    if mob.live.marks.get(_FOLLOWS) not in mob.room.people_ids:
        mob.live.marks.pop(_FOLLOWS, None)
    return _FOLLOWS not in mob.live.marks


def bring_along(leader: Character, way: Direction) -> None:
    """Call it before the leader's step, which may yet be stopped."""
    for mob in world().with_triggers(leader.room.people_ids):
        if isinstance(mob, Character) and mob.live.marks.get(_FOLLOWS) == leader.id:
            world().deferred.append(partial(_keep_up, mob, leader, way))


def _keep_up(mob: Character, leader: Character, way: Direction) -> None:
    if not (mob.exists and leader.exists and way in mob.room.exits) or mob.foe or mob.live.bond:
        return
    if mob.room.beyond(way) is leader.room and suits_mob(mob, leader.room):
        with suppress(Refusal):
            walk(mob, way)
