"""What each row of `CONDITIONS` tests."""

from collections.abc import Callable
from typing import Any

from axefang.game.core.calendar import hour_of_day, is_night
from axefang.game.model.character import Character
from axefang.game.model.quest_index import quest_at
from axefang.game.model.ruleset import is_modern
from axefang.game.model.terms import Apply, Direction
from axefang.game.model.trigger_tables import CONDITIONS
from axefang.game.model.triggers import Table, listed
from axefang.game.model.world import chance
from axefang.game.quests.progress import is_finished
from axefang.game.quests.rewards import carried
from axefang.game.specials.named import PHASE
from axefang.game.triggers.phrases import is_said
from axefang.game.triggers.run import Run
from axefang.game.triggers.state import flag

_Test = Callable[[Run, Any, Table], bool]


def holds(run: Run, condition: Table) -> bool:
    return failing(run, condition) is None


def failing(run: Run, condition: Table) -> str | None:
    """The name of the first part that does not hold."""
    for name in filter(CONDITIONS.__contains__, condition):
        defaults = {option: spec.default for option, spec in CONDITIONS[name].options.items()}
        options = {option: value for option, value in defaults.items() if value is not None}
        if not TESTS[name](run, condition[name], options | condition):
            return name
    return None


def _of_actor(test: Callable[[Character, Any], object]) -> _Test:
    return lambda run, value, _: bool(run.actor and test(run.actor, value))


def _alignment(actor: Character) -> str:
    return "good" if actor.is_good else "evil" if actor.is_evil else "neutral"


def _is_worse(actor: Character | None) -> bool:
    return bool(actor and actor.foe and actor.alignment < actor.foe.alignment)


def _carries(run: Run, key: str, options: Table) -> bool:
    actor = run.actor_anywhere
    return bool(actor and sum(item.key == key for item in carried(actor)) >= options["count"])


def _wears(run: Run, key: str, _: Table) -> bool:
    actor = run.actor_anywhere
    return bool(actor and any(item.key == key for item in actor.equipment.values()))


def _is_here(run: Run, key: str, options: Table) -> bool:
    room = run.room_in(options)
    keys = [each.key for each in room.people] + [each.key for each in room.items]
    return bool(keys.count(key) >= options["count"])


def _has_players(run: Run, count: int, options: Table) -> bool:
    return sum(1 for each in run.room_in(options).people if each.player) >= count


def _is_closed(run: Run, way: str, options: Table) -> bool:
    room = run.room_in(options)
    return way in room.exits and room.is_closed(Direction(way))


def _stands_with_quest(run: Run, key: str, options: Table) -> bool:
    """A finished quest is still open, until it is handed in."""
    actor, quest = run.actor_anywhere, quest_at(key)
    if not (actor and actor.player and quest):
        return False
    is_open, is_done = key in actor.player.quests, key in actor.player.quests_done
    if options["state"] == "finished":
        return is_open and is_finished(actor, quest)
    return {"new": not (is_open or is_done), "open": is_open, "done": is_done}[options["state"]]


def _is_flagged(run: Run, name: str, options: Table) -> bool:
    value = flag(run, name, options["of"])
    if "is" in options or "least" in options:
        return bool(value == options.get("is", value) and value >= options.get("least", value))
    return value != 0


TESTS: dict[str, _Test] = {
    "all": lambda run, each, _: all(holds(run, condition) for condition in each),
    "any": lambda run, each, _: any(holds(run, condition) for condition in each),
    "not": lambda run, condition, _: not holds(run, condition),
    "chance": lambda _run, percent, _: chance(percent),
    "player": lambda run, wanted, _: bool(run.actor and run.actor.player) == wanted,
    "present": lambda run, wanted, _: bool(run.actor_here) == wanted,
    "mob": _of_actor(lambda actor, key: actor.key == key),
    "level": _of_actor(lambda actor, level: actor.level >= level),
    "class": _of_actor(lambda actor, these: actor.player and actor.player.class_ in listed(these)),
    "race": _of_actor(lambda actor, these: actor.player and actor.player.race in listed(these)),
    "sex": _of_actor(lambda actor, these: actor.seeming_sex in listed(these)),
    "alignment": _of_actor(lambda actor, these: _alignment(actor) in listed(these)),
    "virtue": _of_actor(lambda actor, least: actor.alignment >= least),
    "foe_virtue": _of_actor(lambda actor, least: actor.foe and actor.foe.alignment >= least),
    "worse": lambda run, wanted, _: _is_worse(run.actor) == wanted,
    "ability": lambda run, name, options: bool(
        run.actor and run.actor.ability(Apply[name.upper()]) >= options["least"]
    ),
    "gold": _of_actor(lambda actor, gold: actor.gold >= gold),
    "carries": _carries,
    "wears": _wears,
    "has": lambda run, key, _: bool(run.mob and any(it.key == key for it in carried(run.mob))),
    "fighting": lambda run, wanted, _: bool(run.actor and run.actor.foe) == wanted,
    "hurt": _of_actor(lambda actor, percent: actor.health < percent),
    "busy": lambda run, wanted, _: bool(run.bearer and run.bearer.foe) == wanted,
    "health": lambda run, percent, _: bool(run.bearer and run.bearer.health < percent),
    "phase": lambda run, phase, _: bool(run.mob and run.mob.live.marks.get(PHASE, 1) == phase),
    "modern": lambda _run, wanted, _: is_modern() == wanted,
    "here": _is_here,
    "players": _has_players,
    "at": lambda run, key, _: run.room.key == key,
    "closed": _is_closed,
    "exit": lambda run, way, _: way in run.room.exits,
    "night": lambda _run, wanted, _: is_night() == wanted,
    "hour": lambda _run, hours, _: hour_of_day() in hours,
    "bare": lambda run, wanted, _: (len(run.text.partition("\n")[0].split()) == 1) == wanted,
    "words": lambda run, phrases, _: is_said(phrases, run.text),
    "object": lambda run, key, _: bool(run.item and run.item.key == key),
    "direction": lambda run, ways, _: run.way in listed(ways),
    "quest": _stands_with_quest,
    "flag": _is_flagged,
}
