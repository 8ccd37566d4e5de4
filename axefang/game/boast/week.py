"""The record of the week: the monster, its wounds, and what is being said of the next one.

It is one archive record, so a wound, the death and the pay are written together. A week starts on
Monday, and ends when somebody next looks. Sizes and wounds are in inches.
"""

from datetime import date
from random import Random

from msgspec import Struct

from axefang.game.boast.traits import FLAWS, HABITS, MOVES, REGULARS, TRAITS, Trait
from axefang.game.community.likenesses import Likeness, likeness_of
from axefang.game.core.clock import is_new_day, today
from axefang.game.model.archive import ArchiveTable
from axefang.game.model.character import Character
from axefang.game.model.prototypes import Answer
from axefang.game.model.restraints import on_mute
from axefang.game.model.ruleset import is_modern
from axefang.game.model.world import world
from axefang.game.players.identity import identity, on_delete, on_rename, owner_id
from axefang.game.post import news
from axefang.game.post.parcels import owe, report
from axefang.text import capitalized, counted

_MOST_TROPHIES, _NAMES_ON_A_TROPHY = 12, 40
CLAIMS_SHOWN = 6
_USUAL_SORTIE = 48
_DAYS_OF_WORK = 6  # its size, in days of last week's wounds
_LEAST_SORTIES = 1.5  # and the least, in usual sorties
_ATTENDANCE = 0.7  # the share of days on which a new owner is expected
_LATE_TIMES = (1, 1, 1, 1, 1, 2, 4)  # what a wound counts for, from Monday


class Teller(Struct, omit_defaults=True):
    name: str
    words: str = ""
    who: str = ""  # an identity, or none for a regular
    number: int | None = None  # the player's, for reports


class Claim(Struct):
    trait: str
    tellers: list[Teller]  # the first, and the latest two
    times: int = 1


class Fighter(Struct):
    likeness: Likeness
    owner: str
    inches: int = 0
    gold: int = 0  # to be paid if the monster falls


class Trophy(Struct):
    monster: str
    size: int
    day: int
    names: dict[str, str]  # by identity, the deepest wounds first


class Week(Struct):
    number: int
    first_day: int
    claims: list[Claim]
    size: int
    expected: int  # owners. Each one more makes it grow
    wounds: int = 0
    effort: int = 0  # the wounds without `_LATE_TIMES`
    slain_day: int = 0
    fighters: dict[str, Fighter] = {}  # by identity, the latest last
    sortie_days: dict[str, int] = {}  # by owner
    boast_days: dict[str, int] = {}  # by owner, and by identity
    rumours: list[Claim] = []  # about the next
    trophies: list[Trophy] = []  # the latest last
    unbeaten: str = ""  # last week's monster, if it was fought and survived

    @property
    def traits(self) -> list[Trait]:
        return [TRAITS[each.trait] for each in self.claims]

    @property
    def name(self) -> str:
        first, second, *_ = self.traits
        return f"the {first.epithet} {second.beast}"

    @property
    def description(self) -> str:
        return " ".join(each.claim for each in self.traits[:CLAIMS_SHOWN])

    @property
    def left(self) -> int:
        return max(0, self.size - self.wounds)

    @property
    def weekday(self) -> int:
        """From 0. It stays Monday while the clock is behind the week."""
        return max(0, today() - _monday(self.number))

    @property
    def monday(self) -> date:
        return date.fromordinal(_monday(self.number))

    @property
    def times(self) -> int:
        """What a wound counts for today."""
        return _LATE_TIMES[self.weekday]

    @property
    def ranking(self) -> list[Fighter]:
        wounders = (each for each in self.fighters.values() if each.inches)
        return sorted(wounders, key=lambda each: -each.inches)


_WEEKS = ArchiveTable("boast week", Week)
_KEY = "week"


def is_open() -> bool:
    return world().settings.monster and is_modern()


def length(inches: int) -> str:
    feet, odd = divmod(inches, 12)
    parts = [f"{feet:,} {'foot' if feet == 1 else 'feet'}"] if feet else []
    if odd or not feet:
        parts.append("1 inch" if odd == 1 else f"{odd} inches")
    return " ".join(parts)


def this_week() -> Week:
    """It writes nothing. A clock that steps back over Sunday midnight ends no week."""
    old, number = _WEEKS.get(_KEY), (today() - 1) // 7
    return old if old and 0 <= old.number - number <= 1 else _week_after(old, number)


def save(week: Week) -> None:
    if (old := _WEEKS.get(_KEY)) and old.number != week.number and (old.fighters or old.rumours):
        if week.unbeaten:
            news.record(f"{capitalized(week.unbeaten)} saw the week out, and is staying on.")
        news.record(f"{capitalized(week.name)} has come to the pub, all {length(week.size)} of it.")
    _WEEKS.put(_KEY, week)


def store_new_week() -> None:
    """Store a new week, so that its monster and its news date from the first call in it."""
    if (old := _WEEKS.get(_KEY)) and (week := this_week()).number != old.number:
        save(week)


def _monday(number: int) -> int:
    return 7 * number + 1


def _week_after(old: Week | None, number: int) -> Week:
    last = old if old and old.number == number - 1 and old.effort else None
    first_day = _monday(number) if last else today()
    if last:
        days = (last.slain_day or first_day - 1) - last.first_day + 1
        size = max(_LEAST_SORTIES * _USUAL_SORTIE, _DAYS_OF_WORK * last.effort / max(1, days))
    else:
        size = max(_USUAL_SORTIE / 2, _share_of_one(first_day - _monday(number)))
    return Week(
        number,
        first_day,
        _filled_in(old.rumours if old else [], Random(number)),
        round(size),
        expected=len(last.sortie_days) if last else 1,
        trophies=old.trophies if old else [],
        unbeaten=last.name if last and not last.slain_day else "",
    )


