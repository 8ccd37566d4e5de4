"""Quests that send a player to hear a mob with nothing to say."""

from collections.abc import Iterator

from axefang.files.world.source import WorldSource
from axefang.game.quests.givers import greeting_of
from axefang.sysop.problems import Problem, warning


def silent_talks(world: WorldSource) -> Iterator[Problem]:
    for key, quest in world.quests.items():
        for goal in quest.goals:
            mob = world.mobs.get(goal.talk)
            ends_it = goal.talk == (quest.receiver or quest.giver)  # so it says the quest's thanks
            if mob and not (greeting_of(mob) or goal.done.strip() or ends_it):
                yield warning(
                    f"quest {key}",
                    f"It has players talk to {goal.talk}, who has nothing to say."
                    " Give the mob a talk.greeting, or the goal a done.",
                )
