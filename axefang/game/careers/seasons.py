"""When a season ends, who has won it, and what it keeps."""

from collections.abc import Callable, Iterator
from datetime import date

from msgspec import Struct

from axefang.game.careers.deed_table import DEEDS
from axefang.game.careers.deeds import deeds_of
from axefang.game.characters.experience import finished
from axefang.game.characters.tallies import REBIRTHS, tally_of
from axefang.game.community import profiles
from axefang.game.core import hooks
from axefang.game.core.clock import today
from axefang.game.core.messages import tell
from axefang.game.duels.ladder import standing_of
from axefang.game.model.archive import ArchiveTable
from axefang.game.model.character import Character
from axefang.game.model.room import realm
from axefang.game.model.saved import SavedCharacter
from axefang.game.model.world import world
from axefang.game.players.creation import Choices, new_character
from axefang.game.players.identity import identity
from axefang.game.post import news
from axefang.game.post.honours import Honour, PastSeason, finishers, past_seasons, save_season
from axefang.game.post.parcels import report
from axefang.text import Role

_NOTICE_DAYS = 7
_BY_WINNER = "winner"

# Whatever is not listed here goes, so a new feature needs no line to be reset.
KEPT_TABLES = frozenset(
    {
        *("saves", "saves-made", "drafts", "proposals", "area owners"),
        *("bans", "renamed", "reports", "reports-made", "waiting", "signups", "boost"),
        *("mail", "boards", "honours", "season"),
    }
)
_KEPT_EXTRAS = ("mute", "former names", "last call", "motto", "autoloot")
_KEPT_FIELDS = (
    *("owner_key", "posted", "sysop", "created", "last_played", "seconds_played", "restraints"),
    *("aliases", "ignoring", "hints_seen", "display", "guide_off", "fights_players"),
)


class Season(Struct):
    number: int = 1
    last_day: int = 0  # once notice has been given
    notice_under: str = ""  # the value of `season_ends` that it was given under
    spent_date: str = ""  # a value of `season_ends` that has ended a season already


_SEASON = ArchiveTable("season", Season)


def this_season() -> Season:
    return _SEASON.get("season") or Season()


def last_day() -> date | None:
    """Once notice has been given, and while the setting stands."""
    season = this_season()
    stands = season.last_day and season.notice_under == world().settings.season_ends
    return date.fromordinal(season.last_day) if stands else None


def is_due() -> bool:
    return (day := last_day()) is not None and today() > day.toordinal()


def notice() -> str:
    if not (day := last_day()):
        return ""
    return f"The season's last day is {day:%a %d %b}. Then all mortals start again from level 1."


def _give_notice(season: Season, earliest: int = 0) -> None:
    season.last_day = max(earliest, today() + _NOTICE_DAYS)
    season.notice_under = world().settings.season_ends
    _SEASON.put("season", season)
    news.record(notice())


@hooks.entered.listen
def _warn_of_the_end(player: Character) -> None:
    season, rule = this_season(), world().settings.season_ends
    is_far_off = season.last_day > today() + _NOTICE_DAYS + 1  # given by a clock that was wrong
    if season.last_day and (season.notice_under != rule or is_far_off):
        is_won = season.notice_under == rule == _BY_WINNER
        season.last_day, season.notice_under = 0, ""
        _SEASON.put("season", season)
        if is_won:
            _give_notice(season)
    if not season.last_day and rule not in ("", _BY_WINNER, season.spent_date):
        day = date.fromisoformat(rule).toordinal()
        if today() >= day - _NOTICE_DAYS:
            _give_notice(season, day)
    if season.last_day:
        tell(player, notice(), role=Role.WARNING)


@finished.listen
def _start_the_last_week(winner: Character) -> None:
    if world().settings.season_ends == _BY_WINNER and not last_day():
        _give_notice(this_season())
        for each in realm().players:
            tell(each, f"{winner.name} has earned level 25. {notice()}", role=Role.WARNING)


def honours_among(mortals: list[Character]) -> list[Honour]:
    return [Honour("First to level 25", it.who, it.name) for it in finishers()[:1]] + [
        Honour(what, identity(winner), winner.name) for what, winner in _winners(mortals)
    ]


def _winners(mortals: list[Character]) -> Iterator[tuple[str, Character]]:
    played = [each for each in mortals if each.exp > 1 or tally_of(each, REBIRTHS)]
    played.sort(key=lambda each: (tally_of(each, REBIRTHS), each.level, each.exp), reverse=True)
    yield from zip(("Champion", "Second", "Third"), played, strict=False)
    contests: dict[str, Callable[[Character], int]] = {
        "Best duellist": _rating,
        "Most tales won": lambda each: tally_of(each, "tales won"),
        "Most deeds": lambda each: len(deeds_of(each)),
        "Most often dead": lambda each: tally_of(each, "deaths"),
    }
    for what, measure in contests.items():
        if played and measure(best := max(played, key=measure)):
            yield what, best


def _rating(character: Character) -> int:
    standing = standing_of(identity(character))
    return standing.rating if standing and standing.wins else 0


def reset_character(old: Character) -> SavedCharacter:
    was = old.player
    assert was
    choices = Choices(old.name, was.race, was.class_, old.sex, old.abilities)
    saved = new_character(choices, was.number, was.password, was.owner)
    player = saved.character.player
    assert player
    for name in _KEPT_FIELDS:
        setattr(player, name, getattr(was, name))
    player.extras = {name: was.extras[name] for name in _KEPT_EXTRAS if name in was.extras}
    player.title = "" if any(was.title == each.title for each in DEEDS) else was.title
    return saved


def begin_next(honours: list[Honour], mortals: list[Character]) -> None:
    """Call it once the old season's tables have been cleared."""
    old, rule = this_season(), world().settings.season_ends
    ended = min(today(), day.toordinal()) if (day := last_day()) else today()
    save_season(PastSeason(old.number, ended, honours))
    is_spent = rule != _BY_WINNER and day
    _SEASON.put("season", Season(old.number + 1, spent_date=rule if is_spent else old.spent_date))
    winner = f", won by {honours[0].name}" if honours else ""
    news.record(f"Season {old.number} is over{winner}. Everyone has been measured again.")
    for each in mortals:
        report(identity(each), "seasons", f"Season {old.number} is over. You start afresh.")


def _finger_row(character: Character) -> profiles.Row:
    won = [
        f"{honour.what}, season {season.number}"
        for season in past_seasons()
        for honour in season.honours
        if honour.who == identity(character)
    ]
    return "Honours", profiles.first_few(won)


profiles.deed_rows.append(_finger_row)
