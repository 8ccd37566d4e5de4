"""The intended pace of play, by which every reward other than a kill's is measured."""

from typing import NamedTuple

# For each level from 1. At these rates alone, level 25 takes about 34 hours.
_HUNTING_RATES = (
    *(200, 220, 280, 420, 620, 900, 1_400, 1_900, 2_500, 2_800, 3_100, 3_500),
    *(4_000, 4_600, 5_300, 6_000, 6_700, 7_300, 8_000, 8_700, 9_500, 10_700, 12_200, 14_000),
)
MOST_TIMES_HUNTING = 2
# What a usual mob pays, in minutes at the rate. Damage, stronger prey and rest add the remainder.
_KILL_PAY_MINUTES = 0.16
_MOST_PREMIUM = 2.5

_STEP_MINUTES = 0.03
_STOP_MINUTES = 0.3  # to read what someone says, or to find a thing
KILL_MINUTES = 0.75  # to find a foe of one's level, and to beat it
_NAMED_KILL_MINUTES = 2.0


def hunting_rate(level: int) -> int:
    """Experience a minute from hunting foes of one's own level."""
    return _HUNTING_RATES[max(1, min(level, len(_HUNTING_RATES))) - 1]


def kill_pay_minutes(worth: float) -> float:
    """For a mob worth so many usual ones. Hard foes pay a premium, so that they are sought out."""
    return _KILL_PAY_MINUTES * worth * min(_MOST_PREMIUM, float(max(0, worth) ** 0.75))


class Effort(NamedTuple):
    """What a task asks for."""

    steps: int = 0
    stops: int = 0
    kills: int = 0
    named_kills: int = 0

    @property
    def fighting_minutes(self) -> float:
        return KILL_MINUTES * self.kills + _NAMED_KILL_MINUTES * self.named_kills

    @property
    def minutes(self) -> float:
        return _STEP_MINUTES * self.steps + _STOP_MINUTES * self.stops + self.fighting_minutes

    def most_exp(self, level: int) -> int:
        """The most that it may pay. Its kills have already paid at the hunting rate."""
        return int(
            hunting_rate(level) * (MOST_TIMES_HUNTING * self.minutes - self.fighting_minutes)
        )
