"""The sky, which is the same everywhere and needs no pulse: it is a function of the hour."""

from enum import IntEnum
from random import Random

from axefang.game.clock import game_hours
from axefang.game.world import Entity

SPELL_HOURS = 8  # how long one weather lasts


class Sky(IntEnum):
    CLEAR = 0
    CLOUDY = 1
    RAINING = 2
    STORMY = 3


class Forecast(Entity, kw_only=True):
    """Weather that someone has willed."""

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
