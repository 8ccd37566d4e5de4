"""One area's pace, deaths, named foes and quests."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from statistics import mean

from axefang.game.autoplay import ATTENTIVE, IDLE, ONE_BUTTON, Style
from axefang.game.characters.experience import EXPERIENCE
from axefang.game.core.placement import place
from axefang.game.model.prototypes import MobProto
from axefang.game.model.quest_index import quest_at
from axefang.game.model.room import Room
from axefang.game.model.ruleset import is_named
from axefang.game.model.terms import GOD_LEVEL, Class
from axefang.playtest._arena import bout
from axefang.playtest._bot import Land, Setback
from axefang.playtest._hunter import Hunter, TimeUp, is_prey
from axefang.playtest._outfit import outfit

HUNTERS = (Class.WARRIOR, Class.THIEF, Class.MAGIC_USER, Class.CLERIC)
HUNT_MINUTES = 20
MOST_FOES = 6  # named ones, the strongest first
_QUEST_HOURS = 3
_PLENTY = 5000  # hit points for the bot that tries quests


@dataclass
class Pace:
    """Of hunting at one level. The rates are for an hour."""

    level: int
    minutes_a_level: int | None  # None if nothing paid
    kills: int
    gold: int
    fight_seconds: int | None
    resting_percent: int
    deaths: float


@dataclass
class Foe:
    """Per cent of fights won by each player, at the foe's level and with hirelings."""

    key: str
    level: int
    idle: int
    one_button: int
    attentive: int


@dataclass
class QuestResult:
    key: str
    finished: bool
    minutes: int
    trouble: str


@dataclass
class AreaReport:
    area: str
    pace: list[Pace]
    deaths: dict[str, int]  # while hunting, by the key of the killer or of the room
    foes: list[Foe]
    quests: list[QuestResult]


def try_area(land: Land, key: str) -> AreaReport:
    deaths: Counter[str] = Counter()
    prey = [mob for mob in land.atlas.dwellers[key] if is_prey(mob)]
    pace = [_pace(land, key, level, deaths) for level in _levels(land, key, prey)]
    named = {mob.key: mob for mob in prey if is_named(mob)}.values()
    foes = [_foe(land, mob) for mob in sorted(named, key=lambda mob: -mob.level)[:MOST_FOES]]
    quests = [_quest(land, key, f"{key}:{name}") for name in land.source.areas[key].quests]
    return AreaReport(key, pace, dict(deaths.most_common()), foes, quests)


def _levels(land: Land, key: str, prey: list[MobProto]) -> list[int]:
    """The lowest, the middle and the highest. An area that states none goes by its mobs."""
    if not prey:
        return []
    low, high = land.source.areas[key].levels
    if (low, high) == (1, GOD_LEVEL):
        low, high = min(mob.level for mob in prey), max(mob.level for mob in prey)
    return sorted({min(each, GOD_LEVEL - 1) for each in (low, (low + high) // 2, high)})


def hunt_for(bot: Hunter, area: str, minutes: float) -> None:
    """Hunt in the usual gear, without leaving the area or the level."""
    me, entry = bot.me, bot.atlas.entry(area)
    bot.leaves_at, bot.activity, bot.keeps_level = 60 * minutes, "hunting", True

    def hunt() -> None:
        if me.live.area != area:
            place(me, Room.at(entry))
        bot.hunt(area)
        if not any(each.kills for each in bot.ledgers.values()):
            bot.daring *= 2  # the only way in may lead past a mob that it shuns

    with bot.world.bound(), suppress(TimeUp):
        outfit(me)
        place(me, Room.at(entry))
        while True:
            bot.attempt(hunt)


def _pace(land: Land, key: str, level: int, deaths: Counter[str]) -> Pace:
    bots = [Hunter(land, class_, level=level) for class_ in HUNTERS]
    for bot in bots:
        hunt_for(bot, key, HUNT_MINUTES)
        deaths.update(bot.deaths)
    ledgers = [each for bot in bots for each in bot.ledgers.values()]
    hours = sum(bot.played for bot in bots) / 3600
    exp, kills = sum(each.exp.total() for each in ledgers), sum(each.kills for each in ledgers)
    span = EXPERIENCE[level + 1] - EXPERIENCE[level]
    return Pace(
        level,
        round(60 * hours * span / exp) if exp else None,
        round(kills / hours),
        round(sum(each.earned for each in ledgers) / hours),
        round(sum(each.fighting for each in ledgers) / kills) if kills else None,
        round(sum(each.resting for each in ledgers) / 36 / hours),
        round(sum(len(bot.deaths) for bot in bots) / hours, 1),
    )


def _foe(land: Land, mob: MobProto) -> Foe:
    def wins(style: Style) -> int:
        bouts = (
            bout(land, mob, each, style, seed, hirelings=True) for each in Class for seed in (1, 2)
        )
        return round(100 * mean(each.won for each in bouts))

    return Foe(mob.key, mob.level, wins(IDLE), wins(ONE_BUTTON), wins(ATTENTIVE))


def _quest(land: Land, area: str, key: str) -> QuestResult:
    """By a mortal too strong to be stopped, who has first done the quests that it comes after."""
    bot = Hunter(land, Class.WARRIOR, level=GOD_LEVEL - 1)
    me, began, trouble = bot.me, 0.0, ""
    bot.daring, bot.keeps_level = float("inf"), True
    with bot.world.bound():
        outfit(me)
        me.base_hp = me.hp = _PLENTY
        me.gold = 1000 * _PLENTY
        place(me, Room.at(land.atlas.entry(area)))
        try:
            for each in _with_prerequisites(land, key):
                began = bot.played
                bot.leaves_at = began + 3600 * _QUEST_HOURS
                if not (quest := quest_at(each)):
                    raise Setback("there is no such quest")
                bot.do_quest(quest)
        except (Setback, TimeUp) as setback:
            trouble = str(setback) or f"still at it after {_QUEST_HOURS} hours"
            trouble = trouble if each == key else f"it comes after {each}: {trouble}"
    return QuestResult(key, not trouble, round((bot.played - began) / 60), trouble)


def _with_prerequisites(land: Land, key: str) -> list[str]:
    quests = land.source.quests
    order: dict[str, bool] = {}

    def add(key: str, later: frozenset[str]) -> None:
        for each in quests[key].after if key in quests else ():
            if each not in later and each not in order:
                add(each, later | {key})
        order[key] = True

    add(key, frozenset({key}))
    return list(order)