def _share_of_one(weekday: int) -> float:
    """What an owner who starts on this day is expected to do before it falls."""
    return max(0, _DAYS_OF_WORK - weekday) * _ATTENDANCE * _USUAL_SORTIE


def most_told(rumours: list[Claim]) -> list[Claim]:
    return sorted(rumours, key=lambda each: -each.times)


def _filled_in(rumours: list[Claim], dice: Random) -> list[Claim]:
    """The regulars see to it that it has a habit, a flaw, and a move for each answer."""
    claims = most_told(rumours)
    kinds = [[key for key, it in MOVES.items() if it.move and it.move.answer is a] for a in Answer]
    kinds += [list(HABITS), list(FLAWS)]
    dice.shuffle(kinds)
    for keys, regular in zip(kinds, dice.sample(REGULARS, len(kinds)), strict=True):
        if not any(each.trait in keys for each in claims):
            claims.append(Claim(dice.choice(keys), [Teller(*regular)]))
    return claims


def add_rumour(week: Week, trait: str, teller: Teller, owner: str) -> None:
    if claim := next((each for each in week.rumours if each.trait == trait), None):
        claim.times += 1
        known = {each.who: each for each in claim.tellers}
        if teller.words or teller.who not in known:
            first, *rest = (known | {teller.who: teller}).values()
            claim.tellers = [first, *rest[-2:]]
    else:
        week.rumours.append(Claim(trait, [teller]))
    week.boast_days[owner] = week.boast_days[teller.who] = today()
    save(week)


def owner_in(week: Week, character: Character) -> str:
    """The owner at its first sortie of the week, since a caller's address may change."""
    fighter = week.fighters.get(identity(character))
    return fighter.owner if fighter else owner_id(character)


def has_sortie(week: Week, character: Character) -> bool:
    last = week.sortie_days.get(owner_in(week, character), 0)
    return not (week.slain_day or character.is_god) and is_new_day(last)


def enlist(week: Week, likeness: Likeness, owner: str, gold: int) -> int:
    """Use the owner's sortie. Returns by how much the monster grows for an unexpected owner."""
    is_extra = owner not in week.sortie_days and len(week.sortie_days) >= week.expected
    growth = round(_share_of_one(week.weekday)) if is_extra else 0
    week.size += growth
    week.sortie_days[owner] = today()
    before = week.fighters.pop(likeness.who, None) or Fighter(likeness, owner)
    week.fighters[likeness.who] = Fighter(likeness, owner, before.inches, before.gold + gold)
    save(week)
    return growth


def wound(week: Week, who: str, effort: int) -> int:
    """Returns the inches that it loses. The last of them pays everyone who has wounded it."""
    if week.slain_day or effort <= 0 or who not in week.fighters:
        return 0
    inches = min(week.left, round(effort * week.times))
    week.effort += effort
    week.wounds += inches
    week.fighters[who].inches += inches
    if not week.left:
        _fall(week, who)
    save(week)
    return inches


def _fall(week: Week, who: str) -> None:
    week.slain_day, slayer = today(), week.fighters[who].likeness.name
    names = {each.likeness.who: each.likeness.name for each in week.ranking[:_NAMES_ON_A_TROPHY]}
    trophy = Trophy(week.name, week.size, today(), names)
    week.trophies = [*week.trophies, trophy][-_MOST_TROPHIES:]
    others = len(week.ranking) - 1
    helped = f", with {counted(others, 'other')}" if others else ", unassisted"
    news.record(f"{slayer} took the last inch off {week.name}{helped}. There will be pie.")
    for each in week.ranking:
        text = f"{capitalized(week.name)} fell, {length(each.inches)} of it to you."
        report(each.likeness.who, "monster", f"{text} The jar pays.")
        owe(each.likeness.who, each.gold)


def take_pay(who: str) -> int:
    """What this week's sorties would pay if it fell, which they then no longer do."""
    week = this_week()
    if week.slain_day or who not in week.fighters:
        return 0
    gold, week.fighters[who].gold = week.fighters[who].gold, 0
    save(week)
    return gold


def _tellers(week: Week) -> list[Teller]:
    return [teller for claim in week.claims + week.rumours for teller in claim.tellers]


def strike_words(name: str) -> int:
    """Remove a player's own words, and leave the claims. Returns from how many."""
    week = this_week()
    own = [it for it in _tellers(week) if it.who and it.words and it.name.casefold() == name]
    for teller in own:
        teller.words = ""
    if own:
        save(week)
    return len(own)


def _remove_words(character: Character) -> None:
    strike_words(character.name.casefold())


@on_rename.listen
def _rename(character: Character, _: str) -> None:
    if (week := _WEEKS.get(_KEY)) is None:
        return
    who = identity(character)
    for teller in _tellers(week):
        teller.name = character.name if teller.who == who else teller.name
    for trophy in week.trophies:
        if who in trophy.names:
            trophy.names[who] = character.name
    if who in week.fighters:
        week.fighters[who].likeness = likeness_of(character)
    _WEEKS.put(_KEY, week)


@on_delete.listen
def _forget(character: Character) -> None:
    """Its wounds and claims stand, and its name stays on trophies."""
    if (week := _WEEKS.get(_KEY)) is None:
        return
    for teller in _tellers(week):
        if teller.who == identity(character):
            teller.name, teller.words, teller.number = "somebody", "", None
    week.fighters.pop(identity(character), None)
    _WEEKS.put(_KEY, week)


on_mute.append(_remove_words)
