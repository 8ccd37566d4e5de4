"""The beat of the world. Every area keeps the same beat, so one wake-up serves them all."""

from axefang.game.world import world

STIR_ROUNDS = 3  # between mobs' moves, and between sips of healing
HOUR_ROUNDS = 10


def next_beat(rounds: int = 1) -> float:
    period = rounds * world().settings.round_seconds
    return (int(world().now / period + 1e-4) + 1) * period


def has_come(due: float, longest_wait: float) -> bool:
    """Also true of a time too far ahead, which is what a clock set back leaves behind."""
    return not 0 < due - world().now <= longest_wait + 1
