"""How much work a written quest asks for, and so the most that it may pay."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from axefang.game.characters.pace import Effort
from axefang.game.model.prototypes import ObjLoad
from axefang.game.model.quest_index import Quest
from axefang.game.model.room import Plan
from axefang.game.model.ruleset import is_modern, is_named
from axefang.game.model.world import world

_NAMED_SHARE = 0.6  # of the pay for the rest, since a named foe and its first kill pay so well
_MOST_ROOMS = 300  # looked at, since this runs inside a transaction
_UNKNOWN_STEPS = 15  # to what only a trigger makes, or lies farther than that


def exp_for(quest: Quest) -> int:
    """What its builder wrote, but no more than the work is worth at the quest's level."""
    if not is_modern() or quest.key in world().library.landmarks.guided_quests:
        return quest.proto.exp
    effort = _effort_of(quest)
    share = _NAMED_SHARE if effort.named_kills else 1
    most = effort._replace(named_kills=0).most_exp(quest.proto.level)
    return min(quest.proto.exp, int(share * most))


def _effort_of(quest: Quest) -> Effort:
    """The walk is to the farthest goal and back. A thing that a mob carries takes a kill."""
    goals, giver = quest.proto.goals, quest.proto.giver
    targets = [each.kill or each.bring or each.visit or each.talk for each in goals]
    areas = {key.partition(":")[0] for key in (quest.key, giver, quest.receiver, *targets) if key}
    rooms, carriers = _loaded_in(areas)
    steps = _steps_from(rooms[giver])

    def distance(key: str, is_room: bool = False) -> int:
        places = [key] if is_room else rooms[key]
        return min((steps[each] for each in places if each in steps), default=_UNKNOWN_STEPS)

    walks = [distance(key, bool(goal.visit)) for key, goal in zip(targets, goals, strict=True)]
    slain = {each.kill for each in goals}
    kills = named = 0
    for goal in goals:
        carrier = carriers.get(goal.bring, "")
        if mob := world().library.mob(goal.kill or ("" if carrier in slain else carrier)):
            named += goal.count * is_named(mob)
            kills += goal.count * (not is_named(mob))
    walk = max(2 * max(walks, default=0), distance(quest.receiver))
    return Effort(walk, 2 + sum(not each.kill for each in goals), kills, named)


def _loaded_in(areas: Iterable[str]) -> tuple[dict[str, list[str]], dict[str, str]]:
    """The rooms of each mob and object, and a mob that carries each object."""
    rooms = defaultdict(list)
    carriers: dict[str, str] = {}
    for load in (each for area in sorted(areas) for each in Plan.of(area).loads.values()):
        things = list(_keys(load.objects))
        for key in filter(None, (load.mob, *things)):
            rooms[key].append(load.room)
        if (mob := world().library.mob(load.mob)) and not mob.shop:
            carriers |= dict.fromkeys(things, load.mob)
    return rooms, carriers


def _keys(objects: Iterable[ObjLoad]) -> Iterator[str]:
    for each in objects:
        yield each.key
        yield from _keys(each.contents)


def _steps_from(starts: list[str]) -> dict[str, int]:
    """By every exit, since a quest may well lead through a lock or a secret."""
    steps, queue = dict.fromkeys(starts, 0), list(starts)
    for key in queue:
        room = world().library.room(key) if len(steps) < _MOST_ROOMS else None
        for exit in room.exits.values() if room else ():
            if exit.to and exit.to not in steps:
                steps[exit.to] = steps[key] + 1
                queue.append(exit.to)
    return steps
