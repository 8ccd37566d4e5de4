"""The bounty board: three tasks a day for each player, drawn from what the zone file loads."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple

from axefang.game.characters.experience import level_span
from axefang.game.characters.pace import Effort, hunting_rate
from axefang.game.core import hooks
from axefang.game.core.clock import is_new_day, today
from axefang.game.core.messages import Refusal, send, tell
from axefang.game.fighting.credit import credited
from axefang.game.model.character import Bounty, Character
from axefang.game.model.level_stats import purse
from axefang.game.model.prototypes import AreaProto, Goal, MobProto
from axefang.game.model.room import Plan
from axefang.game.model.ruleset import is_modern, is_named
from axefang.game.model.terms import Act, Affect, Position
from axefang.game.model.views import TableView
from axefang.game.model.world import world
from axefang.game.parsing.args import Args
from axefang.game.parsing.interpreter import command
from axefang.game.quests.contest_sites import objection_to_foe
from axefang.game.quests.progress import Step
from axefang.game.quests.rewards import pay
from axefang.game.rooms.pathfinding import Route, all_areas, entry_of, is_town, routes_from
from axefang.game.services.town_works import STRONGBOX, has_work
from axefang.text import Role, Span, Text, styled

SHARE_OF_LEVEL = 0.06
_TIMES_HUNTING = 1  # under modern rules, for the time that the task takes, besides its kills
PURSES = 6
LARGEST_CULL = 6
FAR_STEPS = 4
_UNSEEN = {Affect.INVISIBLE, Affect.HIDE}


class Survey(NamedTuple):
    """An area's reachable rooms, and the mobs loaded there that a bounty may target."""

    area: AreaProto
    routes: list[Route]
    haunts: list[tuple[MobProto, list[Route]]]  # a route for each one loaded, the nearest first


class _Task(NamedTuple):
    goal: Goal
    effort: Effort  # its steps count from the way into the area


def _survey(area: AreaProto) -> Survey:
    entry = entry_of(area)
    routes = list(routes_from(entry.key, {area.key})) if entry else []
    loaded = defaultdict(list)
    for load in Plan.of(area.key).loads.values():
        if load.mob:
            loaded[load.room].append(load.mob)
    found = defaultdict(list)
    for route in routes:
        for key in loaded[route.room.key]:
            found[key].append(route)
    mobs = filter(None, map(world().library.mob, found))
    return Survey(area, routes, [(m, found[m.key]) for m in mobs if not objection_to_foe(m)])


def _where(survey: Survey, route: Route) -> str:
    return f"{route.room.name}, in {survey.area.name}"


def _kill(mob: MobProto, routes: list[Route], text: str) -> _Task:
    """Of one at the end of each route."""
    count = len(routes)
    named = count if is_named(mob) else 0
    effort = Effort(len(routes[-1].ways), kills=count - named, named_kills=named)
    return _Task(Goal(kill=mob.key, count=count, text=text), effort)


def _culls(survey: Survey, level: int) -> Iterator[_Task]:
    for mob, routes in survey.haunts:
        if len(routes) > 1 and level - 2 <= mob.level <= level and not mob.affects & _UNSEEN:
            text = f"Kill {mob.name}: try {_where(survey, routes[0])}"
            yield _kill(mob, routes[:LARGEST_CULL], text)


def _named_foes(survey: Survey, level: int) -> Iterator[_Task]:
    for mob, routes in survey.haunts:
        named = len(routes) == 1 and not mob.name.casefold().startswith(("a ", "an ", "some "))
        if named and level - 2 <= mob.level <= level + 1 and not mob.affects & _UNSEEN:
            yield _kill(mob, routes, f"Slay {mob.name}: try {_where(survey, routes[0])}")


def _far_rooms(survey: Survey, level: int) -> Iterator[_Task]:
    """Goals to visit distant rooms, by routes that pass no stronger aggressive mob."""
    guarded = [
        route.ways
        for mob, routes in survey.haunts
        if mob.level > level + 1 and Act.AGGRESSIVE in mob.acts
        for route in routes
    ]
    for route in survey.routes:
        ways = route.ways
        if len(ways) >= FAR_STEPS and not any(ways[: len(each)] == each for each in guarded):
            text = f"Visit {_where(survey, route)}, {len(ways)} steps from the way in"
            yield _Task(Goal(visit=route.room.key, text=text), Effort(len(ways)))


