"""Game time. Rounds start at the same moment in every area, so one wake-up serves them all."""

from datetime import date

from axefang.game.model.character import Character
from axefang.game.model.world import world

STIR_ROUNDS = 3  # rounds in a tick, at which mobs act and characters heal
HOUR_ROUNDS = 10
DAY_SECONDS = 24 * 3600


def next_beat(rounds: int = 1) -> float:
    period = rounds * world().settings.round_seconds
    return (int(world().now / period + 1e-4) + 1) * period


def has_come(due: float, longest_wait: float) -> bool:
    """Also true of a time too far ahead, which is what a clock set back leaves behind."""
    return not 0 < due - world().now <= longest_wait + 1


def after(rounds: float) -> float:
    return world().now + rounds * world().settings.round_seconds


def game_hours() -> int:
    """Counted from the start of time, so the hour of the day is this modulo 24."""
    return int(world().now / hour_seconds())


def today() -> int:
    """The real day, in the host's local time."""
    return date.fromtimestamp(world().now).toordinal()


def is_new_day(since: int) -> bool:
    """Whether what comes once a day, and last came on day `since`, is due again.

    A clock that steps back over midnight brings no new day. A larger step means it was wrong.
    """
    return not 0 <= since - today() <= 1


def seconds_left(character: Character, cooldown: str, longest: float) -> float:
    due = character.cooldowns.get(cooldown, 0)
    return 0 if has_come(due, longest) else due - world().now


def hour_seconds() -> float:
    return HOUR_ROUNDS * world().settings.round_seconds


def delay(character: Character, rounds: float) -> None:
    """Hold up a character's next physical act. Looking and talking go on."""
    if not character.is_god:
        character.live.busy_until = max(character.live.busy_until, after(rounds))


def seconds_busy(character: Character) -> float:
    until = character.live.busy_until
    return 0 if has_come(until, hour_seconds()) else until - world().now
