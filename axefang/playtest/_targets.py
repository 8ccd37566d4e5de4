"""The game's balance targets, and how every class measures against each."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from random import Random
from statistics import mean

from axefang.game.autoplay import ATTENTIVE, IDLE, ONE_BUTTON, SLOW, Style
from axefang.game.model.prototypes import MobProto
from axefang.game.model.ruleset import is_modern, is_named
from axefang.game.model.terms import GOD_LEVEL, Class
from axefang.game.talents.choosing import pair
from axefang.game.talents.table import LEVELS
from axefang.game.vaults import SCREEN_MINUTES, exp_in
from axefang.playtest._arena import Bout, bout, seconds_to_beat
from axefang.playtest._bot import Bot, Land, Ledger
from axefang.playtest._career import Career
from axefang.playtest._hunter import is_prey

_NAMED_FROM = 6  # level
_EARLY = 17  # the level at which the last foe must be too much
_SEEDS, _LAST_FOE_SEEDS, _TALENT_SEEDS = 1, 10, 2
_MOST_ORDINARY = 50  # foes, taken evenly from all levels
_RUN_LENGTH = 20  # ordinary foes, in comparing talents
_HELPFUL = ("buy", "hire", "forge")  # commands
_ENOUGH_SECONDS = 120  # at one activity and level, for its rate to count


@dataclass
class Target:
    what: str
    target: str
    measured: str
    result: str


@dataclass
class ClassResult:
    """Per cent of fights won against named foes, and then a career to the top level."""

    name: str
    idle: int
    one_button: int
    attentive: int
    slow: int
    hours: float
    kills: int
    deaths: int


@dataclass
class LevelResult:
    """Means for one level. Quests, bounties and vaults pay so many times what hunting does."""

    level: int
    minutes: int
    kills: int
    fight_seconds: int
    gold: int
    quests: float | None
    bounties: float | None
    vaults: float | None


@dataclass
class Results:
    targets: list[Target]
    classes: list[ClassResult]
    levels: list[LevelResult]


def foes_of(land: Land, named: bool) -> list[MobProto]:
    """Those that load in open areas, from the lowest level."""
    areas = (key for key, area in land.source.areas.items() if not area.closed)
    mobs = {mob.key: mob for key in areas for mob in land.atlas.dwellers[key]}.values()
    patrons = {key for it in land.source.quests.values() for key in (it.giver, it.receiver)}
    fitting = (m for m in mobs if is_prey(m) and m.key not in patrons and is_named(m) == named)
    return sorted(fitting, key=lambda mob: (mob.level, mob.hp))


def win_rate(bouts: Iterable[Bout]) -> int:
    return round(100 * mean([each.won for each in bouts] or [0]))


def named_wins(
    land: Land, foes: list[MobProto], class_: Class, style: Style, seeds: int, level: int = 0
) -> int:
    return win_rate(
        bout(land, foe, class_, style, seed * len(foes) + place, level, hirelings=True)
        for place, foe in enumerate(foes)
        for seed in range(seeds)
    )


def _target(
    what: str, values: Iterable[float], unit: str, least: float = 0, most: float = 0
) -> Target:
    """It is met only if every value is in range."""
    values = [round(each, 1) for each in values]
    limits = [f"at least {least:,}{unit}"] * bool(least) + [f"at most {most:,}{unit}"] * bool(most)
    if not values:
        return Target(what, ", ".join(limits), "nothing to measure", "-")
    low, high = min(values), max(values)
    measured = f"{low:,g}{unit}" if low == high else f"{low:,g} to {high:,g}{unit}"
    is_met = least <= low and high <= (most or high)
    return Target(what, ", ".join(limits), measured, "pass" if is_met else "MISS")


def fight_targets(
    land: Land, classes: Sequence[Class]
) -> tuple[list[Target], dict[Style, list[int]]]:
    """And each player's wins against named foes, by class."""
    named = [each for each in foes_of(land, named=True) if each.level >= _NAMED_FROM]
    peers, last = [each for each in named if each.level < GOD_LEVEL], named[-1:]
    styles = IDLE, ONE_BUTTON, ATTENTIVE, SLOW
    wins = {it: [named_wins(land, peers, each, it, _SEEDS) for each in classes] for it in styles}

    def against_last(style: Style, level: int) -> list[int]:
        tried = classes if last and last[0].level == GOD_LEVEL else []
        return [named_wins(land, last, each, style, _LAST_FOE_SEEDS, level) for each in tried]

    ordinary = foes_of(land, named=False)
    ordinary = ordinary[:: 1 + len(ordinary) // _MOST_ORDINARY]
    idling = [
        [bout(land, foe, class_, IDLE, seed) for seed, foe in enumerate(ordinary)]
        for class_ in (classes if ordinary else ())
    ]
    top, shown = GOD_LEVEL - 1, wins if peers else dict.fromkeys(styles, ())
    costs = (100 * mean(it.cost for it in each) for each in idling)
    return [
        _target("Named foes: idle wins", shown[IDLE], "%", most=20),
        _target("Named foes: one-button wins", shown[ONE_BUTTON], "%", most=20),
        _target("Named foes: attentive wins", shown[ATTENTIVE], "%", least=75),
        _target("Named foes: slow wins", shown[SLOW], "%", least=60),
        _target(f"Last foe at {top}: attentive wins", against_last(ATTENTIVE, top), "%", least=60),
        _target(f"Last foe at {top}: one-button wins", against_last(ONE_BUTTON, top), "%", most=20),
        _target(
            f"Last foe at {_EARLY}: attentive wins", against_last(ATTENTIVE, _EARLY), "%", most=5
        ),
        _target("Ordinary foes: idle wins", map(win_rate, idling), "%", least=90),
        _target("Ordinary foes: health that idling costs", costs, "%", least=15),
    ], wins


def talent_gap(land: Land, class_: Class, level: int) -> float:
    """Per cent by which a run of fights takes longer with one talent of a pair than the other."""

    def nearest(named: bool, count: int) -> list[MobProto]:
        return sorted(foes_of(land, named), key=lambda mob: abs(mob.level - level - 0.4))[:count]

    foes = [*nearest(False, _RUN_LENGTH), *nearest(True, 1)]
    slower, faster = sorted(
        (
            sum(
                seconds_to_beat(land, foes, class_, level + 1, talent, seed)
                for seed in range(_TALENT_SEEDS)
            )
            for talent in pair(class_, level)
        ),
        reverse=True,
    )
    return 100 * (slower / faster - 1)


def talent_target(land: Land, classes: Sequence[Class]) -> Target:
    with land.copy(Random()).bound():
        classes = classes if is_modern() and foes_of(land, named=False) else []
    gaps = (talent_gap(land, class_, level) for class_ in classes for level in LEVELS)
    return _target("Either talent of a pair: time over the other's", gaps, "%", most=15)


def career_of(land: Land, class_: Class, seed: int = 1) -> Career:
    bot = Career(land, class_, seed)
    bot.play_to(GOD_LEVEL)
    return bot


def _rate(ledgers: list[Ledger], activity: str) -> float:
    seconds = sum(each.seconds[activity] for each in ledgers)
    is_enough = seconds >= _ENOUGH_SECONDS * len(ledgers)
    return sum(each.exp[activity] for each in ledgers) / seconds if is_enough else 0


def _vault_exp(land: Land, level: int) -> int:
    """For the hardest screen."""
    bot = Bot(land, Class.WARRIOR, level=level)
    with bot.world.bound():
        return exp_in(bot.me, 1)


def level_result(land: Land, careers: list[Career], level: int) -> LevelResult:
    ledgers = [each.ledgers[level] for each in careers]
    hunting = _rate(ledgers, "hunting")
    vault = _vault_exp(land, level) / (60 * SCREEN_MINUTES)
    rates = _rate(ledgers, "quests"), _rate(ledgers, "bounties"), vault
    kills = sum(each.kills for each in ledgers)
    return LevelResult(
        level,
        round(mean(sum(each.seconds.values()) for each in ledgers) / 60),
        round(kills / len(ledgers)),
        round(sum(each.fighting for each in ledgers) / max(1, kills)),
        round(mean(each.earned for each in ledgers)),
        *(round(rate / hunting, 1) if rate and hunting else None for rate in rates),
    )


def career_targets(careers: list[Career], levels: list[LevelResult]) -> list[Target]:
    def resting(bot: Career) -> float:
        return 100 * sum(each.resting for each in bot.ledgers.values()) / bot.played

    def helpful(bot: Career) -> float:
        spent = sum(each.spent[name] for each in bot.ledgers.values() for name in _HELPFUL)
        return 100 * spent / max(1, sum(each.earned for each in bot.ledgers.values()))

    def ratios(name: str) -> Iterable[float]:
        return filter(None, (getattr(each, name) for each in levels))

    hours = [each.played / 3600 for each in careers]
    return [
        _target(f"Hours to level {GOD_LEVEL}", hours, "", 25, 45),
        _target(f"Kills to level {GOD_LEVEL}", (each.kills for each in careers), "", most=2500),
        _target(
            "Slowest class over the fastest", [100 * (max(hours) / min(hours) - 1)], "%", most=30
        ),
        _target("Time spent resting", map(resting, careers), "%", most=10),
        *(
            _target(f"Experience a minute: {name} over hunting", ratios(name), "x", most=3)
            for name in ("quests", "bounties", "vaults")
        ),
        _target("Income spent on things that help", map(helpful, careers), "%", least=60),
    ]


def try_targets(land: Land, classes: Sequence[Class]) -> Results:
    targets, wins = fight_targets(land, classes)
    careers = [career_of(land, each) for each in classes]
    levels = [level_result(land, careers, level) for level in range(1, GOD_LEVEL)]
    by_class = [
        ClassResult(
            class_.label,
            idle=wins[IDLE][place],
            one_button=wins[ONE_BUTTON][place],
            attentive=wins[ATTENTIVE][place],
            slow=wins[SLOW][place],
            hours=round(bot.played / 3600, 1),
            kills=bot.kills,
            deaths=len(bot.deaths),
        )
        for place, (class_, bot) in enumerate(zip(classes, careers, strict=True))
    ]
    return Results(
        [*targets, *career_targets(careers, levels), talent_target(land, classes)], by_class, levels
    )
