"""The ladder, the companies, the seat and the tale, for bulletins and `scores`."""

from typing import Any

from axefang.game.community import seat, weekly
from axefang.game.duels.ladder import Standing, top
from axefang.game.model.views import TableView
from axefang.game.model.world import world
from axefang.game.tales.tables import tale_facts, tale_views
from axefang.text import Role, styled

_PLACES = 10


def standing_views() -> list[TableView]:
    """Only of what the settings allow."""
    views = [_ladder_view(ladder)] if (ladder := _ladder()) else []
    views += [weekly.table_view()] if world().settings.companies else []
    return views + tale_views()


def standing_facts() -> dict[str, Any]:
    """These keys are published."""
    held = seat.current_seat() if seat.is_open() else None
    ladder = [
        {"name": each.name, "level": each.level, "class": each.guild, "rating": each.rating}
        | {"wins": each.wins, "losses": each.losses, "written": each.is_written}
        for each in _ladder()
    ]
    return {
        "ladder": ladder,
        "companies": [each._asdict() for each in weekly.places()[: weekly.PLACES]],
        "seat": held and {"name": held.name, "written": not held.owner},
        "tale": tale_facts(),
    }


def _ladder() -> list[Standing]:
    """The best players, with as many of the lowest written rivals as there is room for."""
    ranked = top(_PLACES) if world().settings.duels else []
    surplus = [each for each in ranked if each.is_written][: max(0, len(ranked) - _PLACES)]
    return [each for each in ranked if each not in surplus]


def _ladder_view(ladder: list[Standing]) -> TableView:
    rows = [
        [
            styled(f"{each.rating:>6}", role=Role.GOLD),
            styled(each.name, role=Role.PLAIN if each.is_written else Role.PLAYER),
            styled(f"{each.level:>3}", role=Role.VALUE),
            styled("the game's own" if each.is_written else f"won {each.wins}, lost {each.losses}"),
        ]
        for each in ladder
    ]
    footer = f"The {seat.TITLE} is {seat.current_seat().name}." if seat.is_open() else ""
    return TableView("The Ladder", rows, ["Rating", "Name", "Lvl", "Record"], styled(footer))
