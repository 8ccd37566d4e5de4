"""The sky, which is the same everywhere and needs no pulse: it is a function of the hour."""

from enum import IntEnum
from random import Random

from axefang.game.core import hooks
from axefang.game.core.calendar import DAWN, NIGHTFALL, hour_of_day, is_night
from axefang.game.core.clock import game_hours
from axefang.game.core.messages import tell
from axefang.game.core.senses import is_outdoors
from axefang.game.model.character import Character
from axefang.game.model.world import Entity
from axefang.text import Role

SPELL_HOURS = 8  # how long one weather lasts


class Sky(IntEnum):
    CLEAR = 0
    CLOUDY = 1
    RAINING = 2
    STORMY = 3


# By day, and by night.
_LOOKS = {
    Sky.CLEAR: ("The sky is clear.", "The sky is clear, and all the stars are accounted for."),
    Sky.CLOUDY: ("Clouds of ordinary size cover the sky.", "Clouds hide the stars."),
    Sky.RAINING: ("It is raining, a tenth of an inch an hour.", "Rain falls through the dark."),
    Sky.STORMY: (
        "A storm is raging. It will be worse in the telling.",
        "Lightning splits the night.",
    ),
}
_TURNS = {
    DAWN: "The sun comes up, on time.",
    NIGHTFALL: "The last light goes, and night falls.",
}


class Forecast(Entity, kw_only=True):
    """Weather set by `control weather`."""

    id: str
    sky: Sky = Sky.CLEAR
    since: int = 0


def sky(hours_ago: int = 0) -> Sky:
    hour, willed = game_hours() - hours_ago, Forecast.sole("forecast")
    if 0 <= hour - willed.since < 2 * SPELL_HOURS:
        return willed.sky
    return Random(hour // SPELL_HOURS).choices(list(Sky), weights=(4, 3, 2, 1))[0]


def will_sky(wanted: Sky) -> None:
    forecast = Forecast.sole("forecast")
    forecast.sky, forecast.since = wanted, game_hours()


def sky_in_words() -> str:
    return _LOOKS[sky()][is_night()]


@hooks.hour.listen
def _watch_the_sky(watcher: Character) -> None:
    if not watcher.player or not watcher.awake or not is_outdoors(watcher.room):
        return
    if watcher.live.marks.get("sky") == game_hours():  # an idle area runs its hourly hook on waking
        return
    watcher.live.marks["sky"] = game_hours()
    if turn := _TURNS.get(hour_of_day()):
        tell(watcher, turn, role=Role.DIM)
    now, before = sky(), sky(hours_ago=1)
    if now is not before and max(now, before) >= Sky.RAINING:  # clouds alone are not announced
        tell(watcher, sky_in_words() if now >= Sky.RAINING else "The rain stops.", role=Role.DIM)
