"""Announcements, boosts and closing for maintenance."""

import logging
import time
from datetime import datetime, timedelta

from axefang.files.closure import Closure, write_closure
from axefang.files.game_dir import GameDir
from axefang.game.characters.rates import Boost, planned_boost, set_boost
from axefang.game.core.messages import tell
from axefang.game.model.room import realm
from axefang.game.parsing.durations import seconds_in
from axefang.game.post import news
from axefang.share.errors import ShareError
from axefang.share.hub import Hub
from axefang.text import Role

log = logging.getLogger(__name__)

_LONGEST_WORDS = 500
_HIGHEST_RATE = 10
_FRIDAY_EVENING = timedelta(days=4, hours=18)


def announce(hub: Hub, words: str) -> int:
    """Returns how many players were told."""
    if not (words := _one_line(words)):
        raise ShareError("Give the words to announce.")
    with hub.transaction():
        players = realm().players
        for player in players:
            tell(player, f"The sysop announces: {words}", role=Role.WARNING)
    log.info("The sysop announces %r", words)
    return len(players)


def _one_line(words: str) -> str:
    line = "".join(filter(str.isprintable, " ".join(words.split())))
    if len(line) > _LONGEST_WORDS:
        raise ShareError(f"That is {len(line):,} characters, and {_LONGEST_WORDS} is the most.")
    return line


def weekend(now: float) -> tuple[float, float]:
    """This one or the next, from Friday at 18:00 to the end of Sunday, in local time."""
    today = datetime.fromtimestamp(now).replace(hour=0, minute=0, second=0, microsecond=0)
    monday = today - timedelta(days=today.weekday())
    starts, ends = monday + _FRIDAY_EVENING, monday + timedelta(weeks=1)
    return max(now, starts.timestamp()), ends.timestamp()


def start_boost(hub: Hub, period: str, exp: float, gold: float) -> str:
    """It replaces any other. Returns it in words."""
    if not all(1 <= rate <= _HIGHEST_RATE for rate in (exp, gold)) or exp == gold == 1:
        raise ShareError(f"Give --exp or --gold a rate above 1, up to {_HIGHEST_RATE}.")
    with hub.transaction() as world:
        if period.lower().split()[-1:] == ["weekend"] and "next" not in period.lower():
            starts, ends = weekend(world.now)
        else:
            starts, ends = world.now, world.now + _length(period)
        set_boost(boost := Boost(exp, gold, starts, ends))
        news.record(f"The sysop has ordered {boost}.")
        return str(boost)


def _length(period: str) -> float:
    if not (seconds := seconds_in(period.lower().removeprefix("for "))):
        raise ShareError(f"{period!r} is not a length of time. Give one such as 10m, 2h or 3d.")
    return seconds


def end_boost(hub: Hub) -> None:
    with hub.transaction():
        set_boost(Boost())


def current_boost(hub: Hub) -> dict[str, object] | None:
    with hub.reading():
        if (boost := planned_boost()) is None:
            return None
        starts, ends = (
            datetime.fromtimestamp(each).astimezone().isoformat(timespec="seconds")
            for each in (boost.starts, boost.ends)
        )
        rates = {"exp": boost.exp, "gold": boost.gold}
        return {**rates, "starts": starts, "ends": ends, "text": str(boost)}


def close_game(game: GameDir, period: str | None, warning: str, reason: str) -> Closure:
    """With no period, it stays closed until `open_game`."""
    starts = time.time() + (0 if warning.lower() in ("0", "now") else _length(warning))
    ends = None if period is None else starts + _length(period)
    write_closure(game, closure := Closure(starts, ends, _one_line(reason)))
    log.info("%s", closure.notice(time.time()))
    return closure


def open_game(game: GameDir) -> None:
    write_closure(game, None)
    log.info("The sysop opens the game")
