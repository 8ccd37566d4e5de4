"""The weekly table of companies. A week starts on Monday, and ends when somebody next looks."""

from typing import NamedTuple

from msgspec import Struct

from axefang.game.characters.experience import yields_exp
from axefang.game.community.companies import Company, company_of, on_call, on_end, on_parting
from axefang.game.core import hooks
from axefang.game.core.clock import is_new_day, today
from axefang.game.core.messages import tell
from axefang.game.duels.tickets import Ticket, on_settled
from axefang.game.fighting.credit import credited
from axefang.game.model.archive import ArchiveTable
from axefang.game.model.character import Character
from axefang.game.model.ruleset import is_named
from axefang.game.model.views import TableView
from axefang.game.model.world import world
from axefang.game.players.identity import identity, owner_id
from axefang.game.post import news
from axefang.game.post.parcels import playing
from axefang.game.quests.rewards import quest_done
from axefang.text import Role, counted, styled

CALL, DUEL, NAMED_FOE, QUEST, LEVEL = 2, 3, 3, 5, 10  # points
MOST_A_DAY = 30  # for each member
_LEVELS_BELOW = 4  # a named foe further below the member earns nothing
PLACES = 10


class _Score(Struct):
    owner: str
    points: int = 0
    day: int = 0
    that_day: int = 0


class _Team(Struct):
    name: str
    scores: dict[str, _Score] = {}  # by identity

    @property
    def best_by_owner(self) -> dict[str, int]:
        ascending = sorted(self.scores.values(), key=lambda each: each.points)
        return {each.owner: each.points for each in ascending}


class _Week(Struct):
    number: int = 0
    teams: dict[str, _Team] = {}  # by the company's key
    last_winner: str = ""


class Place(NamedTuple):
    name: str
    callers: int
    points: int


_WEEKS = ArchiveTable("company table", _Week)
_KEY = "week"


def places() -> list[Place]:
    """The best first. Of an owner's characters in a company, only the best counts."""
    return _ranked(_this_week()) if world().settings.companies else []


def points_by_member(company: Company) -> dict[str, int]:
    team = _this_week().teams.get(company.key)
    return {who: score.points for who, score in team.scores.items()} if team else {}


def table_view() -> TableView:
    week = _this_week()
    rows = [
        [
            styled(str(number), role=Role.DIM),
            styled(each.name, role=Role.VALUE),
            styled(str(each.callers)),
            styled(str(each.points), role=Role.GOLD),
        ]
        for number, each in enumerate(_ranked(week)[:PLACES], 1)
    ]
    headings = ["#", "Company", "Callers", "Points"] if rows else []
    nobody = [[styled("No company has done anything this week that was witnessed.")]]
    footer = styled(f"The last week went to {week.last_winner}.") if week.last_winner else ()
    return TableView("Companies this week", rows or nobody, headings, footer)


def score(member: Character, points: int) -> None:
    if (company := company_of(member)) and (earned := _add(company, member, points)):
        tell(member, f"That is {counted(earned, 'point')} for {company.name}.", role=Role.GOOD)


def _add(company: Company, member: Character, points: int, daily: bool = False) -> int:
    if member.is_god or not world().settings.companies:
        return 0
    week = _this_week()
    team = week.teams.setdefault(company.key, _Team(company.name))
    own = team.scores.setdefault(identity(member), _Score(""))
    if is_new_day(own.day):
        own.day, own.that_day = today(), 0
    elif daily:
        return 0
    earned = min(points, MOST_A_DAY - own.that_day)
    own.owner = owner_id(member)
    own.points += earned
    own.that_day += earned
    _save(week)
    return earned


def _this_week() -> _Week:
    """A clock that steps back over Sunday midnight ends no week."""
    week, number = _WEEKS.get(_KEY) or _Week(), (today() - 1) // 7
    if 0 <= week.number - number <= 1:
        return week
    ranked = _ranked(week)
    return _Week(number, last_winner=ranked[0].name if ranked else week.last_winner)


def _save(week: _Week) -> None:
    if (old := _WEEKS.get(_KEY)) and old.number != week.number and (ranked := _ranked(old)):
        points = counted(ranked[0].points, "point")
        news.record(f"The week went to {ranked[0].name}, with {points}, all of them checked.")
    _WEEKS.put(_KEY, week)


def _ranked(week: _Week) -> list[Place]:
    found = [
        Place(team.name, len(best), sum(best.values()))
        for team in week.teams.values()
        if (best := team.best_by_owner)
    ]
    return sorted(found, key=lambda each: (-each.points, each.callers))


@hooks.levelled.listen
def _score_level(player: Character) -> None:
    score(player, LEVEL)


@quest_done.listen
def _score_quest(player: Character, _: str) -> None:
    score(player, QUEST)


@hooks.slain.listen
def _score_named_foe(foe: Character, killer: Character) -> None:
    if not foe.player and yields_exp(foe) and is_named(foe.proto):
        for player in credited(foe, killer):
            if foe.level >= player.level - _LEVELS_BELOW:
                score(player, NAMED_FOE)


def _score_duel(ticket: Ticket, won: bool) -> None:
    if won and ticket.is_rated and (winner := playing(ticket.attacker)):
        score(winner, DUEL)


def _score_call(company: Company, member: Character) -> None:
    _add(company, member, CALL, daily=True)


def _drop_member(company: Company, who: str) -> None:
    """Or a company could pass any number of callers through its twelve places."""
    week = _this_week()
    if team := week.teams.get(company.key):
        team.scores.pop(who, None)
        _save(week)


def _drop_company(company: Company, _: str) -> None:
    week = _this_week()
    if week.teams.pop(company.key, None):
        _save(week)


on_settled.append(_score_duel)
on_call.append(_score_call)
on_parting.append(_drop_member)
on_end.append(_drop_company)
