"""Who has earned level 25 this season, and the permanent roll of each season's winners."""

from datetime import date
from typing import Any

from msgspec import Struct

from axefang.game.characters.experience import finished
from axefang.game.characters.tallies import REBIRTHS, tally_of
from axefang.game.model.archive import ArchiveTable
from axefang.game.model.character import Character
from axefang.game.model.views import TableView
from axefang.game.model.world import world
from axefang.game.players.identity import identity, on_rename
from axefang.text import Role, counted, styled

_PLACES = 10
_SEASONS_SHOWN = 3


class Finisher(Struct):
    who: str  # an identity
    name: str
    place: int
    times: int = 0


class Honour(Struct):
    what: str
    who: str  # an identity
    name: str


class PastSeason(Struct):
    number: int
    ended: int  # a day
    honours: list[Honour]


_FINISHERS = ArchiveTable("finishers", Finisher)
_ROLL = ArchiveTable("honours", PastSeason)


def finishers() -> list[Finisher]:
    """The first to finish comes first."""
    return sorted(_FINISHERS.all().values(), key=lambda each: each.place)


def past_seasons() -> list[PastSeason]:
    """The latest comes first."""
    return list(_ROLL.range(reverse=True).values())


def save_season(season: PastSeason) -> None:
    _ROLL.put(f"{season.number:06}", season)


def honour_views(seasons: int | None = _SEASONS_SHOWN) -> list[TableView]:
    rows = [
        [styled(each.name, role=Role.PLAYER), styled(counted(each.times, "time"))]
        for each in _best_finishers()
    ]
    views = [TableView("Earned Level 25", rows)] if rows else []
    return [*views, *map(_season_view, past_seasons()[:seasons])]


def honour_facts() -> dict[str, list[dict[str, Any]]]:
    """These keys are published."""
    seasons = [
        {"season": each.number, "ended": str(date.fromordinal(each.ended))}
        | {"winners": {honour.what: honour.name for honour in each.honours}}
        for each in past_seasons()
    ]
    best = [{"name": each.name, "times": each.times} for each in _best_finishers()]
    return {"finishers": best, "seasons": seasons}


def _best_finishers() -> list[Finisher]:
    return sorted(finishers(), key=lambda each: -each.times)[:_PLACES]


def _season_view(season: PastSeason) -> TableView:
    rows = [
        [styled(each.what, role=Role.LABEL), styled(each.name, role=Role.PLAYER)]
        for each in season.honours
    ]
    title = f"Season {season.number}, to {date.fromordinal(season.ended)}"
    return TableView(title, rows or [[styled("Nobody did anything that could be verified.")]])


@finished.listen
def _note_finisher(player: Character) -> None:
    if world().settings.godhood != "chosen" and not world().settings.season_ends:
        return
    who = identity(player)
    record = _FINISHERS.get(who) or Finisher(who, player.name, len(finishers()) + 1)
    record.times = tally_of(player, REBIRTHS) + 1
    _FINISHERS.put(who, record)


@on_rename.listen
def _rename(character: Character, _: str) -> None:
    who = identity(character)
    if record := _FINISHERS.get(who):
        record.name = character.name
        _FINISHERS.put(who, record)
    for season in past_seasons():
        for honour in (each for each in season.honours if each.who == who):
            honour.name = character.name
            save_season(season)