_Kind = Callable[[Survey, int], Iterator[_Task]]
_KINDS: tuple[_Kind, ...] = (_culls, _named_foes, _far_rooms)


def draw(player: Character) -> list[Bounty]:
    """One of each kind, or another kind where the player's level has none of it."""
    assert player.player
    dice = Random(f"{today()} {player.name} {player.player.created}")
    level = player.level
    fitting = [
        area
        for area in all_areas()
        if not (area.closed or area.town) and area.levels[0] <= level <= area.levels[1]
    ]
    surveys = list(map(_survey, dice.sample(fitting, min(len(fitting), len(_KINDS)))))
    tasks: list[_Task] = []
    for wanted in _KINDS:
        for kind in (wanted, *_KINDS):
            if fresh := [t for each in surveys for t in kind(each, level) if t not in tasks]:
                tasks.append(dice.choice(fresh))
                break
    exp = round(SHARE_OF_LEVEL * level_span(player))
    gold = PURSES * purse(level)
    if not is_modern():
        return [Bounty(goal, exp, gold) for goal, _ in tasks]
    gold += gold // 2 if has_work(player, STRONGBOX) else 0
    rate = _TIMES_HUNTING * hunting_rate(level)
    return [Bounty(goal, min(exp, round(rate * effort.minutes)), gold) for goal, effort in tasks]


def bounty_lines(player: Character) -> list[Text]:
    assert player.player
    return [Step(each.goal, each.reached).line(player) for each in player.player.bounties]


@command(
    "bounties", "bounty", position=Position.SLEEPING, short="bo", speech=False, motionless=True
)
def bounties(actor: Character, args: Args) -> None:
    """bounties: take the day's three tasks from the board in any town, or see how they stand.

    They suit your level, and each pays experience and gold the moment that it is done. Those that
    you hold stay good until you take a later day's.
    """
    player = actor.player
    assert player
    if actor.is_god:
        raise Refusal("The board is for mortals.")
    in_town = is_town(actor.room.area_proto)
    if in_town and (is_new_day(player.bounty_day) or not player.bounties):
        player.bounties, player.bounty_day = draw(actor), today()
    if not player.bounties:
        bare = "The board has nothing for your level today."
        raise Refusal(bare if in_town else "You hold no bounties. In any town, type: bounties")
    first = player.bounties[0]
    more = "Fresh ones are up in town." if is_new_day(player.bounty_day) else "More tomorrow."
    footer = f"Each pays {first.exp:,} experience and {first.gold:,} gold. {more}"
    rows = [[line] for line in bounty_lines(actor)]
    if any(each.exp != first.exp for each in player.bounties):
        footer = f"Each also pays {first.gold:,} gold. {more}"
        rows = [
            [styled(line, Span(f" - {each.exp:,} experience", Role.DIM))]
            for line, each in zip(bounty_lines(actor), player.bounties, strict=True)
        ]
    send(actor, TableView("Bounties", rows, footer=styled(footer, role=Role.DIM)))


def _advance(player: Character, kind: str, key: str) -> None:
    for bounty in player.player.bounties if player.player else ():
        if getattr(bounty.goal, kind) == key and bounty.reached < bounty.goal.count:
            bounty.reached += 1
            step = Step(bounty.goal, bounty.reached)
            tell(player, f"Bounty: {step}{' - done' if step.met else ''}", role=Role.GOOD)
            if step.met:
                pay(player, bounty.gold, (), bounty.exp)


@hooks.slain.listen_at("bounties")
def _count_kill(victim: Character, killer: Character) -> None:
    for each in credited(victim, killer) if victim.key else ():
        _advance(each, "kill", victim.key)


@hooks.arrived.listen
def _count_visit(player: Character) -> None:
    _advance(player, "visit", player.room_key)


@hooks.entered.listen
def _cry_the_board(player: Character) -> None:
    assert player.player
    due = player.level > 1 and not player.is_god and is_new_day(player.player.bounty_day)
    if due and any(area.town for area in all_areas()):
        advice = Span("bounties", Role.COMMAND)
        tell(player, "Fresh bounties are up. In any town, type: ", advice, role=Role.HINT)
