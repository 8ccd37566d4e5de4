"""The tale's tables, by day and by week."""

from collections import defaultdict
from datetime import date
from typing import Any

from msgspec.structs import replace

from axefang.game.core.clock import today
from axefang.game.model.views import TableView
from axefang.game.model.world import world
from axefang.game.post.parcels import playing
from axefang.game.tales.tries import Try, streak_of, tries_on
from axefang.text import Role, Text, plain, styled

_PLACES = 10
_BEST_DAYS = 5  # of a week count, so two can be missed
# What a score is called, from the least that earns it. A caller who is alone has these to beat.
_VERDICTS = {
    0: "a remark",
    500: "an anecdote",
    1000: "a story",
    1400: "a yarn",
    1800: "a tall tale",
    2200: "a legend",
}


def verdict(score: int) -> str:
    earned = max(least for least in _VERDICTS if least <= score)
    better = next(
        (f" At {it:,} it would be {_VERDICTS[it]}." for it in _VERDICTS if it > score), ""
    )
    return f"The room calls that {_VERDICTS[earned]}.{better}"


def day_view(day: int, owner: str = "") -> TableView:
    rows = {
        who: _row(each.name, each.score, _result(each), who) for who, each in tries_on(day).items()
    }
    return _view(f"The Tale of {date.fromordinal(day)}", "End", rows, owner)


def week_view(owner: str = "") -> TableView:
    rows = {who: _row(name, score, f"{days:>4}", who) for who, name, score, days in _week()}
    view = _view(f"Tales, week of {date.fromordinal(_monday())}", "Days", rows, owner)
    for _, name, score, _ in _week(ago=1)[:1]:
        words = f"Last week's best was {name}, with {score:,}."
        return replace(view, footer=styled(view.footer, " " * bool(view.footer), words))
    return view


def tale_views() -> list[TableView]:
    """For bulletins. An empty table is left out."""
    views = [day_view(today()), week_view()] if world().settings.tales else []
    return [each for each in views if each.rows]


def tale_facts() -> dict[str, Any] | None:
    """These keys are published."""
    if not world().settings.tales:
        return None
    day = [
        {"name": each.name, "score": each.score, "won": each.won, "streak": streak_of(owner)}
        for owner, each in tries_on(today()).items()
    ]
    week = [{"name": name, "score": score, "days": days} for _, name, score, days in _week()]
    return {"date": str(date.fromordinal(today())), "day": day[:_PLACES], "week": week[:_PLACES]}


def _monday() -> int:
    return today() - date.fromordinal(today()).weekday()


def _week(ago: int = 0) -> list[tuple[str, str, int, int]]:
    """Each owner, with their latest name, their total and the days that they played."""
    played: defaultdict[str, list[Try]] = defaultdict(list)
    monday = _monday() - 7 * ago
    for day in range(monday, min(monday + 6, today()) + 1):
        for owner, each in tries_on(day).items():
            played[owner].append(each)
    totals = [
        (owner, tries[-1].name, sum(sorted(it.score for it in tries)[-_BEST_DAYS:]), len(tries))
        for owner, tries in played.items()
    ]
    return sorted(totals, key=lambda each: -each[2])


def _result(each: Try) -> str:
    if each.won or each.is_over:
        return "won" if each.won else "lost"
    player = playing(each.who)
    return "playing" if player and player.live.paused_at is not None else "left"


def _row(name: str, score: int, note: str, owner: str) -> list[Text]:
    points, streak = styled(f"{score:>6,}", role=Role.GOLD), styled(f"{streak_of(owner):>6}")
    return [styled(name, role=Role.PLAYER), points, styled(note), streak]


def _view(title: str, note: str, rows: dict[str, list[Text]], owner: str) -> TableView:
    """The best, and the viewer's own row wherever it is."""
    shown = [
        [styled(str(place)), *row]
        for place, (who, row) in enumerate(rows.items(), 1)
        if place <= _PLACES or who == owner
    ]
    if not shown:
        return TableView(title, [], footer=styled("Nobody has played."))
    commands = [[f"{verb} {plain(row[1])}" for verb in ("tale watch", "finger")] for row in shown]
    return TableView(title, shown, ["#", "Name", " Score", note, "Streak"], commands=commands)
